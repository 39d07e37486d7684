//! Standard error as the progress bar sees it: a few columns narrower than it is.
//!
//! The bar fills its line with spaces. The `^C` that the terminal echoes would then wrap to a new
//! line, and the bar would clear that line in place of its own.

use std::io;

use console::Term;
use indicatif::TermLike;

/// Room for Ctrl-C to be pressed a few times.
const MARGIN: u16 = 7;

#[derive(Debug)]
pub struct NarrowTerminal(pub Term);

impl TermLike for NarrowTerminal {
    fn width(&self) -> u16 {
        self.0.width().saturating_sub(MARGIN).max(1)
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }

    fn flush(&self) -> io::Result<()> {
        self.0.flush()
    }
}

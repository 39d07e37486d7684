//! Reads the TeX of Kattis and Polygon.

use std::collections::HashMap;

use super::{MOST_DEPTH, PageError, Piece};

/// Commands that stand for a heading.
const HEADINGS: [(&str, &str); 8] = [
    ("InputFile", "Input"),
    ("OutputFile", "Output"),
    ("Constraints", "Constraints"),
    ("Interaction", "Interaction"),
    ("Scoring", "Scoring"),
    ("Note", "Note"),
    ("Notes", "Note"),
    ("Explanation", "Note"),
];
/// Commands that are left out, with so many arguments.
const DROPPED: [(&str, usize); 13] = [
    ("illustration", 3),
    ("epigraph", 2),
    ("exmpfile", 2),
    ("setlength", 2),
    ("problemname", 1),
    ("includegraphics", 1),
    ("href", 1),
    ("label", 1),
    ("caption", 1),
    ("usepackage", 1),
    ("documentclass", 1),
    ("vspace", 1),
    ("hspace", 1),
];
/// Any other command with no argument stays, so that its sentence does not pass for a whole one.
const STYLES: [&str; 15] = [
    "noindent",
    "bf",
    "it",
    "em",
    "rm",
    "small",
    "large",
    "centering",
    "hline",
    "medskip",
    "bigskip",
    "smallskip",
    "newpage",
    "Example",
    "Examples",
];
const FIGURES: [&str; 5] = ["figure", "wrapfigure", "tikzpicture", "pspicture", "comment"];
/// A longer macro is no constant, and expanding it could multiply the size of the text.
const LONGEST_MACRO: usize = 40;

pub fn is_tex(text: &str) -> bool {
    ["\\section", "\\subsection", "\\problemname", "\\InputFile", "\\begin{problem}"]
        .iter()
        .any(|sign| text.contains(sign))
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    pieces: Vec<Piece>,
    text: String,
    is_item: bool,
    in_formula: bool,
    /// Whether the formula was opened by `$$`.
    is_display: bool,
    /// For each open group, whether it is literal text.
    groups: Vec<bool>,
    macros: HashMap<&'a str, &'a str>,
}

pub fn pieces(text: &str) -> Result<Vec<Piece>, PageError> {
    let mut reader = Reader { rest: text, ..Reader::default() };
    while let Some(character) = reader.next() {
        reader.read(character);
        if reader.groups.len() > MOST_DEPTH {
            return Err(PageError::TooDeep);
        }
    }
    reader.end_paragraph();
    Ok(reader.pieces)
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, end: &str) -> &'a str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    /// The next group, after any options in square brackets.
    fn argument(&mut self) -> &'a str {
        self.skip("*");
        self.rest = self.rest.trim_start();
        if self.skip("[") {
            self.take_until("]");
        }
        if !self.skip("{") {
            return "";
        }
        let mut depth = 1;
        let end = self.rest.find(|character| {
            depth += i32::from(character == '{') - i32::from(character == '}');
            depth == 0
        });
        let (argument, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest.strip_prefix('}').unwrap_or(rest);
        argument
    }

    fn read(&mut self, character: char) {
        match character {
            '%' => drop(self.take_until("\n")),
            '\\' => self.command(),
            '$' => {
                // In `$a$$b$` one formula ends and another starts.
                let is_doubled = (self.is_display || !self.in_formula) && self.skip("$");
                self.is_display = is_doubled && !self.in_formula;
                self.mark_formula();
            }
            '\n' if self.rest.trim_start_matches([' ', '\t']).starts_with('\n') => self.end_paragraph(),
            '~' => self.text.push(' '),
            _ if self.in_formula => self.text.push(character),
            '{' => {
                let is_literal = self.skip("\\tt ");
                self.open_group(is_literal);
            }
            '}' => self.text.extend(self.groups.pop().filter(|&is_literal| is_literal).map(|_| '`')),
            '`' | '\'' => {
                let is_double = self.skip(if character == '`' { "`" } else { "'" });
                self.text.push(if is_double { '"' } else { '\'' });
            }
            '-' if self.skip("--") || self.skip("-") => self.text.push('—'),
            '&' => self.text.push('|'),
            _ => self.text.push(character),
        }
    }

    fn mark_formula(&mut self) {
        self.in_formula = !self.in_formula;
        self.text.push('$');
    }

    fn open_group(&mut self, is_literal: bool) {
        self.text.extend(is_literal.then_some('`'));
        self.groups.push(is_literal);
    }

    fn command(&mut self) {
        let length = self.rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(self.rest.len());
        let name;
        (name, self.rest) = self.rest.split_at(length);
        match name {
            "" => self.symbol(),
            _ if let Some(body) = self.macros.get(name) => self.text += body,
            _ if self.in_formula => self.text.extend(["\\", name]),
            "section" | "subsection" | "subsubsection" | "paragraph" => {
                let heading = self.argument();
                self.push(Piece::Heading(heading.into()));
            }
            _ if let Some((_, heading)) = HEADINGS.iter().find(|(known, _)| *known == name) => {
                self.push(Piece::Heading((*heading).into()));
            }
            _ if let Some(&(_, arguments)) = DROPPED.iter().find(|(known, _)| *known == name) => {
                for _ in 0..arguments {
                    self.argument();
                }
            }
            "newcommand" | "renewcommand" | "providecommand" => {
                let (name, body) = (self.argument(), self.argument());
                if body.len() <= LONGEST_MACRO && !body.contains('#') {
                    self.macros.insert(name.trim_start_matches('\\'), body);
                }
            }
            "exmp" => {
                for heading in ["Sample input", "Sample output"] {
                    let text = self.argument();
                    self.push(Piece::Heading(heading.into()));
                    self.push(Piece::Preformatted(text.into()));
                }
            }
            "begin" => self.environment(),
            "end" | "item" | "par" => {
                if name == "end" {
                    self.argument();
                }
                self.end_paragraph();
                self.is_item = name == "item";
            }
            "verb" => {
                let end = self.next().unwrap_or_default().to_string();
                let literal = self.take_until(&end);
                self.text.extend(["`", literal, "`"]);
            }
            "texttt" | "t" if self.skip("{") => self.open_group(true),
            _ if self.rest.starts_with('{') && !self.rest.starts_with("{}") || STYLES.contains(&name) => {}
            _ => self.text.extend(["\\", name]),
        }
    }

    /// A backslash and one character that is no letter.
    fn symbol(&mut self) {
        match self.next().unwrap_or(' ') {
            '(' | ')' | '[' | ']' => self.mark_formula(),
            symbol if self.in_formula || symbol == ',' || symbol == '$' => self.text.extend(['\\', symbol]),
            '\\' => self.end_paragraph(),
            symbol => self.text.push(symbol),
        }
    }

    fn environment(&mut self) {
        self.end_paragraph();
        let name = self.argument();
        let mut body = || self.take_until(&format!("\\end{{{name}}}"));
        match name.trim_end_matches('*') {
            "verbatim" | "lstlisting" => {
                let text = body();
                self.push(Piece::Preformatted(text.into()));
            }
            "equation" | "align" | "displaymath" => {
                let formula = body().replace('&', "").replace("\\\\", ",");
                self.text.extend(["$", &formula, "$"]);
            }
            name if FIGURES.contains(&name) => drop(body()),
            "problem" => {
                let [_title, _input, _output, time, memory] = std::array::from_fn(|_| self.argument());
                self.push(Piece::Paragraph(format!("Time limit: {time}, memory limit: {memory}")));
            }
            "tabular" => drop(self.argument()),
            "Input" | "Output" | "Interaction" => self.push(Piece::Heading(name.into())),
            _ => {}
        }
    }

    fn push(&mut self, piece: Piece) {
        self.end_paragraph();
        self.pieces.push(piece);
    }

    fn end_paragraph(&mut self) {
        self.in_formula = false;
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.pieces.push(if self.is_item { Piece::Item(text) } else { Piece::Paragraph(text) });
        }
    }
}

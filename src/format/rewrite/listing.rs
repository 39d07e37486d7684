//! Lists the small inputs of a format.
//!
//! The rewriter writes an input from a sequence of choices, and the reader keeps those that are
//! valid. So a construct can be listed as soon as it can be shrunk.

use std::cell::RefCell;

use super::choices::{Choices, Scope};
use super::draft::Draft;
use super::rewriter::Rewriter;
use super::steps;
use super::tuning::LISTED_ROOM;
use crate::format::ast::Ast;
use crate::format::read;
use crate::format::tree::Tree;

/// The inputs of one scope. Some come more than once, where different choices give one text.
pub struct Listing<'f> {
    ast: &'f Ast,
    /// `None` once all have been given.
    choices: Option<RefCell<Choices>>,
}

/// Yields `None` for choices that give no valid input, so that each step takes little time.
impl Iterator for Listing<'_> {
    type Item = Option<String>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = write_choices(self.ast, self.choices.as_ref()?);
        self.choices.take_if(|choices| !choices.get_mut().advance());
        Some(
            text.filter(|text| {
                read::read_within_set(self.ast, text).is_ok_and(|reading| reading.text == *text)
            }),
        )
    }
}

/// The text that a sequence of choices gives, which may well be invalid.
fn write_choices(ast: &Ast, choices: &RefCell<Choices>) -> Option<String> {
    let tree = Tree::default();
    let draft = Draft::new(&tree);
    let mut rewriter = Rewriter { choices: Some(choices), room: LISTED_ROOM, ..Rewriter::new(ast, &draft) };
    steps::each(&mut rewriter, &ast.body, &[])?;
    Some(rewriter.layout.text)
}

/// About how many steps a listing takes, judged by the choices behind its largest input.
pub fn listing_steps(ast: &Ast, scope: Scope) -> f64 {
    let choices = RefCell::new(Choices::last(scope));
    write_choices(ast, &choices);
    choices.into_inner().product()
}

impl<'f> Listing<'f> {
    pub fn new(ast: &'f Ast, scope: Scope) -> Self {
        Self { ast, choices: Some(RefCell::new(Choices::first(scope))) }
    }
}

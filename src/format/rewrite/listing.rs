//! Lists the small inputs of a format.
//!
//! The rewriter writes an input from a sequence of choices, and the reader keeps those that are
//! valid. So a construct can be listed as soon as it can be shrunk.

use std::cell::RefCell;

use super::choices::{Choices, Scope};
use super::draft::Draft;
use super::rewriter::Rewriter;
use super::steps;
use super::tuning::{LISTED_ROOM, WHOLE_LISTING_ROOM};
use crate::format::ast::{Ast, Construct, Step};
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
        let input = valid_input(self.ast, self.choices.as_ref()?, LISTED_ROOM);
        self.choices.take_if(|choices| !choices.get_mut().advance());
        Some(input)
    }
}

fn valid_input(ast: &Ast, choices: &RefCell<Choices>, room: usize) -> Option<String> {
    write_choices(ast, choices, room)
        .filter(|text| read::read_within_set(ast, text).is_ok_and(|reading| reading.text == *text))
}

/// The text that a sequence of choices gives, which may well be invalid.
fn write_choices(ast: &Ast, choices: &RefCell<Choices>, room: usize) -> Option<String> {
    let tree = Tree::default();
    let draft = Draft::new(&tree);
    let mut rewriter = Rewriter { choices: Some(choices), room, ..Rewriter::new(ast, &draft) };
    steps::each(&mut rewriter, &ast.body, &[])?;
    Some(rewriter.layout.text)
}

/// About how many steps a listing takes, judged by the choices behind its largest input.
pub fn listing_steps(ast: &Ast, scope: Scope) -> f64 {
    let choices = RefCell::new(Choices::last(scope));
    write_choices(ast, &choices, LISTED_ROOM);
    choices.into_inner().product()
}

impl<'f> Listing<'f> {
    pub fn new(ast: &'f Ast, scope: Scope) -> Self {
        Self { ast, choices: Some(RefCell::new(Choices::first(scope))) }
    }
}

/// About how many steps `list_all` takes. `None` where it would leave inputs out.
pub fn steps_to_list_all(ast: &Ast) -> Option<f64> {
    let choices = RefCell::new(Choices::last(Scope::ALL));
    write_choices(ast, &choices, WHOLE_LISTING_ROOM);
    let choices = choices.into_inner();
    (!choices.is_partial && lists_every_value(&ast.body)).then(|| choices.product())
}

/// Every valid input within `--set`, sorted. `None` where any may be missing, or it takes more steps.
pub fn list_all(ast: &Ast, most_steps: usize, stop: &dyn Fn() -> bool) -> Option<Vec<String>> {
    let (mut choices, mut inputs) = (RefCell::new(Choices::first(Scope::ALL)), Vec::new());
    steps_to_list_all(ast)?;
    for step in 0..most_steps {
        inputs.extend(valid_input(ast, &choices, WHOLE_LISTING_ROOM));
        if choices.get_mut().is_partial || (step % 1024 == 0 && stop()) {
            break;
        }
        if !choices.get_mut().advance() {
            inputs.sort_unstable();
            inputs.dedup();
            return Some(inputs);
        }
    }
    None
}

/// Whether each construct offers all its values as choices. The others look only near the simplest.
fn lists_every_value(steps: &[Step]) -> bool {
    steps.iter().all(|step| match &step.construct {
        Construct::Single(single) => single.member.is_none(),
        Construct::Huge(_) | Construct::Cell(_) | Construct::Rearrangement(_) | Construct::Polygon(_) => {
            false
        }
        other => other.bodies().into_iter().all(|body| lists_every_value(body)),
    })
}

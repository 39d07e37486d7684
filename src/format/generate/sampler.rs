//! The random stream of a case, with the styles of the current test.

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::style::ValueStyle;
use crate::format::draw::Draw;
use crate::format::expr::{Var, VarId};
use crate::format::values::Domain;
use crate::model::CaseRng;
use crate::patterns::pick;

/// All that drawing a value in a style needs. It knows nothing of the steps, and cannot fail.
pub struct Sampler<'f> {
    vars: &'f [Var],
    pub rng: &'f mut CaseRng,
    pub draw: Draw,
    /// Whether styles are set aside, because they keep giving the same values.
    pub is_uniform: bool,
    pub styles: Styles,
    /// The latest numbers, as a ring, for styles that reuse them, and how many there have been.
    pub recent: [i128; 16],
    pub remembered: usize,
}

/// The choices that hold for the rest of one test.
#[derive(Default)]
pub struct Styles {
    /// The style of all variables, if they share one.
    shared: Option<ValueStyle>,
    of_vars: Vec<Option<ValueStyle>>,
    /// The style of each `oneof`, by its place in the file.
    pub of_choices: FxHashMap<usize, ValueStyle>,
    /// How each value that is a member is picked.
    pub picks: FxHashMap<VarId, Pick>,
    /// The style of the first string.
    alphabet: Option<ValueStyle>,
    /// The latest string and the latest array, which the next may imitate.
    pub last_string: Vec<i128>,
    pub last_row: Vec<i128>,
}

impl<'f> Sampler<'f> {
    pub fn new(vars: &'f [Var], rng: &'f mut CaseRng, draw: Draw) -> Self {
        let styles = Styles { of_vars: vec![None; vars.len()], ..Styles::default() };
        Self { vars, rng, draw, is_uniform: false, styles, recent: [0; 16], remembered: 0 }
    }

    /// A variable's style in this test. An index or a tag is mostly better spread evenly.
    pub fn style(&mut self, var: VarId, prefers_even: bool) -> ValueStyle {
        if self.is_uniform {
            return ValueStyle::WHOLE;
        }
        let var = self.vars[var.0].first_of_name;
        if let Some(style) = self.styles.of_vars[var.0] {
            return style;
        }
        let style = match self.styles.shared {
            _ if prefers_even && self.draw.extreme().is_none() && self.rng.random_bool(0.65) => {
                ValueStyle::WHOLE
            }
            Some(shared) => shared,
            None => ValueStyle::random(self.rng, &self.draw),
        };
        *self.styles.of_vars[var.0].insert(style)
    }

    /// Forgets all styles. Half of the time, the variables then share one, so that they get equal values.
    pub fn change_styles(&mut self) {
        self.styles.of_vars.fill(None);
        self.styles.of_choices.clear();
        self.styles.picks.clear();
        self.styles.alphabet = None;
        self.styles.last_string.clear();
        self.styles.last_row.clear();
        self.styles.shared = self.rng.random::<bool>().then(|| ValueStyle::random(self.rng, &self.draw));
    }

    /// The strings of a test mostly share their letters, or they would have nothing in common.
    pub fn text_style(&mut self, var: VarId) -> ValueStyle {
        let own = self.style(var, false);
        let shared = *self.styles.alphabet.get_or_insert(own);
        if self.is_uniform || self.rng.random_bool(0.2) { own } else { shared }
    }

    /// Keeps a number for the styles that reuse recent ones.
    pub fn remember(&mut self, value: i128) {
        self.remembered += 1;
        self.recent[self.remembered % self.recent.len()] = value;
    }

    /// A recent value, a neighbour of one, or what two of them make.
    pub fn reuse(&mut self) -> i128 {
        let back = self.rng.random_range(0..self.recent.len()) >> self.rng.random_range(0..5);
        let recent = self.recent[(self.remembered + self.recent.len() - back) % self.recent.len()];
        match self.rng.random_range(0..10) {
            0 | 1 => recent.saturating_add(1),
            2 | 3 => recent.saturating_sub(1),
            4 => recent.saturating_neg(),
            5 => recent.saturating_add(pick(self.rng, &self.recent)),
            _ => recent,
        }
    }

    /// The part of a domain that the draw's cap on this variable allows, but at least `room` values.
    pub fn within_cap(&self, var: VarId, domain: Domain, room: usize) -> Domain {
        match self.draw.caps.cap_of(self.vars[var.0].first_of_name) {
            i128::MAX => domain,
            cap => Some(domain.within(domain.hull().near_zero(cap.max(room as i128))))
                .filter(|part| !part.is_empty() && (part.sieve().is_none() || part.count() >= room as i128))
                .unwrap_or(domain),
        }
    }
}

/// Which members a test prefers. The first four make a set behave as a stack, a queue or a heap.
#[derive(Clone, Copy)]
pub enum Pick {
    Newest,
    Oldest,
    Least,
    Greatest,
    Any,
}

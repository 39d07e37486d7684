//! The sources that a timed search of a format uses beside its numbered cases.

use super::sources::{Explorer, Extremes, Growth, Literals, Mutation, Queries, Slow, Sweep};
use super::{Feedback, Source};
use crate::model::Exploration;

pub struct Explorations<'a> {
    /// It is kept apart, since the report of a pass tells how far it got.
    pub growth: Option<Growth<'a>>,
    others: Vec<Box<dyn Source<'a> + 'a>>,
}

impl<'a> Explorations<'a> {
    pub fn new(explorer: Explorer<'a>, wanted: &[Exploration], feedback: &Feedback) -> Self {
        let mut all = Self { growth: None, others: Vec::new() };
        for exploration in wanted {
            match exploration {
                Exploration::Growth => all.growth = Some(Growth::new(explorer, feedback)),
                Exploration::Sweep => all.others.push(Box::new(Sweep::new(explorer))),
                Exploration::Literals => all.others.push(Box::new(Literals(explorer))),
                Exploration::Mutation => all.others.push(Box::new(Mutation(explorer))),
                Exploration::Slow => all.others.push(Box::new(Slow::new(explorer))),
                Exploration::Queries => all.others.push(Box::new(Queries::new(explorer))),
                Exploration::Extremes => all.others.push(Box::new(Extremes::new(explorer))),
                // They serve a generator program too, so the session makes them.
                Exploration::Checks | Exploration::Generators => {}
            }
        }
        all
    }

    pub fn sources(&mut self) -> impl Iterator<Item = &mut dyn Source<'a>> {
        let growth = self.growth.iter_mut().map(|growth| growth as &mut dyn Source<'a>);
        growth.chain(self.others.iter_mut().map(|source| &mut **source as &mut dyn Source<'a>))
    }
}

//! `oneof:`: one of several alternatives.

mod read;

use rand::prelude::*;

use super::literal::Literal;
use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct OneOf {
    pub alternatives: Vec<Block>,
    /// Whether each alternative starts with a word of its own, so that at most one can match.
    pub tagged: bool,
    /// For each alternative, 1 if it adds to the state, -1 if it takes from it, and otherwise 0.
    pub trends: Vec<i128>,
}

/// How much likelier the alternatives are that go with the tide.
const TIDE: u32 = 16;

fn parse(parser: &mut Parser, statement: &mut Statement) -> syntax::Result<Step> {
    parser.header(statement.word, |_| Ok(()))?;
    let (step, alternatives) = (parser.line_step(), parser.body(statement.indent, true)?);
    if !start_differently(&alternatives) {
        parser.ambiguity = Some(step.span.clone());
    }
    Ok(Step {
        construct: Construct::OneOf(OneOf {
            tagged: are_tagged(&alternatives),
            trends: Vec::new(),
            alternatives,
        }),
        ..step
    })
}

/// Whether each alternative starts with literal text that no other could be taken for.
fn start_differently(alternatives: &[Block]) -> bool {
    let starts = alternatives.iter().map(|steps| match written(steps).next()?.shape() {
        Shape::Fixed(text) => text.split_whitespace().next(),
        _ => None,
    });
    let Some(mut starts) = starts.collect::<Option<Vec<_>>>() else { return false };
    starts.sort_unstable();
    starts.windows(2).all(|pair| !pair[1].starts_with(pair[0]))
}

fn written(steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().filter(|step| !matches!(step.shape(), Shape::Unwritten))
}

fn are_tagged(alternatives: &[Block]) -> bool {
    let mut tags = std::collections::HashSet::new();
    alternatives.iter().all(|steps| match &steps[..] {
        [Step { construct: Construct::Literal(Literal { text, .. }), .. }, next, ..] if !next.joined => {
            text.chars().all(char::is_alphanumeric) && tags.insert(text)
        }
        _ => false,
    })
}

impl Parse for OneOf {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Line("oneof", LineForm::Block, parse)]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Block
    }

    fn bodies(&mut self) -> Vec<&mut Block> {
        self.alternatives.iter_mut().collect()
    }
}

impl Generate for OneOf {
    fn generate<'f>(&'f self, generator: &mut Generator<'f>, _: &[Step]) -> generate::Result<()> {
        let is_even = generator.is_uniform || generator.draw.extreme().is_some();
        let style = *generator
            .choices
            .entry(generator.step.span.start)
            .or_insert_with(|| ValueStyle::random(generator.rng, &generator.draw));
        let style = if is_even { ValueStyle::WHOLE } else { style };
        let mut left: smallvec::SmallVec<[usize; 8]> = (0..self.alternatives.len()).collect();
        let (mark, mut needs) = (generator.mark(), Vec::new());
        let tide = generator.state.tide;
        let weight = |at: usize| match self.trends[at] * tide {
            1 => TIDE * style.weight(at),
            0 if tide != 0 => TIDE / 4 * style.weight(at),
            _ => style.weight(at),
        };
        loop {
            let mut roll = generator.rng.random_range(0..left.iter().map(|&at| weight(at)).sum::<u32>());
            let is_rolled = |&at: &usize| roll.checked_sub(weight(at)).map(|rest| roll = rest).is_none();
            let body = &self.alternatives[left.remove(left.iter().position(is_rolled).unwrap_or(0))];
            if !left.is_empty() && !generator.is_promising(body) {
                needs.extend(body.iter().flat_map(|step| &step.uses));
                continue;
            }
            let Err(mut stuck) = generator.block(body) else { return Ok(()) };
            needs.append(&mut stuck.needs);
            if left.is_empty() || generator.has_given_up() {
                stuck.needs = needs;
                return Err(stuck);
            }
            generator.rewind(&mark);
        }
    }
}

impl Generator<'_> {
    fn is_promising(&mut self, alternative: &[Step]) -> bool {
        let estimate = self.forecaster(alternative[0].first_var, Sizes::Any).walk(alternative);
        estimate.is_some_and(|it| {
            self.quotas.iter().zip(it.totals).all(|(quota, added)| added.hi >= quota.owed())
        })
    }
}

impl Forecast for OneOf {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let possible = self.alternatives.iter().filter_map(|body| forecaster.walk(body));
        estimate.add(&possible.reduce(Estimate::either)?, ONE);
        Some(())
    }
}

impl Rewrite for OneOf {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let chosen = rewriter.position(nodes.first().copied(), self.alternatives.len() as i128, Choices::any);
        let body = self.alternatives.get(to_count(chosen))?;
        let (nodes, mark) = (rewriter.children(rewriter.inside(nodes).get(1).copied()), rewriter.mark());
        // An alternative that the state rules out, and that cannot be left out, gives way to another.
        for body in std::iter::once(body).chain(&self.alternatives) {
            if rewriter.steps(body, nodes).is_some() {
                return Some(());
            }
            if rewriter.links.may_drop || rewriter.is_listing() || !rewriter.recover(&mark) {
                return None;
            }
        }
        rewriter.orphan()
    }
}

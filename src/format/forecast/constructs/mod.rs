//! How each construct is forecast.

pub mod blocks;
pub mod items;
pub mod rules;

use super::estimate::Estimate;
use super::forecaster::Forecaster;
use crate::format::ast::Construct;

/// Notes the bounds of a construct's variables, and adds its size to `estimate`.
/// Returns `None` only if it surely cannot be satisfied.
pub fn forecast(forecaster: &mut Forecaster, construct: &Construct, estimate: &mut Estimate) -> Option<()> {
    match construct {
        Construct::Single(it) => items::single(forecaster, it, estimate),
        Construct::Huge(it) => items::huge(forecaster, it, estimate),
        Construct::Array(it) => items::array(forecaster, it, estimate),
        Construct::Table(it) => items::table(forecaster, it, estimate),
        Construct::Grid(it) => items::grid(forecaster, it, estimate),
        Construct::Cell(it) => items::cell(forecaster, it, estimate),
        Construct::Parents(it) => items::parents(forecaster, it, estimate),
        Construct::Rearrangement(it) => items::rearrangement(forecaster, it, estimate),
        Construct::Literal(it) => items::literal(it, estimate),
        Construct::Repeat(it) => blocks::repeat(forecaster, it, estimate),
        Construct::Conditional(it) => blocks::conditional(forecaster, it, estimate),
        Construct::OneOf(it) => blocks::one_of(forecaster, it, estimate),
        Construct::Graph(it) => blocks::graph(forecaster, it, estimate),
        Construct::Polygon(it) => blocks::polygon(forecaster, it, estimate),
        Construct::Sum(it) => blocks::sum(forecaster, it, estimate),
        Construct::Addend(it) => rules::addend(forecaster, it, estimate),
        Construct::Require(it) => rules::require(forecaster, it),
        Construct::Quantifier(it) => rules::quantifier(forecaster, it),
        Construct::MemberRule(it) => rules::member_rule(forecaster, it),
        Construct::Update(it) => rules::update(forecaster, it),
        Construct::EndLine => Some(()),
    }
}

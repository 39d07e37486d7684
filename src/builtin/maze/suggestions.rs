//! Small mazes to try when shrinking is stuck: all of the tiniest, then the extremes of each size.

use std::collections::BTreeMap;
use std::{iter, slice};

use super::exhaustive::Family;
use super::generate::any_maze;
use super::generate::placement::Placement;
use super::generate::walls::Walls;
use super::grid::Grid;
use super::input::{LONGEST_SIDE, MOST_TRIGGERS, Maze, SHORTEST_SIDE, Shape, order};
use crate::builtin::suggesting;
use crate::model::{CaseIndex, CaseRng, Seed};

/// The size of the largest test that goes into a sequence of several.
const LARGEST_IN_A_SEQUENCE: usize = 30;

/// Inputs whose tests (or, for a `best` of several tests, which as a whole) come before `best`.
pub fn below(best: &[Maze]) -> Box<dyn Iterator<Item = Vec<Maze>>> {
    let largest = best.iter().map(|maze| maze.shape().size()).max().unwrap_or(0);
    if best.len() > 1 {
        let pool: Vec<Maze> = ascending(largest.min(LARGEST_IN_A_SEQUENCE)).collect();
        return Box::new(suggesting::smaller_sequences(best, &pool, order).into_iter());
    }
    let bar = order(best);
    let smaller = ascending(largest).take_while(move |maze| order(slice::from_ref(maze)) < bar);
    Box::new(suggesting::packed(smaller))
}

/// Builds the tests of one size at a time. They do not depend on `largest`.
fn ascending(largest: usize) -> impl Iterator<Item = Maze> {
    let mut by_size: BTreeMap<usize, Vec<(Shape, Recipe)>> = BTreeMap::new();
    for (shape, recipe) in recipes().filter(|(shape, _)| shape.size() <= largest) {
        by_size.entry(shape.size()).or_default().push((shape, recipe));
    }
    by_size.into_iter().flat_map(|(size, recipes)| {
        let mut rng = Seed(0).stream(CaseIndex(size as u64));
        let built = recipes.into_iter().flat_map(|(shape, recipe)| recipe.build(&mut rng, shape));
        let mut mazes: Vec<Maze> = built.filter(|maze| maze.shape().size() == size).collect();
        mazes.sort_by_cached_key(|maze| order(slice::from_ref(maze)));
        mazes.dedup();
        mazes
    })
}

#[derive(Clone, Copy)]
enum Recipe {
    Every,
    /// Walked end to end, with any corridors along the longer side.
    Longest(Walls),
    /// One trigger on an open board, between any of the corners and the centre.
    Landmarks,
    Random(usize),
}

impl Recipe {
    fn build(self, rng: &mut CaseRng, shape: Shape) -> Vec<Maze> {
        match self {
            Self::Every => (Family::new(shape).iter())
                .flat_map(|family| (0..family.count()).map(|index| family.maze(index)))
                .collect(),
            Self::Longest(walls) => {
                let floor = match shape.rows <= shape.columns {
                    true => walls.build(rng, shape),
                    false => walls.build(rng, shape.transposed()).transposed(),
                };
                vec![Placement::EndToEnd.place(rng, floor, shape.triggers)]
            }
            Self::Landmarks => {
                let floor = Grid::full(shape.rows, shape.columns);
                let [first, right, bottom, last] = floor.corners();
                let centre = (shape.rows.div_ceil(2), shape.columns.div_ceil(2));
                let ways = [(first, last), (last, first), (right, bottom), (centre, last)];
                let maze = |(start, end)| Maze { floor: floor.clone(), start, triggers: vec![end] };
                ways.map(maze).into()
            }
            Self::Random(count) => (0..count).map(|_| any_maze(rng, shape)).collect(),
        }
    }
}

fn recipes() -> impl Iterator<Item = (Shape, Recipe)> {
    let all = tiniest().chain(small()).chain(at_bounds()).chain(areas().flat_map(extremes));
    all.flat_map(|(shape, recipe)| {
        let turned = (shape.rows != shape.columns).then_some((shape.transposed(), recipe));
        iter::once((shape, recipe)).chain(turned)
    })
}

/// These hold the smallest failing test of each misread rule.
fn tiniest() -> impl Iterator<Item = (Shape, Recipe)> {
    let squares = (1..=4).map(|triggers| Shape::new(2, 2, triggers));
    let oblongs = (1..=3).map(|triggers| Shape::new(2, 3, triggers));
    squares.chain(oblongs).map(|shape| (shape, Recipe::Every))
}

/// Every shape of up to 30 cells, with every number of triggers.
fn small() -> impl Iterator<Item = (Shape, Recipe)> {
    let mut recipes = Vec::new();
    for rows in SHORTEST_SIDE..=5 {
        for columns in rows.max(3)..=30 / rows {
            for triggers in 1..=MOST_TRIGGERS.min(rows * columns) {
                let shape = Shape::new(rows, columns, triggers);
                let samples = if shape.size() <= 24 { 45 } else { 5 };
                recipes.extend([
                    (shape, Recipe::Random(samples)),
                    (shape, Recipe::Longest(Walls::Open)),
                    (shape, Recipe::Longest(Walls::Serpentine)),
                ]);
            }
        }
    }
    recipes.into_iter()
}

/// Shapes that meet a bound and are otherwise as small as can be.
fn at_bounds() -> impl Iterator<Item = (Shape, Recipe)> {
    let strip = |triggers| Shape::new(SHORTEST_SIDE, LONGEST_SIDE, triggers);
    let full = |triggers| Shape::new(LONGEST_SIDE, LONGEST_SIDE, triggers);
    [
        (Shape::new(2, 5, MOST_TRIGGERS), Recipe::Random(30)),
        (strip(1), Recipe::Landmarks),
        (strip(1), Recipe::Random(30)),
        (strip(2), Recipe::Random(15)),
        (strip(MOST_TRIGGERS), Recipe::Random(15)),
        (full(1), Recipe::Landmarks),
        (full(1), Recipe::Longest(Walls::Spiral)),
        (full(MOST_TRIGGERS), Recipe::Longest(Walls::Spiral)),
    ]
    .into_iter()
}

/// Each is about 4% above the last. Ordinary shrinking reaches the sizes in between.
fn areas() -> impl Iterator<Item = usize> {
    iter::successors(Some(31), |area| Some(area + area / 25))
        .take_while(|&area| area < LONGEST_SIDE * LONGEST_SIDE)
}

/// The boards of about this area with the longest ways and the widest fronts.
fn extremes(area: usize) -> Vec<(Shape, Recipe)> {
    // A serpentine is densest with corridors on both edges and as few walls between as can be.
    let thinnest_odd = (area.div_ceil(LONGEST_SIDE) | 1).clamp(3, LONGEST_SIDE);
    let thin = |triggers| Shape::new(thinnest_odd, area / thinnest_odd, triggers);
    let side = area.isqrt();
    let square = |triggers| Shape::new(side, (area / side).min(LONGEST_SIDE), triggers);
    let samples = if area <= 400 { 2 } else { 1 };
    let mut recipes = vec![
        (thin(1), Recipe::Longest(Walls::Serpentine)),
        (thin(MOST_TRIGGERS), Recipe::Longest(Walls::Serpentine)),
        (square(1), Recipe::Landmarks),
        (square(MOST_TRIGGERS), Recipe::Longest(Walls::Open)),
        (square(1 + area % 4), Recipe::Random(samples)),
    ];
    if area <= SHORTEST_SIDE * LONGEST_SIDE {
        let strip = |triggers| Shape::new(SHORTEST_SIDE, area / SHORTEST_SIDE, triggers);
        recipes.push((strip(1), Recipe::Landmarks));
        recipes.push((strip(MOST_TRIGGERS), Recipe::Longest(Walls::Open)));
    }
    recipes
}

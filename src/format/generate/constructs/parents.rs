//! Draws a rooted tree, and writes the parent of each vertex.

use rand::prelude::*;

use super::graph::edges::rooted_tree;
use crate::format::ast::{Parents, Root};
use crate::format::expr::Contents;
use crate::format::generate::generator::{Generator, Result};
use crate::format::layout::Notation;
use crate::patterns::pick;

pub fn generate(generator: &mut Generator, tree: &Parents) -> Result<()> {
    let (first, count) = generator.extent(&tree.extent)?;
    let vertices = count + tree.omitted();
    if vertices == 0 || !tree.scalar.domain(&generator.env).is_ok_and(|domain| domain.contains(tree.base)) {
        return Err(generator.stuck("a rooted tree has at least one vertex"));
    }
    generator.spend(count)?;
    let anywhere = generator.sampler.rng.random_range(0..vertices);
    let root = match tree.root {
        Root::Marked(_) | Root::Itself => pick(generator.sampler.rng, &[0, vertices - 1, anywhere, anywhere]),
        Root::First | Root::Omitted => 0,
    };
    let entries =
        tree.entries(&rooted_tree(generator.sampler.rng, (vertices, root), generator.sampler.draw.extreme()));
    entries.iter().for_each(|&entry| generator.layout.scalar(entry, Notation::Integer));
    generator.env.store(tree.var, Contents::list(entries, first));
    Ok(())
}

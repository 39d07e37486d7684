//! Which vertices a root reaches, by which edges, and how to change edges so that a trait holds.

use std::collections::VecDeque;

use petgraph::unionfind::UnionFind;

use super::traits::Traits;

type Edge = [usize; 2];

/// The edges at each vertex, by their positions: those that leave it, and those that enter it.
fn incidence(vertices: usize, edges: &[Edge]) -> [Vec<Vec<usize>>; 2] {
    [0, 1].map(|end| {
        let mut lists = vec![Vec::new(); vertices];
        edges.iter().enumerate().for_each(|(at, edge)| lists[edge[end]].push(at));
        lists
    })
}

/// The ends by which a search leaves a vertex: along the edges, and in a strong graph also against them.
fn tails(traits: Traits) -> std::ops::Range<usize> {
    0..1 + usize::from(traits.strong)
}

/// The edges of a tree out of the root and, in a strong graph, of one into it. They hold few of `costly`.
/// Fails with a vertex and one that it does not reach.
pub fn needed(
    traits: Traits,
    (vertices, root): (usize, usize),
    edges: &[Edge],
    costly: impl Fn(usize) -> bool,
) -> Result<Vec<bool>, Edge> {
    let (at_vertex, mut needed) = (incidence(vertices, edges), vec![false; edges.len()]);
    for tail in tails(traits) {
        let mut reached = vec![false; vertices];
        let mut queue = VecDeque::from([(root, None)]);
        while let Some((vertex, by)) = queue.pop_front() {
            if std::mem::replace(&mut reached[vertex], true) {
                continue;
            }
            by.into_iter().for_each(|edge: usize| needed[edge] = true);
            for &edge in &at_vertex[tail][vertex] {
                let next = (edges[edge][1 - tail], Some(edge));
                if costly(edge) && !needed[edge] { queue.push_back(next) } else { queue.push_front(next) }
            }
        }
        if let Some(missed) = reached.iter().position(|reached| !reached) {
            return Err(if tail == 0 { [root, missed] } else { [missed, root] });
        }
    }
    Ok(needed)
}

/// Changes few edges so that the graph is a forest, or is reached from its root, where it can be.
pub fn repair(traits: Traits, (vertices, root): (usize, usize), edges: &mut [Edge]) {
    if traits.rooted || traits.strong {
        let mut is_used = vec![false; edges.len()];
        tails(traits).for_each(|tail| reach_all((vertices, root), edges, tail, &mut is_used));
    } else if traits.forest {
        break_cycles(vertices, edges);
    }
}

/// Leads each edge that closes a cycle to another component instead.
fn break_cycles(vertices: usize, edges: &mut [Edge]) {
    let mut components = UnionFind::new(vertices);
    let closing: Vec<&mut Edge> = edges.iter_mut().filter(|[u, v]| !components.union(*u, *v)).collect();
    let mut apart = 1..vertices;
    for edge in closing {
        if components.union(0, edge[0]) {
            edge[1] = 0;
        } else if let Some(other) = apart.find(|&other| components.union(0, other)) {
            edge[1] = other;
        }
    }
}

/// Searches from the root. Where it is stuck, it turns an edge round, or moves the head of a spare one.
fn reach_all((vertices, root): (usize, usize), edges: &mut [Edge], tail: usize, is_used: &mut [bool]) {
    let (at_vertex, head) = (incidence(vertices, edges), 1 - tail);
    let (mut reached, mut missed) = (vec![false; vertices], 0..vertices);
    let (mut pending, mut inward, mut spare) = (vec![root], Vec::new(), Vec::new());
    reached[root] = true;
    loop {
        while let Some(vertex) = pending.pop() {
            inward.extend(at_vertex[head][vertex].iter().copied());
            for &edge in at_vertex[tail][vertex].iter().filter(|&&edge| edges[edge][tail] == vertex) {
                if !std::mem::replace(&mut reached[edges[edge][head]], true) {
                    pending.push(edges[edge][head]);
                    is_used[edge] = true;
                } else if !is_used[edge] {
                    spare.push(edge);
                }
            }
        }
        let can_turn = |&edge: &usize| !is_used[edge] && !reached[edges[edge][tail]];
        let edge = if let Some(edge) = std::iter::from_fn(|| inward.pop()).find(can_turn) {
            edges[edge].reverse();
            edge
        } else if let (Some(edge), Some(vertex)) = (spare.pop(), missed.find(|&vertex| !reached[vertex])) {
            edges[edge][head] = vertex;
            edge
        } else {
            return;
        };
        (is_used[edge], reached[edges[edge][head]]) = (true, true);
        pending.push(edges[edge][head]);
    }
}

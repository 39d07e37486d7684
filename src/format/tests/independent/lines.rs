//! Random lines of a format, each with its predicate.

use rand::prelude::*;

use super::{Builder, Piece, Tokens, are_distinct};

impl Builder {
    pub fn line(&mut self) -> Piece {
        let (a, b, n, hi) = (self.name(), self.name(), self.count(), self.rng.random_range(6..9));
        let count = {
            let n = n.clone();
            move |tokens: &Tokens| tokens.values[&n]
        };
        match self.rng.random_range(0..17) {
            0 => {
                Piece::new(format!("{a} <= {b}: 1..{n}"), move |t| Some(t.ints(2, 1, count(t))?.is_sorted()))
            }
            1 => Piece::new(format!("{a} > {b} > _: -2..{hi}"), move |t| {
                Some(t.ints(3, -2, hi)?.is_sorted_by(|x, y| x > y))
            }),
            2 => Piece::new(format!("{a} != {b} != _: 0..3"), |t| Some(are_distinct(&t.ints(3, 0, 3)?))),
            3 => Piece::new(format!("{a}: -1 | 2..3 | \"ab\", {b}: [a-b]"), |t| {
                Some(["-1", "2", "3", "ab"].contains(&&*t.word()?) && ["a", "b"].contains(&&*t.word()?))
            }),
            4 => Piece::new(
                format!("{a} {b}: 0..{hi}\nrequire {a} + 2*{b} >= {n} and {a} % 3 != 1"),
                move |t| {
                    let (x, y) = (t.int(0, hi)?, t.int(0, hi)?);
                    Some(x + 2 * y >= count(t) && x % 3 != 1)
                },
            ),
            5..8 => {
                let [sorted, distinct] = [(); 2].map(|()| self.rng.random::<bool>());
                let words = [" sorted".repeat(sorted.into()), " distinct".repeat(distinct.into())].concat();
                Piece::new(format!("{a}[{n}]: 0..{hi}{words}"), move |t| {
                    let items = t.ints(count(t), 0, hi)?;
                    Some((!sorted || items.is_sorted()) && (!distinct || are_distinct(&items)))
                })
            }
            8 => Piece::new(format!("{a}[{n}]: perm from 0, {b}[i in 2..{n}]: 1..i-1"), move |t| {
                let is_permutation = are_distinct(&t.ints(count(t), 0, count(t) - 1)?);
                Some(is_permutation && (2..=count(t)).all(|i| t.int(1, i - 1).is_some()))
            }),
            9 => Piece::new(
                format!("{a}[{n}]: 0..{hi}\nrequire sum({a}) <= 3*{n} and max({a}) >= 2"),
                move |t| {
                    let items = t.ints(count(t), 0, hi)?;
                    Some(items.iter().sum::<i64>() <= 3 * count(t) && items.iter().any(|&item| item >= 2))
                },
            ),
            10 => Piece::new(format!("{a}[2][{n}]: 0..{hi} distinct"), move |t| {
                Some(are_distinct(&t.ints(count(t), 0, hi)?) && are_distinct(&t.ints(count(t), 0, hi)?))
            }),
            11 => Piece::new(
                format!("{a}: [ab]{{1..{n}}}[c]{{0..1}}\nrequire count({a}, 'a') <= 2"),
                move |t| {
                    let word = t.word()?;
                    let stem = word.strip_suffix('c').unwrap_or(&word);
                    let is_in_class = stem.chars().all(|letter| "ab".contains(letter));
                    Some(
                        is_in_class
                            && (1..=count(t)).contains(&(stem.len() as i64))
                            && stem.matches('a').count() <= 2,
                    )
                },
            ),
            12 => Piece::new(format!("{a}: grid {n} 3 [.#] once 'S'\n{b} _: cell {a} [.S]"), move |t| {
                let rows: Vec<String> = (0..count(t)).map(|_| t.word()).collect::<Option<_>>()?;
                let (row, column, all) = (t.int(1, count(t))?, t.int(1, 3)?, rows.concat());
                let is_grid =
                    rows.iter().all(|row| row.len() == 3) && all.chars().all(|cell| ".#S".contains(cell));
                Some(
                    is_grid
                        && all.matches('S').count() == 1
                        && all.as_bytes()[(3 * row + column - 4) as usize] != b'#',
                )
            }),
            13 => Piece::new(format!("{a}[{n}]: \"d{{{b}: 1..{hi}}}\" distinct"), move |t| {
                let die = |word: String| {
                    word.strip_prefix('d')?.parse().ok().filter(|side| (1..=hi).contains(side))
                };
                let sides: Vec<i64> = (0..count(t)).map(|_| die(t.word()?)).collect::<Option<_>>()?;
                Some(are_distinct(&sides))
            }),
            14 => Piece::new(format!("tree {n}, {a}: 0..u"), move |t| {
                let edge = |t: &mut Tokens| t.ints(2, 1, count(t)).filter(|ends| t.int(0, ends[0]).is_some());
                let edges: Vec<_> = (1..count(t)).map(|_| edge(t)).collect::<Option<_>>()?;
                Some(has_trait("connected", count(t), &edges, false))
            }),
            _ => {
                let mut traits = vec!["simple", "connected", "directed", "acyclic", "bipartite"];
                traits.retain(|_| self.rng.random());
                let directed = traits.contains(&"directed");
                traits.retain(|&name| directed || name != "acyclic");
                Piece::new(format!("{a}: 0..{hi}\ngraph {n} {a} {}", traits.join(" ")), move |t| {
                    let edges: Vec<_> =
                        (0..t.int(0, hi)?).map(|_| t.ints(2, 1, count(t))).collect::<Option<_>>()?;
                    Some(traits.iter().all(|name| has_trait(name, count(t), &edges, directed)))
                })
            }
        }
    }
}

/// Each trait by its definition, tried on every way to split the vertices in two.
fn has_trait(name: &str, vertices: i64, edges: &[Vec<i64>], directed: bool) -> bool {
    let holds = |set: i64, vertex: i64| set >> (vertex - 1) & 1 == 1;
    let crosses = |set, edge: &[i64]| holds(set, edge[0]) != holds(set, edge[1]);
    let everything = (1 << vertices) - 1;
    match name {
        "simple" => {
            let pair = |edge: &Vec<i64>| {
                if directed || edge[0] < edge[1] { [edge[0], edge[1]] } else { [edge[1], edge[0]] }
            };
            edges.iter().all(|edge| edge[0] != edge[1])
                && are_distinct(&Vec::from_iter(edges.iter().map(pair)))
        }
        "connected" => (1..everything).all(|set| edges.iter().any(|edge| crosses(set, edge))),
        "bipartite" => (0..=everything).any(|set| edges.iter().all(|edge| crosses(set, edge))),
        // Every set of vertices has one from which no edge leads into the set.
        "acyclic" => (1..=everything).all(|set| {
            let is_sink = |vertex| edges.iter().all(|edge| edge[0] != vertex || !holds(set, edge[1]));
            (1..=vertices).any(|vertex| holds(set, vertex) && is_sink(vertex))
        }),
        _ => true,
    }
}

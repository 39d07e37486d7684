//! Formats with a validator each. The validators are naive, and share no code with the formats.

use std::collections::BTreeSet;
use std::str::SplitWhitespace;

pub struct Tokens<'a>(pub SplitWhitespace<'a>);

pub type Validator = fn(&mut Tokens) -> Option<bool>;
pub type Pair = (i128, i128);

impl Tokens<'_> {
    pub fn int(&mut self, lo: i128, hi: i128) -> Option<i128> {
        self.0.next()?.parse().ok().filter(|value| (lo..=hi).contains(value))
    }

    pub fn ints(&mut self, count: i128, lo: i128, hi: i128) -> Option<Vec<i128>> {
        (0..count).map(|_| self.int(lo, hi)).collect()
    }

    pub fn pairs(&mut self, count: i128, lo: i128, hi: i128) -> Option<Vec<Pair>> {
        (0..count).map(|_| self.int(lo, hi).zip(self.int(lo, hi))).collect()
    }

    pub fn word(&mut self, letters: &str, shortest: i128, longest: i128) -> Option<Vec<char>> {
        let word: Vec<char> = self.0.next()?.chars().collect();
        let fits = (shortest..=longest).contains(&(word.len() as i128));
        (fits && word.iter().all(|&c| letters.contains(c))).then_some(word)
    }

    pub fn grid(&mut self, letters: &str, rows: i128, columns: i128) -> Option<Vec<Vec<char>>> {
        (0..rows).map(|_| self.word(letters, columns, columns)).collect()
    }

    /// `n: 1..9, m: 0..30`, and the edges.
    fn graph(&mut self) -> Option<(i128, Vec<Pair>)> {
        let (n, m) = (self.int(1, 9)?, self.int(0, 30)?);
        Some((n, self.pairs(m, 1, n)?))
    }

    fn polygon(&mut self, lo: i128, hi: i128) -> Option<Vec<Pair>> {
        let n = self.int(3, 60)?;
        self.pairs(n, lo, hi)
    }
}

pub fn sorted<T: Ord + Clone>(items: &[T]) -> Vec<T> {
    let mut items = items.to_vec();
    items.sort();
    items
}

pub fn differ<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

fn is_balanced(word: &[char]) -> bool {
    let mut text = String::from_iter(word);
    for _ in word {
        text = text.replace("()", "").replace("[]", "");
    }
    text.is_empty()
}

fn is_symmetric<T: PartialEq>(table: &[Vec<T>]) -> bool {
    (0..table.len()).all(|i| (0..i).all(|j| table[i][j] == table[j][i]))
}

pub fn reached<T: Ord + Copy>(from: T, edges: &[(T, T)]) -> BTreeSet<T> {
    let mut reached = BTreeSet::from([from]);
    while edges.iter().filter(|(u, v)| reached.contains(u) && reached.insert(*v)).count() > 0 {}
    reached
}

pub fn both_ways(edges: &[Pair]) -> Vec<Pair> {
    edges.iter().flat_map(|&(u, v)| [(u, v), (v, u)]).collect()
}

fn reaches_all(from: i128, n: i128, edges: &[Pair]) -> bool {
    reached(from, edges).len() as i128 == n
}

fn is_forest(edges: &[Pair]) -> bool {
    (0..edges.len()).all(|at| !reached(edges[at].0, &both_ways(&edges[..at])).contains(&edges[at].1))
}

fn is_simple(edges: &[Pair]) -> bool {
    differ(edges) && edges.iter().all(|(u, v)| u != v)
}

fn is_bipartite(edges: &[Pair]) -> bool {
    (0..1 << 9).any(|sides: u32| edges.iter().all(|(u, v)| (sides >> (u - 1) ^ sides >> (v - 1)) & 1 == 1))
}

fn is_one_region(grid: &[Vec<char>], letters: &str) -> bool {
    let cells = (0..grid.len()).flat_map(|i| (0..grid[i].len()).map(move |j| (i, j)));
    let cells: Vec<_> = cells.filter(|&(i, j)| letters.contains(grid[i][j])).collect();
    let pairs = cells.iter().flat_map(|&a| cells.iter().map(move |&b| (a, b)));
    let sides: Vec<_> = pairs.filter(|(a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1).collect();
    !cells.is_empty() && reached(cells[0], &sides).len() == cells.len()
}

fn count(grid: &[Vec<char>], letter: char) -> usize {
    grid.iter().flatten().filter(|&&cell| cell == letter).count()
}

pub fn cross(o: Pair, a: Pair, b: Pair) -> i128 {
    (a.0 - o.0) * (b.1 - o.1) - (a.1 - o.1) * (b.0 - o.0)
}

pub fn area(points: &[Pair]) -> i128 {
    points.windows(2).map(|edge| cross(points[0], edge[0], edge[1])).sum()
}

/// The turn at each vertex.
pub fn turns(p: &[Pair]) -> Vec<i128> {
    (0..p.len()).map(|at| cross(p[(at + p.len() - 1) % p.len()], p[at], p[(at + 1) % p.len()])).collect()
}

/// No vertex lies on an edge that is not its own, and no two edges cross.
fn is_polygon(points: &[Pair]) -> bool {
    let edges: Vec<_> = (0..points.len()).map(|at| (points[at], points[(at + 1) % points.len()])).collect();
    let is_inside = |(a, b): (Pair, Pair), p: Pair| cross(a, b, p) == 0 && a.min(b) < p && p < a.max(b);
    let parts =
        |(a, b): (Pair, Pair), (c, d): (Pair, Pair)| cross(a, b, c).signum() * cross(a, b, d).signum() < 0;
    let is_clear =
        |&e: &(Pair, Pair)| edges.iter().all(|&f| !(is_inside(e, f.0) || (parts(e, f) && parts(f, e))));
    differ(points) && edges.iter().all(is_clear)
}

const BILLION: i128 = 1_000_000_000;

pub const SEQUENCES: &[(&str, Validator)] = &[
    ("n: 1..99 / a[n]: -9..9 sorted desc", |t| {
        let n = t.int(1, 99)?;
        Some(t.ints(n, -9, 9)?.windows(2).all(|pair| pair[0] >= pair[1]))
    }),
    ("n: 1..9 / a[i in 1..n]: 1..20-i sorted desc distinct", |t| {
        let n = t.int(1, 9)?;
        let a: Vec<_> = (1..=n).map(|i| t.int(1, 20 - i)).collect::<Option<_>>()?;
        Some(a.windows(2).all(|pair| pair[0] > pair[1]))
    }),
    ("n: 1..9 / a[n]: 0..9 sorted desc / require sum(a) == 3 * n / b[n]: perm of a / c[n]: perm of b", |t| {
        let n = t.int(1, 9)?;
        let [a, b, c] = [t.ints(n, 0, 9)?, t.ints(n, 0, 9)?, t.ints(n, 0, 9)?];
        let is_falling = a.iter().rev().is_sorted() && a.iter().sum::<i128>() == 3 * n;
        Some(is_falling && sorted(&a) == sorted(&b) && sorted(&a) == sorted(&c))
    }),
    ("n: 1..99 / a[n]: 1..1e9 / m: 1..99, b[m]: perm of a", |t| {
        let n = t.int(1, 99)?;
        let (a, m) = (t.ints(n, 1, BILLION)?, t.int(1, 99)?);
        Some(sorted(&a) == sorted(&t.ints(m, 1, BILLION)?))
    }),
    ("s: [abc]{1..99} / r: perm of s", |t| {
        Some(sorted(&t.word("abc", 1, 99)?) == sorted(&t.word("abc", 1, 99)?))
    }),
    ("n: 1..9 / a[n]: [ab]{1..3} / b[n]: perm of a", |t| {
        let n = t.int(1, 9)?;
        let words: Vec<_> = (0..2 * n).map(|_| t.word("ab", 1, 3)).collect::<Option<_>>()?;
        Some(sorted(&words[..n as usize]) == sorted(&words[n as usize..]))
    }),
    ("n: 1..99 / c[2*n]: each 1..n times 2", |t| {
        let n = t.int(1, 99)?;
        Some(sorted(&t.ints(2 * n, 1, n)?).into_iter().eq((1..=n).flat_map(|value| [value; 2])))
    }),
    ("k: 1..4 / s: each [abc] times k", |t| {
        let k = t.int(1, 4)?;
        let word = [t.word("abc", 3 * k, 3 * k)?];
        Some(count(&word, 'a') as i128 == k && count(&word, 'b') as i128 == k)
    }),
    ("n: 1..99 / s: [()]{n} balanced", |t| {
        t.int(1, 99).and_then(|n| t.word("()", n, n)).map(|s| is_balanced(&s))
    }),
    ("s: [()\\[\\]]{1..99} balanced", |t| Some(is_balanced(&t.word("()[]", 1, 99)?))),
    ("s: [()\\[\\]abc]{1..99} balanced", |t| {
        let word = t.word("()[]abc", 1, 99)?;
        Some(is_balanced(&Vec::from_iter(word.into_iter().filter(|c| !c.is_alphabetic()))))
    }),
    ("n: 1..5 / s[n]: [()]{2*n} balanced", |t| {
        let n = t.int(1, 5)?;
        Some(t.grid("()", n, 2 * n)?.iter().all(|word| is_balanced(word)))
    }),
    ("s: [abc]{1..99} palindrome / require count(s, 'b') >= 3", |t| {
        let word = t.word("abc", 1, 99)?;
        Some(word.iter().eq(word.iter().rev()) && count(&[word], 'b') >= 3)
    }),
    ("n: 1..99 / s: [a-f]{n} distinct", |t| t.int(1, 99).and_then(|n| t.word("abcdef", n, n)).map(differ)),
    ("n: 1..5 / a[n]: \"{note: \"C\" | \"C#\" | \"D\"}{octave: 1..9}\"", |t| {
        let is_note = |word: &str| {
            let note = word.strip_suffix(|c: char| ('1'..='9').contains(&c));
            note.is_some_and(|note| ["C", "C#", "D"].contains(&note))
        };
        (0..t.int(1, 5)?).map(|_| t.0.next().map(is_note)).try_fold(true, |all, one| Some(all & one?))
    }),
];

pub const TABLES: &[(&str, Validator)] = &[
    ("n: 1..6 / a[n][n]: 1..9 symmetric diagonal 0", |t| {
        let n = t.int(1, 6)?;
        let a: Vec<_> = (0..n).map(|_| t.ints(n, 0, 9)).collect::<Option<_>>()?;
        Some(is_symmetric(&a) && (0..a.len()).all(|i| (0..a.len()).all(|j| (a[i][j] == 0) == (i == j))))
    }),
    ("n m: 1..5 / a[n][m]: 1..20 symmetric all distinct", |t| {
        let (n, m) = (t.int(1, 5)?, t.int(1, 5)?);
        let a: Vec<_> = (0..n).map(|_| t.ints(m, 1, 20)).collect::<Option<_>>()?;
        Some(n == m && is_symmetric(&a) && differ((0..a.len()).flat_map(|i| &a[i][i..])))
    }),
    ("n m: 1..5 / a[n][m]: 1..n*m all distinct", |t| {
        let cells = t.int(1, 5)? * t.int(1, 5)?;
        Some(differ(t.ints(cells, 1, cells)?))
    }),
    ("n: 1..6, m: 0..15 / g: grid n n [01] symmetric diagonal '0' / require count(g, '1') == 2 * m", |t| {
        let (n, m) = (t.int(1, 6)?, t.int(0, 15)?);
        let g = t.grid("01", n, n)?;
        Some(is_symmetric(&g) && (0..g.len()).all(|i| g[i][i] == '0') && count(&g, '1') as i128 == 2 * m)
    }),
    ("n m: 1..6 / a[n][m]: 1..9 border 0", |t| {
        let (n, m) = (t.int(1, 6)?, t.int(1, 6)?);
        let cells =
            (0..n).flat_map(|i| (0..m).map(move |j| i % (n - 1).max(1) == 0 || j % (m - 1).max(1) == 0));
        Some(cells.zip(t.ints(n * m, 0, 9)?).all(|(is_outer, cell)| is_outer == (cell == 0)))
    }),
    ("n m: 1..7 / g: grid n m [.#] once 'S' border '#' / require connected(g, [.S])", |t| {
        let (n, m) = (t.int(1, 7)?, t.int(1, 7)?);
        let g = t.grid(".#S", n, m)?;
        let sides = g.iter().flat_map(|row| [&row[0], &row[row.len() - 1]]);
        let is_walled = sides.chain(&g[0]).chain(&g[g.len() - 1]).all(|&cell| cell == '#');
        Some(is_walled && count(&g, 'S') == 1 && is_one_region(&g, ".S"))
    }),
    ("n m: 1..9 / g: grid n m [a-h] once 'S' all distinct", |t| {
        let (n, m) = (t.int(1, 9)?, t.int(1, 9)?);
        let g = t.grid("abcdefghS", n, m)?;
        Some(differ(g.iter().flatten()) && count(&g, 'S') == 1)
    }),
    ("n m: 1..6 / g: grid n m [.#] once 'S' 'G' / require connected(g, [.SG])", |t| {
        let (n, m) = (t.int(1, 6)?, t.int(1, 6)?);
        let g = t.grid(".#SG", n, m)?;
        Some(count(&g, 'S') == 1 && count(&g, 'G') == 1 && is_one_region(&g, ".SG"))
    }),
    (
        "g: grid 5 5 [.#] / require count(g, '#') == 6 and connected(g, '#') / require connected(g, '.')",
        |t| {
            let g = t.grid(".#", 5, 5)?;
            Some(count(&g, '#') == 6 && is_one_region(&g, "#") && is_one_region(&g, "."))
        },
    ),
];

pub const GRAPHS: &[(&str, Validator)] = &[
    ("n: 1..9, m: 0..30 / graph n m forest", |t| Some(is_forest(&t.graph()?.1))),
    ("n: 1..9, m: 0..30 / graph n m forest directed ordered", |t| {
        t.graph().map(|(_, edges)| is_forest(&edges) && edges.iter().all(|(u, v)| u < v))
    }),
    ("n: 1..9, m: 0..30 / graph n m strongly connected", |t| {
        t.graph().map(|(n, edges)| (1..=n).all(|from| reaches_all(from, n, &edges)))
    }),
    ("n: 1..9, m: 0..30 / graph n m simple bipartite strongly connected", |t| {
        let (n, edges) = t.graph()?;
        Some(is_simple(&edges) && is_bipartite(&edges) && (1..=n).all(|from| reaches_all(from, n, &edges)))
    }),
    ("n: 1..9, m: 0..30, s: 1..n / graph n m simple reachable from s", |t| {
        let (n, m) = (t.int(1, 9)?, t.int(0, 30)?);
        let (s, edges) = (t.int(1, n)?, t.pairs(m, 1, n)?);
        Some(is_simple(&edges) && reaches_all(s, n, &edges))
    }),
    ("n: 1..9, m: 0..30 / graph n m acyclic bipartite reachable from 1", |t| {
        let (n, edges) = t.graph()?;
        let is_acyclic = edges.iter().all(|(u, v)| !reached(*v, &edges).contains(u));
        Some(is_acyclic && is_bipartite(&edges) && reaches_all(1, n, &edges))
    }),
    ("n: 1..9, m: 0..30 / graph n m simple ordered reachable from 1", |t| {
        t.graph()
            .map(|(n, edges)| differ(&edges) && edges.iter().all(|(u, v)| u < v) && reaches_all(1, n, &edges))
    }),
    ("n: 1..9, m: 0..30 / graph n m connected ordered", |t| {
        t.graph().map(|(n, edges)| edges.iter().all(|(u, v)| u <= v) && reaches_all(1, n, &both_ways(&edges)))
    }),
    ("n: 1..9 / tree n ordered from 0", |t| {
        let n = t.int(1, 9)?;
        t.pairs(n - 1, 0, n - 1).map(|edges| is_forest(&edges) && edges.iter().all(|(u, v)| u < v))
    }),
    ("n: 1..9 / tree n reachable from n", |t| {
        let n = t.int(1, 9)?;
        Some(reaches_all(n, n, &t.pairs(n - 1, 1, n)?))
    }),
    ("n: 0..99 / p[n]: parents root 0", |t| {
        let n = t.int(1, 99)?;
        let edges: Vec<Pair> = t.ints(n, 0, n)?.into_iter().zip(1..).collect();
        Some(edges.iter().filter(|edge| edge.0 == 0).count() == 1 && reaches_all(0, n + 1, &edges))
    }),
    ("n: 1..99 / p[n]: parents root -1 from 0", |t| {
        let n = t.int(1, 99)?;
        let edges: Vec<Pair> = t.ints(n, -1, n - 1)?.into_iter().zip(0..).collect();
        Some(edges.iter().filter(|edge| edge.0 == -1).count() == 1 && reaches_all(-1, n + 1, &edges))
    }),
    ("n: 1..99 / p[n]: parents root itself", |t| {
        let n = t.int(1, 99)?;
        let edges: Vec<Pair> = t.ints(n, 1, n)?.into_iter().zip(1..).collect();
        Some(reaches_all(edges.iter().find(|(parent, child)| parent == child)?.0, n, &edges))
    }),
    (
        "n: 1..99 / p[n]: parents root 1 omitted / q[n-1]: parents root 0 omitted / r[v in 2..n]: parents root 1 omitted",
        |t| {
            let n = t.int(1, 99)?;
            let mut is_tree = |root| {
                let parents = t.ints(n - 1, root, n - 1 + root)?;
                Some(reaches_all(root, n, &Vec::from_iter(parents.into_iter().zip(root + 1..))))
            };
            Some(is_tree(1)? & is_tree(0)? & is_tree(1)?)
        },
    ),
];

pub const POLYGONS: &[(&str, Validator)] = &[
    ("n: 1..60 / polygon n simple, x y: -1e9..1e9", |t| Some(is_polygon(&t.polygon(-BILLION, BILLION)?))),
    ("n: 3..60 / polygon n simple cw, x y: 0..3", |t| {
        t.polygon(0, 3).map(|p| is_polygon(&p) && area(&p) < 0)
    }),
    ("n: 3..60 / polygon n simple strict, x y: 0..9", |t| {
        t.polygon(0, 9).map(|p| is_polygon(&p) && !turns(&p).contains(&0))
    }),
    ("n: 3..60 / polygon n convex ccw, x y: -1e18..1e18", |t| {
        let points = t.polygon(-BILLION * BILLION, BILLION * BILLION)?;
        Some(is_polygon(&points) && turns(&points).iter().all(|&turn| turn > 0))
    }),
    ("n: 3..60 / polygon n convex collinear cw, x y: 1..6", |t| {
        t.polygon(1, 6).map(|points| is_polygon(&points) && turns(&points).iter().all(|&turn| turn <= 0))
    }),
    ("n: 3..60 / polygon n convex, x: 0..50, y: -2..2, w: 1..9 / sum w <= 20", |t| {
        let n = t.int(3, 60)?;
        let rows = (0..n).map(|_| Some(((t.int(0, 50)?, t.int(-2, 2)?), t.int(1, 9)?)));
        let (points, weights): (Vec<Pair>, Vec<i128>) = rows.collect::<Option<_>>()?;
        let is_convex = turns(&points).iter().all(|turn| turn * area(&points) > 0);
        Some(is_polygon(&points) && is_convex && weights.iter().sum::<i128>() <= 20)
    }),
];

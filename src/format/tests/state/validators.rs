//! Formats with a validator each. The validators are naive, and share no code with the formats.

use crate::format::tests::shapes::validators::{Tokens, Validator, differ};

const BILLION: i128 = 1_000_000_000;

pub fn is_prime(number: i128) -> bool {
    number > 1 && (2..).take_while(|divisor| divisor * divisor <= number).all(|divisor| number % divisor != 0)
}

pub fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn take<T: PartialEq>(held: &mut Vec<T>, member: T) -> bool {
    held.iter().position(|other| *other == member).map(|at| held.remove(at)).is_some()
}

fn put_new<T: PartialEq>(held: &mut Vec<T>, member: T) -> bool {
    let is_new = !held.contains(&member);
    held.push(member);
    is_new
}

/// Whether `holds` accepts each of `count` rows.
fn rows(t: &mut Tokens, count: i128, mut holds: impl FnMut(&mut Tokens) -> Option<bool>) -> Option<bool> {
    Some((0..count).all(|_| holds(t) == Some(true)))
}

/// A count in 1..99, and so many rows.
fn counted(t: &mut Tokens, holds: impl FnMut(&mut Tokens) -> Option<bool>) -> Option<bool> {
    let count = t.int(1, 99)?;
    rows(t, count, holds)
}

fn list(t: &mut Tokens, lo: i128, hi: i128) -> Option<Vec<i128>> {
    let count = t.int(1, 99)?;
    t.ints(count, lo, hi)
}

/// A positive integer of any length, as something that compares like it.
fn numeral(t: &mut Tokens) -> Option<(usize, String)> {
    let digits = t.0.next()?.trim_start_matches('0');
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| (digits.len(), digits.into()))
}

pub const COLLECTIONS: &[(&str, Validator)] = &[
    (
        "n q: 1..99 / a[n]: 1..1e9 distinct / set present = a / var depth = 0 / repeat q: /   oneof: /     \
         \"ins\", x: 1..1e9 not in present, add x to present /     \"del\", x: in present, remove x from present /     \
         \"push\", depth += 1 /     \"pop\", require depth > 0, depth -= 1",
        |t| {
            let (n, q) = (t.int(1, 99)?, t.int(1, 99)?);
            let (mut held, mut depth) = (t.ints(n, 1, BILLION).filter(|a| differ(a))?, 0);
            rows(t, q, |t| match t.0.next()? {
                "ins" => Some(put_new(&mut held, t.int(1, BILLION)?)),
                "del" => Some(take(&mut held, t.int(1, BILLION)?)),
                word => {
                    depth += if word == "push" { 1 } else { -1 };
                    Some(["push", "pop"].contains(&word) && depth >= 0)
                }
            })
        },
    ),
    (
        "q: 1..99 / multiset s / repeat q: /   oneof: /     \"2\", x: in s, remove x from s /     \
         \"1\", x: 1..4, add x to s /     \"3\", k: 1..len(s)",
        |t| {
            let mut held = Vec::new();
            counted(t, |t| match t.int(1, 3)? {
                1 => t.int(1, 4).map(|x| held.push(x)).map(|()| true),
                2 => Some(take(&mut held, t.int(1, 4)?)),
                _ => t.int(1, held.len() as i128).map(|_| true),
            })
        },
    ),
    (
        "n: 2..5, q: 1..99 / set s / repeat q: /   oneof: /     \"link\", u < v: 1..n not in s, add u v to s /     \
         \"cut\", u v: in s, remove u v from s",
        |t| {
            let (n, mut held) = (t.int(2, 5)?, Vec::new());
            counted(t, |t| match (t.0.next()?, (t.int(1, n)?, t.int(1, n)?)) {
                ("link", (u, v)) => Some(u < v && put_new(&mut held, (u, v))),
                (word, edge) => Some(word == "cut" && take(&mut held, edge)),
            })
        },
    ),
    (
        "q: 1..99 / set names / repeat q: /   oneof: /     \"out\", name: in names, remove name from names /     \
         \"in\", name: [ab]{1..2} not in names, add name to names",
        |t| {
            let mut held = Vec::new();
            counted(t, |t| match (t.0.next()?, t.word("ab", 1, 2)?) {
                ("in", name) => Some(put_new(&mut held, name)),
                (word, name) => Some(word == "out" && take(&mut held, name)),
            })
        },
    ),
    ("n: 1..99 / a[n]: 1..12 / x: in a, y: 1..13 not in a / require x > 2", |t| {
        let (a, x, y) = (list(t, 1, 12)?, t.int(3, 12)?, t.int(1, 13)?);
        Some(a.contains(&x) && !a.contains(&y))
    }),
    ("n: 1..99 / a[n]: 1..30 / m: 1..99 / b[m]: in a distinct / c[3]: 1..41 odd not in a sorted", |t| {
        let (a, b, c) = (list(t, 1, 30)?, list(t, 1, 30)?, t.ints(3, 1, 41)?);
        let is_outside = |x: &i128| x % 2 == 1 && !a.contains(x);
        Some(differ(&b) && b.iter().all(|x| a.contains(x)) && c.is_sorted() && c.iter().all(is_outside))
    }),
    ("n: 1..99 / set taken / repeat n: /   x: 1..3, y: 1..4 not in taken, add x y to taken", |t| {
        let mut held = Vec::new();
        counted(t, |t| Some(put_new(&mut held, (t.int(1, 3)?, t.int(1, 4)?))))
    }),
    (
        "q: 1..99 / set s / repeat q: /   x: 1..5 /   if x in s: /     remove x from s /     y: x..9 /   else: /     \
         add x to s /     y: min(s)..max(s)",
        |t| {
            let mut held = Vec::new();
            counted(t, |t| {
                let x = t.int(1, 5)?;
                if take(&mut held, x) {
                    return t.int(x, 9).map(|_| true);
                }
                held.push(x);
                t.int(*held.iter().min()?, *held.iter().max()?).map(|_| true)
            })
        },
    ),
    (
        "q: 1..99 / set s / repeat q: /   oneof: /     \"1\", x: 2..30 prime not in s, add x to s /     \
         \"2\", x: in s, remove x from s / require len(s) == 0",
        |t| {
            let mut held = Vec::new();
            let are_legal = counted(t, |t| match (t.int(1, 2)?, t.int(2, 30)?) {
                (1, x) => Some(is_prime(x) && put_new(&mut held, x)),
                (_, x) => Some(take(&mut held, x)),
            });
            Some(are_legal? && held.is_empty())
        },
    ),
];

pub const RUNNING: &[(&str, Validator)] = &[
    ("n: 1..99 / var last = 0 / repeat n: /   l: last+1..100, r: l..100, last = r", |t| {
        let mut last = 0;
        counted(t, |t| {
            let l = t.int(last + 1, 100)?;
            t.int(l, 100).map(|r| last = r).map(|()| true)
        })
    }),
    ("n: 1..99 / var last = 0 / repeat n: /   l < r: 1..1e9, require l > last, last = r", |t| {
        let mut last = 0;
        counted(t, |t| {
            let l = t.int(last + 1, BILLION)?;
            t.int(l + 1, BILLION).map(|r| last = r).map(|()| true)
        })
    }),
    ("n: 1..99 / var before = 0 / repeat n: /   x: 1..3, require x != before, before = x", |t| {
        list(t, 1, 3).map(|a| a.windows(2).all(|pair| pair[0] != pair[1]))
    }),
    (
        "n: 1..99 / var before = \"\" / repeat n: /   s: [ab]{1..2} /   require s != before /   before = s",
        |t| {
            let mut before = Vec::new();
            counted(t, |t| t.word("ab", 1, 2).map(|s| std::mem::replace(&mut before, s.clone()) != s))
        },
    ),
    ("n: 1..99 / var before = \"\" / repeat n: /   c: [abc], require c != before, before = c", |t| {
        let mut before = Vec::new();
        counted(t, |t| t.word("abc", 1, 1).map(|c| std::mem::replace(&mut before, c.clone()) != c))
    }),
    ("budget: 1..200, n: 1..99 / var left = budget / repeat n: /   x: 1..left, left -= x", |t| {
        let budget = t.int(1, 200)?;
        list(t, 1, 200).map(|a| a.iter().sum::<i128>() <= budget)
    }),
    (
        "q: 1..99 / var depth = 0 / repeat q: /   oneof: /     \"1\", x: 1..9, depth += 1 /     \
         \"2\", require depth > 0, depth -= 1 / require depth == 0",
        |t| {
            let mut depth = 0;
            let are_legal = counted(t, |t| {
                depth += if t.int(1, 2)? == 1 { t.int(1, 9)?.signum() } else { -1 };
                Some(depth >= 0)
            });
            Some(are_legal? && depth == 0)
        },
    ),
    ("w h: 1..9 / let area = w * h / require area <= 12 / a[area]: 1..area", |t| {
        let area = t.int(1, 9)? * t.int(1, 9)?;
        t.ints(area, 1, area).map(|_| area <= 12)
    }),
];

pub const VALUES: &[(&str, Validator)] = &[
    ("n: 1..99 odd / a[n]: -20..20 even", |t| {
        list(t, -20, 20).map(|a| a.len() % 2 == 1 && a.iter().all(|x| x % 2 == 0))
    }),
    ("k: 1..9, lo: 0..9 / x: lo..99 step k, y: 3..99 step 5 / require y % 3 == 0", |t| {
        let (k, lo) = (t.int(1, 9)?, t.int(0, 9)?);
        Some((t.int(lo, 99)? - lo) % k == 0 && t.int(3, 99)? % 15 == 3)
    }),
    ("p < q: 2..1e9 prime, r: 2..p prime", |t| {
        let (p, q) = (t.int(2, BILLION)?, t.int(2, BILLION)?);
        Some(p < q && [p, q, t.int(2, p)?].into_iter().all(is_prime))
    }),
    ("n: 1..99 / a[n]: 1..60 prime sorted distinct", |t| {
        list(t, 1, 60).map(|a| a.is_sorted() && differ(&a) && a.into_iter().all(is_prime))
    }),
    ("s: 1..300, n: 1..99 / a[n]: 1..99 odd distinct / require sum(a) == s", |t| {
        let (s, a) = (t.int(1, 300)?, list(t, 1, 99)?);
        Some(differ(&a) && a.iter().all(|x| x % 2 == 1) && a.iter().sum::<i128>() == s)
    }),
    ("s: 1..300, n: 1..99 / a[n]: 2..99 prime / require sum(a) == s", |t| {
        let (s, a) = (t.int(1, 300)?, list(t, 1, 99)?);
        Some(a.iter().sum::<i128>() == s && a.into_iter().all(is_prime))
    }),
    ("n: 1..99 / repeat n: /   a b: 1..1e9, require gcd(a, b) == 1", |t| {
        counted(t, |t| Some(gcd(t.int(1, BILLION)?, t.int(1, BILLION)?) == 1))
    }),
    ("k: 1..20, x y: 0..(1 << k) - 1 / require popcount(x) == 2 and xor(x, y) < 4", |t| {
        let most = 2_i128.pow(t.int(1, 20)? as u32) - 1;
        let (x, y) = (t.int(0, most)?, t.int(0, most)?);
        Some(format!("{x:b}").matches('1').count() == 2 && x / 4 == y / 4)
    }),
    ("n: 1..99 / a[n]: 1..40 / require gcd(a) == 1", |t| {
        list(t, 1, 40).map(|a| a.into_iter().fold(0, gcd) == 1)
    }),
    ("l < r: 1..10^60, x: 1..1e50 odd", |t| {
        let (l, r, x) = (numeral(t)?, numeral(t)?, numeral(t)?);
        Some(
            l < r
                && r <= (61, format!("1{:060}", 0))
                && x.0 <= 50
                && x.1.ends_with(['1', '3', '5', '7', '9']),
        )
    }),
    ("n: 1..99 / a[n]: 1..10^45 - 1 distinct", |t| {
        let mut held = Vec::new();
        counted(t, |t| numeral(t).map(|x| x.0 <= 45 && put_new(&mut held, x)))
    }),
];

pub const COUNTERS: &[(&str, Validator)] = &[
    ("n: 1..99 / a[i in 1..n]: 1..n / require all a[i] != i", |t| {
        list(t, 1, 99).map(|a| (1..).zip(&a).all(|(i, &x)| x != i && x <= a.len() as i128))
    }),
    ("n: 1..99 / p[i in 1..n]: perm / require all p[i] != i", |t| {
        list(t, 1, 99).map(|p| differ(&p) && (1..).zip(&p).all(|(i, &x)| x != i && x <= p.len() as i128))
    }),
    (
        "k: 1..1e9, n: 1..99 / a[i in 1..n]: 1..1e9 / require any a[i] == k / require all a[i] != a[i-1]",
        |t| {
            let (k, a) = (t.int(1, BILLION)?, list(t, 1, BILLION)?);
            Some(a.contains(&k) && a.windows(2).all(|pair| pair[0] != pair[1]))
        },
    ),
    (
        "n: 1..99 / a[i in 1..n]: 1..999 sorted / k: 1..999 / require all a[i+1] - a[i] <= 3 / require any a[i] == k",
        |t| {
            let (a, k) = (list(t, 1, 999)?, t.int(1, 999)?);
            Some(a.contains(&k) && a.windows(2).all(|pair| (0..=3).contains(&(pair[1] - pair[0]))))
        },
    ),
    ("n: 1..99 / a[i in 1..n]: a[i-1]+2..200", |t| {
        list(t, 2, 200).map(|a| a.windows(2).all(|pair| pair[1] >= pair[0] + 2))
    }),
    ("n: 1..99 / a[i in 1..n]: max(0, a[i-1]-2)..a[i-1]+2 / require all a[i] != 3", |t| {
        list(t, 0, 999)
            .map(|a| a[0] <= 2 && !a.contains(&3) && a.windows(2).all(|pair| (pair[1] - pair[0]).abs() <= 2))
    }),
    ("n: 1..99 / a[i in 1..n]: 1..30 / b[i in 1..n]: 1..30 odd / require all gcd(a[i], b[i]) == 1", |t| {
        let a = list(t, 1, 30)?;
        Some(a.iter().zip(t.ints(a.len() as i128, 1, 30)?).all(|(&a, b)| b % 2 == 1 && gcd(a, b) == 1))
    }),
    ("n: 1..5 / a[i in 1..n][j in 1..n]: 1..3 / require all a[i][j] != a[i-1][j]", |t| {
        let n = t.int(1, 5)?;
        t.ints(n * n, 1, 3).map(|a| a.iter().zip(&a[n as usize..]).all(|(above, below)| above != below))
    }),
];

pub const MEMBER_RULES: &[(&str, Validator)] = &[
    (
        "n: 1..99 / set s / repeat n: /   l <= r: 1..60, y: 1..4 /   \
         require all c != y or b < l or r < a for a b c in s /   add l r y to s",
        |t| {
            let mut covered = Vec::new();
            counted(t, |t| {
                let (l, r, y) = (t.int(1, 60)?, t.int(1, 60)?, t.int(1, 4)?);
                Some(l <= r && (l..=r).all(|x| put_new(&mut covered, (x, y))))
            })
        },
    ),
    (
        "q: 1..99 / set s / repeat q: /   oneof: /     \"2\", x y: in s, remove x y from s /     \
         \"1\", x y: -9..9, require all (x-a)^2 + (y-b)^2 > 8 for (a, b) in s, add x y to s",
        |t| {
            let mut held: Vec<(i128, i128)> = Vec::new();
            counted(t, |t| match (t.int(1, 2)?, t.pairs(1, -9, 9)?[0]) {
                (1, (x, y)) => {
                    let is_far = held.iter().all(|(a, b)| (x - a).pow(2) + (y - b).pow(2) > 8);
                    Some(is_far && put_new(&mut held, (x, y)))
                }
                (_, point) => Some(take(&mut held, point)),
            })
        },
    ),
    ("n: 1..99 / a[n]: 1..200 / x: 1..200 / require any sqrt(x) == sqrt(v) for v in a", |t| {
        let root = |value: i128| (0..).take_while(|root| root * root <= value).last();
        let (a, x) = (list(t, 1, 200)?, t.int(1, 200)?);
        Some(a.into_iter().any(|v| root(v) == root(x)))
    }),
];

pub const SUMS: &[(&str, Validator)] = &[
    ("n: 1..99 / repeat n distinct by x, distinct by y: /   x y: 1..n", |t| {
        let n = t.int(1, 99)?;
        t.pairs(n, 1, n)
            .map(|rows| differ(rows.iter().map(|row| row.0)) && differ(rows.iter().map(|row| row.1)))
    }),
    (
        "n: 1..99 / repeat n sorted by x, distinct by y z, distinct by s: /   x y z: 1..4, s: [ab]{1..4}",
        |t| {
            let (mut last, mut pairs, mut names) = (1, Vec::new(), Vec::new());
            counted(t, |t| {
                last = t.int(last, 4)?;
                Some(put_new(&mut pairs, t.pairs(1, 1, 4)?) && put_new(&mut names, t.word("ab", 1, 4)?))
            })
        },
    ),
    ("m: 1..200, n: 1..99 / repeat n: /   k: 1..20 / sum k == m", |t| {
        Some(t.int(1, 200)? == list(t, 1, 20)?.iter().sum::<i128>())
    }),
    ("n: 1..99 / repeat n: /   k: 0..3, a[k]: 1..9 / sum k >= 5 / sum k < 12", |t| {
        let mut total = 0;
        let are_legal = counted(t, |t| {
            let k = t.int(0, 3)?;
            total += k;
            t.ints(k, 1, 9).map(|_| true)
        });
        Some(are_legal? && (5..12).contains(&total))
    }),
    ("q: 1..99 / repeat q: /   kind: 1..50 /   if kind == 2: /     x: 1..9 / sum (kind == 2) >= 1", |t| {
        let mut has_second = false;
        let are_legal = counted(t, |t| {
            let is_second = t.int(1, 50)? == 2;
            has_second |= is_second;
            Some(!is_second || t.int(1, 9).is_some())
        });
        Some(are_legal? && has_second)
    }),
    (
        "sx sy: -1e9..1e9, n: 1..99 / repeat n: /   x y: -1e9..1e9, r: 1..1e9 / \
         sum ((x-sx)^2 + (y-sy)^2 == r^2) >= 1",
        |t| {
            let ((sx, sy), mut passes) = (t.pairs(1, -BILLION, BILLION)?[0], false);
            let are_legal = counted(t, |t| {
                let (x, y) = t.pairs(1, -BILLION, BILLION)?[0];
                passes |= (x - sx).pow(2) + (y - sy).pow(2) == t.int(1, BILLION)?.pow(2);
                Some(true)
            });
            Some(are_legal? && passes)
        },
    ),
    ("n: 2..9 / tree n, w: 0..1 / sum w == 1", |t| {
        let n = t.int(2, 9)?;
        let (mut sides, mut ones) = (Vec::from_iter(0..=n), 0);
        let is_tree = rows(t, n - 1, |t| {
            let [u, v] = [t.int(1, n)?, t.int(1, n)?].map(|end| sides[end as usize]);
            sides.iter_mut().filter(|side| **side == u).for_each(|side| *side = v);
            ones += t.int(0, 1)?;
            Some(u != v)
        });
        Some(is_tree? && ones == 1)
    }),
];

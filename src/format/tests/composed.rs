//! Composes formats at random from the whole language. Not all of them can be satisfied.

use rand::prelude::*;

use crate::model::{CaseIndex, CaseRng, Seed};

/// `$` is a new integer that later lines may use, `@` a new name, `%` the last name of the line
/// before, `?` an integer or a constant, `~` a small bound and `&` a kind of value.
const LINES: &[&str] = &[
    "$: 0..~",
    "$ $: 1..~",
    "$: ?..~",
    "$ <= $: 1..~",
    "$ < $ < $: 0..~",
    "$ != $: 1..~",
    "$ > $: 0..~, @: &",
    "@: &, @: &",
    "\"op\", @: &",
    "\"<{@}|{$: 1..~}>\": &",
    "@[?]: &",
    "@[?]: & sorted",
    "@[?]: & distinct",
    "@[?]: & sorted distinct",
    "@[i in 2..?]: 1..i-1",
    "@[i in 0..?]: -i..i distinct",
    "@[?]: perm",
    "@[?][?]: -~..~",
    "@[?]: 0..~\nrequire sum(%) == ?",
    "@[?]: 0..~\nrequire max(%) >= ?",
    "@: [a-c ]{0..~}",
    "@: [ab]{?..~}\n$: 0..len(%)",
    "@: grid ? ? [.#] once 'S'",
    "@: grid ? ? [.#]\nx y: cell % '.'",
    "tree ?",
    "tree ? from 0, @: &",
    "graph ? ?",
    "graph ? ? simple connected, @: &",
    "graph ? ? directed acyclic",
    "graph ? ? directed simple bipartite",
    "graph ? ? connected bipartite",
    "require ? + ? <= ~ * 2",
    "require ? != ? or ? > 1",
    "blank",
];
const BLOCKS: &[&str] = &[
    "repeat ?:",
    "repeat ? distinct:",
    "repeat $ in 1..?:",
    "repeat 0..~ until \"end\":",
    "tests ?:",
    "if ? > ?:",
    "oneof:",
];
const KINDS: &[&str] = &[
    "-~..~",
    "1..1e18",
    "1..?",
    "-1 | 1..~",
    "0..~ decimals 0..2",
    "\"yes\" | \"no\" | 7",
    "[a-z]",
    "[a-c]{1..~}",
    "[1-9][0-9]{0..~}",
];

struct Composer {
    rng: CaseRng,
    text: String,
    names: usize,
    integers: Vec<String>,
}

pub fn composed(seed: u64) -> String {
    let rng = Seed(seed).stream(CaseIndex(0));
    let mut composer = Composer { rng, text: String::new(), names: 0, integers: Vec::new() };
    composer.write("$ $: 1..~", 0);
    composer.block(0);
    composer.text
}

impl Composer {
    fn block(&mut self, depth: usize) {
        let visible = self.integers.len();
        for _ in 0..self.rng.random_range(1..=3) {
            self.statement(depth);
        }
        self.integers.truncate(visible);
    }

    fn statement(&mut self, depth: usize) {
        if depth > 2 || self.rng.random_bool(0.7) {
            let line = LINES.choose(&mut self.rng).unwrap();
            return self.write(line, depth);
        }
        let (visible, header) = (self.integers.len(), *BLOCKS.choose(&mut self.rng).unwrap());
        self.write(header, depth);
        if header == "oneof:" {
            for line in ["\"a\", @: &", "\"b\", @ < @: 1..?", "@[?]: 1..~, \";\""] {
                self.write(line, depth + 1);
            }
        } else if self.rng.random_bool(0.3) {
            self.write("$: 0..~", depth + 1);
            let sum = format!("sum v{} <= ~ * 2", self.names);
            self.block(depth + 1);
            self.write(&sum, depth);
        } else {
            self.block(depth + 1);
        }
        self.integers.truncate(visible);
    }

    fn write(&mut self, template: &str, depth: usize) {
        for line in template.lines() {
            let mut declared = Vec::new();
            let line = self.expand(line, &mut declared);
            self.text += &format!("{}{line}\n", "  ".repeat(depth));
            self.integers.append(&mut declared);
        }
    }

    fn expand(&mut self, template: &str, declared: &mut Vec<String>) -> String {
        let last = format!("v{}", self.names);
        let expand = |sign| match sign {
            '$' | '@' => {
                self.names += 1;
                let name = format!("v{}", self.names);
                declared.extend((sign == '$').then(|| name.clone()));
                name
            }
            '%' => last.clone(),
            '?' if self.rng.random_bool(0.85) => self.integers.choose(&mut self.rng).unwrap().clone(),
            '?' => self.rng.random_range(1..4).to_string(),
            '~' => ["3", "5", "8", "12"].choose(&mut self.rng).unwrap().to_string(),
            '&' => {
                let kind = KINDS.choose(&mut self.rng).unwrap();
                self.expand(kind, declared)
            }
            other => other.into(),
        };
        template.chars().map(expand).collect()
    }
}

//! The reader must end, without a panic, on any text.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::layouts::PROSE;
use super::phrases::GROUPS;
use super::{inputs, outline_of};
use crate::infer::check::format_of;
use crate::infer::page::Role;

const ROUNDS: usize = 200;
const ODD_WORDS: &str = "$ ` \" ( ) { } [ ] | _ ^ - , \\ \\le \\ne = \\ldots \\sum \\frac \\either 0 i -th ¶ / é 第 \
    170141183460469231731687303715884105727 -170141183460469231731687303715884105727 10^{99} 0.5";

/// Changes a few words, to odd ones or to those of other statements.
fn mutated(text: &str, words: &[&str], rng: &mut ChaCha8Rng) -> String {
    let odd: Vec<_> = ODD_WORDS.split_whitespace().collect();
    let mut own: Vec<_> = text.split(' ').collect();
    for _ in 0..rng.random_range(0..4) {
        let at = rng.random_range(0..own.len());
        let word = *if rng.random_bool(0.5) { odd.choose(rng) } else { words.choose(rng) }.unwrap();
        match rng.random_range(0..3) {
            0 => own[at] = word,
            1 => own.insert(at, word),
            _ => own[at] = "",
        }
    }
    own.join(" ")
}

#[test]
fn a_damaged_statement_gives_nothing_or_a_format_that_reads_its_samples() {
    let limits = GROUPS.iter().flat_map(|&(picture, shared, samples, cases)| {
        cases.iter().map(move |case| (format!("{shared} ¶ {}", case.0), picture, samples))
    });
    let statements: Vec<_> = limits.chain(PROSE.iter().map(|it| (String::new(), it.0, it.1))).collect();
    let words: Vec<_> = statements.iter().flat_map(|it| it.0.split(' ').chain(it.1.split(' '))).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..ROUNDS {
        let (limits, input, samples) = statements.choose(&mut rng).unwrap();
        let (limits, input) = (mutated(limits, &words, &mut rng), mutated(input, &words, &mut rng));
        if let Some(outline) = outline_of(&[(Role::Constraints, &limits), (Role::Input, &input)], samples) {
            let format = format_of(&outline).unwrap_or_else(|| panic!("{limits}\n{input}\n{outline}"));
            assert!(inputs(samples).iter().all(|it| format.read(it.as_bytes()).is_ok()), "{limits}\n{input}");
        }
    }
}

#[test]
fn absurd_formulas_and_lengths_are_left_unread() {
    let texts = [
        format!("${}N{} \\le 9$", "(".repeat(150), ")".repeat(150)),
        format!("$N \\le {}$", "a (b, ".repeat(90)),
        format!("$N \\le {}1$", "2^{".repeat(100_000)),
        "$N \\ne 5$ ¶ ".repeat(5_000),
    ];
    for text in texts {
        let parts =
            [(Role::Input, "PIC N"), (Role::Constraints, "$1 \\le N \\le 9$"), (Role::Constraints, &text)];
        assert!(!outline_of(&parts, "3").unwrap().unread.is_empty());
    }
}

//! How to make one input again. The lock keeps a recipe for each test that is too long to keep whole.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::edit::pack;
use crate::format::{Bounds, Draw, Format, Magnitudes, QuantityKind, Scope, Values, extreme_cases};
use crate::judge::Settings;
use crate::model::{CaseIndex, CaseRng, Error, Seed, Size};
use crate::patterns::pick;
use crate::problem::ProgramGenerator;
use crate::vary::{Template, on_bounds};

/// The most tests that are packed into one input, and the bytes at which packing stops.
const PACKED_TESTS: usize = 10_000;
const PACKED_BYTES: usize = 1 << 20;
/// The listing of small inputs gives up after this many steps.
const LISTING_STEPS: f64 = 200_000.0;

/// A `size` caps lengths and counts. Where there is none, they go up to the format's bounds.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Recipe {
    Text {
        text: String,
    },
    /// Every size and value is the least that it may be.
    Smallest,
    /// One test, in any style that the format's generator knows.
    Drawn {
        seed: u32,
        size: u32,
    },
    /// One of the kinds of case on the upper bounds.
    Upper {
        seed: u32,
        turn: u32,
    },
    /// The well-known worst case of this turn, or else random patterns.
    Pattern {
        seed: u32,
        size: Option<u32>,
        turn: Option<u32>,
    },
    /// The sizes named in `least` are on their lower bounds, the others on their upper ones, and values on either.
    Corner {
        seed: u32,
        size: Option<u32>,
        least: Vec<String>,
    },
    /// As many drawn tests as one input can hold.
    Packed {
        seed: u32,
        size: u32,
    },
    /// The same with every small test in turn.
    EverySmall,
    Generator {
        command: String,
        seed: u32,
    },
}

/// What recipes are followed with. Each worker has a copy of its own.
#[derive(Clone)]
pub struct Maker<'p> {
    /// It has the group's limits.
    pub format: Option<&'p Format>,
    /// Each with its command.
    pub generators: Vec<(String, ProgramGenerator<'p>)>,
}

pub struct Made {
    pub input: Vec<u8>,
    /// Its patterns in words, with `; ` between them.
    pub shape: String,
}

impl Recipe {
    pub fn text(input: &[u8]) -> Option<Self> {
        Some(Self::Text { text: str::from_utf8(input).ok()?.into() })
    }
}

impl Maker<'_> {
    /// `None` where the format allows no such input, or the group has no such generator.
    pub fn make(&mut self, recipe: &Recipe, settings: Settings) -> Result<Option<Made>, Error> {
        let plain = |input| Made { input, shape: String::new() };
        Ok(match recipe {
            Recipe::Text { text } => Some(plain(text.clone().into_bytes())),
            Recipe::Generator { command, seed } => {
                let generator = self.generators.iter_mut().find(|(own, _)| own == command);
                let case = generator.map(|(_, it)| it.case_of_seed((*seed).into(), settings)).transpose()?;
                case.map(|case| plain(case.input))
            }
            &Recipe::Pattern { seed, size, turn } => {
                let template = Template::numbered(turn.map(|turn| turn as usize), &mut stream(seed));
                let filled = self.format.map(|it| template.fill(it, caps(size), &|| settings.should_stop()));
                filled.and_then(Result::ok).map(|(case, shape)| Made { input: case.input, shape })
            }
            _ => {
                self.format.and_then(|format| draw(format, recipe, settings)).map(|it| plain(it.into_bytes()))
            }
        })
    }
}

fn draw(format: &Format, recipe: &Recipe, settings: Settings) -> Option<String> {
    let generate = |rng: &mut CaseRng, draw: Draw| {
        String::from_utf8(format.generate_until(rng, &draw, &|| settings.should_stop()).ok()?.case.input).ok()
    };
    let one_test = |rng: &mut CaseRng, size: u32| {
        let bounds = pick(rng, &[Bounds::Cap, Bounds::Neither]);
        let near = Values::Within(pick(rng, &[1, 2, 3, 5, 10, 30, 100, 1000]));
        let values = pick(rng, &[Values::Any, Values::Any, Values::Uniform, near, near]);
        generate(rng, Draw::within(caps(Some(size)), bounds, values, 1))
    };
    match *recipe {
        Recipe::Smallest => {
            generate(&mut stream(0), Draw::within(caps(None), Bounds::Lower, Values::Simplest, 1))
        }
        Recipe::Drawn { seed, size } => one_test(&mut stream(seed), size),
        Recipe::Upper { seed, turn } => {
            let (rng, index) = (&mut stream(seed), extreme_cases().nth(turn as usize)?);
            let draw = Draw::of_case(rng, index, Size::Max);
            generate(rng, draw)
        }
        Recipe::Corner { seed, size, ref least } => {
            let (rng, mut caps) = (&mut stream(seed), caps(size));
            format
                .quantities()
                .iter()
                .filter(|it| least.contains(&it.name))
                .for_each(|it| caps.set(it.id, 0));
            on_bounds(format, &generate(rng, Draw::within(caps, Bounds::Cap, Values::Uniform, 1))?, rng)
        }
        Recipe::Packed { seed, size } => {
            let rng = &mut stream(seed);
            packed(format, (0..4 * PACKED_TESTS).map_while(|_| one_test(rng, size)))
        }
        Recipe::EverySmall => {
            let scopes = (1..=8).flat_map(|size| [2, 3, 5, 12, 100].map(|width| Scope { size, width }));
            let mut scopes: Vec<_> = scopes.map(|scope| (format.listing_steps(scope), scope)).collect();
            scopes.retain(|(steps, _)| *steps <= LISTING_STEPS);
            scopes.sort_by(|one, other| one.0.total_cmp(&other.0));
            let steps = scopes.into_iter().flat_map(|(_, scope)| format.list(scope));
            packed(format, steps.take(LISTING_STEPS as usize).flatten())
        }
        Recipe::Text { .. } | Recipe::Pattern { .. } | Recipe::Generator { .. } => None,
    }
}

/// As many of the first different tests as the format takes in one input, if that is more than one.
pub fn packed(format: &Format, tests: impl Iterator<Item = String>) -> Option<String> {
    let (mut different, mut bytes) = (IndexSet::new(), 0);
    for test in tests {
        let length = test.len();
        bytes += if different.insert(test) { length } else { 0 };
        if different.len() == PACKED_TESTS || bytes > PACKED_BYTES {
            break;
        }
    }
    let tests = Vec::from_iter(different);
    let counts = Vec::from_iter(2..=tests.len());
    let fitting = counts.partition_point(|&count| pack(format, &tests[..count]).is_some());
    String::from_utf8(pack(format, &tests[..*counts[..fitting].last()?])?.input).ok()
}

/// The names of the lengths and counts.
pub fn sizes(format: &Format) -> Vec<String> {
    format.quantities().into_iter().filter(|it| it.kind != QuantityKind::Value).map(|it| it.name).collect()
}

fn caps(size: Option<u32>) -> Magnitudes {
    let mut caps = Magnitudes::UNLIMITED;
    caps.size = size.map_or(u64::MAX, u64::from);
    caps
}

fn stream(seed: u32) -> CaseRng {
    Seed(seed.into()).stream(CaseIndex(0))
}

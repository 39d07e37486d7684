//! Loaders, which turn options, files, a package or a built-in problem into one `Plan`.

mod builtin;
mod cases;
mod config;
mod generator;
mod group;
mod guess;
mod head_start;
mod inputs;
mod keys;
mod listed;
mod literals;
mod load;
mod operands;
mod options;
pub mod package;
mod plan;
mod program_spec;
mod programs;
mod samples;
mod self_checks;
mod siblings;
mod statement;
mod watched;

use std::time::Duration;

pub use self::config::FILE_NAME as CONFIG_FILE;

pub use self::generator::{Generator, ProgramGenerator};
pub use self::group::Group;
pub use self::guess::unknown_layout;
pub use self::head_start::HeadStart;
pub use self::keys::{KEYS, Key, Takes};
pub use self::load::{Need, corpus_root, is_format_file, load, load_all, load_without_format};
pub use self::operands::{problems_among, programs_among};
pub use self::options::Options;
pub use self::plan::{Answers, Cases, Description, Plan, Search};
pub use self::program_spec::ProgramSpec;
pub use self::programs::Programs;
pub use self::samples::{Received, SAMPLES_HINT, Sample, Samples, read_inputs, sources_with_samples};
pub use self::statement::{is_statement_file, keep_piped_statement, stated_pages};
pub use self::watched::files_of;

/// Of a search that is given neither a time nor a number of cases.
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);
const SOURCE_BYTES: usize = 1 << 20;

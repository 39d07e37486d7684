//! The text of `--help`: each page starts with examples, and shows only its own command's options.

use clap::builder::StyledStr;
use clap::{Command, CommandFactory, Id};

use super::arguments::Cli;
use super::relevance::is_relevant;
use crate::problem::KEYS;

const TEMPLATE: &str = "{about-with-newline}\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";

/// The words after `disprove`, and what they do.
type Example = (&'static str, &'static str);

/// `path` is a command's words, as in `corpus add`.
fn examples(path: &str) -> &'static [Example] {
    match path {
        "" => &[
            ("a.cpp brute.py --statement page.txt", "Compare them, by a pasted statement"),
            ("a.cpp brute.py", "Compare them on inputs like the samples"),
            ("a.cpp brute.py gen.py", "The same with your generator"),
            ("a.fmt a.cpp brute.py", "The same with your description of the input"),
            ("test a.cpp", "Run only the samples"),
            ("debug a.cpp", "Run its latest failure, with checks"),
            ("run problems/sums", "Test a Kattis or Polygon package"),
            ("init demo", "Write an example, for `disprove run demo`"),
        ],
        "run" => &[
            ("a.cpp brute.py --statement page.txt", "Compare them on what a pasted statement allows"),
            ("a.cpp brute.py --limits n<=50", "Add to what the samples show"),
            ("a.cpp brute.py", "Compare them on inputs like the samples"),
            ("a.fmt a.cpp brute.py --size 50 --set a=1..3", "Narrow the inputs"),
            ("a.cpp brute.py gen.cpp --checker float:1e-6", "Allow rounding errors"),
            ("a.cpp brute.py --watch", "Run again at each save"),
            ("a.fmt a.cpp --interactor talk.py", "Test an interactive problem"),
            ("run problems/* --seed 7 --shard 2/4 --junit report.xml", "Do a quarter of a search, in CI"),
            ("run maze -s builtin:fired-blocks", "See a failure, with nothing to compile"),
        ],
        "test" => &[
            ("test a.cpp", "Run the samples saved beside it"),
            ("test a.cpp b.py --samples in", "Run two solutions on a folder of samples"),
            ("test problems/sums", "Run a package's submissions on its tests"),
        ],
        "debug" => &[
            ("debug a.cpp", "Run its latest failure"),
            ("debug a.cpp --gdb", "Open the debugger there"),
            ("debug a.cpp brute.py my.in", "Run another input, beside the right answer"),
        ],
        "listen" => &[
            ("listen", "Then click the extension's button, and run `disprove a.cpp`"),
            ("listen round --port 10050", "Use a port that you have added in its options"),
        ],
        "infer" => &[
            ("infer --statement page.txt", "Read a statement"),
            ("infer > a.fmt", "Guess from the samples here, and save that"),
            ("infer 1.in 2.in", "Guess from these inputs"),
            ("infer -g gen.py", "Guess from a generator's output"),
        ],
        "shrink" => &[
            ("shrink a.fmt a.cpp brute.py big.in", "Shrink big.in, and keep it valid for a.fmt"),
            ("shrink a.cpp brute.py big.in", "The same with a format guessed from the samples"),
        ],
        "build" => &[
            ("build problems/sums", "Write 30 tests into a package, or those of its groups"),
            ("build a.fmt -s a.cpp -r brute.py", "Write them to tests/, for a format"),
            ("build problems/sums --check", "Say whether the files are those of tests.lock"),
        ],
        "gen" => &[
            ("gen a.fmt --case 20", "Print one case"),
            ("gen a.fmt -n 50 --out tests", "Write 50 small cases"),
            ("gen a.fmt --large -n 6 --out tests", "Write 6 cases on the upper bounds"),
        ],
        "solve" => &[
            ("solve maze case.in", "Use the built-in solver"),
            ("solve a.fmt case.in -s brute.py", "Use your own program"),
        ],
        "validate" => &[
            ("validate a.fmt 1.in 2.in", "Check two inputs"),
            ("validate a.fmt --strict 1.in", "Check its spaces and line ends too"),
            ("validate problems/sums", "Check a package's tests"),
        ],
        "audit" => &[
            ("audit problems/sums", "Say how strong a package's tests, validator and checker are"),
            ("audit a.fmt --validator v.py", "The same for the tests in tests/"),
        ],
        "show" => &[("show maze case.in", "Draw a maze and the way through it")],
        "corpus" => &[
            ("corpus list a.fmt", "See the failures that were saved"),
            ("corpus check a.fmt a.cpp", "Run a solution on them"),
        ],
        "corpus list" => &[("corpus list a.fmt", "See the failures that were saved")],
        "corpus remove" => &[
            ("corpus remove latest", "Forget the last case saved, as when it is illegal"),
            ("corpus remove 3f2a", "Forget the case whose name starts so"),
        ],
        "corpus add" => &[("corpus add a.fmt 17.in -r brute.py", "Keep an input, with its answer")],
        "corpus check" => &[("corpus check a.fmt a.cpp", "Run a solution on the stored cases")],
        "corpus regen" => &[
            ("corpus regen a.fmt -r brute.py", "Bring the answers up to date"),
            ("corpus regen a.fmt -r brute.py --check", "Only say whether they are"),
        ],
        "corpus export" => &[("corpus export a.fmt --out test --layout oj", "Write NAME.in and NAME.out")],
        "init" => &[
            ("init demo", "Write an example, for `disprove run demo`"),
            ("init --checker", "Add a check.py to your own files"),
        ],
        "completions" => &[("completions fish > disprove.fish", "Save them for fish to load")],
        _ => &[],
    }
}

const COMMON_OPTIONS: &str = "  --time 1m             How long to search [default: 10s]
  --size 50             The largest length or count in an input
  --time-limit 1s       CPU time for one run of the solution [default: 2s]
  --checker float:1e-6  How outputs are compared [default: token by token]
  --sanitize            Also catch bad indexes and overflows
  --watch               Run again whenever a file is saved
  --seed 7              Use the seed of an earlier run

  With no command, `run` is meant. `disprove run --help` has all the options.";

const EXIT_CODES: &str = "  0  Nothing was found
  1  A solution failed
  2  Wrong usage, or an invalid file
  3  No verdict was possible, as after a compile error";

const FORMAT: &str = "  n q: 1..2e5
  a[n]: -1e9..1e9
  repeat q:
    l <= r: 1..n";

/// The headings and texts that follow the options.
fn closing(path: &str) -> &'static [(&'static str, &'static str)] {
    match path {
        "" => &[("Common options", COMMON_OPTIONS), ("Exit codes", EXIT_CODES)],
        "run" => &[("A format file describes the input, line by line", FORMAT), ("Exit codes", EXIT_CODES)],
        _ => &[],
    }
}

/// The whole command line, with its help.
pub fn parser() -> Command {
    with_help(Cli::command(), "")
}

fn with_help(command: Command, path: &str) -> Command {
    let name = command.get_name().to_owned();
    let is_foreign = |id: &Id| KEYS.iter().any(|key| key.name == id) && !is_relevant(&name, id.as_str());
    let mut command = command
        .help_template(TEMPLATE)
        .mut_args(|arg| if is_foreign(arg.get_id()) { arg.hide(true) } else { arg });
    if let examples @ [_, ..] = examples(path) {
        let text = sections(&command, &[("Examples", &table(examples))]);
        command = command.before_help(text);
    }
    if let closing @ [_, ..] = closing(path) {
        let text = sections(&command, closing);
        command = command.after_help(text);
    }
    command.mut_subcommands(|inner| {
        let path = format!("{path} {}", inner.get_name());
        with_help(inner, path.trim_start())
    })
}

fn sections(command: &Command, parts: &[(&str, &str)]) -> StyledStr {
    let style = command.get_styles().get_header();
    let parts = parts.iter().map(|(heading, body)| format!("{style}{heading}:{style:#}\n{body}"));
    parts.collect::<Vec<_>>().join("\n\n").into()
}

/// Two columns where those fit a narrow terminal, and otherwise each meaning above its command.
fn table(examples: &[Example]) -> String {
    const NARROW: usize = 80;
    let width = examples.iter().map(|(words, _)| words.len()).max().unwrap_or(0);
    let row = |(words, meaning): &Example| format!("  disprove {words:width$}  {meaning}");
    let fits = examples.iter().all(|example| row(example).len() <= NARROW);
    let rows =
        examples.iter().map(
            |example @ (words, meaning)| {
                if fits { row(example) } else { format!("  # {meaning}\n  disprove {words}") }
            },
        );
    rows.collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use std::ffi::OsString;

    use super::*;
    use crate::cli::given::Given;
    use crate::cli::short_form::with_command;

    fn assert_is_understood(line: &str) {
        let words = ["disprove"].into_iter().chain(line.split_whitespace().take_while(|word| *word != ">"));
        let words = with_command(&parser(), words.map(OsString::from).collect());
        let matches = parser().try_get_matches_from(words).unwrap_or_else(|error| panic!("{line}: {error}"));
        assert_eq!(Given::new(&matches).warnings().next(), None, "{line}");
    }

    fn check_pages(command: &mut Command, path: &str) {
        let page = command.render_help().to_string();
        if command.get_positionals().next().is_some() || command.has_subcommands() {
            assert!(page.split("Usage:").next().unwrap().contains("Examples:\n"), "{page}");
        }
        examples(path).iter().for_each(|(words, _)| assert_is_understood(words));
        for inner in command.get_subcommands_mut().filter(|inner| inner.get_name() != "help") {
            check_pages(inner, format!("{path} {}", inner.get_name()).trim_start());
        }
    }

    #[test]
    fn every_page_starts_with_examples_that_its_command_takes() {
        check_pages(&mut parser(), "");
    }

    #[test]
    fn the_common_options_exist() {
        for line in COMMON_OPTIONS.lines().take_while(|line| !line.is_empty()) {
            assert_is_understood(line.trim_start().split("  ").next().unwrap());
        }
    }
}

//! Tells one crash from another, by what runtimes and sanitizers print as a program dies.

use super::{Ending, Run};

/// How a run ended. Two crashes with one cause have equal signatures on any input, since a signature
/// holds no address, value or process id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    ending: Ending,
    /// The type of the exception, the kind of the sanitizer's finding, or which assertion failed.
    cause: Option<String>,
}

impl Signature {
    /// Whether the program ran out of memory or of stack, and its runtime said so.
    pub fn is_exhaustion(&self) -> bool {
        const CAUSES: [&str; 7] = [
            "MemoryError",
            "OverflowError",
            "RecursionError",
            "StackOverflowError",
            "bad_alloc",
            "bad_array_new_length",
            "length_error",
        ];
        self.cause().is_some_and(|cause| CAUSES.iter().any(|known| cause.contains(known)))
    }

    /// Known where a runtime or a sanitizer has reported the crash.
    pub fn cause(&self) -> Option<&str> {
        self.cause.as_deref()
    }
}

/// Reads the cause from the lines of standard error. Each takes the last report that it knows, as
/// an earlier one may be of an exception that the program caught.
type Reader = fn(&[&str]) -> Option<String>;

impl Run {
    pub fn signature(&self) -> Signature {
        // A runtime's report counts only with the ending that this runtime gives to a crash.
        let readers: &[Reader] = match self.ending {
            Ending::Exited(1) => &[sanitizer, jvm, python, node],
            Ending::Exited(2) => &[go],
            Ending::Exited(101) => &[rust],
            Ending::Signalled(libc::SIGABRT) => &[sanitizer, c_abort, rust],
            _ => &[],
        };
        let stderr = String::from_utf8_lossy(&self.stderr);
        let lines: Vec<&str> = stderr.lines().collect();
        Signature { ending: self.ending, cause: readers.iter().find_map(|read| read(&lines)) }
    }

    /// Whether it gave up on purpose, by a failed assertion, `abort()` or an exit code of its choice, and not by accident.
    pub fn has_given_up(&self) -> bool {
        match self.signature().cause {
            None if matches!(self.ending, Ending::Exited(1..)) => true,
            None if self.ending == Ending::Signalled(libc::SIGABRT) && self.stderr.is_empty() => true,
            _ => self
                .crash_line()
                .into_iter()
                .chain(self.stderr_excerpt().pop())
                .any(|line| line.contains("ssertion")),
        }
    }

    /// The type of an exception whose stack trace is on standard error, however the run ended.
    pub fn caught_exception(&self) -> Option<String> {
        let stderr = String::from_utf8_lossy(&self.stderr);
        let lines: Vec<&str> = stderr.lines().collect();
        let of_jvm =
            lines.windows(2).find(|pair| pair[1].starts_with("\tat ")).map(|pair| first_word(pair[0]));
        of_jvm.or_else(|| lines.contains(&"Traceback (most recent call last):").then(|| python(&lines))?)
    }
}

fn sanitizer(lines: &[&str]) -> Option<String> {
    let kind = after_last(lines, "SUMMARY: AddressSanitizer: ").map(first_word);
    kind.or_else(|| after_last(lines, ": runtime error: ").map(without_values))
}

fn c_abort(lines: &[&str]) -> Option<String> {
    let markers = ["after throwing an instance of ", "uncaught exception of type "];
    let exception = markers.iter().find_map(|marker| after_last(lines, marker));
    let exception = exception.and_then(|rest| rest.split(": ").next());
    let assertion = || after_last(lines, "Assertion ").filter(|rest| rest.contains("failed"));
    let debug_mode = || after_last(lines, "Error: attempt to ").map(without_values);
    exception.or_else(assertion).map(str::to_owned).or_else(debug_mode)
}

/// A panic has no type and its message may hold any value, so its place stands for it.
fn rust(lines: &[&str]) -> Option<String> {
    // The first, since joining a thread that panicked makes a second panic.
    let place = lines.iter().find_map(|line| line.split_once(" panicked at ")).map(|(_, place)| place);
    let overflow = after_last(lines, "fatal runtime error: ");
    overflow.or(place).map(str::to_owned)
}

fn go(lines: &[&str]) -> Option<String> {
    let built_in = after_last(lines, "panic: runtime error: ").or_else(|| after_last(lines, "fatal error: "));
    let place = || {
        let frames = &lines[lines.iter().rposition(|line| line.starts_with("panic: "))?..];
        frames.iter().find(|line| line.starts_with('\t'))?.split(" +0x").next().map(str::to_owned)
    };
    built_in.map(without_values).or_else(place)
}

fn jvm(lines: &[&str]) -> Option<String> {
    let at = lines.iter().rposition(|line| line.contains("Exception in thread \""))?;
    let (_, report) = lines[at].split_once("Exception in thread \"")?;
    // A program that wraps all its exceptions in one type tells them apart only by their causes.
    let mut causes = (at..lines.len()).filter_map(|at| Some((at, lines[at].strip_prefix("Caused by: ")?)));
    let (at, root) = causes.next_back().unwrap_or((at, report.split_once("\" ")?.1));
    Some(exception(root, lines[at..].iter().find(|line| line.starts_with("\tat "))))
}

fn python(lines: &[&str]) -> Option<String> {
    let at = lines.iter().rposition(|line| line.starts_with("  File \""))?;
    Some(exception(lines[at..].iter().find(|line| !line.starts_with(' '))?, lines.get(at)))
}

/// Node shows the line that threw, marks the place with `^`, and then prints the error.
fn node(lines: &[&str]) -> Option<String> {
    let report = &lines[lines.iter().rposition(|line| line.trim_start().starts_with('^'))? + 1..];
    let top_frame = report.iter().find(|line| line.starts_with("    at "))?;
    Some(exception(report.iter().find(|line| !line.is_empty())?, Some(top_frame)))
}

/// The type that starts `report`. All assertions share one type, so their place is added.
fn exception(report: &str, place: Option<&&str>) -> String {
    match (first_word(report), place) {
        (kind, Some(place)) if kind.ends_with("AssertionError") => format!("{kind} {}", place.trim()),
        (kind, _) => kind,
    }
}

fn after_last<'a>(lines: &[&'a str], marker: &str) -> Option<&'a str> {
    lines.iter().rev().find_map(|line| Some(line.split_once(marker)?.1))
}

fn first_word(text: &str) -> String {
    text.split([' ', ':']).next().unwrap_or_default().to_owned()
}

/// The words of a message that come before its details, less any that is a number.
fn without_values(message: &str) -> String {
    let words = message.split([':', '\'', '[', ',']).next().unwrap_or_default().split_whitespace();
    let is_value = |word: &str| word.contains(|c: char| c.is_ascii_digit()) || word.parse::<f64>().is_ok();
    words.filter(|word| !is_value(word)).collect::<Vec<_>>().join(" ")
}

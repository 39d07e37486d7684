//! What a submission's label says about its verdicts.

use std::ops::RangeInclusive;

use crate::model::Verdict;

/// A set of results on one test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdicts(u8);

impl Verdicts {
    pub const NONE: Self = Self(0);
    pub const ACCEPTED: Self = Self(1);
    pub const WRONG: Self = Self(2);
    pub const SLOW: Self = Self(4);
    pub const CRASH: Self = Self(8);
    pub const MEMORY: Self = Self(16);
    /// Kattis has no verdict for memory: a program that runs out of it crashes.
    pub const KATTIS_CRASH: Self = Self::CRASH.or(Self::MEMORY);
    pub const FAILURES: Self = Self::WRONG.or(Self::SLOW).or(Self::KATTIS_CRASH);
    pub const ALL: Self = Self::ACCEPTED.or(Self::FAILURES);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// `None` is a pass.
    pub fn has(self, verdict: Option<Verdict>) -> bool {
        let meant = match verdict {
            None => Self::ACCEPTED,
            Some(Verdict::WrongAnswer) => Self::WRONG,
            Some(Verdict::TimeLimit) => Self::SLOW,
            Some(Verdict::RuntimeError) => Self::CRASH,
            Some(Verdict::MemoryLimit) => Self::MEMORY,
            // No label means this. A judge that lets the program go on would see any of the other failures.
            Some(Verdict::OutputLimit) => Self::FAILURES,
        };
        self.0 & meant.0 != 0
    }
}

#[derive(Clone, Debug)]
pub struct Rule {
    /// Globs for the names of the tests that it is about, or of their groups. `None` for all.
    pub tests: Option<Vec<String>>,
    /// Every one of those tests must have one of these results.
    pub permitted: Verdicts,
    /// At least one of them must have one of these.
    pub required: Verdicts,
    /// Whether a time limit is derived from the submission's time on them.
    pub sets_time_limit: bool,
}

impl Rule {
    /// For a submission that passes every test, or else fails as `required` says and in no way but those `tolerated`.
    pub fn new(required: Verdicts, tolerated: Verdicts) -> Self {
        let permitted = Verdicts::ACCEPTED.or(required).or(tolerated);
        Self { tests: None, permitted, required, sets_time_limit: permitted == Verdicts::ACCEPTED }
    }

    pub fn covers(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|globs| globs.iter().any(|glob| matches(glob, test)))
    }

    /// Whether it asks for more than that every result be a permitted one.
    pub fn requires_something(&self) -> bool {
        self.required.or(self.permitted) != self.required
    }

    pub fn is_met_by(&self, test: &str, verdict: Option<Verdict>) -> bool {
        self.covers(test) && self.required.has(verdict)
    }
}

#[derive(Clone, Debug)]
pub struct Expectation {
    /// As JSON spells it: `accepted`, the name of a verdict, or another word of the package's.
    pub label: String,
    pub rules: Vec<Rule>,
    /// Whether judging ends at a failure that the label asks for. Otherwise the later tests must keep the rules too.
    pub ends_at_failure: bool,
    /// Whether it must be accepted as a whole, but not with the full score.
    pub is_partial: bool,
    /// What it must score in a group, or with no group in all.
    pub scores: Vec<(Option<String>, RangeInclusive<f64>)>,
}

impl Expectation {
    pub fn new(label: &str, rule: Rule) -> Self {
        Self { rules: vec![rule], ..Self::unknown(label) }
    }

    pub fn accepted() -> Self {
        Self::new("accepted", Rule::new(Verdicts::ACCEPTED, Verdicts::NONE))
    }

    /// For a submission that is skipped.
    pub fn unknown(label: &str) -> Self {
        Self {
            label: label.into(),
            rules: Vec::new(),
            ends_at_failure: false,
            is_partial: false,
            scores: Vec::new(),
        }
    }

    /// Whether it is meant to be right on every input.
    pub fn must_pass(&self) -> bool {
        self.rules.iter().any(|rule| rule.tests.is_none() && rule.permitted == Verdicts::ACCEPTED)
    }

    /// Whether some test is meant to catch it.
    pub fn must_fail(&self) -> bool {
        self.rules.iter().any(|rule| !rule.required.has(None))
    }

    /// Whether it is meant to be right wherever it finishes.
    pub fn is_only_slow(&self) -> bool {
        let may_only_be_slow =
            self.permits_on_new_input(Verdict::TimeLimit) && !self.permits_on_new_input(Verdict::WrongAnswer);
        let must_be_slow = |rule: &Rule| [Verdicts::SLOW, Verdicts::MEMORY].contains(&rule.required);
        let must_be_wrong = |rule: &Rule| rule.required == Verdicts::WRONG;
        (may_only_be_slow || self.rules.iter().any(must_be_slow)) && !self.rules.iter().any(must_be_wrong)
    }

    /// An input that is no test belongs to no group, so only the rules for all tests apply to it.
    pub fn permits_on_new_input(&self, verdict: Verdict) -> bool {
        self.rules.iter().all(|rule| rule.tests.is_some() || rule.permitted.has(Some(verdict)))
    }

    pub fn permits(&self, test: &str, verdict: Option<Verdict>) -> bool {
        self.rules.iter().all(|rule| !rule.covers(test) || rule.permitted.has(verdict))
    }

    pub fn must_pass_test(&self, test: &str) -> bool {
        self.rules.iter().any(|rule| rule.permitted == Verdicts::ACCEPTED && rule.covers(test))
    }

    /// The rules that still hold, once all that is required has been seen.
    pub fn lasting_rules(&self) -> impl Iterator<Item = &Rule> {
        let is_lasting = |rule: &&Rule| !self.ends_at_failure || rule.tests.is_some();
        self.rules.iter().filter(|rule| rule.permitted != Verdicts::ALL).filter(is_lasting)
    }

    pub fn sets_time_limit(&self, test: &str) -> bool {
        self.rules.iter().any(|rule| rule.sets_time_limit && rule.covers(test))
    }
}

/// Whether a glob matches a path, or a folder that holds it.
pub fn matches(glob: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
    ends.into_iter().any(|end| fast_glob::glob_match(glob.trim_end_matches('/'), &path[..end]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_glob_matches_a_path_or_its_folders() {
        for glob in ["secret", "secret/", "secret/*", "*/g{1,2}", "secret/g1/*-hard"] {
            assert!(matches(glob, "secret/g1/03-hard"), "{glob}");
        }
        for glob in ["sec", "g1", "secret/*-hard", "secret/g{2,3}"] {
            assert!(!matches(glob, "secret/g1/03-hard"), "{glob}");
        }
    }
}

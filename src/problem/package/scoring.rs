//! How the verdicts on a package's tests add up to a score. Each format's rules are put in these terms.

/// A part of the tests, or all of them.
#[derive(Clone, Debug)]
pub struct ScoreGroup {
    /// That of a subtask is the `group` of its tests.
    pub name: String,
    pub items: Vec<Item>,
    pub total: Total,
    pub verdict: Acceptance,
    /// Whether the items after a rejected one are left out.
    pub stops_at_failure: bool,
    /// What it is worth where it is rejected, whatever its items scored.
    pub rejected_score: f64,
    /// The groups of which every test must pass for this one to count.
    pub requires: Vec<String>,
}

#[derive(Clone, Debug)]
pub enum Item {
    Test { name: String, accepted_score: f64, rejected_score: f64 },
    Group(ScoreGroup),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Total {
    Sum,
    Mean,
    Least,
    Most,
}

/// Which of a group's items must be accepted for it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Acceptance {
    All,
    Any,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub is_accepted: bool,
    pub points: f64,
}

/// Says whether a submission passed the test of this name.
pub type Passed<'a> = &'a dyn Fn(&str) -> bool;

impl ScoreGroup {
    /// Its items' points are added up.
    pub fn sum(name: &str, items: Vec<Item>) -> Self {
        Self {
            name: name.into(),
            items,
            total: Total::Sum,
            verdict: Acceptance::Always,
            stops_at_failure: false,
            rejected_score: 0.0,
            requires: Vec::new(),
        }
    }

    pub fn all_or_nothing<'a>(name: &str, tests: impl Iterator<Item = &'a str>, points: f64) -> Self {
        let items = tests.map(|test| Item::test(test, points)).collect();
        Self { total: Total::Least, verdict: Acceptance::All, ..Self::sum(name, items) }
    }

    /// The score of the group of this name within it, or with no name its own.
    pub fn score(&self, name: Option<&str>, passed: Passed) -> Option<Score> {
        Some(name.map_or(Some(self), |name| self.find(name))?.score_within(self, passed))
    }

    /// Whether a test is among its items, at any depth.
    pub fn counts(&self, test: &str) -> bool {
        !self.is_passed(&|name| name != test)
    }

    /// Whether a failure on one test takes away all that another could add.
    pub fn is_decided_by(&self, failed: &str, other: &str) -> bool {
        let holds =
            |wanted| self.items.iter().any(|it| matches!(it, Item::Test { name, .. } if name == wanted));
        match holds(failed) && holds(other) {
            true => self.stops_at_failure || self.verdict == Acceptance::All,
            false => self.groups().any(|group| group.is_decided_by(failed, other)),
        }
    }

    fn groups(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| if let Item::Group(group) = item { Some(group) } else { None })
    }

    /// The outermost of that name, or else the first.
    fn find(&self, name: &str) -> Option<&Self> {
        self.groups().find_map(|group| if group.name == name { Some(group) } else { group.find(name) })
    }

    fn is_passed(&self, passed: Passed) -> bool {
        self.items.iter().all(|item| match item {
            Item::Test { name, .. } => passed(name),
            Item::Group(group) => group.is_passed(passed),
        })
    }

    /// A group that was not run has not passed, so a requirement holds for those behind it too.
    fn is_run(&self, root: &Self, passed: Passed) -> bool {
        let (mut names, mut seen) = (Vec::from_iter(&self.requires), 0);
        while let Some(name) = names.get(seen) {
            let further = root.find(name).into_iter().flat_map(|group| &group.requires);
            names.extend(Vec::from_iter(further.filter(|name| !names.contains(name))));
            seen += 1;
        }
        names.iter().filter_map(|name| root.find(name)).all(|group| group.is_passed(passed))
    }

    fn score_within(&self, root: &Self, passed: Passed) -> Score {
        let mut scores = Vec::new();
        for item in &self.items {
            let score = match *item {
                Item::Test { ref name, accepted_score, rejected_score } => {
                    let is_accepted = passed(name);
                    Score { is_accepted, points: if is_accepted { accepted_score } else { rejected_score } }
                }
                Item::Group(ref group) => group.score_within(root, passed),
            };
            scores.push(score);
            if self.stops_at_failure && !score.is_accepted {
                break;
            }
        }
        let is_accepted = self.is_run(root, passed)
            && match self.verdict {
                Acceptance::All => scores.iter().all(|score| score.is_accepted),
                Acceptance::Any => scores.is_empty() || scores.iter().any(|score| score.is_accepted),
                Acceptance::Always => true,
            };
        let each = scores.iter().map(|score| score.points);
        let total = match self.total {
            Total::Sum => each.reduce(|sum, points| sum + points),
            Total::Mean => each.reduce(|sum, points| sum + points).map(|sum| sum / scores.len() as f64),
            Total::Least => each.reduce(f64::min),
            Total::Most => each.reduce(f64::max),
        };
        // Thirds must add up to a whole.
        let points =
            if is_accepted { (total.unwrap_or(0.0) * 1e9).round() / 1e9 } else { self.rejected_score };
        Score { is_accepted, points }
    }
}

impl Item {
    pub fn test(name: &str, accepted_score: f64) -> Self {
        Self::Test { name: name.into(), accepted_score, rejected_score: 0.0 }
    }
}

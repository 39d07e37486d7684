//! The programs that have a say in a test set: those that give its answers, and those that it must fail.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::judge::{Answer, AnswerFrom, Attempt, External, Failure, Judge, Role, Runner, Settings, Task};
use crate::model::{Error, Fault, Limits, Run, Verdict};
use crate::problem::package::{Expectation, Selection, Timing};
use crate::problem::{Group, Plan, ProgramSpec, Programs};
use crate::session::Watcher;
use crate::session::package::GENEROUS_TIME;
use crate::sync::lock;

const FAILURES: [Verdict; 4] =
    [Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::RuntimeError, Verdict::MemoryLimit];

pub struct Panel<'p> {
    plan: &'p Plan,
    /// In the order of the judge's solutions. The first is accepted, and the likeliest to be fast.
    pub members: Vec<Member<'p>>,
    /// One for fast runs, and one for plain runs, which remembers them. Fast ones are too many for that.
    judges: Mutex<[Judge; 2]>,
}

pub struct Member<'p> {
    pub program: ProgramSpec,
    /// Its label, if it is a package's.
    expectation: Option<&'p Expectation>,
    is_accepted: bool,
    /// A brute force may pass a limit, but must be right where it does not.
    is_brute_force: bool,
}

/// The panel as it sits for one folder of tests. Each worker has a copy of its own.
#[derive(Clone)]
pub struct Bench<'p> {
    pub panel: &'p Panel<'p>,
    /// Such as `secret/small`.
    folder: String,
    judges: [Judge; 2],
    /// They are kept apart, so that an input is validated only once.
    validators: [Vec<Runner>; 2],
    /// The members that must pass, and those that are to be failed.
    pub right: Vec<usize>,
    pub wrong: Vec<usize>,
}

/// An answer on which all agree who finish.
pub struct Agreed {
    pub answer: Vec<u8>,
    /// The time of each member that must pass, or `None` where it passed a limit.
    pub times: Vec<(usize, Option<Duration>)>,
}

impl<'p> Panel<'p> {
    pub fn new(plan: &'p Plan, watcher: &dyn Watcher) -> Result<Self, Error> {
        if plan.interactor.is_some() && plan.checker.is_some() {
            return Err(Error::Usage(
                "`build` cannot yet make answers for an interactor that has a checker".into(),
            ));
        }
        let mut members = members(plan, watcher)?;
        let is_first = |member: &Member| {
            plan.package.is_some() && plan.reference().is_some_and(|it| it.text == member.program.text)
        };
        members.sort_by_key(|member| (!member.is_accepted, member.is_brute_force, !is_first(member)));
        if !members.first().is_some_and(|first| first.is_accepted) {
            return Err(Error::Usage(format!(
                "{} has no accepted solution to give the answers: name one with -s",
                plan.name
            )));
        }
        let all = plan.with_programs(members.iter().map(|member| member.program.clone()).collect(), None);
        let judges = [judge(&all, watcher)?, judge(&all.remembering(), &())?].into();
        Ok(Self { plan, members, judges })
    }

    /// `folder` is within `root`, as `secret/small` is within `data`.
    pub fn bench(&'p self, root: &Path, folder: &str, group: Option<&Group>) -> Bench<'p> {
        let mut judges = lock(&self.judges).clone();
        for (package, judge) in self.plan.package.iter().cycle().zip(&mut judges) {
            package.configure_for_folder(judge, &root.join(folder));
        }
        let validators = judges.each_mut().map(|judge| std::mem::take(&mut judge.validators));
        let mut bench = Bench {
            panel: self,
            folder: folder.into(),
            judges,
            validators,
            right: Vec::new(),
            wrong: Vec::new(),
        };
        for (at, member) in self.members.iter().enumerate() {
            let is_named_in =
                |group: &Group| group.passes.iter().any(|named| member.is_named_by(self.plan, named));
            let may_fail = FAILURES.iter().any(|&verdict| bench.permits(at, verdict));
            if member.is_accepted || group.is_some_and(is_named_in) || !may_fail {
                bench.right.push(at);
            } else if member.expectation.is_none_or(Expectation::must_fail)
                || self.plan.groups.iter().any(is_named_in)
            {
                bench.wrong.push(at);
            }
        }
        bench
    }

    pub fn name(&self, member: usize) -> &str {
        &self.members[member].program.text
    }

    /// The time limit, where the accepted submissions take at most `slowest`.
    pub fn time_limit(&self, slowest: Duration) -> Duration {
        match self.derives_limit() {
            true => self.timing().limit(slowest),
            false => self.plan.limits.cpu,
        }
    }

    /// The limits of a wrong submission. One that passes them fails by a safe margin.
    pub fn limits_of_wrong(&self, slowest: Duration) -> Limits {
        Limits { cpu: self.timing().with_margin(self.time_limit(slowest)), ..self.plan.limits }
    }

    fn derives_limit(&self) -> bool {
        self.plan.package.is_some() && !self.plan.has_time_limit
    }

    fn timing(&self) -> Timing {
        self.plan.package.as_ref().map(|package| package.timing).unwrap_or_default()
    }

    /// A right program gets more than the limits, since its answer is wanted even where it is slow.
    pub fn limits_of_right(&self) -> Limits {
        let limits = self.plan.limits.for_reference();
        if self.derives_limit() { Limits { cpu: GENEROUS_TIME, ..limits } } else { limits }
    }
}

fn judge(plan: &Plan, watcher: &dyn Watcher) -> Result<Judge, Error> {
    let Programs { judge, broken, warnings, .. } =
        Programs::build(plan, &[Role::Solution, Role::Validator, Role::Checker])?;
    warnings.iter().for_each(|warning| watcher.warn(warning));
    match broken.into_iter().next() {
        Some((_, error)) => Err(Arc::into_inner(error).unwrap_or(Error::Stopped)),
        None => Ok(Judge { expected: None, has_guessed_inputs: false, self_checks: Vec::new(), ..judge }),
    }
}

fn members<'p>(plan: &'p Plan, watcher: &dyn Watcher) -> Result<Vec<Member<'p>>, Error> {
    let own = |program: &ProgramSpec, is_accepted, is_brute_force| Member {
        program: program.clone(),
        expectation: None,
        is_accepted,
        is_brute_force,
    };
    let mut members = Vec::new();
    match &plan.package {
        Some(package) => {
            for submission in
                package.submissions.iter().filter(|it| it.selection != Selection::LeftOut || it.is_trusted())
            {
                let Ok(program) = &submission.program else {
                    submission.why_skipped().iter().for_each(|fault| watcher.warn(&fault.message));
                    continue;
                };
                let expectation = &submission.expectation;
                let member = own(program, expectation.must_pass(), submission.is_brute_force());
                members.push(Member { expectation: Some(expectation), ..member });
            }
        }
        None => members.extend(plan.solutions.iter().map(|solution| own(solution, true, false))),
    }
    if let Some(reference) =
        plan.reference().filter(|it| members.iter().all(|other| other.program.text != it.text))
    {
        members.push(own(reference, true, true));
    }
    // Outside a package, a solution that a group names is one for some subtasks only. A package has taken them in itself.
    for named in plan.groups.iter().flat_map(|group| &group.passes).filter(|_| plan.package.is_none()) {
        match members.iter_mut().find(|member| member.is_named_by(plan, named)) {
            Some(member) => member.is_accepted &= member.is_brute_force,
            None => members.push(own(named, false, false)),
        }
    }
    Ok(members)
}

impl Member<'_> {
    fn is_named_by(&self, plan: &Plan, named: &ProgramSpec) -> bool {
        match plan.package.as_ref().and_then(|package| package.submission(&self.program.text)) {
            Some(submission) => submission.is_named_by(named),
            None => self.program.is_same_program_as(named),
        }
    }
}

impl Bench<'_> {
    /// Whether the member's label allows it this verdict here.
    pub fn permits(&self, member: usize, verdict: Verdict) -> bool {
        let expectation = self.panel.members[member].expectation;
        expectation.is_none_or(|it| it.permits(&format!("{}/new", self.folder), Some(verdict)))
    }

    /// Whether this failure is one that the member's label asks for.
    pub fn is_catch(&self, member: usize, verdict: Verdict) -> bool {
        let (name, expectation) = (format!("{}/new", self.folder), self.panel.members[member].expectation);
        expectation.is_none_or(|it| it.rules.iter().any(|rule| rule.is_met_by(&name, Some(verdict))))
    }

    pub fn settings(&self, limits: Limits, is_plain: bool) -> Settings<'static> {
        let tool_limits = self.panel.limits_of_right().for_tools();
        let settings = Settings { plain: is_plain, tool_limits, ..Settings::fast(limits) };
        self.panel
            .plan
            .package
            .as_ref()
            .map_or(settings, |it| External::with_room(settings, it.checker_limits))
    }

    /// Why the validators refuse an input, if they do.
    pub fn refusal(&mut self, input: &[u8], is_plain: bool) -> Result<Option<String>, Error> {
        let settings = self.settings(self.panel.limits_of_right(), is_plain);
        let (judge, validators) =
            (&mut self.judges[usize::from(is_plain)], &mut self.validators[usize::from(is_plain)]);
        judge.validators = std::mem::take(validators);
        let refusal = judge.refusal(input, settings);
        *validators = std::mem::take(&mut judge.validators);
        refusal
    }

    /// A member's attempts at the first of the inputs, at least one. With no answer, only a crash or a limit fails it.
    pub fn attempts(
        &mut self,
        member: usize,
        inputs: &[(&[u8], Option<&[u8]>)],
        settings: Settings,
    ) -> Result<Vec<Attempt>, Error> {
        let answers =
            inputs.iter().map(|(_, answer)| answer.map_or(Answer::Unchecked, |it| Answer::Given(it.into())));
        let answers: Vec<_> = answers.map(AnswerFrom::Known).collect();
        let tasks: Vec<_> = inputs
            .iter()
            .zip(&answers)
            .map(|(&(input, _), answer_from)| Task { input, answer_from })
            .collect();
        let judge = &mut self.judges[usize::from(settings.plain)];
        judge.limits = settings.limits;
        let evaluations = judge.judge(&tasks, &[member], settings).into_iter();
        evaluations.map(|evaluation| Ok(evaluation?.attempts.pop().ok_or(Error::Stopped)?.1)).collect()
    }

    pub fn attempt(
        &mut self,
        member: usize,
        input: &[u8],
        answer: Option<&[u8]>,
        settings: Settings,
    ) -> Result<Attempt, Error> {
        self.attempts(member, &[(input, answer)], settings)?.pop().ok_or(Error::Stopped)
    }

    /// What becomes the answer file, where this run is right.
    pub fn answer_of(&self, run: Run) -> Vec<u8> {
        if self.judges[1].needs_no_answer() { Vec::new() } else { run.stdout }
    }

    /// Puts a valid input to every member that must pass, in plain processes. Any disagreement is an error.
    ///
    /// Where several answers are right, the first that `is_wanted` is kept, so that a file does not change for nothing.
    /// `earlier` is such an answer from elsewhere, which stands if all agree with it.
    pub fn agree(
        &mut self,
        input: &[u8],
        earlier: Option<&[u8]>,
        is_wanted: impl Fn(&[u8]) -> bool,
    ) -> Result<Agreed, Error> {
        let (panel, mut outputs, mut times) = (self.panel, Vec::new(), Vec::new());
        let settings = self.settings(panel.limits_of_right(), true);
        for member in self.right.clone() {
            let is_brute_force = panel.members[member].is_brute_force;
            let own = if is_brute_force && member > 0 {
                settings.with_time_limit(panel.plan.limits.cpu)
            } else {
                settings
            };
            match self.attempt(member, input, None, own)? {
                Attempt::Passed(run) => {
                    times.extend((!is_brute_force).then_some((member, Some(run.cpu))));
                    outputs.push((panel.name(member), self.answer_of(run)));
                }
                // A brute force often has room for small inputs only.
                Attempt::Failed(_) if is_brute_force => {}
                Attempt::Failed(failure) if failure.is_limit() => times.push((member, None)),
                Attempt::Failed(failure) => return Err(self.fault(member, &failure).into()),
            }
        }
        let chosen = outputs.iter().find(|(_, output)| is_wanted(output)).or(outputs.first());
        let Some((giver, own)) = chosen else {
            let seen = "no accepted solution finishes this input, so it has no answer";
            return Err(Fault::new(seen, "add a faster one, or raise --time-limit").on_input(input).into());
        };
        if self.judges[1].needs_no_answer() {
            return Ok(Agreed { answer: earlier.unwrap_or_default().into(), times });
        }
        let mut dissent = |answer: &[u8]| {
            for (name, output) in &outputs {
                // The answer is put to the checker too, and a checker may mind which of two is the answer.
                for (answer, output) in [(answer, &output[..]), (output, answer)]
                    .into_iter()
                    .take(1 + usize::from(answer != output))
                {
                    if let Some(rejection) =
                        self.judges[1].checker.reject(input, Some(answer), output, settings)?
                    {
                        return Ok::<_, Error>(Some((*name, rejection.reason)));
                    }
                }
            }
            Ok(None)
        };
        if let Some(earlier) =
            earlier.filter(|&earlier| earlier != own && matches!(dissent(earlier), Ok(None)))
        {
            return Ok(Agreed { answer: earlier.into(), times });
        }
        let Some((other, reason)) = dissent(own)? else { return Ok(Agreed { answer: own.clone(), times }) };
        let seen = match other == *giver {
            true => format!("the checker rejects the output of {giver}: {reason}"),
            false => format!("{giver} and {other} disagree, and either may be wrong: {reason}"),
        };
        let fault = Fault::new(seen, "work out the answer by hand, and mend the program that is wrong")
            .on_input(input);
        let shown = outputs.iter().filter(|(name, _)| [*giver, other].contains(name));
        Err(shown.fold(fault, |fault, (name, output)| fault.with_output(name, output)).into())
    }

    /// Demands a known answer of the first accepted member. The others must agree with that one.
    pub fn hold_to(&mut self, input: &[u8], answer: &[u8]) -> Result<(), Error> {
        let settings = self.settings(self.panel.limits_of_right(), true);
        let failure = self.attempt(0, input, Some(answer), settings)?.failure().filter(|it| !it.is_limit());
        let next = "mend that program or the sample, or give the problem's checker";
        failure.map_or(Ok(()), |it| {
            Err(Fault { next: next.into(), ..self.fault(0, &it) }.with_output("Answer", answer).into())
        })
    }

    /// The dispute that it is for a brute force to give another answer, unless its label allows that.
    pub fn dispute(&self, member: usize, failure: &Failure) -> Option<Fault> {
        let is_sound =
            self.panel.members[member].is_brute_force && !self.permits(member, Verdict::WrongAnswer);
        let answer = failure.contradicted().filter(|_| is_sound)?;
        Some(self.fault(member, failure).with_output("The accepted submissions", answer))
    }

    fn fault(&self, member: usize, failure: &Failure) -> Fault {
        let (name, verdict) = (self.panel.name(member), failure.verdict.words());
        let seen =
            format!("{name} must pass {}, and fails an input: {verdict}: {}", self.folder, failure.detail);
        let next = "mend that program, or if the input is illegal, the format or the validator";
        Fault::new(seen, next).on_input(&failure.input).with_output(name, &failure.run.stdout)
    }
}

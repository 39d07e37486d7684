use std::ops::Range;
use std::time::Duration;

use super::scheduler::{Next, Ticket};
use super::*;
use crate::judge::fake::{FakeClock, prints, taking};
use crate::judge::{AnswerFrom, Judge};
use crate::model::{Case, CaseIndex, Error, Origin};

/// Case I is the one number I, with `padding` spaces after it.
#[derive(Default)]
struct Counting {
    padding: usize,
    seen: Vec<u64>,
}

impl Counting {
    fn proposal(position: u64, padding: usize) -> Proposal {
        let case = Case { input: format!("1 {position}{}", " ".repeat(padding)).into_bytes(), tests: 1 };
        Proposal { case, origin: Origin::Generated(CaseIndex(position)), answer_from: AnswerFrom::Reference }
    }
}

impl<'a> Source<'a> for Counting {
    fn count(&self) -> u64 {
        1000
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let padding = self.padding;
        Box::new(move |worker| {
            worker.judge_all(positions.map(|position| Ok(Self::proposal(position, padding))))
        })
    }

    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        self.seen.push(record.origin.case().unwrap().0);
        Ok(())
    }
}

/// The positions of the failures found by searching to the end, and those observed.
fn search(
    judge: Judge,
    clock: &FakeClock,
    workers: usize,
    time: Option<u64>,
) -> Result<(Vec<u64>, Vec<u64>), Error> {
    let (mut source, mut tally, mut failures) = (Counting::default(), Tally::default(), Vec::new());
    let mut workers = Workers::new(workers, judge, None, clock)?;
    let mut feedback = Feedback::default();
    let mut scheduler = Scheduler::new(vec![&mut source], &mut tally, &mut feedback);
    while let Some(record) = workers.run(&mut scheduler, &[0], time.map(Duration::from_millis), &())?.pop() {
        failures.push(record?.origin.case().unwrap().0);
    }
    assert_eq!(tally.counts.cases, source.seen.len() as u64);
    Ok((failures, source.seen))
}

#[test]
fn failures_come_lowest_first_and_each_case_is_observed_once_in_order_with_any_number_of_workers() {
    for workers in [1, 2, 7] {
        let clock = FakeClock::default();
        let judge = clock.judge(|seen| prints(seen.sum() + i64::from([40, 41, 900].contains(&seen.sum()))));
        let (failures, seen) = search(judge, &clock, workers, None).unwrap();
        assert_eq!((failures, seen), (vec![40, 41, 900], (0..1000).collect()));
    }
}

#[test]
fn no_case_starts_after_the_deadline() {
    let clock = FakeClock::default();
    let judge = clock.judge(|seen| taking(100, prints(seen.sum())));
    assert_eq!(search(judge, &clock, 1, Some(450)).unwrap().1, [0, 1, 2, 3, 4]);
}

#[test]
fn an_endless_loop_is_not_passed_for_outlasting_the_deadline() {
    let clock = FakeClock::default();
    let judge = clock.judge(|_| taking(u64::MAX, prints(0)));
    assert_eq!(search(judge, &clock, 1, Some(0)).unwrap().0, [0]);
}

#[test]
fn a_panic_in_one_worker_ends_the_search_with_its_message() {
    let clock = FakeClock::default();
    let judge = clock.judge(|seen| if seen.sum() == 5 { panic!("five") } else { prints(seen.sum()) });
    let error = search(judge, &clock, 4, None).unwrap_err().to_string();
    assert!(error.contains("bug in disprove") && error.contains("five"), "{error}");
}

fn ticket(scheduler: &mut Scheduler) -> Option<Ticket> {
    if let Next::Work(ticket, _) = scheduler.next(None) { Some(ticket) } else { None }
}

fn result(judge: &mut Judge, position: u64, padding: usize) -> Vec<Result<Record, Error>> {
    let proposal = Counting::proposal(position, padding);
    let settings = crate::judge::Settings::fast(judge.limits);
    let evaluation = judge.judge_one(&proposal.case.input, &proposal.answer_from, &[0], settings);
    vec![evaluation.map(|evaluation| Record::new(proposal, evaluation))]
}

#[test]
fn a_failure_stops_later_jobs_but_gives_way_to_an_earlier_one_that_finishes_after_it() {
    let mut judge = FakeClock::default().judge(|_| prints(-1));
    let (mut source, mut tally) = (Counting::default(), Tally::default());
    let mut feedback = Feedback::default();
    let mut scheduler = Scheduler::new(vec![&mut source], &mut tally, &mut feedback);
    let [first, second, third] = [(); 3].map(|()| ticket(&mut scheduler).unwrap());
    scheduler.complete(second, result(&mut judge, 1, 0), Duration::MAX);
    assert!(
        scheduler.is_needless(third) && !scheduler.is_needless(first) && ticket(&mut scheduler).is_none()
    );
    scheduler.complete(first, result(&mut judge, 0, 0), Duration::MAX);
    assert_eq!(scheduler.take_suspects().remove(0).unwrap().origin.case(), Some(CaseIndex(0)));
}

#[test]
fn workers_wait_for_a_slow_job_rather_than_pile_up_results() {
    let mut judge = FakeClock::default().judge(|seen| prints(seen.sum()));
    let (mut source, mut tally) = (Counting::default(), Tally::default());
    let mut feedback = Feedback::default();
    let mut scheduler = Scheduler::new(vec![&mut source], &mut tally, &mut feedback);
    let (slow, mut ahead) = (ticket(&mut scheduler).unwrap(), 0);
    while let Some(later) = ticket(&mut scheduler) {
        ahead += 1;
        scheduler.complete(later, result(&mut judge, ahead, 8 << 20), Duration::MAX);
    }
    assert_eq!((ahead, scheduler.tally.done), (8, 0));
    scheduler.complete(slow, result(&mut judge, 0, 0), Duration::MAX);
    assert!(scheduler.tally.done == 9 && ticket(&mut scheduler).is_some());
}

/// A source that has only a share. The test makes up its results.
struct Sharing(f64);

impl<'a> Source<'a> for Sharing {
    fn share(&self, _: &Feedback) -> f64 {
        self.0
    }

    fn largest_batch(&self) -> u64 {
        1
    }

    fn propose(&mut self, _: Range<u64>, _: &Feedback) -> Job<'a> {
        Box::new(|_| Vec::new())
    }
}

#[test]
fn sources_get_time_by_their_shares_and_less_where_it_is_wasted() {
    let mut judge = FakeClock::default().judge(|seen| prints(seen.sum()));
    let (mut sources, mut tally, mut feedback) =
        ([1.0, 3.0, 5.0, 0.0].map(Sharing), Tally::default(), Feedback::default());
    let mut scheduler =
        Scheduler::new(sources.iter_mut().map(|source| source as _).collect(), &mut tally, &mut feedback);
    let mut jobs = [0_u32; 4];
    for _ in 0..500 {
        let ticket = ticket(&mut scheduler).unwrap();
        let mut results = result(&mut judge, 0, 0);
        results[0].as_mut().unwrap().skip = (ticket.lane == 2).then_some(Skip::Unanswered);
        scheduler.complete(ticket, results, Duration::from_millis(1));
        jobs[ticket.lane] += 1;
    }
    assert!(jobs.iter().zip([100, 300, 100, 0]).all(|(&had, due)| had.abs_diff(due) <= 2), "{jobs:?}");
}

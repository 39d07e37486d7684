//! Runs a solution against an interactor.
//!
//! All that they write passes through us, and we take any amount of it. So neither waits for room, and
//! each sees the same input on every run, whoever is quicker. A side that has failed is not shown to the
//! other as an end of input: the other runs on until it ends or needs more. Whether it then has failed
//! by itself depends on what was said, and not on the order in which two processes happened to exit.

mod relay;
mod silence;

use std::io;
use std::time::{Duration, Instant};

use self::relay::Relay;
use self::silence::{Silence, Stall};
use super::{Conditions, RunError};
use crate::build::runtime::Runtime;
use crate::model::Side::{Interactor, Solution};
use crate::model::{Dialogue, Ending, Run, Side};
use crate::sys::{Event, SAMPLE_EVERY, Speaker};

/// Added to the interactor's limit for each turn. So an endless dialogue passes the solution's limit first.
const TIME_FOR_A_TURN: Duration = Duration::from_micros(100);
/// The interactor gets this much more time to find fault with a flood of output.
const TIME_FOR_A_FLOOD: Duration = Duration::from_millis(500);
/// How long a deadlocked solution is given to show what it has not flushed.
const TIME_TO_FLUSH: Duration = Duration::from_millis(200);

/// A program that has been started on pipes.
pub struct Party<'a> {
    pub(super) speaker: Speaker<'a>,
    pub(super) runtime: &'static dyn Runtime,
}

/// The other side of a solution's dialogues.
pub trait Partner: Sync {
    /// Starts an interactor on the hidden `input`, and has `converse` run the two to their end.
    fn meet(&self, input: &[u8], solution: Party<'_>, conditions: Conditions<'_>) -> Result<Run, RunError>;
}

/// The solution's run, with the dialogue in it. `accepts` knows the endings by which the interactor accepts.
///
/// A side ends as `CutOff` where the other's failure came first.
pub fn converse<'a>(
    solution: Party<'a>,
    interactor: Party<'a>,
    accepts: fn(Ending) -> bool,
) -> Result<Run, RunError> {
    let interactor_time = interactor.speaker.watch.limits.cpu;
    let mut conversation = Conversation {
        relay: Relay::new([solution, interactor]),
        silence: Silence::new(interactor_time),
        interactor_time,
        accepts,
        is_probing: false,
        held_back: Vec::new(),
    };
    let mut sampled = Instant::now();
    while !conversation.is_over() {
        conversation.go_on()?;
        if sampled.elapsed() >= SAMPLE_EVERY {
            sampled = Instant::now();
            conversation.enforce_limits()?;
        }
    }
    Ok(conversation.finish()?)
}

struct Conversation<'a> {
    relay: Relay<'a>,
    silence: Silence,
    interactor_time: Duration,
    accepts: fn(Ending) -> bool,
    /// Whether the interactor's input was closed to learn if it was waiting for an idle solution.
    is_probing: bool,
    held_back: Vec<u8>,
}

impl Conversation<'_> {
    /// Once the interactor has rejected, nothing that the solution does can matter.
    fn is_over(&self) -> bool {
        self.relay.ending(Interactor).is_some_and(|ending| {
            self.relay.ending(Solution).is_some() || !(ending.is_limit() || (self.accepts)(ending))
        })
    }

    fn go_on(&mut self) -> Result<(), RunError> {
        if self.relay.ending(Solution) == Some(Ending::Exited(0)) || self.is_probing {
            self.relay.end_input(Interactor);
        }
        if self.relay.ending(Interactor).is_some_and(self.accepts) {
            self.relay.end_input(Solution);
        }
        if self.relay.pass_on(self.silence.until_next_look())? {
            self.silence.restart();
            return Ok(());
        }
        let Some(stall) = self.silence.look(&self.relay) else { return Ok(()) };
        // A side may have written or ended just before it was looked at.
        if self.relay.pass_on(Duration::ZERO)? {
            self.silence.restart();
            return Ok(());
        }
        match stall {
            Stall::Deadlock => self.break_deadlock()?,
            Stall::Starved { side: Interactor, is_sure: false }
                if self.relay.ending(Solution) == Some(Ending::Idle) =>
            {
                self.is_probing = true
            }
            Stall::Starved { side, .. } => self.relay.stop(side, Event::Exceeded(Ending::CutOff))?,
        }
        Ok(())
    }

    fn enforce_limits(&mut self) -> io::Result<()> {
        let has_flooded = self.relay.ending(Solution) == Some(Ending::OutputLimit);
        let turns = u32::try_from(self.relay.turns().len()).unwrap_or(u32::MAX);
        if let Some(interactor) = self.relay.speaker_mut(Interactor) {
            let watch = &mut interactor.watch;
            watch.limits.cpu = match has_flooded {
                true => watch.limits.cpu.min(watch.cpu() + TIME_FOR_A_FLOOD),
                false => self.interactor_time.saturating_add(TIME_FOR_A_TURN * turns),
            };
        }
        for side in Side::BOTH {
            let idle = self.silence.take_idle_time(side);
            if let Some(limit) = self.relay.speaker_mut(side).and_then(|speaker| speaker.exceeded(idle)) {
                self.relay.stop(side, Event::Exceeded(limit))?;
                self.silence.restart();
            }
        }
        Ok(())
    }

    /// A program flushes as it exits, so the end of its input mostly brings out what it was holding.
    fn break_deadlock(&mut self) -> Result<(), RunError> {
        self.relay.stop(Interactor, Event::Exceeded(Ending::CutOff))?;
        self.held_back = self.relay.stop_after_last_words(Solution, Ending::Deadlock, TIME_TO_FLUSH)?;
        Ok(())
    }

    fn finish(self) -> io::Result<Run> {
        let ([mut solution, mut interactor], turns) = self.relay.finish()?;
        let is_interactor_excused = match solution.ending {
            Ending::OutputLimit => interactor.ending.is_limit(),
            _ => self.is_probing && !interactor.ending.is_limit(),
        };
        if is_interactor_excused {
            interactor.ending = Ending::CutOff;
        } else if interactor.ending != Ending::CutOff && !(self.accepts)(interactor.ending) {
            // Whether it had ended by then, and how, is a matter of timing.
            solution.ending = Ending::CutOff;
        }
        solution.dialogue =
            Some(Box::new(Dialogue { interactor, turns, held_back: self.held_back, ruling: None }));
        Ok(solution)
    }
}

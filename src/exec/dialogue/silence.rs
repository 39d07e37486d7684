//! Finds out why nothing is being said: a side is at work, a side sleeps, or each waits for the other.

use std::time::{Duration, Instant};

use super::relay::Relay;
use crate::model::Side::{self, Interactor, Solution};
use crate::sys::Activity::{Asleep, ProbablyReading, Reading, Working};
use crate::sys::SAMPLE_EVERY;

/// The processes are looked at only after a silence this long. Most pauses are shorter, and a look costs a tenth of it.
const FIRST_LOOK: Duration = Duration::from_millis(2);
/// Where the system cannot show that a side waits for input, it is taken to after both have been idle this long.
const PATIENCE: Duration = Duration::from_millis(150);
/// The same before a deadlock is declared. It is longer, since a deadlock is a verdict.
const PATIENCE_FOR_A_DEADLOCK: Duration = Duration::from_millis(500);

pub enum Stall {
    Deadlock,
    /// This side waits for input from the other, which has failed.
    Starved {
        side: Side,
        is_sure: bool,
    },
}

pub struct Silence {
    began: Instant,
    looked: Instant,
    /// The part of this silence in which neither side was at work.
    stillness: Duration,
    /// For each side, how long it has held the dialogue up by sleeping since this was last read.
    idle: [Duration; 2],
    interactor_time: Duration,
}

impl Silence {
    pub fn new(interactor_time: Duration) -> Self {
        let now = Instant::now();
        Self {
            began: now,
            looked: now,
            stillness: Duration::ZERO,
            idle: [Duration::ZERO; 2],
            interactor_time,
        }
    }

    pub fn restart(&mut self) {
        *self = Self { idle: self.idle, ..Self::new(self.interactor_time) };
    }

    pub fn until_next_look(&self) -> Duration {
        (self.looked - self.began).clamp(FIRST_LOOK, SAMPLE_EVERY).saturating_sub(self.looked.elapsed())
    }

    pub fn take_idle_time(&mut self, side: Side) -> Duration {
        std::mem::take(&mut self.idle[side as usize])
    }

    pub fn look(&mut self, relay: &Relay) -> Option<Stall> {
        if !self.until_next_look().is_zero() {
            return None;
        }
        // After a longer gap we were not running ourselves, and know nothing of the programs.
        let gap = std::mem::replace(&mut self.looked, Instant::now()).elapsed().min(2 * SAMPLE_EVERY);
        let mut activities = [None; 2];
        for side in Side::BOTH {
            activities[side as usize] = relay.speaker(side).map(|speaker| speaker.activity());
            if activities[side as usize] == Some(Working) {
                return None;
            }
        }
        self.stillness += gap;
        let sleeper = match activities {
            [Some(Reading), Some(Reading)] => return Some(Stall::Deadlock),
            [Some(Reading | ProbablyReading), Some(Reading | ProbablyReading)] => {
                return (self.stillness > PATIENCE_FOR_A_DEADLOCK).then_some(Stall::Deadlock);
            }
            [Some(Reading | ProbablyReading), Some(_)] => Interactor,
            // Either may be waiting for the other, so the interactor first gets all its time for an answer.
            [Some(Asleep), Some(Asleep)]
                if relay.is_answer_due() && self.stillness < self.interactor_time =>
            {
                return None;
            }
            [Some(_), Some(_)] => Solution,
            [Some(activity), None] | [None, Some(activity)] => {
                let side = if activities[0].is_some() { Solution } else { Interactor };
                let may_be_starved = relay.speaker(side)?.pipes.is_input_empty();
                if activity == Reading || (may_be_starved && self.stillness > PATIENCE) {
                    return Some(Stall::Starved { side, is_sure: activity != Asleep });
                }
                side
            }
            [None, None] => return None,
        };
        self.idle[sleeper as usize] += gap;
        None
    }
}

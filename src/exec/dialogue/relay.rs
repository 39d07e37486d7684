//! Carries what each side of a dialogue writes to the other, and keeps it.

use std::io;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::Party;
use crate::exec::{RunError, with_true_ending};
use crate::model::{Ending, Run, Side};
use crate::sys::{Event, Speaker};

/// How much is read once a side has ended. No pipe holds more, and a process left behind may write for ever.
const MOST_AFTER_THE_END: usize = 1 << 20;

type Turns = Vec<(Side, Range<usize>)>;

pub struct Relay<'a> {
    seats: [Seat<'a>; 2],
    turns: Turns,
}

struct Seat<'a> {
    /// Present while it runs.
    party: Option<Party<'a>>,
    /// Present once it has ended, but as yet without its output.
    run: Option<Run>,
    output: Vec<u8>,
    /// How much of the other's output it has been given.
    given: usize,
}

impl<'a> Relay<'a> {
    /// The solution comes first.
    pub fn new(parties: [Party<'a>; 2]) -> Self {
        let seat = |party| Seat { party: Some(party), run: None, output: Vec::new(), given: 0 };
        Self { seats: parties.map(seat), turns: Vec::new() }
    }

    pub fn ending(&self, side: Side) -> Option<Ending> {
        self.seats[side as usize].run.as_ref().map(|run| run.ending)
    }

    pub fn speaker(&self, side: Side) -> Option<&Speaker<'a>> {
        self.seats[side as usize].party.as_ref().map(|party| &party.speaker)
    }

    pub fn speaker_mut(&mut self, side: Side) -> Option<&mut Speaker<'a>> {
        self.seats[side as usize].party.as_mut().map(|party| &mut party.speaker)
    }

    pub fn turns(&self) -> &Turns {
        &self.turns
    }

    /// Whether the solution was the last to write, and has finished that message.
    pub fn is_answer_due(&self) -> bool {
        self.turns.last().is_some_and(|(side, _)| *side == Side::Solution)
            && self.seats[Side::Solution as usize].output.ends_with(b"\n")
    }

    fn owed(&self, side: Side) -> &[u8] {
        &self.seats[side.other() as usize].output[self.seats[side as usize].given..]
    }

    /// Closes a side's input, if it has been given all that the other wrote.
    pub fn end_input(&mut self, side: Side) {
        if self.owed(side).is_empty()
            && let Some(speaker) = self.speaker_mut(side)
        {
            speaker.pipes.close_input();
        }
    }

    /// Waits for something to happen, deals with it, and says whether anything did.
    pub fn pass_on(&mut self, timeout: Duration) -> Result<bool, RunError> {
        let mut is_owed = Side::BOTH.map(|side| !self.owed(side).is_empty()).into_iter();
        let speakers = self
            .seats
            .each_mut()
            .map(|seat| seat.party.as_mut().map(|it| &mut it.speaker).zip(is_owed.next()));
        let mut has_moved = false;
        for (side, news) in Side::BOTH.into_iter().zip(Speaker::wait(speakers, timeout)?) {
            if news.has_finished {
                self.stop(side, Event::Finished)?;
            } else if news.has_output {
                self.hear(side)?;
                let written = self.seats[side as usize].output.len() as u64;
                if self.speaker(side).is_some_and(|speaker| written > speaker.watch.limits.output.0) {
                    self.stop(side, Event::Exceeded(Ending::OutputLimit))?;
                }
            }
            has_moved |= news.has_finished || news.has_output;
        }
        for side in Side::BOTH {
            if let (Some(speaker), owed @ [_, ..]) = (self.speaker(side), self.owed(side)) {
                let count = speaker.pipes.write(owed)?;
                self.seats[side as usize].given += count;
                has_moved |= count > 0;
            }
        }
        Ok(has_moved)
    }

    fn hear(&mut self, side: Side) -> io::Result<usize> {
        let Seat { party: Some(party), output, .. } = &mut self.seats[side as usize] else { return Ok(0) };
        let count = party.speaker.pipes.read(output)?;
        match self.turns.last_mut() {
            Some((last, part)) if *last == side => part.end += count,
            _ if count > 0 => self.turns.push((side, output.len() - count..output.len())),
            _ => {}
        }
        Ok(count)
    }

    /// Ends a side, if it still runs.
    pub fn stop(&mut self, side: Side, event: Event) -> io::Result<()> {
        let mut total = 0;
        while total < MOST_AFTER_THE_END
            && let count @ 1.. = self.hear(side)?
        {
            total += count;
        }
        let seat = &mut self.seats[side as usize];
        if let Some(Party { speaker, runtime }) = seat.party.take() {
            seat.run = Some(with_true_ending(speaker.into_run(event, seat.output.len() as u64)?, runtime));
        }
        Ok(())
    }

    /// Closes a side's input, and returns what it writes next. That is no part of the dialogue.
    pub fn stop_after_last_words(
        &mut self,
        side: Side,
        ending: Ending,
        time: Duration,
    ) -> Result<Vec<u8>, RunError> {
        let (seat, mut words, started) = (&mut self.seats[side as usize], Vec::new(), Instant::now());
        let Some(Party { mut speaker, runtime }) = seat.party.take() else { return Ok(words) };
        let stderr = speaker.take_errors();
        speaker.pipes.close_input();
        while let Some(left) = time.checked_sub(started.elapsed()) {
            let [news, _] = Speaker::wait([Some((&mut speaker, false)), None], left)?;
            if speaker.pipes.read(&mut words)? > 0 || news.has_finished {
                break;
            }
        }
        let run = speaker.into_run(Event::Exceeded(ending), seat.output.len() as u64)?;
        seat.run = Some(with_true_ending(Run { stderr, ..run }, runtime));
        Ok(words)
    }

    /// Cuts off whatever still runs.
    pub fn finish(mut self) -> io::Result<([Run; 2], Turns)> {
        Side::BOTH.into_iter().try_for_each(|side| self.stop(side, Event::Exceeded(Ending::CutOff)))?;
        let [Some(solution), Some(interactor)] =
            self.seats.map(|seat| seat.run.map(|run| Run { stdout: seat.output, ..run }))
        else {
            return Err(io::Error::other("a run left no status"));
        };
        Ok(([solution, interactor], self.turns))
    }
}

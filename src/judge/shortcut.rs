//! Spares a solution's start on small tests, where starting an interpreter or a JVM is nearly all of its time.

use std::time::Duration;

use crate::exec::{Call, Conditions};
use crate::model::{Ending, Error, Limits, Run, Start};

/// A program that starts sooner than this gains nothing.
const SLOW_START: Duration = Duration::from_millis(15);
/// A warm process has compiled its code already, so its time stands for a new one's only where it does little.
const MOST_BYTES: usize = 16 << 10;
const MOST_TIME: Duration = Duration::from_millis(20);
/// A warm run is stopped here. Its first few are slow, and it would never warm up if those were stopped.
const LIMIT: Duration = Duration::from_millis(300);
/// It is given up once the runs that did not count outnumber those that did by so many.
const MOST_MISSES: i32 = 3;

#[derive(Default)]
pub struct Shortcut {
    /// Whether a warm run may stand for a plain one. The caller must repeat any failure without it.
    pub is_allowed: bool,
    /// The least time of a plain run so far.
    start: Option<Duration>,
    misses: i32,
}

impl Shortcut {
    /// A plain run, or else a warm one that is quick, with the time of a start added.
    pub(super) fn run(
        &mut self,
        call: Call,
        conditions: Conditions,
        mut run: impl FnMut(Conditions) -> Result<Run, Error>,
    ) -> Result<Run, Error> {
        let is_worth_it =
            |start: &Duration| *start >= SLOW_START && 4 * (*start + MOST_TIME) <= conditions.limits.cpu;
        let is_open = self.is_allowed && call.input.len() <= MOST_BYTES && self.misses < MOST_MISSES;
        if let Some(start) = self.start.filter(|start| is_open && is_worth_it(start)) {
            let limits = Limits { cpu: LIMIT.min(conditions.limits.cpu), ..conditions.limits };
            let warm = run(Conditions { plain: false, limits, ..conditions })?;
            match (warm.ending, warm.start) {
                (Ending::Exited(0), Start::Plain) => return Ok(warm),
                (Ending::Exited(0), _) if warm.cpu <= MOST_TIME => {
                    self.misses -= 1;
                    return Ok(Run { cpu: warm.cpu + start, ..warm });
                }
                _ => self.misses += 1,
            }
        }
        let plain = run(conditions)?;
        if plain.ending == Ending::Exited(0) {
            self.start = Some(self.start.map_or(plain.cpu, |least| least.min(plain.cpu)));
        }
        Ok(plain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Bytes;

    /// How each of some calls was run in the end, and its time, for a program that takes these milliseconds.
    fn runs(plain: u64, warm: u64, input: &[u8]) -> (Vec<(Start, u128)>, u32) {
        let limits = Limits { cpu: Duration::from_secs(1), memory: Bytes(1 << 30), output: Bytes(1 << 20) };
        let (mut shortcut, mut made) = (Shortcut { is_allowed: true, ..Shortcut::default() }, 0);
        let runs = [(); 5].map(|()| {
            let run = shortcut.run(Call { input, args: &[] }, Conditions::plain(limits), |conditions| {
                let (start, millis) =
                    if conditions.plain { (Start::Plain, plain) } else { (Start::Reused, warm) };
                made += 1;
                Ok(Run { start, ..Run::new(Ending::Exited(0), Vec::new(), Duration::from_millis(millis)) })
            });
            run.map(|run| (run.start, run.cpu.as_millis())).unwrap()
        });
        (runs.into(), made)
    }

    #[test]
    fn only_a_quick_warm_run_on_a_small_input_stands_for_a_plain_one() {
        let (quick, made) = runs(100, 5, b"1");
        assert_eq!((&quick[..2], made), (&[(Start::Plain, 100), (Start::Reused, 105)][..], 5));
        assert_eq!(runs(100, 50, b"1"), (vec![(Start::Plain, 100); 5], 8));
        assert_eq!(runs(100, 5, &[b'1'; MOST_BYTES + 1]), (vec![(Start::Plain, 100); 5], 5));
        assert_eq!(runs(400, 5, b"1"), (vec![(Start::Plain, 400); 5], 5));
    }
}

//! The reference of a package is only one of its accepted submissions, so the others may overrule it.

use crate::judge::{Answer, Attempt, Failure, Judge, Settings};
use crate::model::Error;

pub enum Vote {
    /// So many of the voters answer as the reference does, itself among them. Beside an interactor, none is counted.
    Stands { support: usize },
    /// More of them agree with this one, whose output that is.
    Outvoted { winner: usize, answer: Vec<u8> },
    /// The reference crashes or passes a limit.
    Fails(Box<Failure>),
}

/// `voters` are positions among the judge's solutions. The first is the reference, and the fastest come next.
pub fn hold(judge: &mut Judge, voters: &[usize], input: &[u8]) -> Result<Vote, Error> {
    let (settings, mut outputs) = (Settings::plain(judge.limits), Vec::new());
    for &voter in voters {
        match judge.attempt(voter, input, &Answer::Unchecked, settings)? {
            Some(Attempt::Passed(run)) => outputs.push((voter, run.stdout)),
            Some(Attempt::Failed(failure)) if voter == voters[0] => return Ok(Vote::Fails(failure)),
            _ => {}
        }
    }
    // Two dialogues may differ and both be right.
    outputs.retain(|_| judge.interactor.is_none());
    // A checker gives up where an output is better than its answer, which is a disagreement too.
    let mut accepts = |answer: &[u8], output: &[u8]| {
        matches!(judge.rejects(input, Some(answer), output, settings), Ok(false))
    };
    let mut support = |answer: &[u8]| outputs.iter().filter(|(_, output)| accepts(answer, output)).count();
    let supports: Vec<usize> = outputs.iter().map(|(_, answer)| support(answer)).collect();
    let most = supports.iter().copied().max().unwrap_or(0);
    Ok(match supports.iter().position(|&support| support == most) {
        Some(best @ 1..) => {
            let (winner, answer) = outputs.swap_remove(best);
            Vote::Outvoted { winner, answer }
        }
        _ => Vote::Stands { support: most },
    })
}

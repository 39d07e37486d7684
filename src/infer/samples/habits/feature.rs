//! Things that an input may have, and that statements sometimes forbid.

use std::cmp::Ordering;

use crate::infer::samples::layout::Var;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feature {
    /// The same values twice, in an array or in the rows of a block.
    Repeat(Vec<Var>),
    /// Two or more values, and all alike.
    AllEqual(Var),
    /// A value that is less than the one before it.
    Fall(Var),
    /// Two or more values, each greater than the one before it.
    Rising(Var),
    /// How a value compares with an earlier one.
    Comparison(Var, Ordering, Var),
    /// Two rows that begin with the same two values, the other way round.
    Reversed(Var, Var),
    RepeatedCharacter(Var),
    MissingCharacter(Var, char),
    Twice(Var, char),
    LeadingZero(Var),
}

impl Feature {
    pub fn risk(&self) -> u32 {
        match self {
            Self::Repeat(_) | Self::LeadingZero(_) => 3,
            Self::Fall(_) | Self::Comparison(..) | Self::Reversed(..) | Self::RepeatedCharacter(_) => 2,
            Self::AllEqual(_) => 0,
            Self::Rising(_) | Self::MissingCharacter(..) | Self::Twice(..) => 1,
        }
    }

    /// What follows "no sample has".
    pub fn words(&self, names: &[String]) -> String {
        match *self {
            Self::Repeat(ref vars) => {
                format!(
                    "the same {} twice",
                    vars.iter().map(|&var| &*names[var]).collect::<Vec<_>>().join(" and ")
                )
            }
            Self::AllEqual(var) => format!("every {} the same", names[var]),
            Self::Fall(var) => format!("{} out of order", names[var]),
            Self::Rising(var) => format!("{} in rising order", names[var]),
            Self::Comparison(var, ordering, other) => {
                let how = match ordering {
                    Ordering::Less => "below",
                    Ordering::Equal => "equal to",
                    Ordering::Greater => "above",
                };
                format!("{} {how} {}", names[var], names[other])
            }
            Self::Reversed(one, other) => format!("a pair {} {} and its reverse", names[one], names[other]),
            Self::Twice(var, character) => format!("{character:?} twice in {}", names[var]),
            Self::RepeatedCharacter(var) => format!("a character twice in {}", names[var]),
            Self::MissingCharacter(var, character) => format!("{} without {character:?}", names[var]),
            Self::LeadingZero(var) => format!("{} with a leading zero", names[var]),
        }
    }
}

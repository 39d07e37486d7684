//! Every input of a format file within a size, for `--exhaustive`.

use indicatif::HumanCount;
use rustc_hash::FxHashSet;

use crate::builtin::Enumeration;
use crate::format::{Format, Scope};
use crate::model::{CaseIndex, Error, Size};
use crate::sys::unless_interrupted;

/// The inputs are listed before the first is run, which at this many steps takes several seconds.
const MOST_STEPS: f64 = 3e6;

pub struct Listed(Vec<Box<str>>);

impl Listed {
    pub fn new(format: &Format, size: Size) -> Result<Self, Error> {
        let scope = |size| Scope { size, width: u64::MAX };
        let size = if let Size::AtMost(size) = size { size } else { u64::MAX };
        let too_many = || {
            let largest =
                (1..size.min(30)).take_while(|&size| format.listing_steps(scope(size)) <= MOST_STEPS).last();
            let advice = largest.map_or(String::new(), |largest| format!("give --size {largest}, or "));
            let most = HumanCount(MOST_STEPS as u64);
            Error::Usage(format!(
                "there are too many inputs to list, more than {most}; {advice}narrow the values with --set"
            ))
        };
        // Small sizes are judged first, since a huge one may not even be written out.
        if [size.min(8), size.min(64), size]
            .into_iter()
            .any(|size| format.listing_steps(scope(size)) > MOST_STEPS)
        {
            return Err(too_many());
        }
        let (mut inputs, mut seen) = (Vec::new(), FxHashSet::default());
        for (step, input) in format.list(scope(size)).enumerate() {
            unless_interrupted()?;
            if step as f64 > 2.0 * MOST_STEPS {
                return Err(too_many());
            }
            inputs.extend(input.filter(|input| seen.insert(input.clone())).map(String::into_boxed_str));
        }
        if inputs.is_empty() {
            return Err(Error::Usage("no valid input is within this --size and --set".into()));
        }
        inputs.sort_by_key(|input| input.len());
        Ok(Self(inputs))
    }
}

impl Enumeration for Listed {
    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    fn input(&self, index: CaseIndex) -> String {
        self.0[index.0 as usize].to_string()
    }
}

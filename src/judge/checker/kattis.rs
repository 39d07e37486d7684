//! The comparison that a Kattis package asks for when it has no checker of its own.

use super::Difference;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KattisFlags {
    is_case_sensitive: bool,
    is_space_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl KattisFlags {
    pub fn parse(words: &[String]) -> Result<Self, String> {
        let (mut flags, mut words) = (Self::default(), words.iter());
        while let Some(word) = words.next() {
            let mut tolerance = || match words.next().and_then(|value| number(value.as_bytes())) {
                Some(tolerance @ 0.0..) => Ok(Some(tolerance)),
                _ => Err(format!("`{word}` must be followed by a tolerance, such as 1e-6")),
            };
            match word.as_str() {
                "case_sensitive" => flags.is_case_sensitive = true,
                "space_change_sensitive" => flags.is_space_sensitive = true,
                "float_absolute_tolerance" => flags.absolute = tolerance()?,
                "float_relative_tolerance" => flags.relative = tolerance()?,
                "float_tolerance" => (flags.absolute, flags.relative) = tolerance().map(|it| (it, it))?,
                _ => return Err(format!("the default output validator has no flag `{word}`")),
            }
        }
        Ok(flags)
    }

    pub(super) fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        let mut at = Difference { expected: 0, actual: 0 };
        loop {
            let (wanted, given) =
                (run_of(&expected[at.expected..], true), run_of(&actual[at.actual..], true));
            if self.is_space_sensitive && wanted != given {
                return Some(at.advanced(expected, actual));
            }
            at = Difference { expected: at.expected + wanted.len(), actual: at.actual + given.len() };
            let (wanted, given) =
                (run_of(&expected[at.expected..], false), run_of(&actual[at.actual..], false));
            if !self.agree(wanted, given) {
                return Some(at);
            }
            if wanted.is_empty() {
                return None;
            }
            at = Difference { expected: at.expected + wanted.len(), actual: at.actual + given.len() };
        }
    }

    fn agree(self, expected: &[u8], actual: &[u8]) -> bool {
        let is_close = || {
            let (wanted, given) = (number(expected)?, number(actual)?);
            let allowed = [self.absolute, self.relative.map(|relative| relative * wanted.abs())];
            Some(allowed.into_iter().flatten().any(|allowed| (wanted - given).abs() <= allowed))
        };
        expected == actual
            || (!self.is_case_sensitive && expected.eq_ignore_ascii_case(actual))
            || is_close() == Some(true)
    }
}

/// The white space, or the token, that `text` starts with. A vertical tab is white space here.
fn run_of(text: &[u8], of_space: bool) -> &[u8] {
    let is_space = |byte: &u8| byte.is_ascii_whitespace() || *byte == 0x0b;
    &text[..text.iter().take_while(|byte| is_space(byte) == of_space).count()]
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(flags: &str) -> Result<KattisFlags, String> {
        KattisFlags::parse(&flags.split_whitespace().map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn each_flag_means_what_the_format_says() {
        for (flags, expected, actual, is_accepted) in [
            ("", "Yes 1\n", " yES\x0b1", true),
            ("", "1.0", "1", false),
            ("", "1 2", "1", false),
            ("", "1", "1 2", false),
            ("case_sensitive", "Yes", "yes", false),
            ("space_change_sensitive", "a b\n", "A b\n", true),
            ("space_change_sensitive", "a b\n", "a  b\n", false),
            ("space_change_sensitive", "a b\n", "a b", false),
            ("float_absolute_tolerance 0.1", "1000", "1001", false),
            ("float_absolute_tolerance 0.1", "0", "5e-2", true),
            ("float_relative_tolerance 0.1", "1000", "1001", true),
            ("float_relative_tolerance 0.1", "0", "5e-2", false),
            ("float_tolerance 0.1", "1000 0", "1001 .05", true),
            ("float_tolerance 0.1", "1", "nan", false),
        ] {
            let difference = parse(flags).unwrap().difference(expected.as_bytes(), actual.as_bytes());
            assert_eq!(difference.is_none(), is_accepted, "{flags}: {expected:?} {actual:?}");
        }
        assert!(["float_tolerance", "float_tolerance x", "exact"].iter().all(|flags| parse(flags).is_err()));
    }
}

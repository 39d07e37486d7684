//! Reads an integer past 128 bits.

use dashu_int::IBig;

use crate::format::ast::{Huge, SHORT, digit_weight, short_part};
use crate::format::expr::VarId;
use crate::format::limits;
use crate::format::read::reader::{Reader, Result};
use crate::format::tree::AtomKind;
use crate::model::Interval;
use crate::text::shorten;

pub fn read(reader: &mut Reader, huge: &Huge) -> Result<()> {
    let allowed = huge.allowed(&reader.env, false).map_err(|error| reader.fail(error))?;
    let (at, label) = (reader.scanner.skip_space(), reader.label(huge.var));
    let is_negative = reader.scanner.rest().starts_with('-');
    reader.scanner.take(usize::from(reader.scanner.rest().starts_with(['+', '-'])));
    let written = reader.scanner.take_while(|c| c.is_ascii_digit());
    if written.is_empty() || !reader.token_ends() {
        let found = reader.scanner.found(at);
        return Err(reader.fail_at(at, format!("expected an integer for {label}, found {found}")));
    }
    let digits = &written[written.find(|c| c != '0').unwrap_or(written.len() - 1)..];
    let text = format!("{}{digits}", if is_negative && digits != "0" { "-" } else { "" });
    let value = (digits.len() <= limits::DIGITS).then(|| text.parse::<IBig>().ok()).flatten();
    let Some(value) = value.filter(|value| allowed.nearest(value.clone()).as_ref() == Some(value)) else {
        let related = huge.relations.last().map(|&(earlier, _)| reader.label(earlier));
        let related = related.map_or(String::new(), |earlier| format!(" and in its relation to {earlier}"));
        let message = format!("{label} is {}, but must be in {}{related}", shorten(&text, 40), huge.spelling);
        return Err(reader.fail_at(at, message));
    };
    let nearest = i128::try_from(&value).unwrap_or(if is_negative { i128::MIN } else { i128::MAX });
    reader.check_set(huge.var, nearest)?;
    reader.count(digit_weight(&text))?;
    reader.layout.literal(&text);
    match i128::try_from(&value) {
        Ok(number) if SHORT.contains(number) => reader.recorder.record(
            huge.var,
            AtomKind::Number,
            number,
            short_part(&allowed.lo, &allowed.hi),
            None,
        ),
        _ => record_digits(reader, huge.var, is_negative, digits),
    }
    reader.env.set_huge(huge.var, value);
    Ok(())
}

fn record_digits(reader: &mut Reader, var: VarId, is_negative: bool, digits: &str) {
    let whole = reader.recorder.open();
    reader.recorder.record(var, AtomKind::Symbol, is_negative.into(), Interval::new(0, 1), None);
    let list = reader.recorder.free_list(Interval::new(1, limits::DIGITS as i128));
    reader.recorder.set_length(&list, digits.len());
    let start = reader.recorder.open();
    for digit in digits.bytes() {
        reader.recorder.record(var, AtomKind::Symbol, (digit - b'0').into(), Interval::new(0, 9), None);
    }
    reader.recorder.close(start, Some(list));
    reader.recorder.close(whole, None);
}

//! Reads a single value, and checks its relations and its membership.

use crate::format::ast::{Kind, Member, Single};
use crate::format::expr::Contents;
use crate::format::read::reader::{Reader, Result};
use crate::format::read::{scalar, text};
use crate::format::values::character;
use crate::text::shorten;

pub fn read(reader: &mut Reader, single: &Single) -> Result<()> {
    let (label, start) = (reader.label(single.var), reader.scanner.peek());
    match &single.kind {
        Kind::Scalar(scalar) => {
            let domain = scalar.domain(&reader.env).map_err(|error| reader.fail(error))?;
            let at = reader.scanner.skip_space();
            reader.recorder.note_value(single.var);
            let value = scalar::read(reader, label, scalar, &domain)?;
            let related = single.related(domain, &reader.env);
            if !related.contains(value) {
                return Err(scalar::outside(reader, at, label, value, &related, scalar.notation));
            }
            reader.recorder.note_forced(|| related.nearest(0) == Some(value));
            reader.env.set(single.var, value);
        }
        Kind::Text(text) => {
            let (at, codes) = text::read(reader, label, text)?;
            if let Some(earlier) = single.broken_by(&codes, &reader.env) {
                let earlier = reader.label(earlier);
                return Err(reader.fail_at(at, format!("{label} is not in its relation to {earlier}")));
            }
            reader.env.store(single.var, Contents::list(codes, 1));
        }
    }
    single.member.as_ref().map_or(Ok(()), |member| check_member(reader, member, start))
}

/// Checks the member once its last value, which starts at `at`, has been read.
fn check_member(reader: &mut Reader, member: &Member, at: usize) -> Result<()> {
    let members = reader.env.collection(member.source);
    if member.is_in && !member.has_text() {
        // Its own bounds may be ever so wide, and would mislead the passes that move values.
        members.hull(member.at).into_iter().for_each(|hull| reader.recorder.narrow_last_number(hull));
    }
    if !member.is_last()
        || reader.env.collection(member.source).contains(&member.key(&reader.env)) == member.is_in
    {
        return Ok(());
    }
    let show = |column: &Single| match &column.kind {
        Kind::Scalar(scalar) => reader.layout.show(reader.env.value(column.var), scalar.notation),
        Kind::Text(_) => reader.env.contents(column.var).items.iter().map(|&code| character(code)).collect(),
    };
    let names: Vec<_> = member.columns.iter().map(|column| reader.label(column.var).name).collect();
    let values: Vec<String> = member.columns.iter().map(show).collect();
    let source = reader.label(member.source).name;
    let fault = match member.is_in {
        true => format!("is not in {source}"),
        false if source.contains(' ') => format!("an earlier repetition has, but they must be {source}"),
        false => format!("is already in {source}"),
    };
    Err(reader
        .fail_at(at, format!("{} is {}, which {fault}", names.join(" "), shorten(&values.join(" "), 40))))
}

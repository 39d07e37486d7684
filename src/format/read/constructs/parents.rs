//! Reads the parents of a rooted tree.

use crate::format::ast::Parents;
use crate::format::expr::Contents;
use crate::format::read::reader::{Reader, Result};
use crate::format::read::scalar;

pub fn read(reader: &mut Reader, tree: &Parents) -> Result<()> {
    let (label, (first, count)) = (reader.label(tree.var), reader.extent(&tree.extent)?);
    let domain = tree.scalar.domain(&reader.env).map_err(|error| reader.fail(error))?;
    if count + tree.omitted() == 0 || !domain.contains(tree.base) {
        return Err(reader.fail("a rooted tree has at least one vertex"));
    }
    let (list, start) = (reader.list_of(&tree.extent), reader.recorder.open());
    let entries =
        (0..count).map(|at| scalar::read(reader, label.at(first + at as i128), &tree.scalar, &domain));
    let entries = entries.collect::<Result<Vec<_>>>()?;
    if let Some(problem) = tree.broken(&entries) {
        return Err(reader.fail(format!("{label} {problem}, but must give a rooted tree")));
    }
    reader.recorder.note_length(tree.var, &list);
    reader.recorder.close(start, Some(list));
    reader.env.store(tree.var, Contents::list(entries, first));
    Ok(())
}

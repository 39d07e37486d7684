//! A copy of a waiting process behaves as a plain process does.

mod native;
mod python;

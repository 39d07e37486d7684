//! The code that makes a program wait for requests. `exec` is the other side of it.

/// The waiting process of compiled programs, which is linked into them.
pub const C_SERVER: &str = include_str!("server.c");
pub const PYTHON_SERVER: &str = include_str!("server.py");

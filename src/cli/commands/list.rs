//! `list`: the built-in problems and their programs.

use crate::builtin;
use crate::model::Exit;
use crate::report::terminal;
use crate::style::{HEADING, paint};

pub fn list() -> Exit {
    for problem in builtin::ALL {
        let name = format!("{:5}", problem.name());
        terminal::say(&format!("{}  {}", paint(HEADING, &name), problem.summary()));
        for solver in problem.solvers() {
            terminal::say(&format!("{name}  builtin:{:20} {}", solver.name, solver.summary));
        }
    }
    Exit::NothingFound
}

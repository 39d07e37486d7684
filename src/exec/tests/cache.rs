//! A build is reused exactly when nothing that decides it has changed.

use std::{fs, thread};

use super::support::*;
use crate::exec::{Request, prepare};

const PRINTS_N: &str = "#include <stdio.h>\n#include \"in/a b.h\"\nint main() { printf(\"%d\", N); }";

#[test]
fn an_edit_to_the_source_a_nested_header_or_the_flags_is_seen() {
    need!("gcc");
    let project = Project::new();
    project.write("in/a b.h", "#include \"$#.h\"").write("in/$#.h", "#define N 1");
    assert_eq!(output(&project.source("a.c", PRINTS_N), ""), "1");
    project.write("in/$#.h", "#ifndef N\n#define N 2\n#endif");
    assert_eq!(output(&project.program("a.c"), ""), "2");
    assert_eq!(output(&project.source("a.c", PRINTS_N.replace("N)", "N + 1)")), ""), "3");
    let request = Request { flags: vec!["-DN=8".to_owned()], ..project.request("a.c") };
    assert_eq!(output(&project.prepare(&request).unwrap(), ""), "9");
}

#[test]
fn an_edit_to_a_rust_module_is_seen() {
    need!("rustc");
    let project = Project::new();
    project.write("a.rs", "mod n; fn main() { print!(\"{}\", n::N) }");
    for n in ["1", "2"] {
        project.write("n.rs", format!("pub const N: u8 = {n};"));
        assert_eq!(output(&project.program("a.rs"), ""), n);
    }
}

#[test]
fn the_environment_chooses_the_compiler_and_cache_and_one_source_is_built_once() {
    need!("gcc");
    let Some(folder) = alone_in() else {
        let project = Project::new();
        project.write("a.c", PRINTS_N).write("in/a b.h", "");
        project.write_script("cc", "case \"$*\" in *' a.c '*) echo built >> log;; esac; exec gcc \"$@\"");
        let build = |flags| {
            let mut test = this_test(&project);
            test.env("CC", "./cc -w").env("CFLAGS", flags).env("XDG_CACHE_HOME", project.path("xdg"));
            assert_passes(&mut test);
            fs::read_to_string(project.path("log")).unwrap().lines().count()
        };
        assert_eq!([build("-DN=7"), build("-DN=7"), build("-DN=3+4")], [1, 1, 2]);
        project.write_script("cc", "echo built >> log; exec gcc \"$@\"");
        assert!(build("-DN=7") > 2);
        return assert!(project.path("xdg/disprove/builds").is_dir());
    };
    let request = Request { spec: "a.c".to_owned(), base: folder, ..Request::default() };
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(output(&Runner::new(prepare(&request).unwrap()), ""), "7"));
        }
    });
}

#[test]
fn a_header_saved_during_the_build_is_not_taken_as_built() {
    need!("gcc");
    let project = Project::new();
    if alone_in().is_none() {
        return assert_passes(this_test(&project).env("CC", "./cc"));
    }
    let edit = "case \"$*\" in *'a.c '*) echo '#define N 2' > 'in/a b.h';; esac";
    project.write_script("cc", &format!("gcc \"$@\" || exit; {edit}"));
    project.write("in/a b.h", "#define N 1").write("a.c", PRINTS_N);
    assert_eq!(output(&project.program("a.c"), ""), "1");
    assert_eq!(output(&project.program("a.c"), ""), "2");
}

#[test]
fn an_unwritable_cache_is_replaced_by_a_folder_that_is_then_removed() {
    need!("gcc");
    let mut project = Project::new();
    let Some(temporary) = alone_in() else {
        return assert_passes(this_test(&project).env("TMPDIR", project.path("")));
    };
    project.cache = project.write("file", "").path("file/cache");
    let program = project.write("in/a b.h", "#define N 1").source("a.c", PRINTS_N);
    assert_eq!(STARTS.map(|start| run(&program, "", start).stdout), [b"1"; 2]);
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 1);
    drop(program);
    assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
}

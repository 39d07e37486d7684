//! The precompiled header arrives in the background, and changes no program.
#![cfg(target_os = "linux")]

use std::fs;

use super::support::*;
use crate::exec::Request;

const BODY: &str = "#include <bits/stdc++.h>
signed main() { std::cout << sizeof(int) << ' ' << (sizeof(std::vector<char>) > 24); }";

pub fn wait_for_header(project: &Project) {
    eventually("the header is ready", || {
        let mut entries = fs::read_dir(project.cache.join("builds")).unwrap().flatten();
        entries.any(|entry| {
            !entry.file_name().to_string_lossy().starts_with("unfinished")
                && entry.path().join("bits/stdc++.h.gch").exists()
        })
    });
}

#[test]
fn the_header_is_used_only_where_it_changes_nothing() {
    need!("g++");
    let project = Project::with_own_cache();
    // `-H` lists the headers read and marks a precompiled one; the old standard is quick to build.
    let flags = ["-H", "-std=c++11"].map(str::to_owned).to_vec();
    let build = |before: &str| {
        project.write("a.cpp", format!("{before}\n{BODY}"));
        project.prepare(&Request { flags: flags.clone(), ..project.request("a.cpp") })
    };
    let is_used = |before: &str| {
        let message = build(&format!(
            "{before}
#include <bits/stdc++.h>
#include \"absent\""
        ));
        let message = message.err().unwrap().to_string();
        message.lines().any(|line| line.starts_with("! ") && line.ends_with(".gch"))
    };
    let first = build("").unwrap();
    assert_eq!(output(&first, ""), "4 0");
    wait_for_header(&project);
    assert!(is_used("// a comment\n/* and\nanother */\n#define LIMIT_OF_MINE 5"));
    assert!(!is_used("#pragma GCC optimize(\"O3\")"));
    assert_eq!(output(&build("#include <bits/stdc++.h> // twice").unwrap(), ""), "4 0");
    assert_eq!(output(&build("#define _GLIBCXX_DEBUG").unwrap(), ""), "4 1");
    // The library does not compile under this macro, and the header must not hide that.
    assert!(build("#define int long long").is_err());
}

#[test]
fn what_is_left_out_of_the_header_is_there_for_a_program_that_needs_it() {
    need!("g++");
    let project = Project::new();
    project
        .write("bare.h", "std::promise<int> given;")
        .write("whole.h", "#include <future>\nstd::promise<int> given;");
    for line in ["std::promise<int> given;", "#include \"bare.h\"", "#include \"whole.h\""] {
        project.write("a.cpp", format!("#include <bits/stdc++.h>\n{line}\nint main() {{ std::cout << 1; }}"));
        let request = Request { flags: vec!["-std=c++11".into(), "-O0".into()], ..project.request("a.cpp") };
        assert_eq!(output(&project.prepare(&request).unwrap(), ""), "1", "{line}");
    }
}

//! The ways to name a program, and the words for endings and sizes.

use super::support::*;
use crate::build::PrepareError;
use crate::model::{Bytes, Ending, Start};

#[test]
fn an_executable_is_found_by_any_name_and_never_split() {
    let project = Project::new();
    project.write_script("mine", "echo \"$#\"").write_script("it's mine", "echo whole");
    assert_eq!(output(&project.program("mine"), ""), "0\n");
    assert_eq!(output(&project.program("./mine 'a b' c"), ""), "2\n");
    assert_eq!(output(&project.program("it's mine"), ""), "whole\n");
}

#[test]
fn a_command_runs_in_the_base_folder_without_a_shell() {
    let project = Project::new();
    project.write("$HOME", "file ");
    assert_eq!(output(&project.program("cat $HOME -"), "input"), "file input");
}

#[test]
fn a_badly_named_program_is_a_usage_error() {
    let project = Project::new();
    project.write("notes.txt", "").write("folder/a", "");
    for (spec, words) in [
        ("", "empty"),
        ("''", "empty"),
        ("absent.cpp", "no such file or command: absent.cpp"),
        ("a\0b", "no such file"),
        ("notes.txt", ".cpp"),
        ("folder", "not an executable"),
        ("cat 'open", "quote"),
    ] {
        let error = project.error(spec);
        assert!(error.is_usage() && error.to_string().contains(words), "{spec}: {error}");
    }
}

#[test]
fn a_file_that_cannot_be_started_is_an_error_that_names_it() {
    let project = Project::new();
    project.write_script("mine", "").write("mine", "#!/no/such/interpreter");
    let error = project.program("mine").try_run(call(""), conditions(Start::Plain, LIMITS)).unwrap_err();
    assert!(error.to_string().contains("mine"), "{error}");
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let project = Project::new();
    if alone_in().is_none() {
        return assert_passes(this_test(&project).env("PATH", "").env_remove("CXX"));
    }
    let error = project.write("a.cpp", "").error("a.cpp");
    assert!(matches!(error, PrepareError::MissingToolchain { .. }) && !error.is_usage());
    assert!(error.to_string().contains("apt install g++"));
}

#[test]
fn endings_read_well() {
    assert_eq!(Ending::Exited(3).to_string(), "exit code 3");
    assert_eq!(Ending::Signalled(libc::SIGSEGV).to_string(), "SIGSEGV (segmentation fault)");
    assert_eq!(Ending::Signalled(99).to_string(), "signal 99");
}

#[test]
fn sizes_are_binary_both_ways() {
    for (written, bytes, shown) in [
        ("256M", 256 << 20, "256 MB"),
        ("1G", 1 << 30, "1 GB"),
        ("1.5 kb", 1536, "1.5 KB"),
        ("100", 100, "100 B"),
        ("1048575", (1 << 20) - 1, "1 MB"),
    ] {
        assert_eq!(written.parse::<Bytes>().unwrap(), Bytes(bytes));
        assert_eq!(Bytes(bytes).to_string(), shown);
    }
    assert!(["", "-1", "big", "99999999T"].iter().all(|text| text.parse::<Bytes>().is_err()));
}

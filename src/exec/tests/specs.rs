//! The ways to name a program.

use super::support::*;
use crate::build::PrepareError;
use crate::model::Start;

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

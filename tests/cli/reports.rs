//! Reports for people, for JUnit readers and for GitHub Actions.

use crate::support::Sandbox;

/// Prints markup, workflow commands, control characters and bytes that are not UTF-8.
const HOSTILE: &str =
    r#"printf ']]><a>&\001\033[0m\377\357\277\277\n::warning::x\n##[error]y\n```\n%%0A\n' | tee /dev/stderr"#;

#[test]
fn a_long_walk_is_diffed_within_its_line_and_never_dumped() {
    let sandbox = Sandbox::new();
    sandbox.file("long.in", "1\n(8,4) (9,5)\n").file("slip.sh", "disprove solve horse | sed 's/(./(0/20000'");
    let ran = sandbox
        .run("shrink horse long.in -s 'sh slip.sh' --no-shrink --no-corpus")
        .exits(1)
        .says("got    1 │ …")
        .says("(0,")
        .says("^");
    assert!(ran.out.len() < 3000, "{}", ran.out);
}

#[test]
fn junit_is_valid_whatever_a_program_prints() {
    let sandbox = Sandbox::new();
    sandbox
        .file("<odd> & 'name'.sh", HOSTILE)
        .file("broken", "#!/no/such/interpreter\n")
        .shell("chmod +x broken");
    sandbox.run(r#"run maze -s "sh \"<odd> & 'name'.sh\"" -s builtin:fast -s ./broken -n 5 --junit out/report.xml"#).exits(1);
    let xml = sandbox.read("out/report.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let root = document.root_element();
    assert_eq!(["tests", "failures", "errors"].map(|count| root.attribute(count).unwrap()), ["3", "1", "1"]);
    assert_eq!(root.attribute("skipped"), None, "Jenkins' schema has no such attribute");
    let failure = document.descendants().find(|node| node.has_tag_name("failure")).unwrap();
    assert_eq!(failure.attribute("type"), Some("wrong-answer"));
    assert!(failure.text().unwrap().contains("]]><a>&"));
}

#[test]
fn on_github_actions_a_failure_is_one_annotation_and_a_summary() {
    let sandbox = Sandbox::new();
    sandbox.file("a,b.sh", HOSTILE).file("sub/empty", "");
    for json in ["", "--json"] {
        let mut command =
            sandbox.command(&format!("run maze -s 'sh sub/../a,b.sh' -s builtin:fast -n 5 {json}"));
        let ran = sandbox
            .finish(
                command
                    .env("GITHUB_ACTIONS", "true")
                    .env("GITHUB_STEP_SUMMARY", "summary.md")
                    .spawn()
                    .unwrap(),
            )
            .exits(1);
        let (commands, rest): (Vec<_>, Vec<_>) =
            ran.out.lines().chain(ran.err.lines()).partition(|line| line.trim_start().starts_with("::"));
        assert!(
            matches!(commands[..], [only] if only.starts_with("::error file=a%2Cb.sh,title=maze%3A wrong answer")),
            "{commands:?}"
        );
        assert!(commands[0].contains("%250A") && !rest.concat().contains("##["));
        assert!(json.is_empty() || ran.json()["version"] == 1);
    }
    assert_eq!(sandbox.read("summary.md").matches("````text\n✗ wrong answer").count(), 2);
}

#[test]
fn a_terminal_gets_a_progress_bar_and_a_log_does_not() {
    crate::toolchain::need!("script");
    let sandbox = Sandbox::new();
    sandbox.shell("TERM=xterm script -qec 'disprove run maze --time 1s' /dev/null").exits(0).says("a second");
    assert_eq!(sandbox.run("run maze -n 50").exits(0).err, "");
}

#[test]
fn a_report_is_written_through_a_pipe() {
    Sandbox::new().shell("disprove run horse -n 1 --junit >(cat); wait $!").exits(0).says("<testcase");
}

#[test]
fn a_report_does_not_overwrite_a_source() {
    let sandbox = Sandbox::new();
    sandbox
        .file("mine.sh", "echo 1\n")
        .run("run horse -n 1 -r 'sh mine.sh' --junit ./mine.sh")
        .exits(2)
        .remarks("would overwrite");
    assert_eq!(sandbox.read("mine.sh"), "echo 1\n");
    for _ in 0..2 {
        sandbox.run("run horse -n 1 --junit report").exits(0);
    }
}

//! Interactive problems.

use rustix::process::Signal;
use serde_json::json;

use crate::interrupts::signal;
use crate::support::{Sandbox, holds, wait_until};
use crate::toolchain::need;

const RUN: &str = "input.fmt --interactor talk.py --seed 1 -n 40";

/// The example's problem, with a right solution, `right.c`.
fn guessing() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("examples/guess-number", ".");
    std::fs::remove_file(sandbox.path("disprove.toml")).unwrap();
    guesser(&sandbox, "right.c", "fflush(stdout);", "");
    sandbox
}

/// A binary search that does `flush` after each query, and `last` at its end.
fn guesser<'a>(sandbox: &'a Sandbox, name: &str, flush: &str, last: &str) -> &'a Sandbox {
    let search = format!(
        r#"int low = 1, high; char answer[9]; scanf("%d", &high);
        while (low < high) {{
            int middle = (low + high + 1) / 2;
            printf("? %d\n", middle); {flush}
            scanf("%s", answer);
            if (answer[0] == '<') high = middle - 1; else low = middle;
        }}
        printf("! %d\n", low); fflush(stdout); {last}"#
    );
    sandbox.c(name, &search)
}

#[test]
fn a_hidden_input_is_found_shrunk_stored_and_replayed_with_no_reference() {
    need!("gcc", "python3");
    let sandbox = guessing();
    let passed = sandbox.result(&format!("{RUN} right.c"), 0);
    assert_eq!((&passed["compared"], &passed["warnings"]), (&json!(40), &json!([])));
    guesser(&sandbox, "wrong.c", "fflush(stdout); if (middle == 3) middle--;", "");
    let failure =
        sandbox.result("input.fmt wrong.c --interactor talk.py --seed 1 -n 4000", 1)["failure"].take();
    assert_eq!(failure["input"], "3 3\n");
    holds(&failure["transcript"], r"< 3\n> ? 2\n< >=\n> ? 3\n< >=\n> ? 3\n");
    assert_eq!((&failure["detail"], &failure["expected"]), (&json!("too many queries"), &json!(null)));
    let check = "corpus check input.fmt --interactor talk.py";
    sandbox.run(&format!("{check} wrong.c")).exits(1).says("Dialogue").says("  > ? 2\n");
    assert_eq!(sandbox.result(&format!("{check} right.c"), 0)["compared"], 1);
    sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1);
    sandbox.file("tests/1.in", "900 3\n");
    sandbox.run("test input.fmt wrong.c --samples tests --interactor talk.py").exits(1).says("< 900");
    sandbox.run("shrink input.fmt wrong.c tests/1.in --interactor talk.py").exits(1).says("\n  3 3\n");
    sandbox.run("solve input.fmt tests/1.in -s right.c --interactor talk.py").exits(0).says("< >=\n> ! 3\n");
}

#[test]
fn a_missing_flush_is_named_without_waiting_for_the_time_limit() {
    need!("gcc", "python3");
    let sandbox = guessing();
    guesser(&sandbox, "mute.c", "", "");
    sandbox.file("mute.py", "import sys\nsys.stdin.readline()\nprint('? 1')\nint(sys.stdin.readline())\n");
    // Only Linux tells what a process waits for.
    let limit = if cfg!(all(target_os = "linux", not(portable))) { "1h" } else { "200ms" };
    for (solution, input) in [("mute.c", "2 1\n"), ("mute.py", "1 1\n")] {
        let run = format!("{RUN} {solution} --no-corpus --time-limit {limit}");
        let failure = sandbox.result(&run, 1)["failure"].take();
        assert_eq!((&failure["verdict"], &failure["input"]), (&json!("time-limit"), &json!(input)));
        holds(&failure["detail"], "flush");
    }
}

#[test]
fn what_follows_the_last_answer_counts_and_is_shown_as_text() {
    need!("gcc", "python3");
    let sandbox = guessing();
    for (last, report) in [(r#"puts("\033[2Jdone");"#, r"> \u{1b}[2Jdone"), ("abort();", "runtime error")] {
        let ran = guesser(&sandbox, "a.c", "fflush(stdout);", last).run(&format!("{RUN} a.c")).exits(1);
        assert!(!ran.says(report).out.contains('\x1b'));
    }
}

#[test]
fn several_tests_share_one_dialogue_and_an_adaptive_interactor_repeats_itself() {
    need!("python3");
    let sandbox = Sandbox::new();
    sandbox.file("a.fmt", "t: 1..5\ntests t:\n  n: 1..9\n").file(
        "talk.py",
        "import random\r\ndef interact(test, solution):\r\n    print('noise')\r\n    x = random.randrange(10**9)\r\n    \
         solution.send(test.n, [x, (1, 2)])\r\n    assert solution.line() == f'{test.n} {x} 1 2'\r\n",
    );
    let echo = "for t in range(int(input())):\n    line = input()\n    print(line";
    sandbox.file("right.py", format!("{echo})\n")).file("wrong.py", format!("{echo} if t < 2 else 0)\n"));
    let run = "a.fmt --interactor talk.py --seed 1 -n 40 --no-corpus";
    sandbox.run(&format!("{run} right.py")).exits(0).says("cases judged");
    let [warm, cold] =
        ["", "--cold"].map(|how| sandbox.result(&format!("{run} wrong.py {how}"), 1)["failure"].take());
    assert_eq!((&warm["input"], &warm["transcript"]), (&json!("3\n1\n1\n1\n"), &cold["transcript"]));
    holds(&warm["detail"], "test 3: the interactor fails at its line 6");
}

#[test]
fn an_interactor_function_starts_each_dialogue_with_fresh_variables_and_fresh_time() {
    need!("gcc", "python3");
    let sandbox = guessing();
    let start = "import time, count\nseen = []\ndef spend():\n    seen.append(1); count.seen.append(1)\n    \
                 assert seen == count.seen == [1]\n    end = time.process_time() + 0.06\n    while time.process_time() < end: pass\n";
    let talk = sandbox.read("talk.py").replace("    queries = 0", "    queries = 0; spend()");
    sandbox.file("talk.py", talk + start).file("count.py", "seen = []\n");
    // Together the dialogues take longer than the interactor's limit.
    let passed = sandbox.result(&format!("{RUN} right.c -j 1 --time-limit 400ms"), 0);
    assert_eq!((&passed["compared"], &passed["warnings"]), (&json!(40), &json!([])));
}

#[test]
fn the_count_of_queries_leads_the_search_to_the_one_input_that_passes_the_limit() {
    need!("gcc", "python3");
    let sandbox = Sandbox::new();
    let talk = "def interact(test, solution):\n    solution.send(test.s)\n    queries = 0\n    \
                while solution.word() == '?': queries += 1\n    assert queries < 12\n";
    let ask = r#"char s[13]; scanf("%s", s);
        for (int i = 0; i < 12; i++) if (s[i] == "cabbdacdbadc"[i]) puts("?");
        puts("!");"#;
    sandbox.file("a.fmt", "s: [a-d]{12}\n").file("talk.py", talk).c("a.c", ask);
    let others = "growth,sweep,literals,mutation,slow";
    let run = format!("a.fmt a.c --interactor talk.py --seed 1 --time 10m --no-shrink --without {others}");
    let failure = sandbox.result(&run, 1)["failure"].take();
    assert_eq!([&failure["source"], &failure["input"]], ["queries", "cabbdacdbadc\n"]);
}

#[test]
fn a_broken_interactor_leaves_no_verdict() {
    need!("gcc", "python3");
    let sandbox = guessing();
    for (source, message) in [
        ("def interact(test, solution):\n    solution.send(5)\n    int(solution.word())\n", "ValueError"),
        ("def interact(test, solution):\n    solution.send(5)\n    solution.word()\n    1 / 0\n", "> ? 3"),
        ("def interact(test, solution):\n    exit(7)\n", "exit code 7"),
        ("def check(test, out, ans): pass\n", "it defines no interact(test, solution)"),
    ] {
        sandbox.file("talk.py", source).run(&format!("{RUN} right.c")).exits(3).remarks(message);
    }
    sandbox.run("input.fmt right.c --interactor talk.cpp").exits(2).remarks("testlib:PROGRAM");
    sandbox.run(&format!("{RUN} right.c --io a")).exits(2).remarks("--io does not go with --interactor");
}

#[test]
fn a_testlib_interactor_hands_its_output_to_the_checker() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let relay = r#"FILE *in = fopen(argv[1], "r"); int c; long sum;
        while ((c = fgetc(in)) != EOF) putchar(c);
        fflush(stdout);
        if (scanf("%ld", &sum) != 1 || sum < 0) return fputs("wrong answer negative", stderr), 1;
        fprintf(fopen(argv[2], "w"), "%ld\n", sum);"#;
    sandbox.c("talk.c", relay).summing("wrong.c", "if (n == 2) sum++;").summing("below.c", "sum = -1;");
    let run = "sum.fmt --interactor testlib:talk.c --seed 1 -n 40 --no-corpus";
    sandbox.run(&format!("{run} wrong.c")).exits(3).remarks("which nothing checks");
    sandbox.run(&format!("{run} below.c")).exits(1).says("wrong answer negative");
    sandbox.run(&format!("{run} brute.c right.c --checker tokens")).exits(0);
    sandbox.run(&format!("{run} right.c below.c --checker tokens")).exits(3).remarks("rejects the reference");
    let failure = sandbox.result(&format!("{run} wrong.c right.c --checker tokens"), 1)["failure"].take();
    assert_eq!([&failure["input"], &failure["expected"], &failure["actual"]], ["2\n0 0\n", "0\n", "1\n"]);
}

#[test]
fn a_kattis_interactor_gets_its_flags_and_the_answer_and_judges_large_cases_too() {
    need!("gcc");
    let sandbox = Sandbox::new();
    let talk = r#"int n, said, answer = 0; char path[4096];
        fscanf(fopen(argv[1], "r"), "%d", &n); fscanf(fopen(argv[2], "r"), "%d", &answer);
        printf("%d\n", n); fflush(stdout);
        if (scanf("%d", &said) == 1 && said == n + answer) return 42;
        sprintf(path, "%sjudgemessage.txt", argv[3]); fputs(argv[4], fopen(path, "w")); return 43;"#;
    sandbox.c("talk.c", talk).c("a.c", r#"int n; scanf("%d", &n); printf("%d\n", n % 500);"#);
    sandbox.file("a.fmt", "n: 1..999\na[n]: 0..1\n").file("some/1.in", "1\n0\n").file("some/1.ans", "7\n");
    sandbox
        .file("disprove.toml", "problem = 'a.fmt'\nsolution = 'a.c'\ninteractor = 'kattis:talk.c hello'\n");
    sandbox.run("test --samples some").exits(1).says("hello");
    let failure = sandbox.result("run -n 0 --no-shrink", 1)["failure"].take();
    assert_eq!((&failure["source"], &failure["verdict"]), (&json!("upper-bounds"), &json!("wrong-answer")));
}

#[test]
fn a_signal_ends_both_sides() {
    need!("gcc", "python3");
    for (sent, code) in [(Signal::INT, Some(130)), (Signal::TERM, Some(143))] {
        let sandbox = guessing();
        guesser(&sandbox, "stuck.c", r#"fork(); fopen("started", "w"); sleep(200);"#, "");
        let child = sandbox.start(&format!("{RUN} stuck.c --time-limit 10m"));
        wait_until("the solution runs", || sandbox.path("started").exists());
        signal(&child, sent);
        assert_eq!(sandbox.finish(child).code, code);
    }
}

#[test]
fn init_writes_a_whole_example_or_beside_other_files_only_the_interactor() {
    need!("g++", "python3");
    let sandbox = Sandbox::new();
    sandbox.run("init --interactor demo").exits(0);
    sandbox.run("demo").exits(1).says("wrong guess");
    sandbox.run("init --interactor").exits(0).says("--interactor ./talk.py");
    assert_eq!(sandbox.names(""), ["demo", "talk.py"]);
}

#[test]
fn the_line_that_closes_the_tests_is_sent() {
    need!("gcc", "python3");
    let sandbox = Sandbox::new();
    sandbox
        .file("input.fmt", "tests 1..5 until \"0\":\n  n: 1..9\n")
        .file("talk.py", "def interact(test, solution):\n    solution.send(test.n)\n    assert solution.int() == test.number\n")
        .c("right.c", r#"for (int n, i = 1; scanf("%d", &n) == 1; i++) { if (!n) return 0; printf("%d\n", i); fflush(stdout); } return 1;"#);
    sandbox.run(&format!("{RUN} right.c")).exits(0);
    sandbox.run("corpus regen input.fmt --interactor talk.py --check").exits(3).remarks("no case in");
}

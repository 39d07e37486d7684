//! `build`: choosing a test set, locking it, and replacing it safely.

use std::collections::BTreeMap;

use crate::support::Sandbox;
use crate::toolchain::need;

/// The hunt then takes only the steps that it always takes.
const QUICK: &str = "build sum.fmt -s right.c --seed 1 --time 1ms -n 8";
/// The hunt then ends by its counts, and not by the clock.
const PATIENT: &str = "--seed 1 --time 1h";

/// The text of each file under a folder, by its path.
fn files(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let paths = sandbox.shell(&format!("find {folder} -type f")).out;
    paths.lines().map(|path| (path.to_owned(), sandbox.read(path))).collect()
}

/// The numbers of each input in a folder, after checking that its answer is their sum.
fn sums_in(sandbox: &Sandbox, folder: &str) -> Vec<Vec<i64>> {
    let all = files(sandbox, folder);
    let inputs = all.iter().filter(|(path, _)| path.ends_with(".in"));
    let checked = inputs.map(|(path, input)| {
        let numbers: Vec<i64> = input.split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect();
        assert_eq!(all[&path.replace(".in", ".ans")], format!("{}\n", numbers.iter().sum::<i64>()), "{path}");
        numbers
    });
    checked.collect()
}

/// A package `p` with a format, an accepted submission and no test.
fn package() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("p/problem.yaml", "problem_format_version: 2025-09\nname: Sums\n");
    sandbox
        .file("p/input.fmt", "n: 1..20000\na[n]: -50..1000000\n")
        .summing("p/submissions/accepted/a.c", "");
    sandbox
}

#[test]
fn a_set_reaches_every_bound_and_fails_each_wrong_submission() {
    need!("gcc");
    let sandbox = package();
    sandbox.summing("p/submissions/wrong_answer/narrow.c", "sum = (int)sum;");
    sandbox.summing("p/submissions/wrong_answer/rare.c", "if (n == 3 && top == 4321) sum++;");
    sandbox.summing("p/submissions/run_time_error/long.c", "if (n > 15000) abort();");
    sandbox.run(&format!("build p {PATIENT}")).exits(0).says("fails-rare-c").says("smallest").says("slowest");
    let tests = sums_in(&sandbox, "p/data/secret/built");
    assert_eq!(tests.len(), 30);
    for length in [1, 20_000] {
        assert!(tests.iter().any(|test| test.len() == length), "{length}");
    }
    for sum in [0, 20_000 * 1_000_000, 20_000 * -50] {
        assert!(tests.iter().any(|test| test.iter().sum::<i64>() == sum), "{sum}");
    }
    sandbox.run("test p").exits(0).says("the tests catch 3 of 3");
}

#[test]
fn many_small_tests_are_packed_into_one_input() {
    need!("gcc");
    let sandbox = Sandbox::new();
    sandbox.file("t.fmt", "t: 1..500\ntests t:\n  n: 1..100\n  a[n]: 0..9\nsum n <= 1000\n");
    sandbox.c("a.c", r#"int x; while (scanf("%d", &x) == 1) printf("%d\n", x);"#);
    sandbox.run("build t.fmt -s a.c --seed 1 --time 1ms").exits(0);
    let all = files(&sandbox, "tests");
    let packed =
        all.iter().find(|(path, _)| path.contains("every-small-test-packed") && path.ends_with(".in"));
    assert!(packed.unwrap().1.lines().next().unwrap().parse::<u32>().unwrap() > 200);
    sandbox.shell("disprove validate t.fmt --strict tests/built/*.in").exits(0);
}

#[test]
fn the_lock_alone_gives_the_same_files_and_check_sees_any_change() {
    need!("gcc");
    let sandbox = package();
    sandbox.run("build p --check").exits(1).says("would choose");
    assert_eq!(sandbox.names("p"), ["input.fmt", "problem.yaml", "submissions"]);
    sandbox.run("build p --time 1ms -j 1").exits(0);
    let before = files(&sandbox, "p");
    assert!(before["p/tests.lock"].contains("seed = "));
    sandbox.shell("cp -R p q && rm -r q/data && sed -i.bak 's/$/\r/' q/tests.lock q/input.fmt").exits(0);
    sandbox.run("build q --check").exits(1).says("would write q/data/secret/built/01-");
    sandbox.run("build q -j 3").exits(0);
    sandbox.shell("diff -r p/data q/data").exits(0);
    sandbox.run("build q --check").exits(0);
    sandbox.run("build p").exits(0).says("all up to date");
    assert_eq!(files(&sandbox, "p"), before);

    sandbox.file("p/input.fmt", "n: 1..7\na[n]: 0..9\n");
    sandbox.run("build p --check").exits(1);
    sandbox.run("build p --time 1ms").exits(0).says("removed");
    assert!(sums_in(&sandbox, "p/data").iter().all(|test| test.len() <= 7));
}

#[test]
fn a_test_that_cannot_be_made_again_keeps_its_file() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.run(QUICK).exits(0);
    let before = files(&sandbox, "tests");
    sandbox
        .file("tests.lock", sandbox.read("tests.lock").replacen("kind = \"text\"", "kind = \"of-old\"", 1));
    sandbox.run(QUICK).exits(0).remarks("cannot be made again here, so the file is kept");
    sandbox.run(&format!("{QUICK} --check")).exits(0);
    assert_eq!(files(&sandbox, "tests"), before);
    sandbox.shell("rm tests/built/01-*.in");
    sandbox.run(QUICK).exits(3).remarks("--refresh");
    sandbox.file("tests.lock", "<<<<<<< HEAD\n");
    sandbox.run(QUICK).exits(2).remarks("tests.lock:1:");
    sandbox.run(&format!("{} --refresh", QUICK.replace("-n 8", "-n 3"))).exits(0);
    sandbox.run("build sum.fmt -s right.c --check").exits(0).says("3 tests");
    assert_eq!(sandbox.inputs("tests/built").len(), 3);
    sandbox.file("tests.lock", "version = 2\n");
    sandbox.run(QUICK).exits(2).remarks("tests.lock:1: a later release");
}

#[test]
fn a_lock_of_version_1_opens() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.copy("tests/fixtures/lock-v1", ".");
    sandbox.run("build sum.fmt -s right.c -n 2").exits(0);
    assert_eq!(sums_in(&sandbox, "tests"), [vec![0], vec![100; 8]]);
}

#[test]
fn a_dispute_or_a_full_disk_leaves_the_old_set_whole() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.run(QUICK).exits(0);
    let before = files(&sandbox, "tests tests.lock");
    sandbox.summing("other.c", "if (n == 8) sum++;").summing("crash.c", "if (n == 8) abort();");
    sandbox.run(&format!("{QUICK} -s other.c")).exits(3).remarks("right.c and other.c disagree");
    sandbox.run(&format!("{QUICK} -r other.c --refresh")).exits(3).remarks("disagree");
    sandbox.run(&format!("{QUICK} -s crash.c")).exits(3).remarks("crash.c must pass");
    sandbox.file("given/1.in", "1\n5\n").file("given/1.ans", "6\n");
    sandbox.run(&format!("{QUICK} --samples given")).exits(3).remarks("right.c must pass sample");
    // The lock is the only file that is longer than the limit.
    let full = format!("trap '' XFSZ; ulimit -f 1; disprove {} --refresh", QUICK.replace("seed 1", "seed 2"));
    sandbox.shell(&full).exits(3);
    assert_eq!(files(&sandbox, "tests tests.lock"), before);
    assert!(!sandbox.path(".disprove-build").exists());
}

#[test]
fn tests_that_were_made_or_edited_by_hand_are_left_alone() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.file("tests/built/mine.in", "1\n7\n").file("tests/notes.txt", "mine");
    sandbox.run(QUICK).exits(0);
    let edited = format!("tests/built/{}", sandbox.names("tests/built")[1]);
    sandbox.file(&edited, "1\n77\n");
    sandbox.run(QUICK).exits(2).remarks("edited by hand");
    assert_eq!(sandbox.read(&edited), "1\n77\n");
    sandbox.run(&format!("{QUICK} --force")).exits(0);
    assert_ne!(sandbox.read(&edited), "1\n77\n");
    sandbox.run(&QUICK.replace("-n 8", "-n 2")).exits(0);
    assert_eq!(sandbox.inputs("tests/built").len(), 3);
    assert_eq!([sandbox.read("tests/built/mine.in"), sandbox.read("tests/notes.txt")], ["1\n7\n", "mine"]);
    sandbox.run(&format!("{QUICK} --out .")).exits(2).remarks("a folder of their own");
}

#[test]
fn each_group_keeps_to_its_limits_and_takes_its_generators() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox
        .summing("partial.c", "if (n > 3) sum = -1;")
        .c("gen.c", r#"printf("2\n%s %d\n", argv[1], atoi(argv[2]) % 100);"#);
    let groups = "solution = 'right.c'\n[[group]]\nname = 'small'\nset = ['n=1..3', 'a=5..9']\ntests = 6\npasses = 'partial.c'\n\
        [[group]]\nname = 'rest'\ngenerator = ['gen.c 61', 'gen.c 62']\n";
    sandbox.file("disprove.toml", groups);
    sandbox.run("build sum.fmt --seed 1 --time 1ms").exits(0).says("wrong answer on rest/");
    let small = sums_in(&sandbox, "tests/small");
    assert!(
        small.len() == 6
            && small.iter().all(|test| test.len() <= 3 && test.iter().all(|a| (5..=9).contains(a)))
    );
    let rest = sums_in(&sandbox, "tests/rest");
    assert!([61, 62].iter().all(|first| rest.iter().any(|test| test.len() == 2 && test[0] == *first)));
    sandbox.run("build --check").exits(0);

    sandbox.file("disprove.toml", groups.replace("1..3", "1..4"));
    sandbox.run("build --time 1ms").exits(3).remarks("right.c and partial.c disagree");
    sandbox.file("disprove.toml", groups.replace("'rest'", "'../rest'"));
    sandbox.run("build").exits(2).remarks("disprove.toml:8: a group's name");
}

#[test]
fn a_search_uses_the_generators_of_the_groups() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("a.c", "if (n == 8 && sum * 31 == 11687 && top * 3 == 291 && a * 7 == 203) sum++;");
    sandbox.c("gen.c", r#"printf("8\n97 11 50 60 70 40 20 %s\n", argv[1]);"#);
    sandbox.file("disprove.toml", "[[group]]\nname = 'all'\ngenerator = 'gen.c 29'\n");
    let without = "growth,sweep,literals,mutation,slow,extremes,checks";
    let result = sandbox
        .result(&format!("run sum.fmt a.c right.c --seed 1 --time 1h --no-shrink --without {without}"), 1);
    assert_eq!(result["failure"]["source"], "generators");
}

#[test]
fn a_statement_serves_only_where_it_was_read_whole() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let statement = "# Sums\n\n## Input\n\nThe first line contains an integer $n$ ($1 \\le n \\le 8$).\n\n\
        The second line contains $n$ integers $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 100$).\nPROMISE\n## Output\n\nPrint their sum.\n";
    let build = "build -s right.c --statement s.md --time 1ms";
    sandbox.file("s.md", statement.replace("PROMISE", "\nIt is guaranteed that a frog can hop along $a$.\n"));
    sandbox.run(build).exits(3).remarks("a frog can hop");
    sandbox.file("s.md", statement.replace("PROMISE", ""));
    sandbox.run(build).exits(0);
    assert!(sums_in(&sandbox, "tests").contains(&vec![100; 8]));
    sandbox.run(&format!("{build} --check")).exits(0);
}

#[test]
fn the_tests_of_generators_yaml_get_the_names_and_seeds_of_bapctools() {
    need!("gcc");
    let sandbox = package();
    sandbox.c("p/generators/gen.c", r#"printf("2\n%s %d\n", argv[1], atoi(argv[2]) % 1000000);"#);
    sandbox.file("p/generators/manual/one.in", "1\r\n5").file(
        "p/generators/generators.yaml",
        "data:\n  sample:\n    data:\n      - '': {in: \"1\\n4\", ans: '4'}\n  secret:\n    data:\n      - one: {copy: manual/one}\n      \
         - random: {generate: 'gen.c {count} {seed}', count: 2}\n",
    );
    sandbox.run("test p").exits(2).remarks("disprove build");
    sandbox.run("build p --time 1ms -n 2").exits(0);
    assert_eq!(sandbox.inputs("p/data/sample"), ["1\n4\n"]);
    assert_eq!(sandbox.inputs("p/data/secret"), ["1\n5\n", "2\n1 756396\n", "2\n2 989675\n"]);
    assert_eq!(sandbox.read("p/data/secret/2-one.ans"), "5\n");
    assert!(sandbox.path("p/data/secret/4-random-2.in").exists());
    sandbox.run("build p -n 2 --check").exits(0);
    sandbox.run("test p").exits(0);
    sandbox.shell("sed -i.bak \"s/ans: '4'/ans: '5'/\" p/generators/generators.yaml");
    sandbox.run("build p -n 2").exits(3).remarks("do not give the listed answer");
}

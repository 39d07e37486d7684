//! Format files through the command line: sizes, closing cases and errors.

use crate::support::Sandbox;
use crate::toolchain::need;

#[test]
fn size_and_set_decide_how_large_cases_are() {
    let sandbox = Sandbox::new();
    sandbox.file("a.fmt", "n: 1..5000\na[n]: 1..9\n");
    let lengths = |options: &str| {
        sandbox.run(&format!("gen a.fmt --seed 1 -n 100 --out cases {options}")).exits(0);
        let lengths: Vec<usize> = sandbox
            .inputs("cases")
            .iter()
            .map(|input| input.lines().next().unwrap().parse().unwrap())
            .collect();
        (*lengths.iter().min().unwrap(), *lengths.iter().max().unwrap())
    };
    assert_eq!(
        [lengths(""), lengths("--size 3"), lengths("--size max"), lengths("--set n=40..50")],
        [(1, 10), (1, 3), (1, 5000), (40, 50)]
    );
    sandbox.run("gen a.fmt --set m=1").exits(2).remarks("no number or string of that name");
    sandbox.run("gen a.fmt --set n=0").exits(2).remarks("a.fmt:1");
}

#[test]
fn closing_cases_find_a_crash_at_the_bounds_without_the_reference() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.file("sum.fmt", "n: 1..5000\na[n]: 0..100\n");
    sandbox.summing("small.c", "if (n > 3000) abort();").summing("brute.c", "if (n > 10) abort();");
    let passed = sandbox.result("run sum.fmt -s right.c -r brute.c -n 20", 0);
    assert_eq!([&passed["cases"], &passed["closing"]], [20, 6]);
    assert_eq!(sandbox.result("run sum.fmt -s small.c -r brute.c -n 20 --size 10", 0)["closing"], 0);
    let failure = sandbox.result("run sum.fmt -s small.c -r brute.c -n 20", 1)["failure"].take();
    assert_eq!(failure["input"], format!("3001\n{}\n", ["0"; 3001].join(" ")));
    sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1);
    assert_eq!(sandbox.result("run sum.fmt -s small.c -r brute.c -n 20", 1)["replayed"], 1);
    for once_mended in [
        "run sum.fmt -s right.c -r brute.c -n 20",
        "corpus check sum.fmt -s right.c",
        "corpus regen sum.fmt -r brute.c --check",
    ] {
        assert_eq!(sandbox.run(once_mended).exits(0).err, "");
    }
}

#[test]
fn a_wrong_or_impossible_format_is_exit_2_with_its_line_marked() {
    let sandbox = Sandbox::new();
    sandbox.file("slip.fmt", "n: 1..9\ns: [a-z]+\n").file("impossible.fmt", "n: 5..9\na[n]: 1..3 distinct\n");
    sandbox.run("gen slip.fmt").exits(2).remarks("slip.fmt:2").remarks("^").remarks("help:");
    sandbox
        .run("run impossible.fmt -s true -r true")
        .exits(2)
        .remarks("impossible.fmt:2")
        .remarks("distinct values are needed");
    sandbox.file("spaced.fmt", "n: 1..9\ns[n]: [a-z]\n").run("gen spaced.fmt").exits(0).remarks("[a-z]{n}");
}

#[test]
fn a_misleading_line_is_warned_of_and_a_template_in_an_array_gives_values() {
    let sandbox = Sandbox::new();
    sandbox.file("typed.fmt", "int n: 1..9\n").run("gen typed.fmt").exits(0).remarks("leave out `int`");
    sandbox.file("dice.fmt", "a[2]: \"d{x: 3..3}\"\n");
    assert_eq!(sandbox.run("gen dice.fmt").exits(0).out, "d3 d3\n");
}

#[test]
fn gen_large_writes_only_cases_of_full_size_and_repeats_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.file("a.fmt", "n: 1..500\na[n]: 1..9\n");
    sandbox.run("gen a.fmt --seed 1 -n 8 --large --out big").exits(0).remarks("wrote 8").remarks("1 of them");
    assert_eq!(sandbox.shell("head -q -n 1 big/*.in").out, "500\n".repeat(8));
    sandbox.run("gen a.fmt --seed 1 -n 8 --size max --out any").exits(0).remarks("--large");
    sandbox.run("gen maze --large --out none").exits(2).remarks("--large needs");
}

//! The builds that test whether a program's answers can be trusted.

use super::support::*;
use crate::exec::Twin;
use crate::exec::prepare::prepare_twin_with;
use crate::model::{Ending, Start};

pub fn twin(project: &Project, name: &str, twin: Twin) -> Option<Runner> {
    prepare_twin_with(&project.request(name), twin, Some(&project.cache)).map(Runner::new)
}

/// Each row is an input, and what the checked twin prints on it, or else the start of its finding.
#[track_caller]
fn assert_checks(name: &str, source: &str, rows: &[(&str, Result<&str, &str>)]) {
    let project = Project::new();
    let checked = twin(project.write(name, source), name, Twin::Checked).unwrap();
    for (input, expected) in rows {
        let run = run(&checked, input, Start::Plain);
        let context = format!("on {input}: {}", text(&run.stderr));
        assert_eq!(run.ending == Ending::Exited(0), expected.is_ok(), "{context}");
        match expected {
            Ok(output) => assert_eq!(text(&run.stdout).trim(), *output, "{context}"),
            Err(start) => {
                assert!(run.finding(name).unwrap().starts_with(&format!("{name}:{start}")), "{context}")
            }
        }
    }
}

#[test]
fn java_stops_where_an_integer_would_wrap_round_and_is_otherwise_unchanged() {
    need!("javac");
    let source = r#"public class Main {
        public int hashCode() { int h = 1; for (int i = 0; i < 40; i++) h *= 31; return h; }
        static long work(int kind, long n) { int small = (int) n;
            switch (kind) {
                case 1: return 1 << small;
                case 2: return 1L << small;
                case 3: return small * small;
                case 4: small += 1000; return small;
                case 5: return n * n * n * n;
            }
            switch (kind * 1000) { case 6000: return n << 32 >> 32; case 9000: return -n; }
            try { return 1 / (small - small); } catch (ArithmeticException e) { return new Main().hashCode() & 1; } }
        public static void main(String[] a) { java.util.Scanner in = new java.util.Scanner(System.in);
            long sum = 0;
            for (int tests = in.nextInt(); tests > 0; tests--) try { sum += work(in.nextInt(), in.nextLong()); } catch (Throwable t) {}
            System.out.println(sum); } }"#;
    let rows = [
        ("8 1 3 2 4 3 5 4 6 5 2 6 -7 9 1 7 0", Ok("1064")),
        ("1 1 33", Err("5: a shift by 33")),
        ("1 1 31", Err("5: 1 << 31 overflows an int")),
        ("1 2 63", Err("6: 1 << 63 overflows a long")),
        ("1 3 50000", Err("7: 50000 * 50000 overflows")),
        ("1 4 2147483000", Err("8: 2147483000 + 1000 overflows")),
        ("1 5 100000", Err("9: 1000000000000000 * 100000 overflows a long")),
        ("1 5 3000000000", Err("3: 3000000000 does not fit")),
    ];
    assert_checks("brute.java", source, &rows);
}

#[test]
fn python_stops_where_a_float_gives_the_wrong_whole_number() {
    need!("python3");
    let source = "import math\nkind, n = input().split()\nn = int(n)
if kind == 'root': print(int(math.sqrt(n)), int(n ** 0.5))
if kind == 'half': n /= 2; print(int(n))
if kind == 'rest': print(int(n % (1e9 + 7)))
if kind == 'real': print(math.sqrt(n), n / 3)
if kind == 'far': print(int(min(1e18 + n, n * 2)), '%d' % n, 'a' * 2)";
    let rows = [
        ("root 1000000000000000000", Ok("1000000000 1000000000")),
        ("root 999999999999999999", Err("4: a float rounds this to 1000000000")),
        ("half 7", Ok("3")),
        ("half 999999999999999998", Err("5: a float rounds")),
        ("rest 999999999999999999", Err("6: a float rounds")),
        ("real 999999999999999999", Ok("1000000000.0 3.333333333333333e+17")),
        ("far 5", Ok("10 5 aa")),
    ];
    assert_checks("brute.py", source, &rows);
}

#[test]
fn python_stops_where_numpy_wraps_round() {
    need!("python3");
    // A stand-in with the little of numpy that the checks use: a scalar of 8 bits.
    let numpy = "import builtins\nany = builtins.bool
class Kind:\n kind = 'i'\n def __str__(self): return 'int8'
class int8(int):\n dtype = Kind()\n def astype(self, kind): return int(self)
 def __add__(self, other): return int8((int(self) + other + 128) % 256 - 128)";
    let project = Project::new();
    project
        .write("numpy.py", numpy)
        .write("a.py", "import numpy\nx = numpy.int8(100)\nx += int(input())\nprint(x)");
    let checked = twin(&project, "a.py", Twin::Checked).unwrap();
    assert_eq!(output(&checked, "27"), "127\n");
    assert_eq!(
        run(&checked, "28", Start::Plain).finding("a.py").unwrap(),
        "a.py:3: this overflows numpy's int8"
    );
}

#[test]
fn rust_stops_at_an_overflow() {
    need!("rustc");
    let source =
        "fn main() { let n: u32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        println!(\"{}\", 1u32 << n); }";
    assert_checks("brute.rs", source, &[("3", Ok("8")), ("33", Err("2: attempt to shift left"))]);
}

#[test]
fn a_finding_within_the_library_names_the_users_line() {
    need!("g++");
    let source =
        "#include <array>\n#include <cstdio>\nint main() { int n; std::array<int, 2> a{}; scanf(\"%d\", &n);
        printf(\"%d\", a[n]); }";
    assert_checks("brute.cpp", source, &[("1", Ok("0")), ("2", Err("4: Assertion"))]);
}

#[test]
fn the_widened_twin_gives_the_answer_that_an_overflow_would_lose() {
    need!("gcc");
    let project = Project::new();
    project.write(
        "a.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\", -(1 << n)); }",
    );
    let widened = twin(&project, "a.c", Twin::Widened).unwrap();
    assert_eq!(output(&widened, "33"), "-8589934592");
    assert!(run(&widened, "64", Start::Plain).finding("a.c").unwrap().starts_with("a.c:2: shift exponent"));
}

#[test]
fn a_command_has_no_twin_and_only_c_has_a_widened_one() {
    let project = Project::new();
    assert!(twin(&project, "cat", Twin::Checked).is_none());
    assert!(twin(project.write("a.py", ""), "a.py", Twin::Widened).is_none());
}

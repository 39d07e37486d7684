//! In every language, crashes with one cause have one signature, and other crashes have others.

use super::support::*;
use crate::exec::Request;
use crate::model::{Ending, Start};

/// The program reads a kind of crash and a value. Each of `kinds` must crash in its own way.
fn check(tool: &str, name: &str, sanitize: bool, kinds: u32, source: &str) {
    need!(tool);
    let project = Project::new();
    let program =
        project.prepare(&Request { sanitize, ..project.write(name, source).request(name) }).unwrap();
    let mut seen = Vec::new();
    for kind in 0..kinds {
        let [one, other] = [(40, Start::Plain), (517, Start::Warm)]
            .map(|(value, start)| run(&program, &format!("{kind} {value}\n"), start));
        assert_ne!(one.ending, Ending::Exited(0), "kind {kind}");
        assert_eq!(one.signature(), other.signature(), "{}", text(&one.stderr));
        assert!(!seen.contains(&one.signature()), "kind {kind} is among {seen:?}: {}", text(&one.stderr));
        seen.push(one.signature());
    }
}

#[test]
fn cpp_crashes_are_told_apart() {
    let source = r#"#include <cassert>
        #include <stdexcept>
        #include <vector>
        #include <cstdio>
        #include <cstdlib>
        int main() {
            int k, v; scanf("%d %d", &k, &v);
            fprintf(stderr, "Error: value %d\n", v);
            assert(k != 0);
            assert(k != 1);
            if (k == 2) return std::vector<int>(1).at(v);
            if (k == 3) return std::vector<int>(-v)[0];
            if (k == 4) abort();
            if (k == 5) return 1 << v;
            if (k == 6) return 2147483640 + v;
            volatile int *p = new int[v];
            if (k == 8) delete[] p;
            return p[k == 7 ? v : 0];
        }"#;
    check("g++", "a.cpp", true, 9, source);
}

#[test]
fn rust_crashes_are_told_apart() {
    let source = r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let n: Vec<usize> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        assert_ne!(n[0], 0, "with {}", n[1]);
        if n[0] == 1 { panic!("{text}") }
        println!("{}", n[n[1]]);
    }"#;
    check("rustc", "a.rs", false, 3, source);
}

#[test]
fn go_crashes_are_told_apart() {
    let source = r#"package main
        import "fmt"
        func main() {
            var k, v int
            fmt.Scan(&k, &v)
            if k == 0 { panic(v) }
            if k == 1 { panic(fmt.Sprint("bad ", v)) }
            if k == 2 { fmt.Println(v / (k - 2)) }
            if k == 3 { select {} }
            fmt.Println(make([]int, k)[v])
        }"#;
    check("go", "a.go", false, 5, source);
}

#[test]
fn java_crashes_are_told_apart() {
    let source = r#"class A { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int k = in.nextInt(), v = in.nextInt();
        new Error("only printed " + v).printStackTrace();
        assert k != 0 : v;
        assert k != 1 : v;
        System.out.println(args[v / (k - 2)]);
    } }"#;
    check("javac", "a.java", true, 4, source);
}

#[test]
fn wrapped_java_exceptions_are_told_apart_by_their_causes() {
    let source = r#"class A { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int k = in.nextInt(), v = in.nextInt();
        try { System.out.println(args[v / k]); } catch (Exception e) { throw new RuntimeException(e); }
    } }"#;
    check("javac", "a.java", false, 2, source);
}

#[test]
fn python_crashes_are_told_apart() {
    let source = "import traceback
k, v = map(int, input().split())
try: int('x')
except ValueError: traceback.print_exc()
assert k != 0, v
assert k != 1, v
if k == 2: {}[v]
if k == 3: raise RuntimeError(f'two\\nlines {v}')
[][v]";
    check("python3", "a.py", false, 5, source);
}

#[test]
fn javascript_crashes_are_told_apart() {
    let source = "const [k, v] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number);
        require('assert').ok(k != 0, `with ${v}`);
        require('assert').ok(k != 1, `with ${v}`);
        if (k == 2) new Array(-v);
        if (k == 3) throw v;
        [][v][v];";
    check("node", "a.js", false, 5, source);
}

//! Every language builds, reads its input, recurses deeply and reports its errors.

use super::support::*;
use crate::build::PrepareError;
use crate::exec::Request;
use crate::model::{Bytes, Ending, Limits, Start};

/// Each reads n, recurses n deep, and prints n.
const C: &str = r#"#include <stdio.h>
#include <math.h>
int down(int n) { volatile int one = 1; return n ? down(n - 1) + one : 0; }
int main(void) { int n; scanf("%d", &n); printf("%d\n", down(n) + (int)sin(n)); }"#;
const RUST: &str = r#"use std::hint::black_box;
fn down(n: u32) -> u32 { if n == 0 { 0 } else { black_box(down(black_box(n - 1))) + 1 } }
fn main() {
    let n = std::io::read_to_string(std::io::stdin()).unwrap();
    println!("{}", down(n.trim().parse().unwrap()));
}"#;
const GO: &str = r#"package main
import "fmt"
func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }
func main() { var n int; fmt.Scan(&n); fmt.Println(down(n)) }"#;
const JAVA: &str = r#"package contest.round;
// public class Comment {
class Helper { public class Inner {} String s = "\" } public class Text {"; char c = '}'; }
public final class Whatever {
    static long big = 12345678901L;
    static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
    public static void main(String[] args) {
        System.out.println(down(new java.util.Scanner(System.in).nextInt()));
    }
}"#;
const PYTHON: &str = "import sys
sys.setrecursionlimit(10**7)
def down(n): return down(n - 1) + 1 if n else 0
print(down(int(input())))";
const JAVASCRIPT: &str = "const down = n => n ? down(n - 1) + 1 : 0;
console.log(down(Number(require('fs').readFileSync(0, 'utf8'))));";

pub fn utf16(source: &str) -> Vec<u8> {
    let text = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

fn check(tool: &str, extension: &str, source: &str) {
    need!(tool);
    let project = Project::new();
    let name = format!("-my $ol.{extension}");
    let with_mark = format!("\u{feff}{}", source.replace('\n', "\r\n"));
    assert_eq!(output(&project.source(&name, with_mark), "2000000"), "2000000\n");
    assert_eq!(output(&project.source(&name, utf16(source)), "5"), "5\n");

    let error = project.write(&name, format!("{source}\n) oops")).error(&name);
    assert!(matches!(error, PrepareError::Compile { .. }) && !error.is_usage(), "{error}");
    let line = (source.lines().count() + 1).to_string();
    assert!(error.to_string().contains(&line), "{error}");
}

#[test]
fn a_compiler_without_the_big_header_gets_ours() {
    need!("g++");
    let project = Project::new();
    let source = "#include <bits/stdc++.h>\nint main() { std::cout << std::set<int>{2, 2}.size(); }";
    // With no other folder to search, the first header that ours names is not found.
    let alone =
        Request { flags: vec!["-nostdinc".into()], ..project.write("a.cpp", source).request("a.cpp") };
    let error = project.prepare(&alone).err().unwrap().to_string();
    assert!(error.contains("cassert"), "{error}");
    project.write("bits/stdc++.h", include_str!("../../build/languages/stdc++.h"));
    assert_eq!(
        output(&project.source("b.cpp", source.replace("<bits/stdc++.h>", "\"bits/stdc++.h\"")), ""),
        "1"
    );
}

#[test]
fn c_works() {
    check("gcc", "c", C);
}

#[test]
fn cpp_works() {
    check("g++", "cpp", C);
}

#[test]
fn rust_works() {
    check("rustc", "rs", RUST);
}

#[test]
fn go_works() {
    check("go", "go", GO);
}

#[test]
fn java_works() {
    check("javac", "java", JAVA);
}

#[test]
fn python_works() {
    check("python3", "py", PYTHON);
}

#[test]
fn javascript_works() {
    check("node", "js", JAVASCRIPT);
}

#[test]
fn java_needs_no_public_class_and_only_live_memory_counts() {
    need!("javac");
    let project = Project::new();
    let source = "class Aid { void main(int n) {} }
        class Solver { public static void main(String[] args) throws Exception {
            byte[][] kept = new byte[System.in.read() == 'h' ? 1000 : 1][];
            for (int i = 0; i < 1000; i++) kept[i % kept.length] = new byte[1 << 20];
        } }";
    let program = project.source("a.java", source);
    let limits = Limits { memory: Bytes(128 << 20), ..LIMITS };
    let ending = |input| run_within(&program, input, Start::Plain, limits).ending;
    assert_eq!([ending("garbage"), ending("hog")], [Ending::Exited(0), Ending::MemoryLimit]);
}

#[test]
fn old_code_can_ask_for_an_old_standard_and_sees_a_judge() {
    need!("g++");
    let project = Project::new();
    let source = "#include <cstdio>\nint main() { printf(\"%ld %d\", __cplusplus, ONLINE_JUDGE); }";
    let flags = vec!["-std=c++11".to_owned()];
    let request = Request { flags, ..project.write("a.cpp", source).request("a.cpp") };
    assert_eq!(output(&project.prepare(&request).unwrap(), ""), "201103 1");
}

#[test]
fn a_compile_error_is_short_and_uncoloured() {
    need!("gcc");
    let project = Project::new();
    project.write("a.c", format!("int a = {};\n", "undeclared".repeat(99)) + &"#error x\n".repeat(500));
    let flags = vec!["-fdiagnostics-color=always".to_owned()];
    let error = project.prepare(&Request { flags, ..project.request("a.c") }).err().unwrap();
    let message = error.to_string();
    assert!(message.starts_with("a.c does not compile:\na.c:"), "{message}");
    assert!(message.len() < 5000 && message.ends_with("more lines") && !message.contains('\x1b'));
}

#[test]
fn a_link_error_does_not_mention_the_server() {
    need!("gcc");
    let message = Project::new().write("a.c", "int absent(); int main() { absent(); }").error("a.c");
    let message = message.to_string();
    assert!(message.contains("absent") && !message.contains("server"), "{message}");
}

use std::fs;

use super::*;

#[test]
fn no_state_of_a_python_program_carries_over() {
    need!("python3");
    let project = Project::new();
    let source = "import atexit, builtins, decimal, functools, gc, math, os, random, signal, sys, helper
mode = input()
print(math.pi, len('ab'), sys.getrecursionlimit(), decimal.Decimal(1) / 3, gc.isenabled(), helper.runs)
print(signal.getsignal(signal.SIGALRM), hasattr(functools, 'left'), 'helper2' in sys.modules)
left_open = os.open('helper.py', os.O_RDONLY)
print(left_open, os.read(left_open, 4))
atexit.register(print, 'bye')
if mode == 'change':
    import helper2
    math.pi, builtins.len, functools.left = 3, None, 1
    helper.runs += 1
    sys.setrecursionlimit(99)
    decimal.getcontext().prec = 2
    signal.signal(signal.SIGALRM, print)
    gc.disable()
    sys.stdout = sys.stderr
    sys.stdin.close()
if mode == 'fail': sys.exit(3)
if mode == 'large': print(sum([n * n for n in range(20000)]))";
    let program = project.write("helper.py", "runs = 0").write("helper2.py", "#").source("a.py", source);
    assert_reused(&program, &["look\nunread", "change", "look", "fail", "large"]);
}

#[test]
fn what_pypy_programs_commonly_do_is_reused_and_leaves_no_trace() {
    need!("pypy3");
    let project = Project::new();
    let source = "import atexit, io, math, os, pypyjit, random, sys, threading
def depth(n): return n and depth(n - 1) + 1
set_limit = sys.setrecursionlimit
print(math.pi, sys.getrecursionlimit(), flush=True)
exec(os.read(0, 200))";
    let deeds = [
        "math.pi = 3; print(sys.stdin.buffer.read())",
        "print(io.BytesIO(os.read(0, os.fstat(0).st_size)).readline(), open(0).read())",
        "pypyjit.set_param('max_unroll_recursion=-1'); set_limit(10**6); print(depth(3000))",
        "print(sum(n * n for n in range(20000)), input())",
        "out = io.BytesIO(); atexit.register(lambda: os.write(1, out.getvalue())); out.write(b'late')",
        "open(1, 'w').write('never closed')",
        "[][0]",
        "sys.exit(3)",
    ];
    let program = project.write("a.py", source).program("pypy3 a.py");
    let inputs = deeds.map(|deed| format!("{deed:200}1 2\né"));
    assert_reused(&program, &inputs.each_ref().map(String::as_str));
    assert_not_reused(&program, &["threading.stack_size(1 << 26); threading.Thread(target=print).start()"]);
}

#[test]
fn a_python_run_that_cannot_be_undone_is_made_by_a_fork() {
    need!("python3");
    let project = Project::new();
    let source = "import os, sys, threading, time\nexec(sys.stdin.read())\nprint(os.getcwd())";
    let deeds = [
        "threading.Thread().start()",
        "os.chdir('/')",
        "open('log', 'w')",
        "time.sleep(0.001)",
        "os.abort()",
    ];
    assert_not_reused(&project.source("a.py", source), &deeds);
}

/// The library is installed in a virtual environment.
fn with_library(project: &Project, library: &str, script: &str) -> Runner {
    let mut make = std::process::Command::new("python3");
    assert!(make.args(["-m", "venv", "--without-pip"]).arg(project.path("env")).status().unwrap().success());
    let version = fs::read_dir(project.path("env/lib")).unwrap().next().unwrap().unwrap().path();
    fs::write(version.join("site-packages/library.py"), library).unwrap();
    project.write("a.py", script).program("env/bin/python3 a.py")
}

#[test]
fn a_library_is_loaded_once_and_its_state_is_fresh_each_run() {
    need!("python3");
    let project = Project::new();
    let library = "import time\nloaded, seen = time.time_ns(), []";
    let script =
        "def main():\n import library\n library.seen += [1]\n print(library.loaded, library.seen)\nmain()";
    let program = with_library(&project, library, script);
    let runs = run_all(&program, &[call(""); 20], Conditions::fast(LIMITS));
    assert!(runs.iter().all(|run| run.stdout.ends_with(b" [1]\n")));
    assert!(!IS_LINUX || runs.iter().map(|run| &run.stdout).collect::<HashSet<_>>().len() < 5);
}

#[test]
fn each_reused_run_draws_other_random_numbers() {
    need!("python3");
    let project = Project::new();
    let program = project.source("a.py", "import os, random\nprint(random.random(), os.urandom(8).hex())");
    let runs = run_all(&program, &[call(""); 20], Conditions::fast(LIMITS));
    let words: HashSet<&[u8]> = runs.iter().flat_map(|run| run.stdout.split(|&byte| byte == b' ')).collect();
    assert_eq!(words.len(), 40);
    assert!(runs.iter().all(|run| run.start == REUSED));
}

#[test]
fn a_library_whose_import_has_effects_is_imported_by_each_run() {
    need!("python3");
    for library in [
        "value = input()",
        "print('hello'); value = 1",
        "import random; random.seed(1); value = 1",
        "import sys; sys.setrecursionlimit(77); value = 1",
    ] {
        let project = Project::new();
        let script = "import random, sys
print(sys.getrecursionlimit())
random.seed(2)
import library
print(library.value, random.random())";
        let starts = compare_with_plain(&with_library(&project, library, script), &["1", "2"]);
        assert!(!IS_LINUX || !starts.contains(&Start::Plain));
    }
}

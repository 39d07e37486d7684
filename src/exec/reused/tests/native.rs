use std::fs;
use std::time::Duration;

use super::*;
use crate::model::{Bytes, Ending, Limits};

#[test]
fn no_state_of_a_cpp_program_carries_over() {
    need!("g++");
    let project = Project::new();
    let source = r#"
        #include <cfenv>
        #include <csignal>
        #include <cstdlib>
        #include <cstring>
        #include <iomanip>
        #include <iostream>
        #include <sys/mman.h>
        #include <unistd.h>
        int global = 5, large[25000000];
        thread_local int own = 7;
        __attribute__((noinline)) int deep_garbage(int n) {
            volatile int unset[100000], at = 9;
            int before = unset[at];
            unset[at] = n;
            return before;
        }
        int main() {
            static int calls;
            int n;
            std::cin >> n;
            std::cout << global++ << ' ' << own++ << ' ' << calls++ << ' ' << rand() << ' ' << 1.0 / 3 << ' ' << 255;
            for (int i = 0; i < 25000000; i += 1000003) std::cout << large[i], large[i] = n;
            std::cout << large[3000 * n] << deep_garbage(n) << fegetround() << !getenv("LEFT");
            memset(large, 1, 20000 * n);
            for (int size : {40, 100000, 100000, 900000}) {
                volatile char *unset = (char *)malloc(size);
                if (size > 40) std::cout << int(unset[size - 1]);
                unset[size - 1] = n;
            }
            char *map = (char *)mmap(0, 9999, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
            std::cout << int(map[9]++) << (signal(SIGFPE, SIG_IGN) == SIG_DFL) << (signal(SIGFPE, SIG_IGN) == SIG_IGN);
            FILE *left_open = fopen("data", "r");
            std::cout << fileno(left_open) << fgetc(left_open) << std::hex << std::setprecision(2) << std::flush;
            fesetround(FE_UPWARD);
            setenv("LEFT", "1", 1);
            atexit([] { puts("bye"); });
            std::cerr << "note";
            if (n == 2) std::ios::sync_with_stdio(false);
            if (n == 3) fclose(stdout);
            if (n == 4) printf("lost"), _exit(9);
            std::cin.setstate(std::ios::failbit);
        }"#;
    let program = project.write("data", "xyz").source("a.cpp", source);
    assert_reused(&program, &["1 unread", "2", "3", "4", "50", "1"]);
    assert_eq!(run(&program, "1", Start::Warm).stderr, b"note");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_shortcut_keeps_what_a_system_call_keeps() {
    need!("gcc");
    let project = Project::new();
    let source = r#"
        #include <stdio.h>
        /* As glibc 2.41 has it. */
        long put(int, const char *, long);
        __asm__(".text; put: push %rbx; mov $1, %eax; syscall; pop %rbx; ret; nopl 0(%rax)");
        int main(void) {
            int jumps_in = getchar() == 'j';
            for (int i = 0; i < 3; i++) {
                long result = 1, size = 1, descriptor = 1;
                double real = i;
                __asm__ volatile("test %4, %4; jnz 1f; syscall; 1: cmp $-4096, %%rax"
                                 : "+a"(result), "+d"(size), "+D"(descriptor), "+x"(real)
                                 : "r"(jumps_in), "S"("x") : "rcx", "r11", "memory");
                printf("%ld %ld %ld %f %ld", result, size, descriptor, real, put(1, "yz", 2));
            }
        }"#;
    let program = project.source("a.c", source);
    assert_reused(&program, &["", ""]);
    assert_ne!(compare_with_plain(&program, &["", "j"])[1], Start::Reused);
}

const MISCHIEF: &str = r#"
    #include <pthread.h>
    #include <signal.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/resource.h>
    #include <time.h>
    #include <unistd.h>
    char large[200 << 20];
    void *thread(void *unused) { puts("thread"); return unused; }
    void handle(int signal) { _exit(signal); }
    int down(int n) { volatile char frame[999]; frame[n % 999] = 1; return n ? down(n - 1) + frame[n % 999] : 0; }
    int main(void) {
        char *volatile block = 0;
        pthread_t other;
        switch (getchar()) {
        case 't': pthread_create(&other, 0, thread, 0); pthread_join(other, 0); break;
        case 'w': fputs("x", fopen("log", "a")); break;
        case 'c': chdir("/"); break;
        case 'a': alarm(1); break;
        case 's': signal(SIGSEGV, handle); *block = 1; break;
        case 'f': block = malloc(1 << 20); free(block); *block = 1; break;
        case 'b': block = sbrk(0); block[1 << 16] = 1; break;
        case 'x': abort();
        case 'd': printf("%d", down(100000)); break;
        case 'm': memset(large, 1, sizeof large); break;
        case 'l': while (clock() < CLOCKS_PER_SEC / 5) {} break;
        case 'o': for (int i = 0; i < 5000; i++) printf("%999d", i); break;
        case 'h': block = malloc(12 << 20); memset(block, 1, 12 << 20); break;
        case 'k': while (clock() < CLOCKS_PER_SEC / 100) {} break;
        }
        printf("%d %d", large[5], block != 0);
    }"#;

#[test]
fn a_run_that_cannot_be_undone_is_made_once_by_a_fork() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", MISCHIEF);
    assert_not_reused(&program, &["t", "c", "a", "s", "f", "b", "x", "d", "m", "l", "o", "w"]);
    fs::remove_file(project.path("log")).unwrap();
    run(&program.another(), "w", Start::Warm);
    assert_eq!(fs::read(project.path("log")).unwrap(), b"x");
}

#[test]
fn limits_and_the_cpu_clock_are_those_of_each_run() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", MISCHIEF);
    for (input, limits, ending) in [
        ("k", Limits { cpu: Duration::from_millis(8), ..LIMITS }, Ending::TimeLimit),
        ("h", Limits { memory: Bytes(10 << 20), ..LIMITS }, Ending::MemoryLimit),
        ("", Limits { output: Bytes(2), ..LIMITS }, Ending::OutputLimit),
    ] {
        assert_eq!(run_within(&program.another(), input, Start::Warm, limits).ending, ending);
    }
    let limits = Limits { cpu: Duration::from_millis(100), ..LIMITS };
    for run in run_all(&program, &[call("k"); 15], Conditions::fast(limits)) {
        assert_eq!((run.ending, run.start), (Ending::Exited(0), REUSED));
        assert!(run.cpu >= Duration::from_millis(9));
    }
}

#[test]
fn no_state_of_a_rust_program_carries_over() {
    need!("rustc");
    let project = Project::new();
    let source = r#"
        use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
        static RUNS: AtomicU32 = AtomicU32::new(0);
        thread_local!(static OWN: std::cell::Cell<u32> = 4.into());
        fn main() {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            let seen: std::collections::HashSet<char> = input.chars().collect();
            print!("{} {} {}", RUNS.fetch_add(1, Relaxed), OWN.replace(9), seen.len());
            if input == "exit" { std::process::exit(3) }
        }"#;
    assert_reused(&project.source("a.rs", source), &["abca", "", "exit"]);
}

#[test]
fn a_rust_program_that_overflows_its_stack_still_says_so() {
    need!("rustc");
    let project = Project::new();
    let source = r#"
        fn down(n: usize) -> u8 { let frame = std::hint::black_box([0; 1 << 20]); down(n + 1) ^ frame[n] }
        fn main() { if std::io::stdin().lines().next().is_some() { println!("{}", down(0)) } }"#;
    let conditions = Conditions::fast(Limits { memory: Bytes(2 << 30), ..LIMITS });
    let runs = run_all(&project.source("a.rs", source), &[call(""), call(""), call("deep")], conditions);
    assert_eq!(runs[1].start, REUSED);
    assert!(String::from_utf8_lossy(&runs[2].stderr).contains("has overflowed its stack"));
}

/// The peak memory of the copy is checked after each batch, so a leak would end its reuse.
#[test]
#[ignore = "takes minutes"]
fn ten_million_runs_leak_no_memory_or_descriptor() {
    need!("gcc");
    let project = Project::new();
    let source = r#"
        #include <fcntl.h>
        #include <stdio.h>
        #include <stdlib.h>
        int main(void) {
            char *volatile leak = malloc(999);
            *leak = 1;
            if (getchar() == 'm') *(leak = malloc(1 << 20)) = 1, printf("%d", open("a.c", O_RDONLY));
        }"#;
    let program = project.source("a.c", source);
    let mut calls = [call(""); 1000];
    calls[..100].fill(call("m"));
    let descriptors = || fs::read_dir("/proc/self/fd").unwrap().count();
    let conditions = Conditions::fast(Limits { memory: Bytes(16 << 20), ..LIMITS });
    run_all(&program, &calls, conditions);
    let before = descriptors();
    for _ in 0..10_000 {
        let runs = run_all(&program, &calls, conditions);
        assert!(runs.iter().all(|run| run.start == REUSED) && runs[99].stdout == b"3");
    }
    assert_eq!(descriptors(), before);
}

/* The waiting process of a compiled program: forks a copy of it for each request, before the
 * program's own constructors have run. exec/forked describes the protocol.
 *
 * A contest program may well define its own `read`, `write` or `fork`, so this file calls nothing
 * but the kernel and names that are reserved to the implementation. */

#define _GNU_SOURCE
#include <stdint.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#if !defined(__GLIBC__) || !defined(__LP64__)
#error "needs a 64-bit system with glibc, which passes argv to constructors"
#endif

#if __GLIBC_PREREQ(2, 34)
#define FORK _Fork /* There is one thread, so the locks that `fork` takes are wasted writes. */
#else
extern pid_t __fork(void);
#define FORK __fork
#endif

#ifdef __x86_64__
/* A program may have a `syscall` of its own too. Unlike the library's, this gives an error as a negative number. */
static long call_kernel(long number, long a, long b, long c, long d) {
    register long fourth __asm__("r10") = d;
    __asm__ volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c), "r"(fourth) : "rcx", "r11", "memory");
    return number;
}
#define WITH_FOUR(number, a, b, c, d, ...) call_kernel(number, (long)(a), (long)(b), (long)(c), (long)(d))
#define syscall(...) WITH_FOUR(__VA_ARGS__, 0, 0, 0, 0)
#endif

enum { REQUESTS = 3, REPLIES = 4, EXCHANGE = 5, LONGEST_REQUEST = 4096, DEEP_STACK = 900 << 20 };
/* More than glibc's loader uses for a C++ program. */
enum { LOADERS_STACK = 16 << 10 };
enum { ONE_RUN = '!', ONE_DIALOGUE = '=', FIRST_BATCH = '*' };

/* From reuse.c, on the systems that it supports. */
extern long disprove_reuse(char *request) __attribute__((weak));
/* A sanitizer has signal handlers and terabytes of mappings of its own, which rules that out. */
extern void __sanitizer_set_report_path(const char *) __attribute__((weak));

/* The constructor and destructor of std::ios_base::Init, if the program has iostreams. */
extern void _ZNSt8ios_base4InitC1Ev(void *) __attribute__((weak));
extern void _ZNSt8ios_base4InitD1Ev(void *) __attribute__((weak));

static char request[LONGEST_REQUEST];
/* Where a plain run may go. The server is later held to one of them, and its copies must not be. */
static unsigned long cores[16];

/* The variable that asks for a server comes last. Removing it leaves a plain run's environment. */
static int take_marker(char **envp) {
    if (!*envp) return 0;
    while (envp[1]) envp++;
    const char *marker = "DISPROVE_SERVER=", *entry = *envp;
    while (*marker)
        if (*marker++ != *entry++) return 0;
    *envp = 0;
    return 1;
}

/* Builds the standard streams and the locale once for all copies. It reads and writes nothing. */
static void set_up_iostreams(void) {
    char init;
    if (_ZNSt8ios_base4InitC1Ev && _ZNSt8ios_base4InitD1Ev) {
        _ZNSt8ios_base4InitC1Ev(&init);
        _ZNSt8ios_base4InitD1Ev(&init);
    }
}

/* The server was started with an empty argument in the place of each that a request brings. */
static void set_arguments(int argc, char **argv, long size) {
    for (long at = size - 2; at >= 0; at--)
        if (at == 0 || request[at] == 0) argv[--argc] = request + at + 1;
}

/* Under `ulimit -v` the limit on the stack starts low, since glibc gives each thread a stack of that
 * size. It has read the limit by now, so the main thread's stack alone may grow further. */
static void deepen_main_stack(void) {
    struct rlimit space, stack;
    if (syscall(SYS_prlimit64, 0, RLIMIT_AS, NULL, &space) || space.rlim_cur == RLIM_INFINITY) return;
    if (syscall(SYS_prlimit64, 0, RLIMIT_STACK, NULL, &stack)) return;
    stack.rlim_cur = stack.rlim_max < DEEP_STACK ? stack.rlim_max : DEEP_STACK;
    syscall(SYS_prlimit64, 0, RLIMIT_STACK, &stack, NULL);
}

/* An ordinary build's `main` finds on its stack what the dynamic loader left there, and a static
 * build's finds zeros. With garbage here, a program that reads such memory gives one result warm and
 * another plain. exec/audited notices that, and turns to an ordinary build. */
__attribute__((noinline)) static void dirty_stack(void) {
    volatile uint64_t used[LOADERS_STACK / sizeof(uint64_t)];
    for (size_t i = 0; i < sizeof used / sizeof *used; i++) used[i] = 0x0000555500555555 + i;
}

static void quit(void) { syscall(SYS_exit_group, 0); }

/* Returns only in a copy, or where no server was asked for. */
static void serve(int argc, char **argv, char **envp) {
    deepen_main_stack();
    if (!take_marker(envp)) return;
    set_up_iostreams();
    dirty_stack();
    long cores_size = syscall(SYS_sched_getaffinity, 0, sizeof cores, cores);
    int64_t reply[4] = {cores_size > 0, 0, disprove_reuse && !__sanitizer_set_report_path, 0};
    for (;;) {
        if (syscall(SYS_write, REPLIES, reply, sizeof reply) != sizeof reply) quit();
        long size = syscall(SYS_read, REQUESTS, request, sizeof request);
        if (size <= 0 || (*request != ONE_RUN && *request != ONE_DIALOGUE && *request != FIRST_BATCH)) quit();

        pid_t copy = FORK();
        if (copy == 0) {
            if (cores_size > 0 && *request != ONE_DIALOGUE) syscall(SYS_sched_setaffinity, 0, cores_size, cores);
            if (*request == FIRST_BATCH) size = disprove_reuse(request);
            else for (int own = REQUESTS; own <= EXCHANGE; own++) syscall(SYS_close, own);
            set_arguments(argc, argv, size);
            return;
        }

        int status;
        struct rusage used;
        if (copy < 0 || syscall(SYS_wait4, copy, &status, 0, &used) != copy) quit();
        reply[0] = status;
        reply[1] = (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1000000 +
                   used.ru_utime.tv_usec + used.ru_stime.tv_usec;
        reply[2] = used.ru_maxrss;
        /* The server adopts orphans, so any child that it still has was left by the copy. */
        reply[3] = syscall(SYS_wait4, -1, NULL, WNOHANG, NULL) >= 0;
    }
}

/* Priorities up to 100 are the implementation's: this runs after those and before the program's. */
__attribute__((section(".init_array.00100"), used))
static void (*const hook)(int, char **, char **) = serve;

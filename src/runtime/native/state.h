/* What a reused copy knows. All of it lies in a mapping of its own, far from the program's memory,
 * so that restoring the program leaves it alone and an overrun of an array cannot reach it.
 *
 * This code runs between the program's instructions, while the C library's state is the program's.
 * So it calls no library function and has no global variable. */

#include <asm/ioctls.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <time.h>
#include <ucontext.h>

typedef unsigned long word;

/* Far from the executable, the heap, the libraries and the stack. */
#define STATE_ADDRESS 0x200000000000
#define EXCHANGE_ADDRESS 0x210000000000
#define HANDLER_STACK_SIZE 0x40000
/* A constant, as text for the assembler. */
#define TEXT_OF(constant) QUOTED(constant)
#define QUOTED(text) "(" #text ")"

enum {
    PAGE = 4096,
    MOST_REGIONS = 2048,
    MOST_SAVED_PAGES = 8192,
    MOST_MAPPINGS = 256,
    SIGNALS = 64,
    STDERR_KEPT = 64 << 10,
};

/* The exchange is the file that brings calls and takes results. exec/reused/exchange.rs describes it. */
enum { RESULTS_AT = 1 << 20, HINDRANCE_AT = RESULTS_AT - 256, EXCHANGE_SIZE = 4 << 20 };
struct header { word calls, core, runs, results_size; };
struct call { word request_size, input_size; char bytes[]; };
struct result { word code, nanoseconds, output_size, errors_size; char bytes[]; };

struct range { word start, end; };
struct region { word start, end, protection; };
struct saved_page { word address, is_zero; };
/* The kernel's `struct sigaction`, which is not the C library's. */
struct action { word handler, flags, restorer, mask; };

/* What the current run has changed outside its memory. Each run starts with zeroes here. */
struct run {
    word input_offset, output_size, errors_size;
    /* These have one bit for each descriptor or signal. */
    word closed_streams, open_files, changed_actions;
    word mapping_count, heap_end;
    word has_asked_for_maps, has_signal_stack;
};

struct state {
    /* It comes first, where shortcuts.h expects it. */
    char handler_stack[HANDLER_STACK_SIZE];

    /* The moment that each run starts from. */
    char float_registers[512] __attribute__((aligned(16)));
    void *start[5];
    struct region regions[MOST_REGIONS];
    word region_count, heap_end;
    struct stat streams[3];
    struct action first_actions[SIGNALS];
    word cores[16], cores_size;
    word has_started, is_rust;
    char *request;

    /* The pages that runs may write to, and what they held at that moment. */
    struct saved_page saved[MOST_SAVED_PAGES];
    char contents[MOST_SAVED_PAGES][PAGE] __attribute__((aligned(PAGE)));
    word saved_count, runs_since_protecting;
    struct range streak;

    word stubs;
    struct header *exchange;
    long requests, replies;
    word core, batch_began, run_began;
    struct { word ticks, reading, latest; } clock;
    struct call *call;
    struct result *result;

    struct run run;
    struct range mappings[MOST_MAPPINGS];
    struct action actions[SIGNALS];
    stack_t signal_stack;
    char errors[STDERR_KEPT];
    char maps_text[1 << 20];
};

/* The filter lets through only those system calls that return to `disprove_gate_exit`. */
__asm__(".pushsection .text\n"
        "disprove_gate:\n"
        "  mov %rdi, %rax; mov %rsi, %rdi; mov %rdx, %rsi; mov %rcx, %rdx\n"
        "  mov %r8, %r10; mov %r9, %r8; mov 8(%rsp), %r9\n"
        "  syscall\n"
        "disprove_gate_exit:\n"
        "  ret\n"
        "disprove_leave_handler:\n"
        "  mov $15, %eax\n" /* rt_sigreturn */
        "  syscall\n"
        ".popsection");
#define HIDDEN __attribute__((visibility("hidden")))
HIDDEN long disprove_gate(long number, word, word, word, word, word, word);
HIDDEN extern const char disprove_gate_exit[], disprove_leave_handler[];

/* Makes a real system call. An error is a negative result. */
#define KERNEL(...) KERNEL_WITH_SIX(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)
#define KERNEL_WITH_SIX(number, a, b, c, d, e, f, ...) \
    disprove_gate(number, (word)(a), (word)(b), (word)(c), (word)(d), (word)(e), (word)(f))

/* Ends this copy. The run in progress has had no effect outside it, and is repeated by a fork. */
__attribute__((noreturn)) static void abandon(void) {
    for (;;) KERNEL(SYS_exit_group, 0);
}

static void require(int condition) {
    if (!condition) abandon();
}

/* Notes what to blame if this copy ends now: a system call's number plus one, or one of these. */
enum { NOTHING = 0, SETTING_UP = -1 };
static void blame(struct state *s, long what) {
    *(volatile long *)((char *)s->exchange + HINDRANCE_AT) = what;
}

static void copy_bytes(void *to, const void *from, word size) {
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
}

static void zero_bytes(void *to, word size) {
    __asm__ volatile("rep stosb" : "+D"(to), "+c"(size) : "a"(0) : "memory");
}

static word round_up(word size, word unit) { return (size + unit - 1) & -unit; }

static word smaller(word a, word b) { return a < b ? a : b; }

static int starts_with(const char *text, const char *prefix) {
    while (*prefix)
        if (*prefix++ != *text++) return 0;
    return 1;
}

/* Asking the kernel takes a tenth of a small run. So for some tens of microseconds after each answer, the
 * processor's own counter stands in, at a rate that is on the low side. */
static word cpu_nanoseconds(struct state *s) {
    enum { TICKS_BETWEEN_READINGS = 100000, TICKS_A_NANOSECOND = 4 };
    word ticks = __builtin_ia32_rdtsc();
    if (ticks - s->clock.ticks >= TICKS_BETWEEN_READINGS) {
        struct timespec time;
        KERNEL(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &time);
        s->clock.reading = time.tv_sec * 1000000000UL + time.tv_nsec;
        s->clock.ticks = ticks;
    }
    word now = s->clock.reading + (ticks - s->clock.ticks) / TICKS_A_NANOSECOND;
    return s->clock.latest = now > s->clock.latest ? now : s->clock.latest + 1;
}

/* Makes one process serve run after run. It is linked into compiled programs, and loaded into Python.
 *
 * `disprove_reuse` notes the state of the process, and returns once for each run. From then on a
 * seccomp filter turns each system call into a signal, whose handler answers it. Later calls from
 * the same place take a shortcut there. When the program exits, the handler puts everything back and
 * returns to the noted moment. */

#define _GNU_SOURCE
/* Each of these uses those before it. */
#include "state.h"
#include "pages.h"
#include "mappings.h"
#include "files.h"
#include "system_calls.h"
#include "batches.h"
#include "shortcuts.h"

enum { FIRST_OWN_DESCRIPTOR = 3, SPARE_DESCRIPTORS = 64, HAS_RESTORER = 0x04000000 };

extern const ptrdiff_t __rseq_offset __attribute__((weak));
extern const unsigned __rseq_size __attribute__((weak));
extern const char rust_eh_personality[] __attribute__((weak));

/* Leaves the handler for good. It blocks no signal, so there is nothing else to undo. */
__attribute__((noreturn, noinline)) static void start_run(struct state *s) {
    zero_bytes(&s->run, sizeof s->run);
    copy_bytes(s->request, s->call->bytes, s->call->request_size);
    __asm__ volatile("fxrstor64 %0" : : "m"(s->float_registers));
    __builtin_longjmp(s->start, 1);
}

static long serve(struct state *s, long number, const word *arguments) {
    if (number == SYS_exit_group) {
        record_result(s, arguments[0]);
        close_files(s);
        undo_mappings(s);
        restore_pages(s);
        take_next_call(s);
        start_run(s);
    }
    blame(s, number + 1);
    long result = answer(s, number, arguments);
    blame(s, NOTHING);
    return result;
}

HIDDEN __attribute__((used)) long disprove_on_shortcut(long number, const word *arguments) {
    return serve((struct state *)STATE_ADDRESS, number, arguments);
}

static void on_system_call(int signal, siginfo_t *info, ucontext_t *user) {
    struct state *s = (struct state *)STATE_ADDRESS;
    greg_t *r = user->uc_mcontext.gregs;
    require(signal == SIGSYS && info->si_arch == AUDIT_ARCH_X86_64);
    if (!s->has_started) {
        s->has_started = 1;
        protect_all(s);
        begin_batch(s);
        blame(s, NOTHING);
        start_run(s);
    }
    word arguments[6] = {r[REG_RDI], r[REG_RSI], r[REG_RDX], r[REG_R10], r[REG_R8], r[REG_R9]};
    r[REG_RIP] = add_shortcut(s, r[REG_RIP]);
    r[REG_RAX] = serve(s, info->si_syscall, arguments);
}

static void on_fault(int signal, siginfo_t *info) {
    require(signal == SIGSEGV && info->si_code == SEGV_ACCERR);
    allow_write((struct state *)STATE_ADDRESS, (word)info->si_addr);
}

static void set_handler(int signal, word handler) {
    struct action action = {handler, SA_SIGINFO | SA_ONSTACK | SA_NODEFER | HAS_RESTORER, (word)disprove_leave_handler, 0};
    require(!KERNEL(SYS_rt_sigaction, signal, &action, 0, sizeof action.mask));
}

static void install_handlers(struct state *s) {
    for (int i = 0; i < SIGNALS; i++) KERNEL(SYS_rt_sigaction, i + 1, 0, &s->first_actions[i], sizeof(word));
    /* Rust maps a stack for its report of an overflow, unless these two have handlers already. That is
     * half the cost of a small run, and a run that overflows is repeated by a fork anyway. */
    if (s->is_rust) s->first_actions[SIGSEGV - 1].handler = s->first_actions[SIGBUS - 1].handler = (word)on_fault;
    stack_t stack = {.ss_sp = s->handler_stack, .ss_size = sizeof s->handler_stack};
    word blocked = 0;
    require(!KERNEL(SYS_sigaltstack, &stack) && !KERNEL(SYS_rt_sigprocmask, SIG_BLOCK, 0, &blocked, sizeof blocked));
    require(!blocked);
    set_handler(SIGSYS, (word)on_system_call);
    set_handler(SIGSEGV, (word)on_fault);
    set_handler(SIGPROF, (word)SIG_DFL);
}

static void install_filter(void) {
    word gate = (word)disprove_gate_exit, caller = offsetof(struct seccomp_data, instruction_pointer);
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigreturn, 4, 0),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, caller),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (unsigned)gate, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, caller + 4),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, gate >> 32, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    require(!KERNEL(SYS_prctl, PR_SET_NO_NEW_PRIVS, 1));
    require(!KERNEL(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter));
}

/* The kernel writes the current core into glibc's thread storage, and kills a process where that
 * is read-only. glibc works without it. */
static void stop_restartable_sequences(void) {
    enum { SMALLEST_AREA = 32, UNREGISTER = 1, SIGNATURE = 0x53053053 };
    if (!&__rseq_size || !__rseq_size) return;
    word thread;
    __asm__("mov %%fs:0, %0" : "=r"(thread));
    word size = __rseq_size < SMALLEST_AREA ? SMALLEST_AREA : __rseq_size;
    require(!KERNEL(SYS_rseq, thread + __rseq_offset, size, UNREGISTER, SIGNATURE));
}

/* Frees the low numbers, which a run's own files must get. */
static void take_descriptors(struct state *s) {
    int requests = FIRST_OWN_DESCRIPTOR, replies = requests + 1, exchange = requests + 2;
    s->requests = KERNEL(SYS_fcntl, requests, F_DUPFD, SPARE_DESCRIPTORS);
    s->replies = KERNEL(SYS_fcntl, replies, F_DUPFD, SPARE_DESCRIPTORS);
    s->exchange = (void *)KERNEL(SYS_mmap, EXCHANGE_ADDRESS, EXCHANGE_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, exchange);
    require(s->requests >= 0 && s->replies >= 0 && (word)s->exchange == EXCHANGE_ADDRESS);
    for (int i = 0; i < 3; i++) {
        KERNEL(SYS_close, FIRST_OWN_DESCRIPTOR + i);
        require(!KERNEL(SYS_fstat, i, &s->streams[i]));
    }
}

/* Returns once for each run, with the size of its request, which it has put in `request`.
 * The process must have one thread. Where it cannot be reused, it exits. */
long disprove_reuse(char *request) {
    word flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    struct state *s = (void *)KERNEL(SYS_mmap, STATE_ADDRESS, sizeof *s, PROT_READ | PROT_WRITE, flags, -1);
    require((word)s == STATE_ADDRESS);
    s->request = request;
    s->is_rust = rust_eh_personality != NULL;
    s->heap_end = KERNEL(SYS_brk, 0);
    s->core = -1;
    s->cores_size = KERNEL(SYS_sched_getaffinity, 0, sizeof s->cores, s->cores);
    require(s->cores_size <= sizeof s->cores);
    take_descriptors(s);
    blame(s, SETTING_UP);
    stop_restartable_sequences();
    fix_stack_depth();
    map_stubs(s);
    find_writable_regions(s);
    install_handlers(s);
    install_filter();

    /* Each run starts from here. The first system call that is trapped notes the memory, and starts one. */
    __asm__ volatile("fxsave64 %0" : "=m"(s->float_registers));
    if (!__builtin_setjmp(s->start)) __asm__ volatile("syscall" : : "a"(SYS_getpid) : "rcx", "r11", "memory");
    return ((volatile struct state *)STATE_ADDRESS)->call->request_size;
}

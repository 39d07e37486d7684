/* Answers a run's system calls. Those listed here have no lasting effect, or one that is undone
 * after the run. Any other abandons the run before it has taken place. */

/* `TCGETS2`, which `isatty` uses from glibc 2.42 on. The header that defines it clashes with glibc's own. */
#define TERMINAL_QUERY_2 0x802C542AU

/* The program's handlers are noted but never installed. A signal ends this copy, and they then run
 * in a fork. */
static long change_action(struct state *s, word signal, const struct action *new, struct action *old) {
    word i = signal - 1;
    require(i < SIGNALS && signal != SIGKILL && signal != SIGSTOP && (!new || new != old));
    if (old) copy_bytes(old, s->run.changed_actions >> i & 1 ? &s->actions[i] : &s->first_actions[i], sizeof *old);
    if (new) {
        copy_bytes(&s->actions[i], new, sizeof *new);
        s->run.changed_actions |= 1UL << i;
    }
    return 0;
}

static long change_signal_stack(struct state *s, const stack_t *new, stack_t *old) {
    require(!new || (new != old && (new->ss_flags == SS_DISABLE || (!new->ss_flags && new->ss_size >= 2048))));
    if (old && s->run.has_signal_stack) {
        copy_bytes(old, &s->signal_stack, sizeof *old);
    } else if (old) {
        zero_bytes(old, sizeof *old);
        old->ss_flags = SS_DISABLE;
    }
    if (new) {
        copy_bytes(&s->signal_stack, new, sizeof *new);
        s->run.has_signal_stack = !new->ss_flags;
    }
    return 0;
}

/* CPU time counts from the start of the run, for a program that works until `clock()` says to stop. */
static long read_clock(struct state *s, int clock, struct timespec *time) {
    require(clock >= 0);
    prepare_for_kernel((word)time, sizeof *time);
    if (clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID)
        return KERNEL(SYS_clock_gettime, clock, time);
    word used = cpu_nanoseconds(s) - s->run_began;
    time->tv_sec = used / 1000000000;
    time->tv_nsec = used % 1000000000;
    return 0;
}

static long answer(struct state *s, long number, const word *a) {
    word descriptor = (unsigned)a[0];
    switch (number) {
    case SYS_read: return read_from(s, descriptor, a[1], a[2]);
    case SYS_write: return write_to(s, descriptor, (void *)a[1], a[2]);
    case SYS_writev: return write_parts(s, descriptor, (void *)a[1], (unsigned)a[2]);
    case SYS_lseek: return seek(s, descriptor, a[1], (unsigned)a[2]);
    case SYS_fstat: return describe(s, descriptor, (void *)a[1]);
    case SYS_stat: return describe_path(s, AT_FDCWD, (char *)a[0], (void *)a[1], 0);
    case SYS_newfstatat: return describe_path(s, a[0], (char *)a[1], (void *)a[2], a[3]);
    case SYS_openat: return open_to_read(s, a[0], (char *)a[1], a[2]);
    case SYS_close: return close_descriptor(s, descriptor);
    case SYS_poll: return poll_streams(s, (void *)a[0], a[1], a[2]);
    case SYS_getdents64:
        prepare_for_kernel(a[1], (unsigned)a[2]);
        return KERNEL(number, open_file(s, descriptor), a[1], a[2]);
    case SYS_statx:
        /* Rust asks for the size of its input, and makes do with `fstat` where the kernel is old. */
        require(s->is_rust);
        return -ENOSYS;
    case SYS_ioctl:
        /* None of its descriptors is a terminal, so each of these only fails. `argparse` asks for the width. */
        require((unsigned)a[1] == TCGETS || (unsigned)a[1] == TERMINAL_QUERY_2 || (unsigned)a[1] == TIOCGWINSZ);
        require(is_stream(s, descriptor) || open_file(s, descriptor));
        return KERNEL(number, descriptor, (unsigned)a[1], 0);
    case SYS_fcntl:
        require(((int)a[1] == F_GETFD || (int)a[1] == F_GETFL) && (is_stream(s, descriptor) || open_file(s, descriptor)));
        return KERNEL(number, descriptor, a[1]);

    case SYS_brk: return move_heap_end(s, a[0]);
    case SYS_mmap: return map(s, a);
    case SYS_mremap: return remap(s, a);
    case SYS_munmap: return unmap(s, a[0], a[1]);
    case SYS_mprotect:
    case SYS_madvise:
        own_mapping(s, a[0], a[1]);
        return KERNEL(number, a[0], a[1], a[2]);

    case SYS_rt_sigaction: return change_action(s, (unsigned)a[0], (void *)a[1], (void *)a[2]);
    case SYS_sigaltstack: return change_signal_stack(s, (void *)a[0], (void *)a[1]);
    case SYS_futex:
        /* There is no other thread to wake. */
        require((int)a[1] == FUTEX_WAKE_PRIVATE);
        return 0;

    case SYS_clock_gettime: return read_clock(s, a[0], (void *)a[1]);
    case SYS_getrandom:
    case SYS_getcwd:
    case SYS_sysinfo:
        prepare_for_kernel(a[0], number == SYS_sysinfo ? sizeof(struct sysinfo) : a[1]);
        return KERNEL(number, a[0], a[1], a[2]);
    case SYS_prlimit64:
        require(!descriptor && !a[2]);
        prepare_for_kernel(a[3], sizeof(struct rlimit));
        return KERNEL(number, 0, a[1], 0, a[3]);
    case SYS_sched_getaffinity:
        /* This copy is held to one core, which the program must not see. */
        require(!descriptor && (unsigned)a[1] >= s->cores_size);
        copy_bytes((void *)a[2], s->cores, s->cores_size);
        return s->cores_size;
    case SYS_gettid:
        /* Rust only labels its panics with this. Elsewhere it may be a seed, as `getpid` often is. */
        require(s->is_rust);
        return KERNEL(number, 0);
    default: abandon();
    }
}

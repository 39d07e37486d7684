/* Takes the calls of a batch from the exchange, and puts their results there. */

enum {
    /* No further run starts once a batch has taken this much CPU time. */
    BATCH_NANOSECONDS = 5000000,
    /* SIGPROF then ends this copy. A run so long gains little here, and a fork holds it to its limits. */
    LONGEST_BATCH_MICROSECONDS = 50000,
    NEXT_BATCH = '+',
    COPY_IS_WAITING = 2,
};

static void move_to_core(struct state *s, word core) {
    word cores[16];
    if (core == s->core || core >= 8 * sizeof cores) return;
    zero_bytes(cores, sizeof cores);
    cores[core / 64] = 1UL << core % 64;
    KERNEL(SYS_sched_setaffinity, 0, sizeof cores, cores);
    s->core = core;
}

static void begin_batch(struct state *s) {
    move_to_core(s, s->exchange->core);
    struct itimerval timer = {{0, 0}, {0, LONGEST_BATCH_MICROSECONDS}};
    require(!KERNEL(SYS_setitimer, ITIMER_PROF, &timer));
    s->call = (struct call *)(s->exchange + 1);
    s->result = (struct result *)((char *)s->exchange + RESULTS_AT);
    s->batch_began = s->run_began = cpu_nanoseconds(s);
}

static void await_next_batch(struct state *s) {
    struct rusage used;
    KERNEL(SYS_getrusage, RUSAGE_SELF, &used);
    word reply[4] = {0, 0, used.ru_maxrss, COPY_IS_WAITING};
    char request;
    require(KERNEL(SYS_write, s->replies, reply, sizeof reply) == sizeof reply);
    require(KERNEL(SYS_read, s->requests, &request, 1) == 1 && request == NEXT_BATCH);
    begin_batch(s);
}

static void record_result(struct state *s, word code) {
    struct result *result = s->result;
    result->code = code & 0xFF;
    result->nanoseconds = cpu_nanoseconds(s) - s->run_began;
    result->output_size = s->run.output_size;
    result->errors_size = s->run.errors_size;
    copy_bytes(result->bytes + result->output_size, s->errors, result->errors_size);
    word size = sizeof *result + round_up(result->output_size + result->errors_size, 8);
    s->result = (struct result *)((char *)result + size);
    /* The timer may end this copy at any moment, so a result is counted only once it is whole. */
    __atomic_store_n(&s->exchange->results_size, s->exchange->results_size + size, __ATOMIC_RELEASE);
    __atomic_store_n(&s->exchange->runs, s->exchange->runs + 1, __ATOMIC_RELEASE);
}

static void take_next_call(struct state *s) {
    s->call = (struct call *)(s->call->bytes + round_up(s->call->request_size + s->call->input_size, 8));
    s->run_began = cpu_nanoseconds(s);
    int has_room = s->exchange->results_size < (EXCHANGE_SIZE - RESULTS_AT) / 2;
    int has_time = s->run_began - s->batch_began < BATCH_NANOSECONDS;
    if (s->exchange->runs == s->exchange->calls || !has_room || !has_time) await_next_batch(s);
}

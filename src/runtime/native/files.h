/* A run's descriptors. Its standard streams are served from the exchange, and behave as the files
 * and the pipe of a plain run do. It may also read ordinary files, which are closed after it. */

static int is_stream(struct state *s, word descriptor) {
    return descriptor <= 2 && !(s->run.closed_streams >> descriptor & 1);
}

static word open_file(struct state *s, word descriptor) {
    require(descriptor < 64 && (s->run.open_files >> descriptor & 1));
    return descriptor;
}

static long read_from(struct state *s, word descriptor, word buffer, word size) {
    if (descriptor != 0 || !is_stream(s, 0)) {
        prepare_for_kernel(buffer, size);
        return KERNEL(SYS_read, open_file(s, descriptor), buffer, size);
    }
    /* The kernel refuses a size that reaches out of the address space. */
    require(size <= 1UL << 32);
    size = smaller(size, s->call->input_size - s->run.input_offset);
    copy_bytes((void *)buffer, s->call->bytes + s->call->request_size + s->run.input_offset, size);
    s->run.input_offset += size;
    return size;
}

static long write_to(struct state *s, word descriptor, const void *buffer, word size) {
    require(descriptor != 0 && is_stream(s, descriptor));
    char *start = descriptor == 1 ? s->result->bytes : s->errors;
    char *end = descriptor == 1 ? (char *)s->exchange + EXCHANGE_SIZE - STDERR_KEPT : start + STDERR_KEPT;
    word *written = descriptor == 1 ? &s->run.output_size : &s->run.errors_size;
    require(size <= end - start - *written);
    copy_bytes(start + *written, buffer, size);
    *written += size;
    return size;
}

static long write_parts(struct state *s, word descriptor, const struct iovec *parts, word count) {
    require(count > 0 && count <= UIO_MAXIOV);
    long total = 0;
    for (word i = 0; i < count; i++) total += write_to(s, descriptor, parts[i].iov_base, parts[i].iov_len);
    return total;
}

static long seek(struct state *s, word descriptor, word offset, word whence) {
    if (!is_stream(s, descriptor)) return KERNEL(SYS_lseek, open_file(s, descriptor), offset, whence);
    if (descriptor == 2) return -ESPIPE;
    if (descriptor == 1) {
        require(offset == 0 && whence == SEEK_CUR);
        return s->run.output_size;
    }
    offset += whence == SEEK_CUR ? s->run.input_offset : whence == SEEK_END ? s->call->input_size : 0;
    require(whence <= SEEK_END && offset <= s->call->input_size);
    return s->run.input_offset = offset;
}

static long describe(struct state *s, word descriptor, struct stat *status) {
    prepare_for_kernel((word)status, sizeof *status);
    if (!is_stream(s, descriptor)) return KERNEL(SYS_fstat, open_file(s, descriptor), status);
    copy_bytes(status, &s->streams[descriptor], sizeof *status);
    status->st_size = descriptor == 0 ? s->call->input_size : descriptor == 1 ? s->run.output_size : 0;
    status->st_blocks = round_up(status->st_size, PAGE) / 512;
    return 0;
}

/* This leaves out the standard streams under other names, which have no link, and what /proc says
 * of this process, which has no size. */
static int is_same_for_every_process(const struct stat *status) {
    int is_urandom = S_ISCHR(status->st_mode) && status->st_rdev == 0x109;
    int is_stored = S_ISREG(status->st_mode) || S_ISDIR(status->st_mode);
    return is_urandom || (is_stored && status->st_nlink > 0 && status->st_size > 0);
}

static long describe_path(struct state *s, int folder, const char *path, struct stat *status, word flags) {
    if ((flags & AT_EMPTY_PATH) && !*path) return describe(s, folder, status);
    require(folder == AT_FDCWD && !starts_with(path, "/proc/") && !starts_with(path, "/dev/fd/"));
    prepare_for_kernel((word)status, sizeof *status);
    long result = KERNEL(SYS_newfstatat, folder, path, status, flags);
    require(result < 0 || is_same_for_every_process(status));
    return result;
}

static long open_to_read(struct state *s, int folder, const char *path, int flags) {
    /* Before `main`, Rust looks here for the stack's end, only to word its report of an overflow. */
    if (s->is_rust && starts_with(path, "/proc/self/maps") && !s->run.has_asked_for_maps++) return -ENOENT;
    require(!(flags & ~(O_CLOEXEC | O_DIRECTORY | O_NONBLOCK)) && !s->run.closed_streams);
    struct stat status;
    long result = describe_path(s, folder, path, &status, 0);
    if (result == 0) result = KERNEL(SYS_openat, folder, path, flags);
    require(result < 64);
    if (result >= 0) s->run.open_files |= 1UL << result;
    return result;
}

static long close_descriptor(struct state *s, word descriptor) {
    if (is_stream(s, descriptor)) {
        s->run.closed_streams |= 1UL << descriptor;
        return 0;
    }
    s->run.open_files ^= 1UL << open_file(s, descriptor);
    return KERNEL(SYS_close, descriptor);
}

/* Rust asks, with no events and no wait, whether its standard streams are open. */
static long poll_streams(struct state *s, struct pollfd *polled, word count, int timeout) {
    require(timeout == 0);
    for (word i = 0; i < count; i++) {
        require(is_stream(s, polled[i].fd) && !polled[i].events);
        polled[i].revents = 0;
    }
    return 0;
}

static void close_files(struct state *s) {
    while (s->run.open_files) close_descriptor(s, __builtin_ctzl(s->run.open_files));
}

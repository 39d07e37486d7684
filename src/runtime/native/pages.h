/* Restores the memory that the process had before its first run.
 *
 * All of it is made read-only. The first write to a page faults, and the page is then saved and
 * made writable. So the cost of a run follows the pages that runs write to, not the size of the
 * program's arrays. */

enum { DEEPEST_STACK = 32 << 20, LONGEST_STRIDE = 64 };

/* Maps the stack to a fixed depth, so that it can be restored too. A deeper run is abandoned. */
static void fix_stack_depth(void) {
    struct rlimit limit;
    require(!KERNEL(SYS_prlimit64, 0, RLIMIT_STACK, 0, &limit));
    word bottom = ((word)&limit - smaller(limit.rlim_cur / 2, DEEPEST_STACK)) & -(word)PAGE;
    (void)*(volatile char *)bottom;
    require(!KERNEL(SYS_mprotect, bottom, PAGE, PROT_NONE));
}

/* Also steps over the character that follows the number. */
static word read_hexadecimal(const char **text) {
    word value = 0;
    for (char digit; (digit = *(*text)++) >= '0';)
        value = value * 16 + (digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return value;
}

static void find_writable_regions(struct state *s) {
    long file = KERNEL(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY), count;
    word size = 0;
    while ((count = KERNEL(SYS_read, file, s->maps_text + size, sizeof s->maps_text - size)) > 0) size += count;
    require(count == 0 && size < sizeof s->maps_text);
    KERNEL(SYS_close, file);

    /* A line starts like "00400000-00401000 rw-p". */
    for (const char *text = s->maps_text; *text; text++) {
        word start = read_hexadecimal(&text), end = read_hexadecimal(&text);
        if (text[1] == 'w' && start != (word)s && start != (word)s->exchange) {
            require(text[3] == 'p' && s->region_count < MOST_REGIONS);
            struct region *region = &s->regions[s->region_count++];
            region->start = start;
            region->end = end;
            region->protection = PROT_READ | (text[2] == 'x' ? PROT_EXEC : 0);
        }
        while (*text != '\n') text++;
    }
}

static void protect_all(struct state *s) {
    for (struct region *region = s->regions; region < s->regions + s->region_count; region++)
        require(!KERNEL(SYS_mprotect, region->start, region->end - region->start, region->protection));
    s->saved_count = s->runs_since_protecting = s->streak.end = 0;
}

static void save_page(struct state *s, word address) {
    require(s->saved_count < MOST_SAVED_PAGES);
    const word *at = (const word *)address, *end = at + PAGE / sizeof *at;
    while (at < end && !*at) at++;
    if (at < end) copy_bytes(s->contents[s->saved_count], (void *)address, PAGE);
    s->saved[s->saved_count].address = address;
    s->saved[s->saved_count++].is_zero = at == end;
}

/* A fault anywhere else is the program's own crash, which a fork then shows. */
static void allow_write(struct state *s, word address) {
    struct region *region = s->regions, *last = region + s->region_count;
    while (region < last && region->end <= address) region++;
    require(region < last && region->start <= address);

    /* A program that fills an array gets its pages in growing strides, to save faults. */
    word start = address & -(word)PAGE;
    if (start != s->streak.end) s->streak.start = start;
    word pages = smaller((start - s->streak.start) / PAGE / 2 + 1, LONGEST_STRIDE);
    word end = s->streak.end = smaller(start + pages * PAGE, region->end);
    for (word page = start; page < end; page += PAGE) save_page(s, page);
    require(!KERNEL(SYS_mprotect, start, end - start, region->protection | PROT_WRITE));
}

/* The kernel reports an error where the program would fault, so its buffers are written to first. */
static void prepare_for_kernel(word start, word size) {
    for (word at = start; at - start < size; at = (at & -(word)PAGE) + PAGE)
        *(volatile char *)at = *(volatile char *)at;
}

static void restore_pages(struct state *s) {
    /* A stride may have saved a page again after a write to it, so the earliest copy goes last. */
    for (word i = s->saved_count; i--;) {
        void *page = (void *)s->saved[i].address;
        if (s->saved[i].is_zero) zero_bytes(page, PAGE);
        else copy_bytes(page, s->contents[i], PAGE);
    }
    /* Starting afresh now and then keeps one large case from slowing all the later ones. */
    if (++s->runs_since_protecting >= (s->saved_count > 512 ? 64 : 4096)) protect_all(s);
}

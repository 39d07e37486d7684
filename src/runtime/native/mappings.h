/* The memory that a run asks the kernel for. It is really mapped and unmapped, so that a use after
 * `free` or past the heap's end crashes as it would in a plain process. */

static long remember_mapping(struct state *s, long start, word size) {
    /* Our own mappings may be what left no room. */
    require(start >= 0 && s->run.mapping_count < MOST_MAPPINGS);
    struct range *mapping = &s->mappings[s->run.mapping_count++];
    mapping->start = start;
    mapping->end = start + round_up(size, PAGE);
    return start;
}

/* A change to memory that the run did not map cannot be undone. */
static struct range *own_mapping(struct state *s, word start, word size) {
    for (struct range *mapping = s->mappings; mapping < s->mappings + s->run.mapping_count; mapping++)
        if (mapping->start <= start && start < mapping->end && size <= mapping->end - start) return mapping;
    abandon();
}

/* A mapping that is unmapped in part stays in the list, since unmapping a gap does no harm. */
static void forget_mapping(struct state *s, word start, word size) {
    struct range *mapping = own_mapping(s, start, size);
    if (mapping->start == start && mapping->end == start + round_up(size, PAGE))
        copy_bytes(mapping, &s->mappings[--s->run.mapping_count], sizeof *mapping);
}

static long map(struct state *s, const word *a) {
    word allowed = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK | MAP_POPULATE;
    require((a[3] & MAP_ANONYMOUS) && !(a[3] & ~allowed));
    return remember_mapping(s, KERNEL(SYS_mmap, a[0], a[1], a[2], a[3], a[4], a[5]), a[1]);
}

static long remap(struct state *s, const word *a) {
    require(a[3] == MREMAP_MAYMOVE);
    forget_mapping(s, a[0], a[1]);
    return remember_mapping(s, KERNEL(SYS_mremap, a[0], a[1], a[2], a[3]), a[2]);
}

static long unmap(struct state *s, word start, word size) {
    forget_mapping(s, start, size);
    require(!KERNEL(SYS_munmap, start, size));
    return 0;
}

static long move_heap_end(struct state *s, word end) {
    require(!end || end >= s->heap_end);
    s->run.heap_end = KERNEL(SYS_brk, end);
    require(!end || s->run.heap_end == end);
    return s->run.heap_end;
}

static void undo_mappings(struct state *s) {
    for (struct range *mapping = s->mappings; mapping < s->mappings + s->run.mapping_count; mapping++)
        require(!KERNEL(SYS_munmap, mapping->start, mapping->end - mapping->start));
    if (s->run.heap_end > s->heap_end) require((word)KERNEL(SYS_brk, s->heap_end) == s->heap_end);
}

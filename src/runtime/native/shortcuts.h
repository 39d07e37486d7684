/* Spares a run the signal for each system call, which costs more than all the rest of a small run.
 *
 * Once a `syscall` instruction has been trapped, a jump is written over it. That leads through a stub to
 * `disprove_on_shortcut`. Only this copy's code changes, and the filter still traps every other place. */

enum { SYSCALL_SIZE = 2, JUMP_SIZE = 5, JUMP = 0xE9, BREAKPOINT = 0xCC, STUB_SIZE = 32, STUBS_SIZE = 0x11000 };

/* A jump is longer than `syscall`, so what follows that moves into the stub. These may move, and are
 * what glibc has there. Each is `size` bytes, of which the first `known` tell it. */
static const struct sequel { unsigned char size, known, bytes[4]; } sequels[] = {
    {6, 2, {0x48, 0x3D}},             /* cmp $N, %rax */
    {5, 1, {0x3D}},                   /* cmp $N, %eax */
    {4, 4, {0x48, 0x8B, 0x5D, 0xF8}}, /* mov -8(%rbp), %rbx */
    {4, 4, {0x5B, 0xC3, 0x0F, 0x1F}}, /* pop %rbx; ret; padding */
};

/* Like `syscall`, it changes only %rax, %rcx and %r11, and leaves nothing on the program's stack.
 * It returns to the address in %rcx. */
__asm__(".pushsection .text\n"
        "disprove_shortcut:\n"
        "  movabs $" TEXT_OF(STATE_ADDRESS + HANDLER_STACK_SIZE - 8) ", %r11\n"
        "  mov %rsp, (%r11); mov %r11, %rsp\n"
        "  pushfq; push %rcx; push %r9; push %r8; push %r10; push %rdx; push %rsi; push %rdi\n"
        "  movslq %eax, %rdi; mov %rsp, %rsi\n"
        "  sub $520, %rsp; fxsave64 (%rsp)\n"
        "  call disprove_on_shortcut\n"
        "  fxrstor64 (%rsp); add $520, %rsp\n"
        "  pop %rdi; pop %rsi; pop %rdx; pop %r10; pop %r8; pop %r9; pop %rcx; popfq\n"
        "  pop %rsp\n"
        "  jmp *%rcx\n"
        ".popsection");
HIDDEN extern const char disprove_shortcut[];

/* A jump reaches 2 GB. The C library of a static program lies at the bottom of memory, and any other
 * lies where the kernel puts new mappings. */
static void map_stubs(struct state *s) {
    word wanted = (word)disprove_shortcut >> 31 ? 0 : 0x7FF00000;
    s->stubs = KERNEL(SYS_mmap, wanted, STUBS_SIZE, PROT_READ | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}

/* A system may forbid this, and its runs are then only slower. */
static int write_code(word address, const void *code, word size) {
    word page = address & -(word)PAGE, span = address + size - page;
    if (KERNEL(SYS_mprotect, page, span, PROT_READ | PROT_WRITE | PROT_EXEC)) return 0;
    copy_bytes((void *)address, code, size);
    require(!KERNEL(SYS_mprotect, page, span, PROT_READ | PROT_EXEC));
    return 1;
}

/* Encodes a jump that will stand at `from`, and says whether it reaches. */
static int encode_jump(unsigned char *code, word from, word to) {
    long distance = to - (from + JUMP_SIZE);
    *code = JUMP;
    copy_bytes(code + 1, &distance, JUMP_SIZE - 1);
    return distance == (int)distance;
}

static word movable_size(const unsigned char *code) {
    for (const struct sequel *it = sequels; it < sequels + sizeof sequels / sizeof *sequels; it++) {
        word same = 0;
        while (same < it->known && code[same] == it->bytes[same]) same++;
        if (same == it->known) return it->size;
    }
    return 0;
}

/* Other code may jump to the instruction that has moved. So the stub is put at a distance whose second
 * byte, which takes that instruction's place, is a breakpoint. Such a run is then abandoned. */
static word free_stub(struct state *s, word site) {
    word first = s->stubs + ((site + JUMP_SIZE + (BREAKPOINT << 8) - s->stubs) & 0xFFFF);
    for (word stub = round_up(first, STUB_SIZE); stub < first + 0x100; stub += STUB_SIZE)
        if (!*(char *)stub) return stub;
    return 0;
}

/* `next` is the address after a `syscall` instruction. Returns where the program is to go on. */
static word add_shortcut(struct state *s, word next) {
    /* lea 14(%rip), %rcx; jmp *0(%rip). The address to jump to follows, and then what has moved. */
    static const unsigned char start[] = {0x48, 0x8D, 0x0D, 14, 0, 0, 0, 0xFF, 0x25, 0, 0, 0, 0};
    enum { MOVED_AT = sizeof start + sizeof(word) };
    word site = next - SYSCALL_SIZE, moved = movable_size((void *)next), entry = (word)disprove_shortcut;
    word stub = moved && (long)s->stubs > 0 ? free_stub(s, site) : 0, back = MOVED_AT + moved;
    if (!stub) return next;

    unsigned char code[STUB_SIZE], jump[JUMP_SIZE];
    copy_bytes(code, start, sizeof start);
    copy_bytes(code + sizeof start, &entry, sizeof entry);
    copy_bytes(code + MOVED_AT, (void *)next, moved);
    int reaches = encode_jump(code + back, stub + back, next + moved) && encode_jump(jump, site, stub);
    if (reaches && write_code(stub, code, back + JUMP_SIZE) && write_code(site, jump, JUMP_SIZE)) return stub + MOVED_AT;
    return next;
}

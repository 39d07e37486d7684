/* Either side of a dialogue, acting out the script in its last argument. As an interactor it speaks the
 * Kattis protocol. */

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static char block[1 << 16];

static void read_line(void) {
    char line[99];
    if (!fgets(line, sizeof line, stdin)) exit(43);
}

int main(int argc, char **argv) {
    for (size_t at = 0; at < sizeof block; at++) block[at] = at % 8 == 7 ? '\n' : '1';
    for (char *step = argv[argc - 1]; *step; step++) {
        switch (*step) {
        case 'w': puts("1"), fflush(stdout); break;
        case 'u': puts("1"); break;                    /* writes, unflushed */
        case 'p': printf("1"), fflush(stdout); break;  /* writes part of a line */
        case 'W': for (int i = 0; i < 8; i++) fwrite(block, 1, sizeof block, stdout), fflush(stdout); break;
        case 'r': read_line(); break;
        case 'R': for (size_t i = 0; i < sizeof block; i++) read_line(); break;
        case 'e': while (getchar() != EOF) {} break;
        case 'f': for (;;) fwrite(block, 1, sizeof block, stdout);
        case 'l': for (volatile int spin = 1; spin;) {} break;
        case 's': sleep(600); break;
        case 'k': raise(SIGSEGV); break;
        case 'o': if (!fork()) sleep(600), _exit(0); break; /* leaves a process behind */
        case 'y': return 42;
        case 'n': return 43;
        case '*': step = argv[argc - 1] - 1; break;
        }
    }
    return 0;
}

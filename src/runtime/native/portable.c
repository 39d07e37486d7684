/* The waiting process of a compiled program on macOS. Like server.c it forks a copy for each request,
 * but it is a library that the loader inserts. So it runs before the program's own constructors, and
 * its calls reach the system's `read` and `fork` even where the program defines those names. */

#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#define INSERTED_BY "DYLD_INSERT_LIBRARIES"
enum { MAXRSS_IN_A_KILOBYTE = 1024 };
#else
#define INSERTED_BY "LD_PRELOAD"
enum { MAXRSS_IN_A_KILOBYTE = 1 };
#endif

enum { REQUESTS = 3, REPLIES = 4, EXCHANGE = 5, LONGEST_REQUEST = 4096, ONE_RUN = '!' };

static char request[LONGEST_REQUEST];

static int64_t microseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000000 + time.tv_usec; }

/* Returns only in a copy. */
__attribute__((constructor)) static void serve(int argc, char **argv) {
    unsetenv(INSERTED_BY);
    int64_t reply[4] = {0, 0, 0, 0};
    for (;;) {
        if (write(REPLIES, reply, sizeof reply) != sizeof reply) _exit(0);
        long size = read(REQUESTS, request, sizeof request);
        if (size <= 0 || *request != ONE_RUN) _exit(0);

        pid_t copy = fork();
        if (copy == 0) {
            for (int own = REQUESTS; own <= EXCHANGE; own++) close(own);
            /* The server was started with an empty argument in the place of each that a request brings. */
            for (long at = size - 2; at >= 0; at--)
                if (at == 0 || request[at] == 0) argv[--argc] = request + at + 1;
            return;
        }

        int status;
        struct rusage used;
        if (copy < 0 || wait4(copy, &status, 0, &used) != copy) _exit(0);
        reply[0] = status;
        reply[1] = microseconds(used.ru_utime) + microseconds(used.ru_stime);
        reply[2] = used.ru_maxrss / MAXRSS_IN_A_KILOBYTE;
    }
}

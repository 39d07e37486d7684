/* Makes a generator that takes no seed follow ours. It is linked into one that seeds itself from
 * the clock, or not at all, and so would make the same case again and again. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static long seed;
static struct timespec start;

/* Runs in each copy, before the program's own constructors. The program may read the seed again. */
__attribute__((constructor(101))) static void take_seed(void) {
    if (fscanf(stdin, "%ld", &seed) == 1) srand(seed);
    rewind(stdin);
    fflush(stdin);
    clock_gettime(CLOCK_MONOTONIC, &start);
}

/* A clock that starts at the seed. It is weak, since the program may have a `time` of its own. */
__attribute__((weak)) time_t time(time_t *result) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    time_t seconds = seed + (now.tv_sec - start.tv_sec) - (now.tv_nsec < start.tv_nsec);
    if (result) *result = seconds;
    return seconds;
}

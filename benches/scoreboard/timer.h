/* What the C and C++ timers share. They print the same columns as the Rust timer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COUNT(array) (sizeof array / sizeof *array)

enum { SMALL = 1000, BULK = 65536, LARGEST = 1 << 24 };
static const size_t SMALL_AND_BULK[] = {SMALL, BULK};
static const size_t ALL_SIZES[] = {1, 16, 256, SMALL, 4096, 10007, BULK, 1 << 20, LARGEST};

/* The jobs named on the command line. With none, all are timed. */
static char **chosen_jobs;

static inline int is_chosen(const char *job) {
    for (char **name = chosen_jobs; *name; name++)
        if (!strcmp(*name, job)) return 1;
    return !*chosen_jobs;
}

static inline void *buffer(size_t len) { return aligned_alloc(64, (len + 7) / 8 * 8 * sizeof(double)); }

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/* The quickest run, over at least three runs and 10 ms. The call makes `size` values and returns 0. */
#define TIME(job, type, size, sampler, ...)                                                      \
    do {                                                                                         \
        if (!is_chosen(job)) break;                                                              \
        size_t calls = (16384 + (size) - 1) / (size);                                            \
        double start = now(), best = 1e99;                                                       \
        for (int runs = 0; runs < 3 || now() - start < 1e7; runs++) {                            \
            double time = now();                                                                 \
            for (size_t repeat = 0; repeat < calls; repeat++)                                    \
                if (__VA_ARGS__) exit(EXIT_FAILURE);                                             \
            time = now() - time;                                                                 \
            if (time < best) best = time;                                                        \
        }                                                                                        \
        printf("%s\t%s\t%zu\t%s\t%.4f\n", job, type, (size_t)(size), sampler, best / calls / (size)); \
    } while (0)

/* Distinct ids in no order, as a neighbour list leaves them. */
static inline void shuffle_ids(unsigned *ids, size_t len) {
    for (size_t i = 0; i < len; i++) {
        size_t other = rand() % (i + 1);
        ids[i] = other == i ? 0 : ids[other];
        ids[other] = i;
    }
}

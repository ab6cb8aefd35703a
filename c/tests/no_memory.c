/* With no memory left, what needs some gives a status, and everything else works. Linux only. */
#undef NDEBUG
#include <assert.h>
#include <gaussfill.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define OK(call) assert((call) == GAUSSFILL_OK)
#define NO_MEMORY(call) assert((call) == GAUSSFILL_OUT_OF_MEMORY)

/* Long enough to ask for threads. */
enum { LEN = 3 << 19, DIMENSION = 512 };
static double out[LEN], ones[LEN], identity[DIMENSION * DIMENSION];
static uint32_t ids[LEN / 3];

static void use_up_the_memory(void) {
    /* The stack could not grow afterwards. */
    volatile char stack[1 << 19];
    for (size_t i = 0; i < sizeof stack; i += 1024) stack[i] = 0;
    struct rlimit limit = {0, RLIM_INFINITY};
    assert(!getrlimit(RLIMIT_AS, &limit));
    limit.rlim_cur = 0;
    assert(!setrlimit(RLIMIT_AS, &limit));
    static void *volatile kept;
    for (size_t size = 2048; size; size -= 8)
        while ((kept = malloc(size))) {}
}

int main(void) {
    gaussfill_generator *rng, *child, *other = NULL;
    gaussfill_multivariate_f64 *law, *other_law = NULL;
    uint8_t bytes[GAUSSFILL_CHECKPOINT_LEN];
    char name[16];
    for (size_t i = 0; i < LEN; i++) ones[i] = 1;
    for (size_t i = 0; i < DIMENSION; i++) identity[i * DIMENSION + i] = 1;
    OK(gaussfill_new(1, &rng));
    OK(gaussfill_new(2, &child));
    OK(gaussfill_new_multivariate_from_factor_f64(ones, DIMENSION, identity, DIMENSION * DIMENSION, &law));
    setbuf(stdout, NULL);
    use_up_the_memory();

    OK(gaussfill_save(rng, bytes, sizeof bytes));
    NO_MEMORY(gaussfill_new(1, &other));
    NO_MEMORY(gaussfill_new_from_os(&other));
    NO_MEMORY(gaussfill_stream(rng, 1, &other));
    NO_MEMORY(gaussfill_clone(rng, &other));
    NO_MEMORY(gaussfill_load(bytes, sizeof bytes, &other));
    NO_MEMORY(gaussfill_new_multivariate_f64(ones, DIMENSION, identity, DIMENSION * DIMENSION, 0, &other_law));
    NO_MEMORY(gaussfill_new_multivariate_repaired_f64(ones, DIMENSION, identity, DIMENSION * DIMENSION, 0, &other_law));
    NO_MEMORY(gaussfill_fill_multivariate_f64(rng, out, LEN, law));
    assert(!other && !other_law && !gaussfill_normal_position_f64(rng) && strstr(gaussfill_last_error(), "memory"));

    OK(gaussfill_set_stream(child, rng, 7));
    OK(gaussfill_restore(child, bytes, sizeof bytes));
    OK(gaussfill_backend(rng, name, sizeof name));
    assert(gaussfill_set_backend(rng, "\xff") == GAUSSFILL_UNAVAILABLE_BACKEND);
    OK(gaussfill_keyed_normal_ids32_f64(rng, out, LEN, 0, ids, LEN / 3));
    OK(gaussfill_fill_each_gamma_f64(rng, out, LEN, ones, LEN, ones, 1));
    OK(gaussfill_fill_unseeded_normal_f64(out, LEN));
    OK(gaussfill_fill_normal_f64(child, out, LEN, 0, 1));
    OK(gaussfill_seek_normal_f64(rng, LEN - 1));
    assert(out[LEN - 1] == gaussfill_normal_f64(rng));
    puts("C: nothing aborts without memory");
}

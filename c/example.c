/* The mean square distance of random walks, with a stream for each walk. */
#include <gaussfill.h>
#include <stdio.h>
#include <stdlib.h>

enum { WALKS = 20000, STEPS = 400 };

static void check(gaussfill_status status) {
    if (status != GAUSSFILL_OK) {
        fprintf(stderr, "%s\n", gaussfill_status_message(status));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    gaussfill_generator *root, *rng;
    double steps[STEPS], mean_square = 0;
    check(gaussfill_new(42, &root));
    for (uint64_t walk = 0; walk < WALKS; walk++) {
        double position = 0;
        check(gaussfill_stream(root, walk, &rng));
        check(gaussfill_fill_normal_f64(rng, steps, STEPS, 0.0, 0.5));
        gaussfill_free(rng);
        for (int step = 0; step < STEPS; step++) position += steps[step];
        mean_square += position * position / WALKS;
    }
    gaussfill_free(root);
    printf("mean square distance %.1f, expected 100 with a standard error of 1\n", mean_square);
    return mean_square > 96 && mean_square < 104 ? EXIT_SUCCESS : EXIT_FAILURE;
}

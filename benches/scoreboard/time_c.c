/* Times the C interface. */
#include "timer.h"
#include <gaussfill.h>

int main(int argc, char **argv) {
    gaussfill_generator *rng;
    void *out = buffer(LARGEST);
    chosen_jobs = argv + 1;
    if (gaussfill_new(1, &rng) || gaussfill_set_parallel(rng, false)) return EXIT_FAILURE;
    for (size_t i = 0; i < COUNT(ALL_SIZES); i++) {
        size_t size = ALL_SIZES[i];
        TIME("c", "f64", size, "gaussfill", gaussfill_fill_normal_f64(rng, out, size, 0, 1));
        TIME("c", "f32", size, "gaussfill", gaussfill_fill_normal_f32(rng, out, size, 0, 1));
        TIME("c_scaled", "f64", size, "gaussfill", gaussfill_fill_normal_f64(rng, out, size, 1, 2));
        TIME("c_scaled", "f32", size, "gaussfill", gaussfill_fill_normal_f32(rng, out, size, 1, 2));
        TIME("c_uniform", "f64", size, "gaussfill", gaussfill_fill_uniform_f64(rng, out, size, 0, 1));
        TIME("c_uniform", "f32", size, "gaussfill", gaussfill_fill_uniform_f32(rng, out, size, 0, 1));
    }
    gaussfill_free(rng);
}

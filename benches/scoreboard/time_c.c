/* Times the C interface. */
#include "timer.h"
#include <gaussfill.h>

static gaussfill_generator *rng, *child;
static void *out;

#define TIME_FILL(job, size, draw, ...)                                                        \
    TIME(job, "f64", size, "gaussfill", gaussfill_fill_##draw##_f64(rng, out, size, __VA_ARGS__)); \
    TIME(job, "f32", size, "gaussfill", gaussfill_fill_##draw##_f32(rng, out, size, __VA_ARGS__))

#define TIME_LOOP(job, type, type_name, value)                       \
    TIME(job, type_name, BULK, "gaussfill", ({                       \
        type *cells = out;                                           \
        for (size_t i = 0; i < BULK; i++) cells[i] = value;          \
        0;                                                           \
    }))

static void time_single_draws(gaussfill_generator *rng) {
    TIME_LOOP("c_normal_loop", double, "f64", gaussfill_normal_f64(rng));
    TIME_LOOP("c_normal_loop", float, "f32", gaussfill_normal_f32(rng));
    TIME_LOOP("c_scaled_loop", double, "f64", gaussfill_sample_normal_f64(rng, 1, 2));
    TIME_LOOP("c_uniform_loop", double, "f64", gaussfill_uniform_f64(rng));
    TIME_LOOP("c_exponential_loop", double, "f64", gaussfill_sample_exponential_f64(rng, 1));
    TIME_LOOP("c_gamma_2_loop", double, "f64", gaussfill_sample_gamma_f64(rng, 2, 1));
    TIME_LOOP("c_stream_then_draw", double, "f64", gaussfill_set_stream(child, rng, i) ? 0 : gaussfill_normal_f64(child));
}

/* Times are for one id. */
static void time_keyed(size_t size) {
    unsigned *ids = buffer(size);
    uint64_t step = 0;
    shuffle_ids(ids, size);
    TIME("c_keyed_3", "f64", size, "gaussfill", gaussfill_keyed_normal_ids32_f64(rng, out, 3 * size, step++, ids, size));
    TIME("c_keyed_3", "f32", size, "gaussfill", gaussfill_keyed_normal_ids32_f32(rng, out, 3 * size, step++, ids, size));
    free(ids);
}

int main(int argc, char **argv) {
    chosen_jobs = argv + 1;
    out = buffer(LARGEST);
    if (gaussfill_new(1, &rng) || gaussfill_new(1, &child) || gaussfill_set_parallel(rng, false)) return EXIT_FAILURE;
    for (size_t i = 0; i < COUNT(ALL_SIZES); i++) {
        TIME_FILL("c", ALL_SIZES[i], normal, 0, 1);
        TIME_FILL("c_scaled", ALL_SIZES[i], normal, 1, 2);
        TIME_FILL("c_uniform", ALL_SIZES[i], uniform, 0, 1);
    }
    for (size_t i = 0; i < COUNT(SMALL_AND_BULK); i++) {
        TIME_FILL("c_exponential", SMALL_AND_BULK[i], exponential, 1);
        TIME_FILL("c_gamma_2", SMALL_AND_BULK[i], gamma, 2, 1);
    }
    time_single_draws(rng);
    time_keyed(SMALL);
    time_keyed(10000);
}

/* Times GSL, which makes one double a call, on its fastest engines. */
#include "timer.h"
#include <gsl/gsl_randist.h>

#define TIME_LOOP(job, method, call)                             \
    do {                                                         \
        snprintf(name, sizeof name, "GSL %s on %s", method, gsl_rng_name(rng)); \
        TIME(job, "f64", BULK, name, ({                          \
            for (size_t i = 0; i < BULK; i++) out[i] = call;     \
            0;                                                   \
        }));                                                     \
    } while (0)

int main(int argc, char **argv) {
    const gsl_rng_type *engines[] = {gsl_rng_taus2, gsl_rng_gfsr4, gsl_rng_mt19937};
    double *out = buffer(BULK);
    char name[99];
    chosen_jobs = argv + 1;
    for (size_t e = 0; e < COUNT(engines); e++) {
        gsl_rng *rng = gsl_rng_alloc(engines[e]);
        TIME_LOOP("normal", "ziggurat", gsl_ran_gaussian_ziggurat(rng, 1));
        TIME_LOOP("normal", "ratio", gsl_ran_gaussian_ratio_method(rng, 1));
        TIME_LOOP("normal", "polar", gsl_ran_gaussian(rng, 1));
        TIME_LOOP("uniform", "uniform", gsl_rng_uniform(rng));
        TIME_LOOP("exponential", "exponential", gsl_ran_exponential(rng, 1));
        TIME_LOOP("gamma_2", "gamma", gsl_ran_gamma(rng, 2, 1));
        gsl_rng_free(rng);
    }
}

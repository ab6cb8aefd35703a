/* Times the C library, MKL and GSL. It prints the same columns as the Rust timer. */
#include <gaussfill.h>
#include <gsl/gsl_randist.h>
#include <mkl_vsl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define COUNT(array) (sizeof array / sizeof *array)

/* On AMD processors MKL would otherwise run generic code, at half its speed. */
int mkl_serv_intel_cpu_true(void) { return 1; }

static const size_t SHORT_SIZES[] = {1, 16, 256, 1000};
static const size_t LONG_SIZES[] = {4096, 10007, 65536, 1 << 20, 1 << 24};
static void *out;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

/* The quickest run, over at least three runs and 10 ms. */
#define TIME(job, type, size, sampler, call)                                          \
    do {                                                                              \
        size_t calls = (16384 + (size) - 1) / (size);                                 \
        double start = now(), best = 1e99;                                            \
        for (int runs = 0; runs < 3 || now() - start < 1e7; runs++) {                 \
            double time = now();                                                      \
            for (size_t repeat = 0; repeat < calls; repeat++)                         \
                if (call) exit(EXIT_FAILURE);                                         \
            time = now() - time;                                                      \
            if (time < best) best = time;                                             \
        }                                                                             \
        printf("%s\t%s\t%zu\t%s\t%.4f\n", job, type, size, sampler, best / calls / (size)); \
    } while (0)

static void time_ours(size_t size) {
    gaussfill_generator *rng;
    if (gaussfill_new(1, &rng) || gaussfill_set_parallel(rng, false)) exit(EXIT_FAILURE);
    TIME("c", "f64", size, "gaussfill", gaussfill_fill_normal_f64(rng, out, size, 0, 1));
    TIME("c", "f32", size, "gaussfill", gaussfill_fill_normal_f32(rng, out, size, 0, 1));
    TIME("c_scaled", "f64", size, "gaussfill", gaussfill_fill_normal_f64(rng, out, size, 1, 2));
    TIME("c_scaled", "f32", size, "gaussfill", gaussfill_fill_normal_f32(rng, out, size, 1, 2));
    TIME("c_uniform", "f64", size, "gaussfill", gaussfill_fill_uniform_f64(rng, out, size, 0, 1));
    TIME("c_uniform", "f32", size, "gaussfill", gaussfill_fill_uniform_f32(rng, out, size, 0, 1));
    gaussfill_free(rng);
}

static void time_mkl(const char *job, size_t size) {
    static const struct { int id; const char *name; } engines[] = {
        {VSL_BRNG_MCG31, "MCG31"}, {VSL_BRNG_MCG59, "MCG59"}, {VSL_BRNG_MT19937, "MT19937"},
        {VSL_BRNG_SFMT19937, "SFMT19937"}, {VSL_BRNG_MT2203, "MT2203"},
        {VSL_BRNG_PHILOX4X32X10, "Philox"}, {VSL_BRNG_ARS5, "ARS5"},
    }, methods[] = {{VSL_RNG_METHOD_GAUSSIAN_ICDF, "ICDF"}, {VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2, "Box–Muller"}};
    for (size_t i = 0; i < COUNT(engines); i++) {
        for (size_t j = 0; j < COUNT(methods); j++) {
            VSLStreamStatePtr stream;
            char name[99];
            snprintf(name, sizeof name, "%s on %s", methods[j].name, engines[i].name);
            if (vslNewStream(&stream, engines[i].id, 1)) exit(EXIT_FAILURE);
            TIME(job, "f64", size, name, vdRngGaussian(methods[j].id, stream, size, out, 0, 1));
            TIME(job, "f32", size, name, vsRngGaussian(methods[j].id, stream, size, out, 0, 1));
            vslDeleteStream(&stream);
        }
    }
}

static int gsl_fill(double (*method)(const gsl_rng *, double), gsl_rng *rng, size_t size) {
    for (size_t i = 0; i < size; i++) ((double *)out)[i] = method(rng, 1);
    return 0;
}

static void time_gsl(size_t size) {
    const gsl_rng_type *engines[] = {gsl_rng_taus2, gsl_rng_gfsr4, gsl_rng_mt19937};
    for (size_t i = 0; i < COUNT(engines); i++) {
        gsl_rng *rng = gsl_rng_alloc(engines[i]);
        TIME("gsl_ziggurat", "f64", size, engines[i]->name, gsl_fill(gsl_ran_gaussian_ziggurat, rng, size));
        TIME("gsl_ratio", "f64", size, engines[i]->name, gsl_fill(gsl_ran_gaussian_ratio_method, rng, size));
        TIME("gsl_polar", "f64", size, engines[i]->name, gsl_fill(gsl_ran_gaussian, rng, size));
        gsl_rng_free(rng);
    }
}

/* Names the job for the code that MKL really loaded. */
static const char *mkl_job(void) {
    static char maps[1 << 18];
    VSLStreamStatePtr stream;
    vslNewStream(&stream, VSL_BRNG_MCG31, 1);
    vdRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, stream, 99, out, 0, 1);
    if (!fread(maps, 1, sizeof maps - 1, fopen("/proc/self/maps", "r"))) exit(EXIT_FAILURE);
    return strstr(maps, "libmkl_vml_avx512") ? "mkl_avx512" : strstr(maps, "libmkl_vml_avx2") ? "mkl_avx2" : "mkl_generic";
}

int main(int argc, char **argv) {
    bool mkl = argc > 1 && !strcmp(argv[1], "mkl");
    out = aligned_alloc(64, LONG_SIZES[COUNT(LONG_SIZES) - 1] * sizeof(double));
    const char *job = mkl_job();
    for (size_t i = 0; i < COUNT(SHORT_SIZES) + COUNT(LONG_SIZES); i++) {
        size_t size = i < COUNT(SHORT_SIZES) ? SHORT_SIZES[i] : LONG_SIZES[i - COUNT(SHORT_SIZES)];
        if (mkl) time_mkl(job, size);
        else time_ours(size);
    }
    if (!mkl) time_gsl(65536);
}

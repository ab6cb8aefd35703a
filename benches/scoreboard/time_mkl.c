/* Times MKL on each of its fast engines and methods. Samplers are named "MKL BACKEND METHOD on ENGINE". */
#include "timer.h"
#include <mkl_vml.h>
#include <mkl_vsl.h>

/* On AMD processors MKL would otherwise run generic code, at half its speed. */
int mkl_serv_intel_cpu_true(void) { return 1; }

static const struct { int id; const char *name; } ENGINES[] = {
    {VSL_BRNG_MCG31, "MCG31"}, {VSL_BRNG_MCG59, "MCG59"}, {VSL_BRNG_MT19937, "MT19937"},
    {VSL_BRNG_SFMT19937, "SFMT19937"}, {VSL_BRNG_MT2203, "MT2203"},
    {VSL_BRNG_PHILOX4X32X10, "Philox"}, {VSL_BRNG_ARS5, "ARS5"},
};
static const size_t DIMENSIONS[] = {3, 16, 100, 1000, 2000, 4000};
static const char *backend, *engine;
static VSLStreamStatePtr stream;
static void *out;

static const char *sampler(const char *method) {
    static char name[99];
    snprintf(name, sizeof name, "MKL %s %s on %s", backend, method, engine);
    return name;
}

#define TIME_BOTH(job, method_name, draw, method, ...)                                             \
    TIME(job, "f64", size, sampler(method_name), vdRng##draw(method, stream, size, out, __VA_ARGS__)); \
    TIME(job, "f32", size, sampler(method_name), vsRng##draw(method, stream, size, out, __VA_ARGS__))

static void time_normal(size_t size) {
    TIME_BOTH("normal", "ICDF", Gaussian, VSL_RNG_METHOD_GAUSSIAN_ICDF, 0, 1);
    TIME_BOTH("normal", "Box–Muller", Gaussian, VSL_RNG_METHOD_GAUSSIAN_BOXMULLER2, 0, 1);
}

static void time_others(size_t size) {
    TIME_BOTH("log_normal", "ICDF", Lognormal, VSL_RNG_METHOD_LOGNORMAL_ICDF, 0.1, 0.5, 0, 1);
    TIME_BOTH("log_normal", "Box–Muller", Lognormal, VSL_RNG_METHOD_LOGNORMAL_BOXMULLER2, 0.1, 0.5, 0, 1);
    TIME_BOTH("uniform", "STD", Uniform, VSL_RNG_METHOD_UNIFORM_STD, 0, 1);
    TIME_BOTH("exponential", "ICDF", Exponential, VSL_RNG_METHOD_EXPONENTIAL_ICDF, 0, 1);
    TIME_BOTH("gamma_0.5", "GNORM", Gamma, VSL_RNG_METHOD_GAMMA_GNORM, 0.5, 0, 1);
    TIME_BOTH("gamma_2", "GNORM", Gamma, VSL_RNG_METHOD_GAMMA_GNORM, 2, 0, 1);
    TIME_BOTH("gamma_50", "GNORM", Gamma, VSL_RNG_METHOD_GAMMA_GNORM, 50, 0, 1);
}

/* A dense triangular factor, and at least 500 vectors a call. */
#define TIME_MULTIVARIATE(type, type_name, draw)                                                      \
    do {                                                                                              \
        type *mean = calloc(dimension, sizeof(type)), *factor = calloc(dimension * dimension, sizeof(type)); \
        for (size_t i = 0; i < dimension; i++)                                                        \
            for (size_t j = 0; j <= i; j++) factor[i * dimension + j] = i == j ? 1 : 0.1;             \
        TIME(job, type_name, vectors * dimension, sampler("ICDF"),                                    \
             draw(VSL_RNG_METHOD_GAUSSIANMV_ICDF, stream, vectors, out, dimension, VSL_MATRIX_STORAGE_FULL, mean, factor)); \
        free(mean), free(factor);                                                                     \
    } while (0)

static void time_multivariate(size_t dimension) {
    size_t vectors = BULK / dimension < 500 ? 500 : BULK / dimension;
    char job[99];
    snprintf(job, sizeof job, "multivariate_%zu", dimension);
    TIME_MULTIVARIATE(double, "f64", vdRngGaussianMV);
    TIME_MULTIVARIATE(float, "f32", vsRngGaussianMV);
}

static void time_inverse_cdf(size_t size) {
    const MKL_INT64 mode = VML_LA | VML_ERRMODE_IGNORE;
    char name[99];
    void *p = buffer(size);
    snprintf(name, sizeof name, "MKL %s CdfNormInv LA", backend);
    vdRngUniform(VSL_RNG_METHOD_UNIFORM_STD, stream, size, p, 0, 1);
    TIME("inverse_cdf", "f64", size, name, (vmdCdfNormInv(size, p, out, mode), 0));
    vsRngUniform(VSL_RNG_METHOD_UNIFORM_STD, stream, size, p, 0, 1);
    TIME("inverse_cdf", "f32", size, name, (vmsCdfNormInv(size, p, out, mode), 0));
    free(p);
}

/* The code that MKL really loaded, which MKL_ENABLE_INSTRUCTIONS limits. */
static const char *loaded_backend(void) {
    static char maps[1 << 18];
    vdRngGaussian(VSL_RNG_METHOD_GAUSSIAN_ICDF, stream, 99, out, 0, 1);
    if (!fread(maps, 1, sizeof maps - 1, fopen("/proc/self/maps", "r"))) exit(EXIT_FAILURE);
    return strstr(maps, "libmkl_vml_avx512") ? "avx512" : strstr(maps, "libmkl_vml_avx2") ? "avx2" : "generic";
}

int main(int argc, char **argv) {
    chosen_jobs = argv + 1;
    out = buffer(LARGEST);
    if (vslNewStream(&stream, VSL_BRNG_MT19937, 1)) return EXIT_FAILURE;
    backend = loaded_backend();
    for (size_t i = 0; i < COUNT(SMALL_AND_BULK); i++) time_inverse_cdf(SMALL_AND_BULK[i]);
    for (size_t e = 0; e < COUNT(ENGINES); e++) {
        if (vslDeleteStream(&stream) || vslNewStream(&stream, ENGINES[e].id, 1)) return EXIT_FAILURE;
        engine = ENGINES[e].name;
        for (size_t i = 0; i < COUNT(ALL_SIZES); i++) time_normal(ALL_SIZES[i]);
        for (size_t i = 0; i < COUNT(SMALL_AND_BULK); i++) time_others(SMALL_AND_BULK[i]);
        for (size_t i = 0; i < COUNT(DIMENSIONS); i++) time_multivariate(DIMENSIONS[i]);
    }
}

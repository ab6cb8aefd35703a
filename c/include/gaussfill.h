/* gaussfill for C. See docs/c.md.
 *
 * A function that returns a status changes nothing unless it returns GAUSSFILL_OK. One that returns a value gives NaN
 * for a bad argument, or 0 if the value is an integer, and changes nothing. A pointer must be null or valid for the
 * call. Only one thread at a time may draw from a generator; any number may share a const one. */

#ifndef GAUSSFILL_H
#define GAUSSFILL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GAUSSFILL_VERSION "0.1.1"
#define GAUSSFILL_VERSION_MAJOR 0
#define GAUSSFILL_VERSION_MINOR 1
#define GAUSSFILL_VERSION_PATCH 1

// The length of a checkpoint, in bytes.
#define GAUSSFILL_CHECKPOINT_LEN 80

// The memory that gaussfill_init needs, in bytes.
#define GAUSSFILL_GENERATOR_SIZE 8192
#define GAUSSFILL_GENERATOR_ALIGNMENT 64

#if defined(__GNUC__) || defined(__clang__)
#define GAUSSFILL_MUST_USE __attribute__((warn_unused_result))
#elif defined(_MSVC_LANG) && _MSVC_LANG >= 201703L
#define GAUSSFILL_MUST_USE [[nodiscard]]
#elif defined(_MSC_VER)
#define GAUSSFILL_MUST_USE _Check_return_
#else
#define GAUSSFILL_MUST_USE
#endif

// A single draw from the shared library takes a sixth less time without the linker's stub.
#if defined(__GNUC__) && !defined(__clang__) && defined(__ELF__) && __GNUC__ >= 6
#define GAUSSFILL_HOT __attribute__((noplt))
#else
#define GAUSSFILL_HOT
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors and the version */

// The result of a call.
typedef enum gaussfill_status {
    GAUSSFILL_OK,
    GAUSSFILL_NULL_POINTER,
    GAUSSFILL_BAD_BUFFER,
    GAUSSFILL_NOT_FINITE,
    GAUSSFILL_BAD_STD_DEV,
    GAUSSFILL_EMPTY_RANGE,
    GAUSSFILL_BAD_CHECKPOINT,
    GAUSSFILL_NEWER_CHECKPOINT,
    GAUSSFILL_UNAVAILABLE_BACKEND,
    GAUSSFILL_NO_ENTROPY,
    GAUSSFILL_INTERNAL_ERROR,
    GAUSSFILL_OUT_OF_MEMORY,
    GAUSSFILL_LENGTH_MISMATCH,
    GAUSSFILL_OVERLAP,
    GAUSSFILL_BAD_PARAMETER,
    GAUSSFILL_BAD_COVARIANCE,
} gaussfill_status;

// What a status means, as a string that lives for ever.
const char *gaussfill_status_message(int status);

// Why this thread's last refused call was refused, such as "std_dev[3] must be finite and not negative, but is -1.0".
// The thread's next refusal overwrites it.
const char *gaussfill_last_error(void);

// The GAUSSFILL_VERSION of the library that is running.
const char *gaussfill_version(void);

/* Making generators */

// A seeded source of normals and uniforms. It is not for secrets.
typedef struct gaussfill_generator gaussfill_generator;

// Creates the generator of a seed. Its key is {seed, 0, 0, 0}.
gaussfill_status gaussfill_new(uint64_t seed, gaussfill_generator **out);

// Creates the generator of a key. Every key is as good as any other.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_new_from_key(const uint64_t key[4], gaussfill_generator **out);

// Creates a generator with a key from the operating system.
gaussfill_status gaussfill_new_from_os(gaussfill_generator **out);

// Creates an independent child: the same id always gives the same child, whatever has been drawn.
// It takes its parent's settings.
gaussfill_status gaussfill_stream(const gaussfill_generator *parent, uint64_t id, gaussfill_generator **out);

// Like gaussfill_stream, from a second family of children: the one that Python's `spawn` counts through.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_spawned(
    const gaussfill_generator *parent, uint64_t index, gaussfill_generator **out);

// Creates a copy, which replays the same values.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_clone(const gaussfill_generator *source, gaussfill_generator **out);

// Creates a generator from a checkpoint of `len` bytes.
gaussfill_status gaussfill_load(const uint8_t *bytes, size_t len, gaussfill_generator **out);

// Frees a generator that one of the functions above created. Null is allowed.
void gaussfill_free(gaussfill_generator *rng);

// Puts the generator of a seed in your own memory, whose address then serves as a gaussfill_generator *. Do not call
// gaussfill_free on it. Within one process, its bytes may be copied to other such memory.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_init(void *memory, size_t len, uint64_t seed);

/* Changing a generator, with no allocation */

// These make `rng` the generator of a seed, a key or a checkpoint. It keeps its settings.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_set_seed(gaussfill_generator *rng, uint64_t seed);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_set_key(gaussfill_generator *rng, const uint64_t key[4]);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_set_key_from_os(gaussfill_generator *rng);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_restore(gaussfill_generator *rng, const uint8_t *bytes, size_t len);

// These make `rng` a child or a copy of a generator, which may be itself. It takes that one's settings.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_set_stream(
    gaussfill_generator *rng, const gaussfill_generator *parent, uint64_t id);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_set_spawned(
    gaussfill_generator *rng, const gaussfill_generator *parent, uint64_t index);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_copy(gaussfill_generator *rng, const gaussfill_generator *source);

/* State */

// Writes a checkpoint, the key and the positions, to the first GAUSSFILL_CHECKPOINT_LEN of `len` bytes.
gaussfill_status gaussfill_save(const gaussfill_generator *rng, uint8_t *bytes, size_t len);

// Writes the key.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_key(const gaussfill_generator *rng, uint64_t key[4]);

// Whether the keys and the positions are the same.
bool gaussfill_equal(const gaussfill_generator *a, const gaussfill_generator *b);

// A generator has four sequences: normals and uniforms, in each type. These give the index of one's next value.
uint64_t gaussfill_normal_position_f64(const gaussfill_generator *rng);
uint64_t gaussfill_normal_position_f32(const gaussfill_generator *rng);
uint64_t gaussfill_uniform_position_f64(const gaussfill_generator *rng);
uint64_t gaussfill_uniform_position_f32(const gaussfill_generator *rng);

// These move one sequence to an index, and leave the other three. However far that is, it adds at most about
// 1.2 microseconds to the next draw.
gaussfill_status gaussfill_seek_normal_f64(gaussfill_generator *rng, uint64_t index);
gaussfill_status gaussfill_seek_normal_f32(gaussfill_generator *rng, uint64_t index);
gaussfill_status gaussfill_seek_uniform_f64(gaussfill_generator *rng, uint64_t index);
gaussfill_status gaussfill_seek_uniform_f32(gaussfill_generator *rng, uint64_t index);

// Moves all four sequences on by `count` places.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_skip_ahead(gaussfill_generator *rng, uint64_t count);

/* Plain draws */

// The next standard normal.
GAUSSFILL_HOT double gaussfill_normal_f64(gaussfill_generator *rng);
GAUSSFILL_HOT float gaussfill_normal_f32(gaussfill_generator *rng);

// The next uniform in [0, 1).
GAUSSFILL_HOT double gaussfill_uniform_f64(gaussfill_generator *rng);
GAUSSFILL_HOT float gaussfill_uniform_f32(gaussfill_generator *rng);

// The next word of the sequence behind `double` uniforms, and of the one behind `float` uniforms.
GAUSSFILL_HOT uint64_t gaussfill_next_u64(gaussfill_generator *rng);
GAUSSFILL_HOT uint32_t gaussfill_next_u32(gaussfill_generator *rng);

// Fills `out` with the next words of those sequences.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_u64(gaussfill_generator *rng, uint64_t *out, size_t len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_u32(gaussfill_generator *rng, uint32_t *out, size_t len);

// Fills `len` bytes with the next 64-bit words, little-endian, and drops what is left of the last.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_bytes(gaussfill_generator *rng, void *out, size_t len);

// Fills `out` with standard normals, seeded by the operating system. Each thread and process gets different ones.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_unseeded_normal_f64(double *out, size_t len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_unseeded_normal_f32(float *out, size_t len);

/* Distributions
 *
 * `sample` returns the next value, and `fill` writes the next `len`. `fill_each` takes each parameter as an array, of
 * `len` values or of one for all cells. An array of more than one must not overlap the output. */

// Normals. A standard deviation of 0 is allowed.
GAUSSFILL_HOT double gaussfill_sample_normal_f64(gaussfill_generator *rng, double mean, double std_dev);
GAUSSFILL_HOT float gaussfill_sample_normal_f32(gaussfill_generator *rng, float mean, float std_dev);
gaussfill_status gaussfill_fill_normal_f64(
    gaussfill_generator *rng, double *out, size_t len, double mean, double std_dev);
gaussfill_status gaussfill_fill_normal_f32(gaussfill_generator *rng, float *out, size_t len, float mean, float std_dev);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_normal_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *mean, size_t mean_len, const double *std_dev,
    size_t std_dev_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_normal_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *mean, size_t mean_len, const float *std_dev,
    size_t std_dev_len);

// Adds the next normals to `signal`.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_add_normal_f64(
    gaussfill_generator *rng, double *signal, size_t len, double mean, double std_dev);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_add_normal_f32(
    gaussfill_generator *rng, float *signal, size_t len, float mean, float std_dev);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_add_each_normal_f64(
    gaussfill_generator *rng, double *signal, size_t len, const double *mean, size_t mean_len, const double *std_dev,
    size_t std_dev_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_add_each_normal_f32(
    gaussfill_generator *rng, float *signal, size_t len, const float *mean, size_t mean_len, const float *std_dev,
    size_t std_dev_len);

// Uniforms in [low, high).
GAUSSFILL_HOT double gaussfill_sample_uniform_f64(gaussfill_generator *rng, double low, double high);
GAUSSFILL_HOT float gaussfill_sample_uniform_f32(gaussfill_generator *rng, float low, float high);
gaussfill_status gaussfill_fill_uniform_f64(gaussfill_generator *rng, double *out, size_t len, double low, double high);
gaussfill_status gaussfill_fill_uniform_f32(gaussfill_generator *rng, float *out, size_t len, float low, float high);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_uniform_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *low, size_t low_len, const double *high,
    size_t high_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_uniform_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *low, size_t low_len, const float *high,
    size_t high_len);

// Log-normals. The parameters are those of the logarithm.
GAUSSFILL_HOT double gaussfill_sample_log_normal_f64(gaussfill_generator *rng, double mean, double std_dev);
GAUSSFILL_HOT float gaussfill_sample_log_normal_f32(gaussfill_generator *rng, float mean, float std_dev);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_log_normal_f64(
    gaussfill_generator *rng, double *out, size_t len, double mean, double std_dev);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_log_normal_f32(
    gaussfill_generator *rng, float *out, size_t len, float mean, float std_dev);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_log_normal_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *mean, size_t mean_len, const double *std_dev,
    size_t std_dev_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_log_normal_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *mean, size_t mean_len, const float *std_dev,
    size_t std_dev_len);

// Normals conditioned to lie in [low, high]. The bounds are in the value's own units, and may be infinite.
GAUSSFILL_HOT double gaussfill_sample_truncated_normal_f64(
    gaussfill_generator *rng, double mean, double std_dev, double low, double high);
GAUSSFILL_HOT float gaussfill_sample_truncated_normal_f32(
    gaussfill_generator *rng, float mean, float std_dev, float low, float high);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_truncated_normal_f64(
    gaussfill_generator *rng, double *out, size_t len, double mean, double std_dev, double low, double high);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_truncated_normal_f32(
    gaussfill_generator *rng, float *out, size_t len, float mean, float std_dev, float low, float high);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_truncated_normal_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *mean, size_t mean_len, const double *std_dev,
    size_t std_dev_len, const double *low, size_t low_len, const double *high, size_t high_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_truncated_normal_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *mean, size_t mean_len, const float *std_dev,
    size_t std_dev_len, const float *low, size_t low_len, const float *high, size_t high_len);

// Exponentials, of mean 1 / rate.
GAUSSFILL_HOT double gaussfill_sample_exponential_f64(gaussfill_generator *rng, double rate);
GAUSSFILL_HOT float gaussfill_sample_exponential_f32(gaussfill_generator *rng, float rate);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_exponential_f64(
    gaussfill_generator *rng, double *out, size_t len, double rate);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_exponential_f32(
    gaussfill_generator *rng, float *out, size_t len, float rate);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_exponential_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *rate, size_t rate_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_exponential_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *rate, size_t rate_len);

// Gamma variates, of mean shape * scale.
GAUSSFILL_HOT double gaussfill_sample_gamma_f64(gaussfill_generator *rng, double shape, double scale);
GAUSSFILL_HOT float gaussfill_sample_gamma_f32(gaussfill_generator *rng, float shape, float scale);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_gamma_f64(
    gaussfill_generator *rng, double *out, size_t len, double shape, double scale);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_gamma_f32(
    gaussfill_generator *rng, float *out, size_t len, float shape, float scale);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_gamma_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *shape, size_t shape_len, const double *scale,
    size_t scale_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_gamma_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *shape, size_t shape_len, const float *scale,
    size_t scale_len);

// Chi-square variates. The degrees of freedom need not be whole.
GAUSSFILL_HOT double gaussfill_sample_chi_squared_f64(gaussfill_generator *rng, double degrees);
GAUSSFILL_HOT float gaussfill_sample_chi_squared_f32(gaussfill_generator *rng, float degrees);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_chi_squared_f64(
    gaussfill_generator *rng, double *out, size_t len, double degrees);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_chi_squared_f32(
    gaussfill_generator *rng, float *out, size_t len, float degrees);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_chi_squared_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *degrees, size_t degrees_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_chi_squared_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *degrees, size_t degrees_len);

// Student's t.
GAUSSFILL_HOT double gaussfill_sample_student_t_f64(gaussfill_generator *rng, double degrees);
GAUSSFILL_HOT float gaussfill_sample_student_t_f32(gaussfill_generator *rng, float degrees);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_student_t_f64(
    gaussfill_generator *rng, double *out, size_t len, double degrees);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_student_t_f32(
    gaussfill_generator *rng, float *out, size_t len, float degrees);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_student_t_f64(
    gaussfill_generator *rng, double *out, size_t len, const double *degrees, size_t degrees_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_each_student_t_f32(
    gaussfill_generator *rng, float *out, size_t len, const float *degrees, size_t degrees_len);

/* Keyed noise
 *
 * These fill one row of `len / ids_len` values for each id: standard normals, or uniforms in [0, 1). A value depends
 * only on the key, the step, the id and its place in the row. The generator does not move. */

GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_normal_f64(
    const gaussfill_generator *rng, double *out, size_t len, uint64_t step, const uint64_t *ids, size_t ids_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_normal_f32(
    const gaussfill_generator *rng, float *out, size_t len, uint64_t step, const uint64_t *ids, size_t ids_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_normal_ids32_f64(
    const gaussfill_generator *rng, double *out, size_t len, uint64_t step, const uint32_t *ids, size_t ids_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_normal_ids32_f32(
    const gaussfill_generator *rng, float *out, size_t len, uint64_t step, const uint32_t *ids, size_t ids_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_uniform_f64(
    const gaussfill_generator *rng, double *out, size_t len, uint64_t step, const uint64_t *ids, size_t ids_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_uniform_f32(
    const gaussfill_generator *rng, float *out, size_t len, uint64_t step, const uint64_t *ids, size_t ids_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_uniform_ids32_f64(
    const gaussfill_generator *rng, double *out, size_t len, uint64_t step, const uint32_t *ids, size_t ids_len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_keyed_uniform_ids32_f32(
    const gaussfill_generator *rng, float *out, size_t len, uint64_t step, const uint32_t *ids, size_t ids_len);

/* The multivariate normal */

// A mean and a factored covariance. Threads may share one. Matrices are in row-major order.
typedef struct gaussfill_multivariate_f64 gaussfill_multivariate_f64;
typedef struct gaussfill_multivariate_f32 gaussfill_multivariate_f32;

// Factors a covariance, which may be singular. Its entries may be off by rounding, and by `tolerance`, which is
// usually 0. After GAUSSFILL_BAD_COVARIANCE, gaussfill_last_error gives a tolerance that would accept it.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_new_multivariate_f64(
    const double *mean, size_t dimension, const double *covariance, size_t covariance_len, double tolerance,
    gaussfill_multivariate_f64 **out);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_new_multivariate_f32(
    const float *mean, size_t dimension, const float *covariance, size_t covariance_len, double tolerance,
    gaussfill_multivariate_f32 **out);

// The same, but repairs an asymmetric or indefinite matrix, and keeps its variances.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_new_multivariate_repaired_f64(
    const double *mean, size_t dimension, const double *covariance, size_t covariance_len, double tolerance,
    gaussfill_multivariate_f64 **out);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_new_multivariate_repaired_f32(
    const float *mean, size_t dimension, const float *covariance, size_t covariance_len, double tolerance,
    gaussfill_multivariate_f32 **out);

// Takes a ready factor: any square matrix whose product with its transpose is the covariance.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_new_multivariate_from_factor_f64(
    const double *mean, size_t dimension, const double *factor, size_t factor_len, gaussfill_multivariate_f64 **out);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_new_multivariate_from_factor_f32(
    const float *mean, size_t dimension, const float *factor, size_t factor_len, gaussfill_multivariate_f32 **out);

// Null is allowed.
void gaussfill_free_multivariate_f64(gaussfill_multivariate_f64 *law);
void gaussfill_free_multivariate_f32(gaussfill_multivariate_f32 *law);

// The length of one vector.
size_t gaussfill_multivariate_dimension_f64(const gaussfill_multivariate_f64 *law);
size_t gaussfill_multivariate_dimension_f32(const gaussfill_multivariate_f32 *law);

// How far the given covariance was from a valid one.
double gaussfill_multivariate_discrepancy_f64(const gaussfill_multivariate_f64 *law);
double gaussfill_multivariate_discrepancy_f32(const gaussfill_multivariate_f32 *law);

// Fills `out` with the next vectors, one after another. `len` must be a multiple of the dimension.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_multivariate_f64(
    gaussfill_generator *rng, double *out, size_t len, const gaussfill_multivariate_f64 *law);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_fill_multivariate_f32(
    gaussfill_generator *rng, float *out, size_t len, const gaussfill_multivariate_f32 *law);

/* Normals from your own uniforms */

// z1 = r cos(2 pi u2) and z2 = r sin(2 pi u2), where r = sqrt(-2 ln u1). Each u1 is in (0, 1], and each u2 in [0, 1].
// An output must not overlap another array.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_box_muller_f64(
    const double *u1, const double *u2, double *z1, double *z2, size_t len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_box_muller_f32(
    const float *u1, const float *u2, float *z1, float *z2, size_t len);

// The standard normal's quantile at each p in [0, 1]. `z` may be `p` itself.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_inverse_cdf_f64(const double *p, double *z, size_t len);
GAUSSFILL_MUST_USE gaussfill_status gaussfill_inverse_cdf_f32(const float *p, float *z, size_t len);

/* Settings. They change the speed, and never a value. */

// Whether this generator's fills of 4 MiB or more use several threads, as they do at first.
gaussfill_status gaussfill_set_parallel(gaussfill_generator *rng, bool parallel);
bool gaussfill_is_parallel(const gaussfill_generator *rng);

// The most threads that share a fill, for the whole process. 0 restores the default: RAYON_NUM_THREADS, or else
// OMP_NUM_THREADS, or else one for each core.
void gaussfill_set_thread_limit(size_t limit);
size_t gaussfill_thread_limit(void);

// Ends the idle threads that large fills have started. Call it before you unload the library.
void gaussfill_stop_threads(void);

// Chooses a lower instruction set, such as "avx2".
gaussfill_status gaussfill_set_backend(gaussfill_generator *rng, const char *name);

// Writes the name of the instruction set in use, as a C string. 16 bytes hold any name.
gaussfill_status gaussfill_backend(const gaussfill_generator *rng, char *name, size_t len);

// Writes the name of one that runs here, fastest first. Past the last it gives GAUSSFILL_UNAVAILABLE_BACKEND.
GAUSSFILL_MUST_USE gaussfill_status gaussfill_available_backend(size_t index, char *name, size_t len);

#ifdef __cplusplus
}
#endif

#endif

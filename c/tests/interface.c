/* Checks how the C library makes and changes generators, and what it refuses. */
#undef NDEBUG
#include <assert.h>
#include <gaussfill.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define OK(call) assert((call) == GAUSSFILL_OK)
#define REFUSED(call, status, why) assert((call) == GAUSSFILL_##status && strstr(gaussfill_last_error(), why))

static gaussfill_generator *seeded(uint64_t seed) {
    gaussfill_generator *rng;
    OK(gaussfill_new(seed, &rng));
    return rng;
}

static void check_keys_and_copies(void) {
    gaussfill_generator *rng = seeded(42), *other = seeded(0), *made;
    uint64_t key[4];
    OK(gaussfill_key(rng, key));
    assert(key[0] == 42 && !key[1] && !key[2] && !key[3]);
    OK(gaussfill_new_from_key(key, &made));
    assert(gaussfill_equal(made, rng) && !gaussfill_equal(other, rng));
    gaussfill_free(made);

    gaussfill_normal_f64(rng);
    OK(gaussfill_clone(rng, &made));
    OK(gaussfill_copy(other, rng));
    OK(gaussfill_copy(other, other));
    double next = gaussfill_normal_f64(rng);
    assert(gaussfill_normal_f64(made) == next && gaussfill_normal_f64(other) == next);
    gaussfill_free(made);

    OK(gaussfill_stream(rng, 7, &made));
    OK(gaussfill_set_stream(other, rng, 7));
    assert(gaussfill_equal(other, made));
    OK(gaussfill_set_stream(rng, rng, 7));
    assert(gaussfill_equal(rng, made));
    gaussfill_free(made);
    OK(gaussfill_spawned(rng, 7, &made));
    OK(gaussfill_set_spawned(other, rng, 7));
    assert(gaussfill_equal(other, made));
    gaussfill_free(made);
    gaussfill_free(other);
    gaussfill_free(rng);
}

static void check_reseeding_keeps_the_settings(void) {
    gaussfill_generator *rng = seeded(1), *expected = seeded(42);
    const uint64_t key[4] = {42};
    uint8_t bytes[GAUSSFILL_CHECKPOINT_LEN];
    char lowest[16], name[16];
    size_t backends = 0;
    while (gaussfill_available_backend(backends, lowest, sizeof lowest) == GAUSSFILL_OK) backends++;
    assert(backends && gaussfill_is_parallel(rng));
    OK(gaussfill_set_backend(rng, lowest));
    OK(gaussfill_set_parallel(rng, false));
    OK(gaussfill_save(expected, bytes, sizeof bytes));
    for (int way = 0; way < 3; way++) {
        OK(gaussfill_set_key_from_os(rng));
        assert(!gaussfill_equal(rng, expected));
        OK(way == 0 ? gaussfill_set_seed(rng, 42) : way == 1 ? gaussfill_set_key(rng, key) : gaussfill_restore(rng, bytes, sizeof bytes));
        OK(gaussfill_backend(rng, name, sizeof name));
        assert(gaussfill_equal(rng, expected) && !gaussfill_is_parallel(rng) && !strcmp(name, lowest));
    }
    gaussfill_free(expected);
    gaussfill_free(rng);
}

static void check_own_memory(void) {
    static char room[GAUSSFILL_GENERATOR_SIZE + 2 * GAUSSFILL_GENERATOR_ALIGNMENT];
    char *memory = room + -(uintptr_t)room % GAUSSFILL_GENERATOR_ALIGNMENT;
    gaussfill_generator *expected = seeded(42);
    REFUSED(gaussfill_init(memory + 8, GAUSSFILL_GENERATOR_SIZE, 42), BAD_BUFFER, "misaligned");
    REFUSED(gaussfill_init(memory, GAUSSFILL_GENERATOR_SIZE - 1, 42), BAD_BUFFER, "too short");
    OK(gaussfill_init(memory, GAUSSFILL_GENERATOR_SIZE, 42));
    assert(gaussfill_normal_f64((gaussfill_generator *)memory) == gaussfill_normal_f64(expected));
    gaussfill_free(expected);
}

/* Ranks that skip ahead must differ in all four sequences, and together equal one serial run. */
static void check_skip_ahead(void) {
    gaussfill_generator *serial = seeded(42), *rank = seeded(42);
    OK(gaussfill_skip_ahead(rank, 60));
    OK(gaussfill_skip_ahead(rank, 40));
    for (int i = 0; i < 100; i++) {
        gaussfill_normal_f64(serial), gaussfill_normal_f32(serial);
        gaussfill_uniform_f64(serial), gaussfill_uniform_f32(serial);
    }
    assert(gaussfill_equal(rank, serial));
    gaussfill_normal_f32(rank), gaussfill_next_u32(rank), gaussfill_next_u32(rank);
    OK(gaussfill_seek_uniform_f64(rank, 5));
    assert(gaussfill_normal_position_f64(rank) == 100 && gaussfill_normal_position_f32(rank) == 101);
    assert(gaussfill_uniform_position_f64(rank) == 5 && gaussfill_uniform_position_f32(rank) == 102);
    gaussfill_free(rank);
    gaussfill_free(serial);
}

static void check_parameters_land_on_their_cells(void) {
    gaussfill_generator *rng = seeded(42), *twin = seeded(42);
    double out[3] = {9}, std_devs[3] = {1, 2, 3};
    OK(gaussfill_fill_each_normal_f64(rng, out, 3, out, 1, std_devs, 3));
    for (int i = 0; i < 3; i++) assert(out[i] == gaussfill_sample_normal_f64(twin, 9, std_devs[i]));
    gaussfill_free(twin);
    gaussfill_free(rng);
}

static void check_keyed_ids(void) {
    gaussfill_generator *rng = seeded(42);
    const uint32_t narrow[2] = {UINT32_MAX, 3};
    const uint64_t wide[2] = {UINT32_MAX, 3};
    float a[6], b[6];
    OK(gaussfill_keyed_normal_ids32_f32(rng, a, 6, 5, narrow, 2));
    OK(gaussfill_keyed_normal_f32(rng, b, 6, 5, wide, 2));
    assert(!memcmp(a, b, sizeof a));
    OK(gaussfill_keyed_uniform_ids32_f32(rng, a, 6, 5, narrow, 2));
    OK(gaussfill_keyed_uniform_f32(rng, b, 6, 5, wide, 2));
    assert(!memcmp(a, b, sizeof a));
    REFUSED(gaussfill_keyed_normal_f32(rng, a, 5, 5, wide, 2), LENGTH_MISMATCH, "5");
    assert(!memcmp(a, b, sizeof a));
    gaussfill_free(rng);
}

static void check_multivariate(void) {
    gaussfill_generator *rng = seeded(42), *twin = seeded(42);
    gaussfill_multivariate_f64 *law = NULL;
    const double mean[2] = {0, 10}, factor[4] = {0, 2, 0, 0}, indefinite[4] = {1, 2, 2, 1};
    double out[3];
    REFUSED(gaussfill_new_multivariate_f64(mean, 2, indefinite, 4, 0, &law), BAD_COVARIANCE, "tolerance");
    REFUSED(gaussfill_new_multivariate_f64(mean, 2, indefinite, 3, 0, &law), LENGTH_MISMATCH, "covariance");
    assert(!law);
    OK(gaussfill_new_multivariate_repaired_f64(mean, 2, indefinite, 4, 0, &law));
    assert(gaussfill_multivariate_dimension_f64(law) == 2 && gaussfill_multivariate_discrepancy_f64(law) > 0.1);
    gaussfill_free_multivariate_f64(law);

    OK(gaussfill_new_multivariate_from_factor_f64(mean, 2, factor, 4, &law));
    REFUSED(gaussfill_fill_multivariate_f64(rng, out, 3, law), LENGTH_MISMATCH, "dimension");
    OK(gaussfill_fill_multivariate_f64(rng, out, 2, law));
    gaussfill_normal_f64(twin);
    assert(out[0] == 2 * gaussfill_normal_f64(twin) && out[1] == 10);
    gaussfill_free_multivariate_f64(law);
    gaussfill_free(twin);
    gaussfill_free(rng);
}

static void check_refusals(void) {
    gaussfill_generator *rng, *other = NULL;
    uint8_t before[GAUSSFILL_CHECKPOINT_LEN], after[sizeof before];
    double out[2] = {7, 7};
    char name[16];
    OK(gaussfill_new_from_os(&rng));
    OK(gaussfill_save(rng, before, sizeof before));

    assert(gaussfill_new(1, NULL) == GAUSSFILL_NULL_POINTER);
    assert(gaussfill_stream(NULL, 1, &other) == GAUSSFILL_NULL_POINTER);
    assert(gaussfill_seek_normal_f32(NULL, 1) == GAUSSFILL_NULL_POINTER);
    assert(gaussfill_fill_normal_f64(NULL, out, 2, 0, 1) == GAUSSFILL_NULL_POINTER);
    assert(gaussfill_fill_normal_f64(rng, NULL, 2, 0, 1) == GAUSSFILL_NULL_POINTER);
    assert(gaussfill_fill_normal_f64(rng, out, SIZE_MAX, 0, 1) == GAUSSFILL_BAD_BUFFER);
    assert(gaussfill_fill_normal_f64(rng, (double *)((uintptr_t)out + 1), 1, 0, 1) == GAUSSFILL_BAD_BUFFER);
    assert(gaussfill_fill_normal_f64(rng, out, 2, 0, -1) == GAUSSFILL_BAD_STD_DEV);
    assert(gaussfill_fill_normal_f64(rng, out, 2, NAN, 1) == GAUSSFILL_NOT_FINITE);
    assert(gaussfill_fill_uniform_f64(rng, out, 2, 1, 1) == GAUSSFILL_EMPTY_RANGE);
    assert(gaussfill_save(rng, after, sizeof after - 1) == GAUSSFILL_BAD_BUFFER);
    assert(gaussfill_load(before, sizeof before - 1, &other) == GAUSSFILL_BAD_CHECKPOINT);
    assert(gaussfill_set_backend(rng, "z80") == GAUSSFILL_UNAVAILABLE_BACKEND);
    assert(gaussfill_set_backend(rng, NULL) == GAUSSFILL_NULL_POINTER);
    assert(gaussfill_backend(rng, name, 2) == GAUSSFILL_BAD_BUFFER);

    const double values[3] = {0.5, -1, 0.5};
    double other_out[2];
    REFUSED(gaussfill_fill_each_normal_f64(rng, out, 2, values, 3, values, 1), LENGTH_MISMATCH, "mean");
    REFUSED(gaussfill_fill_each_normal_f64(rng, out, 2, values, 1, values, 2), BAD_STD_DEV, "std_dev[1]");
    REFUSED(gaussfill_fill_each_normal_f64(rng, out, 2, NULL, 1, values, 1), NULL_POINTER, "mean");
    REFUSED(gaussfill_fill_each_normal_f64(rng, out, 2, out, 2, values, 1), OVERLAP, "mean overlaps out");
    REFUSED(gaussfill_add_each_normal_f64(rng, out, 2, values, 1, out, 2), OVERLAP, "std_dev overlaps signal");
    REFUSED(gaussfill_fill_gamma_f64(rng, out, 2, -1, 1), BAD_PARAMETER, "shape");
    REFUSED(gaussfill_inverse_cdf_f64(values, out, 2), BAD_PARAMETER, "[1]");
    REFUSED(gaussfill_box_muller_f64(values, values, out, other_out, 2), BAD_PARAMETER, "u1[1]");
    REFUSED(gaussfill_box_muller_f64(values, values, out, out, 1), OVERLAP, "z2 overlaps z1");
    REFUSED(gaussfill_restore(rng, before, sizeof before - 1), BAD_CHECKPOINT, "79");
    REFUSED(gaussfill_set_stream(rng, NULL, 1), NULL_POINTER, "parent");
    assert(isnan(gaussfill_sample_normal_f64(rng, 0, -1)) && strstr(gaussfill_last_error(), "std_dev"));
    assert(isnan(gaussfill_normal_f32(NULL)) && !gaussfill_next_u64(NULL));

    OK(gaussfill_fill_normal_f64(rng, NULL, 0, 0, 1));
    OK(gaussfill_backend(rng, name, sizeof name));
    OK(gaussfill_set_backend(rng, name));
    OK(gaussfill_set_parallel(rng, false));

    OK(gaussfill_save(rng, after, sizeof after));
    assert(!memcmp(before, after, sizeof before) && out[0] == 7 && out[1] == 7 && !other);
    after[7]++;
    assert(gaussfill_load(after, sizeof after, &other) == GAUSSFILL_NEWER_CHECKPOINT);
    assert(strstr(gaussfill_status_message(GAUSSFILL_NEWER_CHECKPOINT), "newer"));
    assert(strstr(gaussfill_status_message(GAUSSFILL_BAD_STD_DEV), "negative"));
    assert(strstr(gaussfill_status_message(-1), "unknown"));
    gaussfill_free(rng);
    gaussfill_free(NULL);
}

static void check_what_needs_no_generator(void) {
    double first[4], second[4];
    size_t limit = gaussfill_thread_limit();
    OK(gaussfill_fill_unseeded_normal_f64(first, 4));
    OK(gaussfill_fill_unseeded_normal_f64(second, 4));
    assert(memcmp(first, second, sizeof first));
    gaussfill_set_thread_limit(limit + 1);
    assert(gaussfill_thread_limit() == limit + 1);
    gaussfill_set_thread_limit(0);
    assert(gaussfill_thread_limit() == limit);
    assert(!strcmp(gaussfill_version(), GAUSSFILL_VERSION));
}

int main(void) {
    check_keys_and_copies();
    check_reseeding_keeps_the_settings();
    check_own_memory();
    check_skip_ahead();
    check_parameters_land_on_their_cells();
    check_keyed_ids();
    check_multivariate();
    check_refusals();
    check_what_needs_no_generator();
    puts("C: the interface holds");
}

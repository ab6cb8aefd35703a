/* Checks every line of the vector file, named by the first argument, in each way that C can draw it. */
#include "vector_file.h"
#include <gaussfill.h>

#define OK(call) assert((call) == GAUSSFILL_OK)
/* The function of the line's type. */
#define TYPED(name, ...) (line->wide ? gaussfill_##name##_f64(__VA_ARGS__) : gaussfill_##name##_f32(__VA_ARGS__))

typedef enum { FILL, SAMPLE, FILL_EACH, WAYS } way;

static gaussfill_generator *generator(const vector_line *line) {
    gaussfill_generator *rng, *parent;
    uint64_t step = is(line, "checkpoint");
    OK(gaussfill_new(line->seed, &rng));
    for (size_t i = 0; i < line->steps; i++) {
        parent = rng;
        OK((line->spawned[i] ? gaussfill_spawned : gaussfill_stream)(parent, line->ids[i], &rng));
        gaussfill_free(parent);
    }
    OK(gaussfill_seek_normal_f64(rng, line->start));
    OK(gaussfill_seek_normal_f32(rng, line->start + step));
    OK(gaussfill_seek_uniform_f64(rng, line->start + 2 * step));
    OK(gaussfill_seek_uniform_f32(rng, line->start + 3 * step));
    return rng;
}

static void put(const vector_line *line, void *cells, size_t index, double value) {
    if (line->wide) ((double *)cells)[index] = value;
    else ((float *)cells)[index] = value;
}

static void *cell(const vector_line *line, void *cells, size_t index) { return (char *)cells + index * (line->wide ? 8 : 4); }

/* The line's parameter, once for each cell. */
static void *repeated(const vector_line *line, void *cells, double value) {
    for (size_t i = 0; i < line->len; i++) put(line, cells, i, value);
    return cells;
}

#define VALUES_1 p[0]
#define VALUES_2 VALUES_1, p[1]
#define VALUES_4 VALUES_2, p[2], p[3]
#define COLUMN(i) repeated(line, cell(line, scratch, i * len), p[i]), len
#define COLUMNS_1 COLUMN(0)
#define COLUMNS_2 COLUMNS_1, COLUMN(1)
#define COLUMNS_4 COLUMNS_2, COLUMN(2), COLUMN(3)
#define EACH_CELL(value) for (size_t i = 0; i < len; i++) put(line, out, i, value)
#define DISTRIBUTION(name, count)                                                   \
    do {                                                                            \
        if (how == FILL) OK(TYPED(fill_##name, rng, out, len, VALUES_##count));     \
        else if (how == SAMPLE) EACH_CELL(TYPED(sample_##name, rng, VALUES_##count)); \
        else OK(TYPED(fill_each_##name, rng, out, len, COLUMNS_##count));           \
    } while (0)

static void multivariate(const vector_line *line, gaussfill_generator *rng, void *out, void *mean) {
    size_t n = dimension_of(line);
    void *covariance = cell(line, mean, n);
    for (size_t i = 0; i < line->parameter_count; i++) put(line, mean, i, line->parameters[i]);
    if (line->wide) {
        gaussfill_multivariate_f64 *law;
        OK(gaussfill_new_multivariate_f64(mean, n, covariance, n * n, 0, &law));
        OK(gaussfill_fill_multivariate_f64(rng, out, line->len, law));
        gaussfill_free_multivariate_f64(law);
    } else {
        gaussfill_multivariate_f32 *law;
        OK(gaussfill_new_multivariate_f32(mean, n, covariance, n * n, 0, &law));
        OK(gaussfill_fill_multivariate_f32(rng, out, line->len, law));
        gaussfill_free_multivariate_f32(law);
    }
}

static void draw(const vector_line *line, way how, gaussfill_generator *rng, void *out, void *scratch) {
    const size_t len = line->len;
    double p[4] = {0, 1};
    memcpy(p, line->parameters, (line->parameter_count < 4 ? line->parameter_count : 4) * sizeof *p);
    if (is(line, "standard_normal") && how == SAMPLE) EACH_CELL(TYPED(normal, rng));
    else if (is(line, "random") && how == SAMPLE) EACH_CELL(TYPED(uniform, rng));
    else if (is(line, "standard_normal") || is(line, "normal")) DISTRIBUTION(normal, 2);
    else if (is(line, "random") || is(line, "uniform")) DISTRIBUTION(uniform, 2);
    else if (is(line, "lognormal")) DISTRIBUTION(log_normal, 2);
    else if (is(line, "truncated_normal")) DISTRIBUTION(truncated_normal, 4);
    else if (is(line, "gamma")) DISTRIBUTION(gamma, 2);
    else if (is(line, "chisquare")) DISTRIBUTION(chi_squared, 1);
    else if (is(line, "standard_t")) DISTRIBUTION(student_t, 1);
    else if (is(line, "exponential")) {
        p[0] = 1 / p[0];
        DISTRIBUTION(exponential, 1);
    } else if (is(line, "add_normal")) {
        repeated(line, out, p[0]);
        p[0] = 0;
        OK(how == FILL ? TYPED(add_normal, rng, out, len, VALUES_2) : TYPED(add_each_normal, rng, out, len, COLUMNS_2));
    } else if (is(line, "multivariate_normal")) {
        multivariate(line, rng, out, scratch);
    } else if (is(line, "box_muller")) {
        for (size_t i = 0; i < len; i++) put(line, scratch, i, i < len / 2 ? 1 - TYPED(uniform, rng) : TYPED(uniform, rng));
        OK(TYPED(box_muller, scratch, cell(line, scratch, len / 2), out, cell(line, out, len / 2), len / 2));
    } else if (is(line, "inverse_cdf")) {
        void *uniforms = how == FILL ? scratch : out;
        OK(TYPED(fill_uniform, rng, uniforms, len, 0, 1));
        OK(TYPED(inverse_cdf, uniforms, out, len));
    } else if (is(line, "keyed_normal") || is(line, "keyed_uniform")) {
        size_t count = len / (size_t)p[0];
        for (size_t i = 0; i < count; i++) ((uint64_t *)scratch)[i] = keyed_id(i);
        if (is(line, "keyed_normal")) OK(TYPED(keyed_normal, rng, out, len, line->start, scratch, count));
        else OK(TYPED(keyed_uniform, rng, out, len, line->start, scratch, count));
    } else {
        assert(is(line, "words"));
        if (how == FILL) OK(line->wide ? gaussfill_fill_u64(rng, out, len) : gaussfill_fill_u32(rng, out, len));
        else if (line->wide && how == FILL_EACH) OK(gaussfill_fill_bytes(rng, out, 8 * len));
        else if (line->wide) for (size_t i = 0; i < len; i++) ((uint64_t *)out)[i] = gaussfill_next_u64(rng);
        else for (size_t i = 0; i < len; i++) ((uint32_t *)out)[i] = gaussfill_next_u32(rng);
    }
}

static void check_checkpoint(const vector_line *line) {
    uint8_t saved[GAUSSFILL_CHECKPOINT_LEN], expected[sizeof saved];
    gaussfill_generator *rng = generator(line), *loaded;
    for (size_t i = 0; i < sizeof saved; i++) assert(sscanf(line->answer + 2 * i, "%2hhx", &expected[i]) == 1);
    OK(gaussfill_save(rng, saved, sizeof saved));
    assert(!memcmp(saved, expected, sizeof saved));
    OK(gaussfill_load(expected, sizeof expected, &loaded));
    assert(gaussfill_equal(loaded, rng) && gaussfill_normal_f64(loaded) == gaussfill_normal_f64(rng));
    gaussfill_free(loaded);
    gaussfill_free(rng);
}

static void check_draws(const vector_line *line, way how) {
    gaussfill_generator *rng = generator(line);
    void *out = malloc(line->len * sizeof(double)), *scratch = malloc(4 * line->len * sizeof(double));
    draw(line, how, rng, out, scratch);
    check_values(line, out);
    free(out);
    free(scratch);
    gaussfill_free(rng);
}

int main(int argc, char **argv) {
    vector_line line;
    int checked = 0;
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    assert(file);
    for (; read_line(file, &line); checked++) {
        if (is(&line, "checkpoint")) check_checkpoint(&line);
        else for (way how = FILL; how < WAYS; how++) check_draws(&line, how);
    }
    fclose(file);
    assert(checked >= 69);
    printf("C: %d vectors hold\n", checked);
}

/* Checks the C library against the vector file, named by the first argument, and its refusals. */
#undef NDEBUG
#include <assert.h>
#include <gaussfill.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OK(call) assert((call) == GAUSSFILL_OK)

static gaussfill_generator *generator(uint64_t seed, char *child) {
    gaussfill_generator *rng, *parent;
    uint64_t id;
    OK(gaussfill_new(seed, &rng));
    for (char *step = strtok(child, "/"); step; step = strtok(NULL, "/")) {
        if (sscanf(step, "stream:%" SCNu64, &id) != 1) continue;
        parent = rng;
        OK(gaussfill_stream(parent, id, &rng));
        gaussfill_free(parent);
    }
    return rng;
}

static void seek_all(gaussfill_generator *rng, uint64_t start, uint64_t step) {
    OK(gaussfill_seek_normal_f64(rng, start));
    OK(gaussfill_seek_normal_f32(rng, start + step));
    OK(gaussfill_seek_uniform_f64(rng, start + 2 * step));
    OK(gaussfill_seek_uniform_f32(rng, start + 3 * step));
}

static uint64_t checksum(gaussfill_generator *rng, bool normal, bool wide, size_t len, double a, double b) {
    void *out = malloc(len * sizeof(double));
    uint64_t sum = 0;
    if (wide) OK((normal ? gaussfill_fill_normal_f64 : gaussfill_fill_uniform_f64)(rng, out, len, a, b));
    else OK((normal ? gaussfill_fill_normal_f32 : gaussfill_fill_uniform_f32)(rng, out, len, a, b));
    for (size_t i = 0; i < len; i++) sum += (2 * i + 1) * (wide ? ((uint64_t *)out)[i] : ((uint32_t *)out)[i]);
    free(out);
    return sum;
}

static void check_checkpoint(gaussfill_generator *rng, const char *hex) {
    uint8_t saved[GAUSSFILL_CHECKPOINT_LEN], expected[sizeof saved];
    gaussfill_generator *loaded;
    for (size_t i = 0; i < sizeof saved; i++) assert(sscanf(hex + 2 * i, "%2hhx", &expected[i]) == 1);
    OK(gaussfill_save(rng, saved, sizeof saved));
    assert(!memcmp(saved, expected, sizeof saved));
    OK(gaussfill_load(expected, sizeof expected, &loaded));
    assert(checksum(loaded, true, true, 99, 0, 1) == checksum(rng, true, true, 99, 0, 1));
    gaussfill_free(loaded);
}

static int check_vectors(const char *path) {
    char line[999], kind[99], type[9], child[99], parameters[199], answer[199];
    uint64_t seed, start;
    size_t len;
    int checked = 0;
    FILE *file = fopen(path, "r");
    assert(file);
    while (fgets(line, sizeof line, file)) {
        if (line[0] == '#') continue;
        assert(sscanf(line, "%s %s %" SCNu64 " %s %" SCNu64 " %zu %s %s", kind, type, &seed, child, &start, &len, parameters, answer) == 8);
        bool normal = !strcmp(kind, "standard_normal") || !strcmp(kind, "normal");
        bool uniform = !strcmp(kind, "random") || !strcmp(kind, "uniform");
        bool checkpoint = !strcmp(kind, "checkpoint");
        if (!(normal || uniform || checkpoint) || strstr(child, "spawn")) continue;
        double a = 0, b = 1;
        sscanf(parameters, "%lf,%lf", &a, &b);
        gaussfill_generator *rng = generator(seed, child);
        seek_all(rng, start, checkpoint);
        if (checkpoint) check_checkpoint(rng, answer);
        else assert(checksum(rng, normal, !strcmp(type, "f64"), len, a, b) == strtoull(answer, NULL, 16));
        gaussfill_free(rng);
        checked++;
    }
    fclose(file);
    return checked;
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

int main(int argc, char **argv) {
    assert(argc == 2);
    int checked = check_vectors(argv[1]);
    assert(checked >= 19);
    check_refusals();
    printf("C: %d vectors and the refusals hold\n", checked);
}

/* Reads tests/vectors.txt, whose opening comment defines the columns, for the C and C++ tests. */
#undef NDEBUG
#include <assert.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PARAMETERS = 200, MOST_STEPS = 4 };

typedef struct {
    char kind[99], answer[199];
    bool wide, spawned[MOST_STEPS];
    uint64_t seed, start, ids[MOST_STEPS];
    size_t len, steps, parameter_count;
    double parameters[MOST_PARAMETERS];
} vector_line;

static inline bool read_line(FILE *file, vector_line *line) {
    char text[9999], type[9], child[199], parameters[sizeof text];
    do {
        if (!fgets(text, sizeof text, file)) return false;
    } while (text[0] == '#');
    assert(sscanf(text, "%s %s %" SCNu64 " %s %" SCNu64 " %zu %s %s", line->kind, type, &line->seed, child,
                  &line->start, &line->len, parameters, line->answer) == 8);
    line->wide = !strstr(type, "32");
    line->steps = line->parameter_count = 0;
    for (char *step = strtok(child, "/"); step && strcmp(step, "-"); step = strtok(NULL, "/")) {
        line->spawned[line->steps] = !strncmp(step, "spawn", 5);
        line->ids[line->steps++] = strtoull(strchr(step, ':') + 1, NULL, 10);
    }
    for (char *number = strtok(parameters, ","); number && strcmp(number, "-"); number = strtok(NULL, ","))
        line->parameters[line->parameter_count++] = strtod(number, NULL);
    return true;
}

static inline bool is(const vector_line *line, const char *kind) { return !strcmp(line->kind, kind); }

static inline size_t dimension_of(const vector_line *line) {
    size_t dimension = 1;
    while (dimension * (dimension + 1) < line->parameter_count) dimension++;
    return dimension;
}

static inline uint64_t keyed_id(size_t index) { return index * UINT64_C(0x9E3779B97F4A7C15); }

static inline void check_values(const vector_line *line, const void *values) {
    uint64_t sum = 0;
    for (size_t i = 0; i < line->len; i++) {
        uint64_t wide;
        uint32_t narrow;
        if (line->wide) memcpy(&wide, (const char *)values + 8 * i, 8);
        else memcpy(&narrow, (const char *)values + 4 * i, 4), wide = narrow;
        sum += (2 * i + 1) * wide;
    }
    if (sum != strtoull(line->answer, NULL, 16)) {
        fprintf(stderr, "wrong values for %s %s\n", line->kind, line->answer);
        exit(EXIT_FAILURE);
    }
}

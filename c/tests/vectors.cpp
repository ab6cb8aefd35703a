// Checks every line of the vector file, named by the first argument, through gaussfill.hpp.
#include "vector_file.h"
#include <algorithm>
#include <functional>
#include <gaussfill.hpp>
#include <sstream>
#include <vector>

static gaussfill::generator generator(const vector_line &line) {
    gaussfill::generator rng(line.seed);
    for (size_t i = 0; i < line.steps; i++) rng = line.spawned[i] ? rng.spawned(line.ids[i]) : rng.stream(line.ids[i]);
    const uint64_t step = is(&line, "checkpoint");
    rng.seek_normal(line.start);
    rng.seek_normal<float>(line.start + step);
    rng.seek_uniform(line.start + 2 * step);
    rng.seek_uniform<float>(line.start + 3 * step);
    return rng;
}

// By one fill, or by single draws.
#define DRAW(name, ...) \
    (singly ? std::generate(x.begin(), x.end(), [&] { return rng.name<F>(__VA_ARGS__); }) : rng.fill_##name(x, __VA_ARGS__))

template <class F> static void check_draws(const vector_line &line, bool singly) {
    gaussfill::generator rng = generator(line);
    const std::string kind = line.kind;
    const std::vector<F> p(line.parameters, line.parameters + line.parameter_count);
    std::vector<F> x(line.len);
    if (kind == "standard_normal") singly ? std::generate(x.begin(), x.end(), [&] { return rng.normal<F>(); }) : rng.fill_normal(x);
    else if (kind == "random") singly ? std::generate(x.begin(), x.end(), [&] { return rng.uniform<F>(); }) : rng.fill_uniform(x);
    else if (kind == "normal") DRAW(normal, p[0], p[1]);
    else if (kind == "uniform") DRAW(uniform, p[0], p[1]);
    else if (kind == "lognormal") DRAW(log_normal, p[0], p[1]);
    else if (kind == "truncated_normal") DRAW(truncated_normal, p[0], p[1], p[2], p[3]);
    else if (kind == "exponential") DRAW(exponential, 1 / p[0]);
    else if (kind == "gamma") DRAW(gamma, p[0], p[1]);
    else if (kind == "chisquare") DRAW(chi_squared, p[0]);
    else if (kind == "standard_t") DRAW(student_t, p[0]);
    else if (kind == "add_normal") {
        x.assign(line.len, p[0]);
        rng.add_normal(x, 0, std::vector<F>(line.len, p[1]));
    } else if (kind == "multivariate_normal") {
        const auto middle = p.begin() + dimension_of(&line);
        gaussfill::multivariate_normal(std::vector(p.begin(), middle), std::vector(middle, p.end())).fill(rng, x);
    } else if (kind == "box_muller") {
        std::valarray<F> u1(line.len / 2), u2 = u1, z1 = u1, z2 = u1;
        rng.fill_uniform(u1);
        rng.fill_uniform(u2);
        u1 = F(1) - u1;
        gaussfill::box_muller(u1, u2, z1, z2);
        std::copy(std::begin(z2), std::end(z2), std::copy(std::begin(z1), std::end(z1), x.begin()));
    } else if (kind == "inverse_cdf") {
        rng.fill_uniform(x);
        gaussfill::inverse_cdf(x, x);
    } else {
        std::vector<uint64_t> ids;
        while (ids.size() < line.len / size_t(p.at(0))) ids.push_back(keyed_id(ids.size()));
        assert(kind == "keyed_normal" || kind == "keyed_uniform");
        kind == "keyed_normal" ? rng.keyed_normal(x, line.start, ids) : rng.keyed_uniform(x, line.start, ids);
    }
    check_values(&line, x.data());
}

template <class Word, class Next> static void check_words(const vector_line &line, Next next) {
    std::vector<Word> words(line.len);
    std::generate(words.begin(), words.end(), next);
    check_values(&line, words.data());
}

static void check_checkpoint(const vector_line &line) {
    gaussfill::generator rng = generator(line), read;
    std::stringstream text;
    text << rng;
    assert(text.str() == line.answer && text >> read && read == rng);
    assert(gaussfill::generator::load(rng.save()) == rng);
}

int main(int argc, char **argv) {
    vector_line line;
    int checked = 0;
    FILE *file = argc == 2 ? fopen(argv[1], "r") : nullptr;
    assert(file);
    for (; read_line(file, &line); checked++) {
        gaussfill::generator rng = generator(line);
        if (is(&line, "checkpoint")) check_checkpoint(line);
        else if (is(&line, "words") && line.wide) check_words<uint64_t>(line, std::ref(rng));
        else if (is(&line, "words")) check_words<uint32_t>(line, [&] { return gaussfill_next_u32(rng.get()); });
        else for (bool singly : {false, true}) (line.wide ? check_draws<double> : check_draws<float>)(line, singly);
    }
    fclose(file);
    assert(checked >= 69);
    printf("C++: %d vectors hold\n", checked);
}

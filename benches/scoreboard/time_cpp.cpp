// Times gaussfill.hpp beside the standard library.
#include "timer.h"
#include <algorithm>
#include <gaussfill.hpp>
#include <random>
#include <vector>

// Out of line, so that each loop is optimised on its own and its results are kept.
template <class F, class Engine, class Law> [[gnu::noipa]] static int draw(F *out, size_t len, Engine &engine, Law &law) {
    for (size_t i = 0; i < len; i++) out[i] = law(engine);
    return 0;
}

template <class Engine> [[gnu::noipa]] static int shuffle(std::vector<int> &cards, Engine &engine) {
    std::shuffle(cards.begin(), cards.end(), engine);
    return 0;
}

template <class F> static void time_normals(const char *type) {
    gaussfill::generator rng(1);
    std::conditional_t<sizeof(F) == 8, std::mt19937_64, std::mt19937> twister(1);
    gaussfill::normal_distribution<F> ours;
    std::normal_distribution<F> theirs;
    for (size_t size : {size_t{16}, size_t{SMALL}, size_t{BULK}}) {
        std::vector<F> out(size);
        TIME("cpp_fill", type, size, "gaussfill", (rng.fill_normal(out), 0));
        TIME("cpp_fill", type, size, "std::normal_distribution", draw(out.data(), size, twister, theirs));
    }
    std::vector<F> out(BULK);
    auto plain = [](gaussfill::generator &rng) { return rng.normal<F>(); };
    TIME("cpp_normal_loop", type, BULK, "gaussfill", draw(out.data(), BULK, rng, plain));
    TIME("cpp_distribution_loop", type, BULK, "gaussfill", draw(out.data(), BULK, rng, ours));
    TIME("cpp_distribution_loop", type, BULK, "std::normal_distribution", draw(out.data(), BULK, twister, theirs));
}

// The standard library's own algorithms, on either engine.
template <class Engine> static void time_as_engine(const char *name) {
    Engine engine(1);
    std::gamma_distribution<double> gamma(2);
    std::vector<double> out(BULK);
    TIME("cpp_std_gamma", "f64", BULK, name, draw(out.data(), BULK, engine, gamma));
    for (size_t size : SMALL_AND_BULK) {
        std::vector<int> cards(size);
        TIME("cpp_std_shuffle", "f64", size, name, shuffle(cards, engine));
    }
}

int main(int, char **argv) {
    chosen_jobs = argv + 1;
    time_normals<double>("f64");
    time_normals<float>("f32");
    time_as_engine<gaussfill::generator>("gaussfill");
    time_as_engine<std::mt19937_64>("std::mt19937_64");
}

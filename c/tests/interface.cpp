// Checks that gaussfill.hpp behaves as C++ programs expect.
#undef NDEBUG
#include <algorithm>
#include <cassert>
#include <gaussfill.hpp>
#include <iostream>
#include <numeric>
#include <random>
#include <sstream>
#include <vector>

using gaussfill::generator;

#if __cplusplus >= 202002L
static_assert(std::uniform_random_bit_generator<generator>);
#endif
static_assert(std::is_nothrow_move_constructible_v<generator> && std::is_nothrow_copy_assignable_v<generator>);

template <class Call> static bool refuses(const char *why, Call call) {
    try {
        call();
    } catch (const std::invalid_argument &error) {
        return std::strstr(error.what(), why);
    }
    return false;
}

static void check_copies_replay() {
    generator rng(42);
    rng.normal();
    generator copy = rng, moved = std::move(copy);
    std::vector<generator> grown;
    for (int i = 0; i < 9; i++) grown.push_back(rng);
    const double next = rng.normal();
    assert(moved != rng && moved.normal() == next && moved == rng);
    for (generator &each : grown) assert(each.normal() == next);

    rng.seed(7);
    assert(rng == generator::from_key({7, 0, 0, 0}) && rng.key()[0] == 7 && generator::from_os() != generator::from_os());
    rng.skip_ahead(3);
    rng.discard(2);
    assert(rng.normal_position<float>() == 3 && rng.uniform_position() == 5);
    rng.set_parallel(false);
    rng.set_backend(rng.backend());
    assert(!rng.stream(1).is_parallel());
}

// A view whose elements do not follow its data().
struct scattered {
    double *first;
    double *data() const { return first; }
    std::size_t size() const { return 2; }
    auto begin() const { return std::make_reverse_iterator(first + 2); }
};

static void check_ranges() {
    double expected[6], plain[6], rows[2][3];
    std::array<double, 6> array;
    std::valarray<double> valarray(6);
    std::vector<std::array<double, 3>> points(2);
    std::vector<std::complex<double>> complex(3);
    assert(gaussfill_fill_normal_f64(generator(42).get(), expected, 6, 0, 1) == GAUSSFILL_OK);
    const auto fills = [&](auto &range) {
        generator(42).fill_normal(range);
        return !std::memcmp(&range[0], expected, sizeof expected);
    };
    assert(fills(plain) && fills(rows) && fills(array) && fills(valarray) && fills(points) && fills(complex));
    generator(42).fill_normal(std::vector<float>());
    assert(refuses("contiguous", [&] { generator().fill_normal(scattered{plain}); }));

    const double covariance[2][2] = {{4, 0}, {0, 1}};
    gaussfill::multivariate_normal law(std::array{0.0, 0.0}, covariance);
    generator rng(42);
    auto copy = law;
    copy.fill(rng, plain);
    assert(copy.dimension() == 2 && plain[0] == 2 * expected[0] && plain[1] == expected[1]);

    gaussfill::fill_normal(plain);
    assert(plain[1] != expected[1]);
}

static void check_keyed_ids() {
    const generator rng(42);
    std::vector<int> ids(100, 5);
    std::vector<std::array<double, 3>> forces(ids.size());
    std::array<double, 3> one;
    rng.keyed_normal(forces, 9, ids);
    rng.keyed_normal(one, 9, std::size_t{5});
    assert(forces[99] == one);
    for (int place : {0, 99}) {
        std::vector<int> bad = ids;
        bad[place] = -1;
        assert(refuses("negative", [&] { rng.keyed_uniform(forces, 9, bad); }) && forces[99] == one);
    }
}

// Written for the standard's distribution.
template <class Normal> static void check_the_standard_interface() {
    generator rng(42);
    Normal standard, law(1.0 / 3, 2), read;
    const typename Normal::param_type fixed(100, 1e-30);
    assert(standard.mean() == 0 && standard.stddev() == 1 && law != standard && Normal(law.param()) == law);
    assert(law(rng, fixed) == 100 && law.min() < -1e38 && law.max() > 1e38);
    law.reset();
    std::stringstream text;
    assert(text << law && text >> read && read == law);
    law.param(fixed);
    assert(law(rng) == 100);
}

static void check_the_standard_library() {
    check_the_standard_interface<std::normal_distribution<>>();
    check_the_standard_interface<gaussfill::normal_distribution<>>();
    check_the_standard_interface<gaussfill::normal_distribution<float>>();
    generator rng(42), twin = rng;
    assert(gaussfill::normal_distribution(1.0, 2.0)(rng) == twin.normal(1, 2));

    std::vector<int> sorted(99);
    std::iota(sorted.begin(), sorted.end(), 0);
    std::vector<int> shuffled = sorted;
    std::shuffle(shuffled.begin(), shuffled.end(), rng);
    assert(shuffled != sorted && std::is_permutation(shuffled.begin(), shuffled.end(), sorted.begin()));

    std::gamma_distribution gamma(4.0, 0.5);
    double mean = 0;
    for (int i = 0; i < 40000; i++) mean += gamma(rng) / 40000;
    assert(std::abs(mean - 2) < 0.02); // Four standard errors.
}

static void check_refusals() {
    generator rng(42);
    std::vector<double> x(3, 7), two(2, 0.5), indefinite{1, 2, 2, 1};
    assert(refuses("std_dev", [&] { rng.fill_normal(x, 0, -1); }));
    assert(refuses("length", [&] { rng.fill_normal(x, two); }));
    assert(refuses("length", [&] { gaussfill::inverse_cdf(two, x); }));
    assert(refuses("shape", [&] { rng.gamma<float>(-1); }));
    assert(refuses("std_dev", [&] { gaussfill::normal_distribution(0.0, -1.0)(rng); }));
    assert(refuses("checkpoint", [&] { generator::load(std::string("gaussfl")); }));
    assert(refuses("backend", [&] { rng.set_backend("z80"); }));
    assert(refuses("indefinite", [&] { gaussfill::multivariate_normal(two, indefinite); }));
    assert(gaussfill::multivariate_normal<>::repaired(two, indefinite).discrepancy() > 0.1);
    assert(gaussfill::multivariate_normal<>::from_factor(two, indefinite).discrepancy() == 0);
    std::stringstream text(std::string(2 * GAUSSFILL_CHECKPOINT_LEN, 'x'));
    assert(!(text >> rng) && rng == generator(42) && x == std::vector<double>(3, 7));
}

int main() {
    check_copies_replay();
    check_ranges();
    check_keyed_ids();
    check_the_standard_library();
    check_refusals();
    std::cout << "C++: the interface holds\n";
}

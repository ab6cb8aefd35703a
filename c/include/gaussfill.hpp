// gaussfill for C++17: a thin layer over gaussfill.h, which documents each draw. See docs/cpp.md.
//
// Bad input throws std::invalid_argument, and changes nothing.

#ifndef GAUSSFILL_HPP
#define GAUSSFILL_HPP

#include "gaussfill.h"

#include <array>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <istream>
#include <iterator>
#include <limits>
#include <memory>
#include <new>
#include <ostream>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <valarray>

// The C function of this name for the type F.
#define GAUSSFILL_FOR(F, name) detail::pick<F>(gaussfill_##name##_f64, gaussfill_##name##_f32)

namespace gaussfill {
namespace detail {

[[noreturn]] inline void fail(gaussfill_status status) {
    if (status == GAUSSFILL_OUT_OF_MEMORY) throw std::bad_alloc();
    if (status == GAUSSFILL_NO_ENTROPY || status == GAUSSFILL_INTERNAL_ERROR)
        throw std::runtime_error(gaussfill_last_error());
    throw std::invalid_argument(gaussfill_last_error());
}

inline void check(gaussfill_status status) {
    if (status != GAUSSFILL_OK) fail(status);
}

template <class F, class Double, class Float> constexpr auto pick(Double for_double, Float for_float) {
    static_assert(std::is_same_v<F, double> || std::is_same_v<F, float>, "gaussfill draws doubles and floats");
    if constexpr (std::is_same_v<F, double>) return for_double;
    else return for_float;
}

// A refused draw is NaN. This looks at the bits, since -ffast-math removes std::isnan.
template <class F> F checked(F value) {
    constexpr auto infinity = pick<F>(std::uint64_t{0x7ff} << 52, std::uint32_t{0xff} << 23);
    auto bits = infinity;
    std::memcpy(&bits, &value, sizeof bits);
    if (bits << 1 > infinity << 1) fail(GAUSSFILL_BAD_PARAMETER);
    return value;
}

// The numbers that an element is made of.
template <class T> struct number { using type = T; };
template <class T> struct number<const T> { using type = const typename number<T>::type; };
template <class T> struct number<std::complex<T>> : number<T> {};
template <class T, std::size_t N> struct number<std::array<T, N>> : number<T> {};
template <class T, std::size_t N> struct number<T[N]> : number<T> {};
template <class T, std::size_t N> struct number<const T[N]> : number<const T> {};

template <class Range> auto data(Range &range) -> decltype(std::data(range)) { return std::data(range); }
template <class T> T *data(std::valarray<T> &range) { return range.size() ? &range[0] : nullptr; }
template <class T> const T *data(const std::valarray<T> &range) { return range.size() ? &range[0] : nullptr; }

template <class Range> using element_t = std::remove_pointer_t<decltype(detail::data(std::declval<Range &>()))>;
template <class Range> using cell_t = typename number<element_t<Range>>::type;

// A contiguous range as a pointer to its numbers, and their count.
template <class Range> std::tuple<cell_t<Range> *, std::size_t> cells(Range &range) {
    const auto first = detail::data(range);
    const std::size_t len = std::size(range);
    // Strided views, such as a row of an Eigen matrix, have data() too.
    if (len && std::addressof(*std::next(std::begin(range), static_cast<std::ptrdiff_t>(len - 1))) != first + (len - 1))
        throw std::invalid_argument("the range is not contiguous");
    return {reinterpret_cast<cell_t<Range> *>(first), len * (sizeof *first / sizeof(cell_t<Range>))};
}

// A parameter, which is a number or a range, in a form that `cells` takes.
template <class F, class Parameter> decltype(auto) column(const Parameter &parameter) {
    if constexpr (std::is_arithmetic_v<Parameter>) return std::array<F, 1>{static_cast<F>(parameter)};
    else return (parameter);
}

template <class Function, class... Tuples> void call(Function function, Tuples... arguments) {
    check(std::apply(function, std::tuple_cat(arguments...)));
}

template <class Range> auto input(const Range &range) { return detail::cells(range); }

// The first of a range's numbers, of which there must be `len`.
template <class Range> auto start(Range &range, std::size_t len) {
    const auto [first, found] = detail::cells(range);
    if (found != len) throw std::invalid_argument("the ranges differ in length");
    return first;
}

// In strips of a fixed length, which compilers vectorise even at -O2.
template <class Id> bool any_negative(const Id *ids, std::size_t len) {
    constexpr std::size_t strip = 64;
    Id all = 0;
    for (; len >= strip; len -= strip, ids += strip)
        for (std::size_t i = 0; i < strip; i++) all |= ids[i];
    for (std::size_t i = 0; i < len; i++) all |= ids[i];
    return all < 0;
}

// Keeps an argument from choosing the type, so that rng.normal(0, 1) gives a double.
template <class F> using same_t = typename std::enable_if<true, F>::type;

} // namespace detail

// A seeded source of normals and uniforms, and a UniformRandomBitGenerator. It holds its whole state, so it never
// allocates, and a copy replays the same values. It is not for secrets.
class generator {
public:
    using result_type = std::uint64_t;
    using key_type = std::array<std::uint64_t, 4>;
    using checkpoint = std::array<std::uint8_t, GAUSSFILL_CHECKPOINT_LEN>;

    generator() : generator(0) {}
    explicit generator(std::uint64_t seed) { detail::check(gaussfill_init(room_, sizeof room_, seed)); }

    static generator from_key(const key_type &key) { return made_by(gaussfill_set_key, key.data()); }
    static generator from_os() { return made_by(gaussfill_set_key_from_os); }
    template <class Bytes> static generator load(const Bytes &bytes) {
        const auto [first, len] = detail::cells(bytes);
        static_assert(sizeof *first == 1, "a checkpoint is a range of bytes");
        return made_by(gaussfill_restore, reinterpret_cast<const std::uint8_t *>(first), len);
    }
    [[nodiscard]] generator stream(std::uint64_t id) const { return made_by(gaussfill_set_stream, get(), id); }
    [[nodiscard]] generator spawned(std::uint64_t index) const { return made_by(gaussfill_set_spawned, get(), index); }
    void seed(std::uint64_t seed = 0) { detail::check(gaussfill_set_seed(get(), seed)); }

    // For the functions of gaussfill.h.
    gaussfill_generator *get() noexcept { return reinterpret_cast<gaussfill_generator *>(room_); }
    const gaussfill_generator *get() const noexcept { return reinterpret_cast<const gaussfill_generator *>(room_); }

    // Words. The parentheses are for windows.h, where min and max are macros.

    static constexpr result_type(min)() { return 0; }
    static constexpr result_type(max)() { return UINT64_MAX; }
    result_type operator()() noexcept { return gaussfill_next_u64(get()); }
    void discard(unsigned long long words) { seek_uniform(uniform_position() + words); }

    // Single draws.

    template <class F = double> F normal() noexcept { return GAUSSFILL_FOR(F, normal)(get()); }
    template <class F = double> F uniform() noexcept { return GAUSSFILL_FOR(F, uniform)(get()); }
    template <class F = double> F normal(detail::same_t<F> mean, detail::same_t<F> std_dev) {
        return detail::checked(GAUSSFILL_FOR(F, sample_normal)(get(), mean, std_dev));
    }
    template <class F = double> F uniform(detail::same_t<F> low, detail::same_t<F> high) {
        return detail::checked(GAUSSFILL_FOR(F, sample_uniform)(get(), low, high));
    }
    template <class F = double> F log_normal(detail::same_t<F> mean, detail::same_t<F> std_dev) {
        return detail::checked(GAUSSFILL_FOR(F, sample_log_normal)(get(), mean, std_dev));
    }
    template <class F = double>
    F truncated_normal(detail::same_t<F> mean, detail::same_t<F> std_dev,
                       detail::same_t<F> low, detail::same_t<F> high) {
        return detail::checked(GAUSSFILL_FOR(F, sample_truncated_normal)(get(), mean, std_dev, low, high));
    }
    template <class F = double> F exponential(detail::same_t<F> rate = 1) {
        return detail::checked(GAUSSFILL_FOR(F, sample_exponential)(get(), rate));
    }
    template <class F = double> F gamma(detail::same_t<F> shape, detail::same_t<F> scale = 1) {
        return detail::checked(GAUSSFILL_FOR(F, sample_gamma)(get(), shape, scale));
    }
    template <class F = double> F chi_squared(detail::same_t<F> degrees) {
        return detail::checked(GAUSSFILL_FOR(F, sample_chi_squared)(get(), degrees));
    }
    template <class F = double> F student_t(detail::same_t<F> degrees) {
        return detail::checked(GAUSSFILL_FOR(F, sample_student_t)(get(), degrees));
    }

    // Fills of a contiguous range. Each parameter is a number, or a range with one for each cell.

    template <class Out, class A = int, class B = int>
    void fill_normal(Out &&out, const A &mean = 0, const B &std_dev = 1) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_normal), out, mean, std_dev);
    }
    template <class Out, class A = int, class B = int>
    void add_normal(Out &&signal, const A &mean = 0, const B &std_dev = 1) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, add_each_normal), signal, mean, std_dev);
    }
    template <class Out, class A = int, class B = int>
    void fill_uniform(Out &&out, const A &low = 0, const B &high = 1) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_uniform), out, low, high);
    }
    template <class Out, class A, class B> void fill_log_normal(Out &&out, const A &mean, const B &std_dev) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_log_normal), out, mean, std_dev);
    }
    template <class Out, class A, class B, class C, class D>
    void fill_truncated_normal(Out &&out, const A &mean, const B &std_dev, const C &low, const D &high) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_truncated_normal), out, mean, std_dev, low, high);
    }
    template <class Out, class A = int> void fill_exponential(Out &&out, const A &rate = 1) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_exponential), out, rate);
    }
    template <class Out, class A, class B = int> void fill_gamma(Out &&out, const A &shape, const B &scale = 1) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_gamma), out, shape, scale);
    }
    template <class Out, class A> void fill_chi_squared(Out &&out, const A &degrees) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_chi_squared), out, degrees);
    }
    template <class Out, class A> void fill_student_t(Out &&out, const A &degrees) {
        fill(GAUSSFILL_FOR(detail::cell_t<Out>, fill_each_student_t), out, degrees);
    }

    // Keyed noise: a row of `out` for each id.

    template <class Out, class Ids> void keyed_normal(Out &&out, std::uint64_t step, const Ids &ids) const {
        using F = detail::cell_t<Out>;
        keyed(GAUSSFILL_FOR(F, keyed_normal), GAUSSFILL_FOR(F, keyed_normal_ids32), out, step, ids);
    }
    template <class Out, class Ids> void keyed_uniform(Out &&out, std::uint64_t step, const Ids &ids) const {
        using F = detail::cell_t<Out>;
        keyed(GAUSSFILL_FOR(F, keyed_uniform), GAUSSFILL_FOR(F, keyed_uniform_ids32), out, step, ids);
    }

    // State.

    key_type key() const {
        key_type key;
        detail::check(gaussfill_key(get(), key.data()));
        return key;
    }
    checkpoint save() const {
        checkpoint bytes;
        detail::check(gaussfill_save(get(), bytes.data(), bytes.size()));
        return bytes;
    }
    template <class F = double>
    std::uint64_t normal_position() const { return GAUSSFILL_FOR(F, normal_position)(get()); }
    template <class F = double>
    std::uint64_t uniform_position() const { return GAUSSFILL_FOR(F, uniform_position)(get()); }
    template <class F = double> void seek_normal(std::uint64_t index) { GAUSSFILL_FOR(F, seek_normal)(get(), index); }
    template <class F = double> void seek_uniform(std::uint64_t index) { GAUSSFILL_FOR(F, seek_uniform)(get(), index); }
    void skip_ahead(std::uint64_t count) { detail::check(gaussfill_skip_ahead(get(), count)); }

    friend bool operator==(const generator &a, const generator &b) { return gaussfill_equal(a.get(), b.get()); }
    friend bool operator!=(const generator &a, const generator &b) { return !(a == b); }

    // The checkpoint, as one word of hexadecimal digits.
    friend std::ostream &operator<<(std::ostream &stream, const generator &rng) {
        std::string text;
        for (std::uint8_t byte : rng.save()) text += {digits[byte / 16], digits[byte % 16]};
        return stream << text;
    }
    friend std::istream &operator>>(std::istream &stream, generator &rng) {
        std::string text;
        checkpoint bytes{};
        if (stream >> text && text.size() == 2 * bytes.size() && text.find_first_not_of(digits) == text.npos)
            for (std::size_t i = 0; i < bytes.size(); i++)
                bytes[i] = static_cast<std::uint8_t>(std::stoi(text.substr(2 * i, 2), nullptr, 16));
        if (gaussfill_restore(rng.get(), bytes.data(), bytes.size()) != GAUSSFILL_OK) stream.setstate(stream.failbit);
        return stream;
    }

    // Settings.

    bool is_parallel() const { return gaussfill_is_parallel(get()); }
    void set_parallel(bool parallel) { gaussfill_set_parallel(get(), parallel); }
    void set_backend(const std::string &name) { detail::check(gaussfill_set_backend(get(), name.c_str())); }
    std::string backend() const {
        char name[16];
        detail::check(gaussfill_backend(get(), name, sizeof name));
        return name;
    }

private:
    template <class Set, class... Arguments> static generator made_by(Set set, Arguments... arguments) {
        generator rng;
        detail::check(set(rng.get(), arguments...));
        return rng;
    }

    template <class Fill, class Out, class... Parameters>
    void fill(Fill c_fill, Out &out, const Parameters &...parameters) {
        detail::call(c_fill, std::tuple(get()), detail::cells(out),
                     detail::input(detail::column<detail::cell_t<Out>>(parameters))...);
    }

    // `ids` is a range of integers, or one integer.
    template <class Wide, class Narrow, class Out, class Ids>
    void keyed(Wide wide, Narrow narrow, Out &out, std::uint64_t step, const Ids &ids) const {
        const auto &range = detail::column<Ids>(ids);
        const auto [first, count] = detail::cells(range);
        using Id = std::remove_const_t<std::remove_pointer_t<decltype(first)>>;
        static_assert(std::is_integral_v<Id> && (sizeof(Id) == 4 || sizeof(Id) == 8), "ids have 32 or 64 bits");
        if constexpr (std::is_signed_v<Id>) {
            if (detail::any_negative(first, count)) throw std::invalid_argument("an id is negative");
        }
        const auto start = std::tuple_cat(std::tuple(get()), detail::cells(out), std::tuple(step));
        if constexpr (sizeof(Id) == 8)
            detail::call(wide, start, std::tuple(reinterpret_cast<const std::uint64_t *>(first), count));
        else
            detail::call(narrow, start, std::tuple(reinterpret_cast<const std::uint32_t *>(first), count));
    }

    static constexpr char digits[] = "0123456789abcdef";
    alignas(GAUSSFILL_GENERATOR_ALIGNMENT) unsigned char room_[GAUSSFILL_GENERATOR_SIZE];
};

// std::normal_distribution, for our generator. Its values are those of generator::normal.
template <class F = double> class normal_distribution {
public:
    using result_type = F;

    class param_type {
    public:
        using distribution_type = normal_distribution;
        param_type() = default;
        explicit param_type(F mean, F stddev = 1) : mean_(mean), stddev_(stddev) {}
        F mean() const { return mean_; }
        F stddev() const { return stddev_; }
        friend bool operator==(const param_type &a, const param_type &b) {
            return a.mean_ == b.mean_ && a.stddev_ == b.stddev_;
        }
        friend bool operator!=(const param_type &a, const param_type &b) { return !(a == b); }

    private:
        F mean_ = 0, stddev_ = 1;
    };

    normal_distribution() = default;
    explicit normal_distribution(F mean, F stddev = 1) : param_(mean, stddev) {}
    explicit normal_distribution(const param_type &param) : param_(param) {}

    F operator()(generator &rng) const { return (*this)(rng, param_); }
    F operator()(generator &rng, const param_type &param) const { return rng.normal<F>(param.mean(), param.stddev()); }

    void reset() {}
    F mean() const { return param_.mean(); }
    F stddev() const { return param_.stddev(); }
    param_type param() const { return param_; }
    void param(const param_type &param) { param_ = param; }
    F(min)() const { return std::numeric_limits<F>::lowest(); }
    F(max)() const { return (std::numeric_limits<F>::max)(); }

    friend bool operator==(const normal_distribution &a, const normal_distribution &b) { return a.param_ == b.param_; }
    friend bool operator!=(const normal_distribution &a, const normal_distribution &b) { return !(a == b); }

    friend std::ostream &operator<<(std::ostream &stream, const normal_distribution &law) {
        const auto flags = stream.flags(stream.scientific);
        const auto precision = stream.precision(std::numeric_limits<F>::max_digits10);
        stream << law.mean() << ' ' << law.stddev();
        stream.flags(flags);
        stream.precision(precision);
        return stream;
    }
    friend std::istream &operator>>(std::istream &stream, normal_distribution &law) {
        if (F mean, stddev; stream >> mean >> stddev) law.param_ = param_type(mean, stddev);
        return stream;
    }

private:
    param_type param_;
};

// A mean and a factored covariance. Matrices are ranges in row-major order. Copies share the factor.
template <class F = double> class multivariate_normal {
public:
    template <class Mean, class Matrix>
    multivariate_normal(const Mean &mean, const Matrix &covariance, double tolerance = 0)
        : multivariate_normal(made_by(GAUSSFILL_FOR(F, new_multivariate), mean, covariance, tolerance)) {}

    template <class Mean, class Matrix>
    static multivariate_normal repaired(const Mean &mean, const Matrix &covariance, double tolerance = 0) {
        return made_by(GAUSSFILL_FOR(F, new_multivariate_repaired), mean, covariance, tolerance);
    }
    template <class Mean, class Matrix> static multivariate_normal from_factor(const Mean &mean, const Matrix &factor) {
        return made_by(GAUSSFILL_FOR(F, new_multivariate_from_factor), mean, factor);
    }

    std::size_t dimension() const { return GAUSSFILL_FOR(F, multivariate_dimension)(law_.get()); }
    double discrepancy() const { return GAUSSFILL_FOR(F, multivariate_discrepancy)(law_.get()); }

    // Fills `out` with the next vectors, one after another.
    template <class Out> void fill(generator &rng, Out &&out) const {
        detail::call(GAUSSFILL_FOR(F, fill_multivariate), std::tuple(rng.get()), detail::cells(out),
                     std::tuple(law_.get()));
    }

private:
    using handle =
        std::conditional_t<std::is_same_v<F, double>, gaussfill_multivariate_f64, gaussfill_multivariate_f32>;

    explicit multivariate_normal(handle *law) : law_(law, GAUSSFILL_FOR(F, free_multivariate)) {}

    template <class New, class Mean, class Matrix, class... Rest>
    static multivariate_normal made_by(New make, const Mean &mean, const Matrix &matrix, Rest... rest) {
        handle *law = nullptr;
        detail::call(make, detail::cells(mean), detail::cells(matrix), std::tuple<Rest..., handle **>(rest..., &law));
        return multivariate_normal(law);
    }

    std::shared_ptr<handle> law_;
};

template <class Mean, class Matrix>
multivariate_normal(const Mean &, const Matrix &, double = 0)
    -> multivariate_normal<std::remove_const_t<detail::cell_t<Mean>>>;

// Standard normals, seeded by the operating system.
template <class Out> void fill_normal(Out &&out) {
    detail::call(GAUSSFILL_FOR(detail::cell_t<Out>, fill_unseeded_normal), detail::cells(out));
}

// `z` may be `p` itself.
template <class In, class Out> void inverse_cdf(const In &p, Out &&z) {
    const auto [from, len] = detail::cells(p);
    detail::check(GAUSSFILL_FOR(detail::cell_t<Out>, inverse_cdf)(from, detail::start(z, len), len));
}

template <class In1, class In2, class Out1, class Out2>
void box_muller(const In1 &u1, const In2 &u2, Out1 &&z1, Out2 &&z2) {
    const auto [from, len] = detail::cells(u1);
    const auto transform = GAUSSFILL_FOR(detail::cell_t<Out1>, box_muller);
    detail::check(transform(from, detail::start(u2, len), detail::start(z1, len), detail::start(z2, len), len));
}

inline void set_thread_limit(std::size_t limit) { gaussfill_set_thread_limit(limit); }
inline std::size_t thread_limit() { return gaussfill_thread_limit(); }

} // namespace gaussfill

#undef GAUSSFILL_FOR

#endif

//! Multiply-adds, rounded once on every instruction set, and never by the platform's C library.
//!
//! Without the instruction, the exact result is enclosed between two numbers that are cheap to
//! compute. Rounding never reverses an order, so if both round to the same float, that is the
//! result. If they do not, or if one is NaN, a slower way runs out of line.

mod double;
mod integer;
mod single;
#[cfg(test)]
mod tests;

use core::ops::{Add, Sub};
use fearless_simd::{SimdElement, SimdFloatElement, prelude::*};

/// NEON, and x86 from AVX2 up.
const fn vectors_fuse<S: Simd>() -> bool {
    cfg!(all(target_arch = "aarch64", target_feature = "neon"))
        || (cfg!(any(target_arch = "x86", target_arch = "x86_64")) && S::u64s::LEN > 2)
}

/// Whether the standard library's `mul_add` is one instruction. Elsewhere it calls the C library.
const SCALARS_FUSE: bool = cfg!(all(
    feature = "std",
    any(
        target_feature = "fma",
        target_arch = "powerpc64",
        target_arch = "s390x",
        all(target_arch = "riscv64", target_os = "linux"),
    )
));

/// WebAssembly's relaxed multiply-add, which `Backend` offers only on a host that fuses it.
#[cfg(target_feature = "relaxed-simd")]
#[cfg_attr(optimised, inline(always))]
fn is_relaxed(simd: impl Simd) -> bool {
    !simd.level().is_fallback()
}

/// `a * b + c`, rounded once on every instruction set.
///
/// Where the product is exact, the vector's own `mul_add` gives the same bits, and is never emulated.
#[cfg_attr(optimised, inline(always))]
pub fn mul_add<S: Simd, V: SimdFloat<S>>(
    a: V,
    b: impl SimdInto<V, S>,
    c: impl SimdInto<V, S>,
) -> V {
    if const { vectors_fuse::<S>() } {
        return a.mul_add_precise(b, c);
    }
    #[cfg(target_feature = "relaxed-simd")]
    if is_relaxed(a.token()) {
        return a.mul_add(b, c);
    }
    shared_mul_add(a, b.simd_into(a.token()), c.simd_into(a.token()))
}

/// The shared functions are not forced inline. So the compiler simplifies each once, and only then
/// copies it to its callers, which shortens the build.
#[inline]
fn shared_mul_add<S: Simd, V: SimdFloat<S>>(a: V, b: V, c: V) -> V {
    a.token().vectorize(
        #[cfg_attr(optimised, inline(always))]
        move || {
            if const { V::Element::BITS == 64 } {
                recast(without_vector_instruction::<f64, S>(recast(a), recast(b), recast(c)))
            } else {
                recast(without_vector_instruction::<f32, S>(recast(a), recast(b), recast(c)))
            }
        },
    )
}

/// Horner's rule; the constant term comes first.
///
/// Emulation is quickest with constant coefficients, where the constant term outweighs the rest.
#[cfg_attr(optimised, inline(always))]
pub fn polynomial<S: Simd, V: SimdFloat<S>>(coefficients: &[V::Element], x: V) -> V {
    if const { vectors_fuse::<S>() || SCALARS_FUSE } {
        return horner(coefficients, x);
    }
    #[cfg(target_feature = "relaxed-simd")]
    if is_relaxed(x.token()) {
        return horner(coefficients, x);
    }
    if let Some(result) = shared_try_polynomial(coefficients, x) {
        return result;
    }
    let mut copy = x;
    horner_in_place(coefficients, &mut copy);
    copy
}

#[inline]
fn shared_try_polynomial<S: Simd, V: SimdFloat<S>>(coefficients: &[V::Element], x: V) -> Option<V> {
    x.token().vectorize(
        #[cfg_attr(optimised, inline(always))]
        move || {
            if const { V::Element::BITS == 64 } {
                double::try_polynomial(coefficients, x)
            } else {
                single::try_polynomial(coefficients, x)
            }
        },
    )
}

#[cfg_attr(optimised, inline(always))]
fn horner<S: Simd, V: SimdFloat<S>>(coefficients: &[V::Element], x: V) -> V {
    let last = coefficients.len() - 1;
    let mut sum = V::splat(x.token(), coefficients[last]);
    for index in (0..last).rev() {
        sum = mul_add(sum, x, coefficients[index]);
    }
    sum
}

/// The cold functions work on copies. Passing the operands would keep them in memory at all times.
#[cold]
#[inline(never)]
fn horner_in_place<S: Simd, V: SimdFloat<S>>(coefficients: &[V::Element], x: &mut V) {
    *x = x.token().vectorize(
        #[cfg_attr(optimised, inline(always))]
        || horner(coefficients, *x),
    );
}

/// One multiply-add with no vector code, for the reference.
#[cfg(feature = "reference")]
pub fn scalar_mul_add<F: Emulated>(a: F, b: F, c: F) -> F {
    F::scalar_mul_add(a, b, c)
}

type Register<F, S> = <F as SimdFloatElement>::Native<S>;

pub trait Emulated: SimdFloatElement {
    /// `None` unless every lane is certain.
    fn try_mul_add<S: Simd>(operands: [Register<Self, S>; 3]) -> Option<Register<Self, S>>;
    /// Right for any operands.
    fn scalar_mul_add(a: Self, b: Self, c: Self) -> Self;
}

#[cfg_attr(optimised, inline(always))]
fn without_vector_instruction<F: Emulated, S: Simd>(
    a: Register<F, S>,
    b: Register<F, S>,
    c: Register<F, S>,
) -> Register<F, S> {
    if const { SCALARS_FUSE } {
        return SimdBase::from_fn(a.token(), |lane| F::scalar_mul_add(a[lane], b[lane], c[lane]));
    }
    if let Some(result) = F::try_mul_add::<S>([a, b, c]) {
        return result;
    }
    let mut copies = [a, b, c];
    lane_by_lane::<F, S>(&mut copies);
    copies[0]
}

#[cold]
#[inline(never)]
fn lane_by_lane<F: Emulated, S: Simd>([a, b, c]: &mut [Register<F, S>; 3]) {
    for lane in 0..Register::<F, S>::LEN {
        a[lane] = F::scalar_mul_add(a[lane], b[lane], c[lane]);
    }
}

/// The same register under another type.
#[cfg_attr(optimised, inline(always))]
fn recast<S: Simd, From: SimdBase<S>, To: SimdBase<S>>(vector: From) -> To {
    const { assert!(size_of::<From>() == size_of::<To>(), "a multiply-add takes one register") };
    To::from_bytes(SimdBase::from_slice(vector.token(), vector.to_bytes().as_slice()))
}

/// `a + b` rounded, and exactly what the rounding lost (Knuth). Overflow makes the second NaN.
#[cfg_attr(optimised, inline(always))]
fn two_sum<T: Copy + Add<Output = T> + Sub<Output = T>>(a: T, b: T) -> (T, T) {
    let sum = a + b;
    let from_b = sum - a;
    (sum, (a - (sum - from_b)) + (b - from_b))
}

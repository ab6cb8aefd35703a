//! What differs between `f64` and `f32`: the layout, the polynomials, and how words become uniforms.

use crate::coefficients::{double, single};
use crate::float::{Float, Scalar};
use fearless_simd::prelude::*;

/// A register of floats.
pub type Floats<F, S> = <F as Real>::Floats<S>;
/// A register of words as wide as those floats.
pub type Bits<F, S> = <Floats<F, S> as SimdFloat<S>>::Bits;

/// Declares or defines the coefficients, which `build/tables.rs` describes.
macro_rules! tables {
    ($($module:ident)?) => {
        tables!([$($module)?] LOG SIN COS EXP LN_2 LN_REMAINDER TAIL CENTRAL FAR);
    };
    ([] $($name:ident)*) => { $(const $name: &[Self];)* };
    ([$module:ident] $($name:ident)*) => { $(const $name: &[Self] = $module::$name;)* };
}

pub(crate) trait Real: Float + SimdFloatElement<Bits = <Self as Scalar>::Word> {
    type Floats<S: Simd>: SimdFloat<S, Element = Self, ByteVector = S::u8s>;

    const EXPONENT_BIAS: u32 = (1 << (Self::WIDTH - Self::FRACTION_BITS - 2)) - 1;
    /// `radius_uniform` returns u1 times two to this power.
    const UNIFORM_SCALE: u32;
    /// The bit of the angle word that negates both outputs.
    const NEGATE_BIT: u32;
    /// The bit of the angle word that swaps cosine and sine.
    const SWAP_BIT: u32;
    /// The inverse CDF's central polynomial serves while -log2(4p(1 - p)) is below this.
    const CENTRAL_LIMIT: f64;
    /// Beyond this magnitude `exp` is zero or infinite.
    const EXP_LIMIT: Self;
    tables!();

    fn signed_to_floats<S: Simd>(words: Bits<Self, S>) -> Self::Floats<S>;
    /// u1, scaled, from a radius word and its angle word. Never 0 or 1.
    fn radius_uniform<S: Simd>(a: Bits<Self, S>, b: Bits<Self, S>) -> Self::Floats<S>;
    /// The angle from the nearest axis, in right angles: within [-1/2, 1/2] and never 0.
    fn angle_offset<S: Simd>(b: Bits<Self, S>) -> Self::Floats<S>;
}

impl Real for f64 {
    type Floats<S: Simd> = S::f64s;

    const UNIFORM_SCALE: u32 = 64;
    const NEGATE_BIT: u32 = 63;
    const SWAP_BIT: u32 = 62;
    const CENTRAL_LIMIT: f64 = 9.0;
    const EXP_LIMIT: Self = 750.0;
    tables!(double);

    #[cfg_attr(optimised, inline(always))]
    fn signed_to_floats<S: Simd>(words: S::u64s) -> S::f64s {
        words.cast_signed().to_float()
    }

    #[cfg_attr(optimised, inline(always))]
    fn radius_uniform<S: Simd>(a: S::u64s, _: S::u64s) -> S::f64s {
        unsigned_to_floats::<S>(a | 1).min(power_of_two::<Self>(64).next_down())
    }

    #[cfg_attr(optimised, inline(always))]
    fn angle_offset<S: Simd>(b: S::u64s) -> S::f64s {
        // The low 52 bits, made odd, are the fraction of a number in (1, 2).
        S::f64s::from_bits((b & ((1 << 52) - 1)) | (1f64.to_bits() | 1)) - 1.5
    }
}

impl Real for f32 {
    type Floats<S: Simd> = S::f32s;

    const UNIFORM_SCALE: u32 = 31;
    const NEGATE_BIT: u32 = 0;
    const SWAP_BIT: u32 = 1;
    const CENTRAL_LIMIT: f64 = 12.0;
    const EXP_LIMIT: Self = 105.0;
    tables!(single);

    #[cfg_attr(optimised, inline(always))]
    fn signed_to_floats<S: Simd>(words: S::u32s) -> S::f32s {
        words.cast_signed().to_float()
    }

    #[cfg_attr(optimised, inline(always))]
    fn radius_uniform<S: Simd>(a: S::u32s, b: S::u32s) -> S::f32s {
        // Eight low bits of the angle word and a half extend `a` below its last bit, which carries
        // the tail to 7.4σ. `a` is read as signed because AVX2 cannot convert unsigned words.
        let fraction = Self::signed_to_floats::<S>((b & 0x1FE) | 1);
        let whole = Self::signed_to_floats::<S>(a);
        // The product is exact, here and below, so it need not be fused.
        let sum = fraction.mul_add(power_of_two::<Self>(-9), whole);
        sum.abs().min(power_of_two::<Self>(31).next_down())
    }

    #[cfg_attr(optimised, inline(always))]
    fn angle_offset<S: Simd>(b: S::u32s) -> S::f32s {
        let whole = Self::signed_to_floats::<S>(b);
        whole.mul_add(power_of_two::<Self>(-32), power_of_two::<Self>(-33))
    }
}

/// WebAssembly converts one lane at a time, and branches on the top bit. So there each half becomes
/// the fraction of a float, and only their sum is rounded.
#[cfg_attr(optimised, inline(always))]
fn unsigned_to_floats<S: Simd>(words: S::u64s) -> S::f64s {
    if const { !cfg!(target_family = "wasm") } {
        return words.to_float();
    }
    let (high_offset, low_offset) = (power_of_two::<f64>(84), power_of_two::<f64>(52));
    let high = S::f64s::from_bits((words >> 32) | high_offset.to_bits());
    let low = S::f64s::from_bits((words & u64::from(u32::MAX)) | low_offset.to_bits());
    (high - (high_offset + low_offset)) + low
}

#[inline(always)]
pub fn power_of_two<F: Float>(exponent: i32) -> F {
    F::rounded_from(f64::from_bits(((1023 + exponent) as u64) << 52))
}

#[cfg_attr(optimised, inline(always))]
pub fn splat<F: Real, S: Simd>(simd: S, value: f64) -> Floats<F, S> {
    Floats::<F, S>::splat(simd, F::rounded_from(value))
}

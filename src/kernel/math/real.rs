//! What differs between `f64` and `f32`: the layout, the polynomials, and how words become uniforms.

use super::fused::mul_add;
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
        tables!([$($module)?] LOG SIN COS EXP LN_2 SIN_PI LN_REMAINDER TAIL CENTRAL FAR);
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
    const EXP_LIMIT: Self = 750.0;
    tables!(double);

    #[cfg_attr(optimised, inline(always))]
    fn signed_to_floats<S: Simd>(words: S::u64s) -> S::f64s {
        words.cast_signed().to_float()
    }

    #[cfg_attr(optimised, inline(always))]
    fn radius_uniform<S: Simd>(a: S::u64s, _: S::u64s) -> S::f64s {
        (a | 1).to_float::<S::f64s>().min(power_of_two::<Self>(64).next_down())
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
        let sum = mul_add(fraction, power_of_two::<Self>(-9), whole);
        sum.abs().min(power_of_two::<Self>(31).next_down())
    }

    #[cfg_attr(optimised, inline(always))]
    fn angle_offset<S: Simd>(b: S::u32s) -> S::f32s {
        let whole = Self::signed_to_floats::<S>(b);
        mul_add(whole, power_of_two::<Self>(-32), power_of_two::<Self>(-33))
    }
}

#[inline(always)]
pub fn power_of_two<F: Float>(exponent: i32) -> F {
    F::rounded_from(f64::from_bits(((1023 + exponent) as u64) << 52))
}

#[cfg_attr(optimised, inline(always))]
pub fn splat<F: Real, S: Simd>(simd: S, value: f64) -> Floats<F, S> {
    Floats::<F, S>::splat(simd, F::rounded_from(value))
}

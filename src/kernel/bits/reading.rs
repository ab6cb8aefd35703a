//! Words as floats.

use super::threefry::rotate_left;
use crate::float::{Float, Scalar};
use crate::kernel::math::pack::registers;
use crate::kernel::math::real::{Bits, Real, power_of_two};
use crate::kernel::math::{Elementary, One, Pack};
use fearless_simd::prelude::*;

/// The words of one xoshiro step: each whole, or its low half and then its high half.
#[cfg_attr(optimised, inline(always))]
pub fn split_words<F: Real, S: Simd>(words: S::u64s) -> Bits<F, S> {
    let high_half_first = cfg!(target_endian = "big") && F::WIDTH == 32;
    if high_half_first { rotate_left(words, 32) } else { words }.bitcast()
}

/// What a distribution makes of a word.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    /// The top bits as a fraction: 0 at the least, the float just below 1 at the most.
    Unit,
    /// The word made odd, read as signed: symmetric, and never 0.
    Signed,
    /// A standard exponential, from the signed reading: from 2^-64 to 44.4, or 2^-32 to 22.2.
    Exponential,
}

impl Reading {
    #[inline(always)]
    pub fn of_one<F: Float>(self, word: F::Word) -> F {
        let (shift, odd) = self.shift_and_odd_bit::<F>();
        self.finish(One(F::from_signed(F::word((word.into() >> shift) | odd)))).0
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn of_pack<F: Real, S: Simd, const U: usize>(
        self,
        words: [Bits<F, S>; U],
    ) -> Pack<F, S, U> {
        let (shift, odd) = self.shift_and_odd_bit::<F>();
        self.finish(Pack(
            registers!(i => F::signed_to_floats::<S>((words[i] >> shift) | F::word(odd))),
        ))
    }

    #[inline(always)]
    fn shift_and_odd_bit<F: Float>(self) -> (u32, u64) {
        if self == Self::Unit { (F::WIDTH - F::FRACTION_BITS - 1, 0) } else { (0, 1) }
    }

    #[cfg_attr(optimised, inline(always))]
    fn finish<T: Elementary>(self, whole: T) -> T {
        match self {
            Self::Unit => whole * power_of_two::<f64>(-1 - T::Float::FRACTION_BITS as i32),
            Self::Signed => whole,
            Self::Exponential => whole.exponential(),
        }
    }
}

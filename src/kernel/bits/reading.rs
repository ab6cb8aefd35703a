//! Words as floats.

use super::threefry::rotate_left;
use crate::float::Float;
use crate::kernel::math::real::{Bits, Floats, Real, power_of_two};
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
}

impl Reading {
    #[inline(always)]
    pub fn of_one<F: Float>(self, word: F::Word) -> F {
        let digits = F::FRACTION_BITS + 1;
        let whole = F::word(word.into() >> (F::WIDTH - digits));
        F::from_signed(whole) * power_of_two(-(digits as i32))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn of_register<F: Real, S: Simd>(self, words: Bits<F, S>) -> Floats<F, S> {
        let digits = F::FRACTION_BITS + 1;
        let whole = words >> (F::WIDTH - digits);
        F::signed_to_floats::<S>(whole) * power_of_two::<F>(-(digits as i32))
    }
}

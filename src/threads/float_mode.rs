//! A thread's floating-point mode. C code can change it, and a new thread may inherit it.

use crate::backend::Backend;
use core::hint::black_box;
use fearless_simd::{dispatch, f64x2, prelude::*};

/// Results that tell the rounding direction, and whether subnormals count as zero.
#[derive(Clone, Copy, PartialEq)]
pub struct FloatMode([f64; 3]);

impl FloatMode {
    pub fn current() -> Self {
        let [up, down, least] = black_box([1.0, -1.0, f64::from_bits(1)]);
        let most_of_a_step = 0.75 * f64::EPSILON;
        // Arithmetic on a subnormal would raise an exception that Fortran programs report or trap.
        let ceiling =
            dispatch!(Backend::best().level(), simd => f64x2::splat(simd, least).ceil()[0]);
        Self([up + most_of_a_step, down - most_of_a_step, ceiling])
    }
}

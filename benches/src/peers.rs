//! Box–Muller on other crates' vector functions. They need `-Ctarget-cpu=native` to be at their best.

use crate::jobs::{Case, Job};
use std::simd::{StdFloat, ToBytes, prelude::*};

/// Eight xoshiro256++ generators.
#[derive(Clone)]
struct Lanes([u64x8; 4]);

impl Lanes {
    fn new() -> Self {
        let mut rng = gaussfill::Generator::new(1);
        Self([(); 4].map(|()| u64x8::from_array(rand::RngExt::random(&mut rng))))
    }

    #[inline(always)]
    fn next(&mut self) -> u64x8 {
        let rotate = |x: u64x8, by: u64| (x << by) | (x >> (64 - by));
        let [a, b, c, d] = self.0;
        self.0 = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), rotate(b ^ d, 45)];
        rotate(a + d, 23) + a
    }

    /// In (0, 1].
    #[inline(always)]
    fn f64(&mut self) -> f64x8 {
        Simd::splat(2.0) - f64x8::from_bits(self.next() >> 12 | Simd::splat(1f64.to_bits()))
    }

    #[inline(always)]
    fn f32(&mut self) -> f32x16 {
        let words: u32x16 = ToBytes::from_ne_bytes(self.next().to_ne_bytes());
        Simd::splat(2.0) - f32x16::from_bits(words >> 9 | Simd::splat(1f32.to_bits()))
    }
}

macro_rules! add_peers {
    ($cases:ident, $size:ident, $float:ident, $vector:ident, $log:ident) => {
        const LEN: usize = $vector::LEN;
        Job::<$float>::new($cases, "native", $size)
            .by("Box–Muller on wide, avx512 build", Lanes::new(), |lanes, out| {
                for group in out.as_chunks_mut::<LEN>().0.as_chunks_mut().0 {
                    let [u1, u2] = [lanes.$float(), lanes.$float()]
                        .map(|u| wide::$vector::from_array(u.to_array()));
                    let (radius, (sin, cos)) =
                        ((u1.ln() * -2.0).sqrt(), (u2 * std::$float::consts::TAU).sin_cos());
                    *group = [(radius * cos).to_array(), (radius * sin).to_array()];
                }
            })
            .by("Box–Muller on sleef, avx512 build", Lanes::new(), |lanes, out| {
                for group in out.as_chunks_mut::<LEN>().0.as_chunks_mut().0 {
                    let radius = (sleef::$log::log_u35(lanes.$float()) * Simd::splat(-2.0)).sqrt();
                    let (sin, cos) = sleef::$log::sincospi_u35(lanes.$float() * Simd::splat(2.0));
                    *group = [(radius * cos).to_array(), (radius * sin).to_array()];
                }
            });
    };
}

pub fn add(cases: &mut Vec<Case>, size: usize) {
    {
        add_peers!(cases, size, f64, f64x8, f64x);
    }
    add_peers!(cases, size, f32, f32x16, f32x);
}

//! Operands chosen to be hard. Every backend must equal the best one, and a digest holds that to the
//! results of a processor that has the instruction.

use super::{mul_add, polynomial};
use crate::Backend;
use crate::kernel::math::real::{Floats, Real, power_of_two};
use fearless_simd::{dispatch, prelude::*};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::vec::Vec;

const CASES: usize = 60_000;

struct Source(Xoshiro256PlusPlus);

impl Source {
    fn new() -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(1))
    }

    fn below(&mut self, end: u32) -> u32 {
        self.0.random::<u32>() % end
    }

    /// Near 2^`exponent`, and often with few bits set or few clear, since those make ties.
    fn near<F: Real>(&mut self, exponent: i32) -> F {
        let place = |source: &mut Self| 1u64 << (51 - source.below(F::FRACTION_BITS));
        let fraction = match self.below(5) {
            0 => 0,
            1 => place(self) | place(self),
            2 => (1 << 52) - place(self),
            3 => self.0.random::<u64>() >> 12 & place(self).wrapping_neg(),
            _ => self.0.random::<u64>() >> 12,
        };
        let value = f64::from_bits(u64::from(self.below(2)) << 63 | 1f64.to_bits() | fraction);
        let half = exponent.clamp(-2000, 2000) / 2;
        let scale = |exponent: i32| power_of_two::<f64>(exponent.clamp(-1022, 1023));
        F::rounded_from(value * scale(half) * scale(exponent - half))
    }

    fn within(&mut self, reach: u32) -> i32 {
        self.below(2 * reach + 1) as i32 - reach as i32
    }

    /// That of an ordinary number, or one at which results underflow or overflow.
    fn exponent<F: Real>(&mut self) -> i32 {
        let bias = F::EXPONENT_BIAS as i32;
        match self.below(6) {
            0 => -bias + self.within(F::FRACTION_BITS + 2),
            1 => bias + self.within(1),
            2 => self.within(F::EXPONENT_BIAS),
            _ => 0,
        }
    }

    fn operands<F: Real>(&mut self) -> [F; 3] {
        let (result, digits) = (self.exponent::<F>(), F::FRACTION_BITS as i32 + 1);
        let (product, term) = match self.below(4) {
            // The product is about half of the term's last place, or the other way round.
            0 => (result - digits + self.within(1), result),
            1 => (result, result - digits + self.within(1)),
            _ => (result, result + self.within(3 * F::FRACTION_BITS)),
        };
        let first = product / 2 + self.exponent::<F>() / 2;
        let (a, mut b, mut c): (F, F, F) =
            (self.near(first), self.near(product - first), self.near(term));
        match self.below(6) {
            0 => c = -(a * b),
            // A product a hair away from a number of few bits.
            1 | 2 => b = self.near::<F>(product) / a,
            _ => {}
        }
        [a, b, c]
    }
}

fn special_values<F: Real>() -> Vec<F> {
    let (least, most) =
        (-F::just_below(F::default()), F::just_below(F::rounded_from(f64::INFINITY)));
    let others = [0.0, 1.0, 0.1, f64::INFINITY, f64::NAN].map(F::rounded_from);
    others.into_iter().chain([least, most]).flat_map(|value| [value, -value]).collect()
}

/// The bits of `result` for each case, with all NaNs alike. Returns their digest.
fn agree<F: Real, Case: core::fmt::Debug>(
    cases: &[Case],
    result: impl Fn(Backend, &Case) -> F,
) -> u64 {
    cases.iter().fold(0, |digest: u64, case| {
        let mut results = Backend::available().map(|backend| {
            let value: f64 = result(backend, case).into();
            (backend, if value.is_nan() { u64::MAX } else { value.to_bits() })
        });
        let (_, expected) = results.next().unwrap();
        results.for_each(|(backend, bits)| assert_eq!(bits, expected, "{backend}: {case:?}"));
        (digest.rotate_left(7) ^ expected).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    })
}

/// One lane among easy ones, so that no other sends the register the slow way.
#[cfg_attr(optimised, inline(always))]
fn in_lane<F: Real, S: Simd>(simd: S, lane: usize, value: F) -> Floats<F, S> {
    let mut register = Floats::<F, S>::splat(simd, F::rounded_from(0.3));
    register[lane] = value;
    register
}

fn multiply_adds<F: Real>() -> u64 {
    let (mut source, special) = (Source::new(), &special_values::<F>());
    let mut cases: Vec<[F; 3]> = (0..CASES).map(|_| source.operands()).collect();
    for (&a, &b) in special.iter().flat_map(|a| special.iter().map(move |b| (a, b))) {
        cases.extend(special.iter().map(|&c| [a, b, c]));
    }
    let cases: Vec<_> = cases.into_iter().enumerate().collect();
    agree(&cases, |backend, &(index, [a, b, c])| {
        dispatch!(backend.level(), simd => {
            let lane = index % (16 / size_of::<F>());
            let (b, c) = (in_lane(simd, lane, b), in_lane(simd, lane, c));
            mul_add(in_lane(simd, lane, a), b, c)[lane]
        })
    })
}

fn polynomials<F: Real>() -> u64 {
    let (mut source, special) = (Source::new(), special_values::<F>());
    let case = |index: usize| {
        if index.is_multiple_of(4) {
            // The last step is a hard multiply-add.
            let [a, b, c] = source.operands();
            return (std::vec![c, b, F::default()], a);
        }
        let (scale, reach) = (source.exponent::<F>(), [1, 3, F::FRACTION_BITS][index % 3]);
        let mut coefficients: Vec<F> = match source.below(8) {
            table @ 0..4 => [F::LOG, F::SIN, F::COS, F::EXP][table as usize].into(),
            _ => (0..1 + source.below(9))
                .map(|_| {
                    let exponent = scale + source.within(reach);
                    source.near(exponent)
                })
                .collect(),
        };
        let exponent = match source.below(8) {
            0 => source.exponent::<F>(),
            _ => -2 + source.within(reach),
        };
        let mut x = source.near(exponent);
        let (at, odd) = (source.below(200) as usize, special[index / 4 % special.len()]);
        match coefficients.get_mut(at) {
            Some(coefficient) => *coefficient = odd,
            None if at == 199 => x = odd,
            None => {}
        }
        (coefficients, x)
    };
    let cases: Vec<_> = (0..CASES).map(case).collect();
    agree(
        &cases,
        |backend, (coefficients, x)| dispatch!(backend.level(), simd => polynomial(coefficients, Floats::<F, _>::splat(simd, *x))[0]),
    )
}

#[test]
fn multiply_adds_are_rounded_once() {
    assert_eq!(multiply_adds::<f64>(), 0xD5287ABF5518E909);
    assert_eq!(multiply_adds::<f32>(), 0xD065D67CE27AEE3E);
}

/// Only the product's last digits lift this off a tie.
#[test]
fn a_large_term_does_not_hide_the_end_of_the_product() {
    let (a, b, c) = (-4.994798871358224e145, -9.989592979306469e145, 8.988465674049981e307);
    assert_eq!(super::integer::mul_add(a, b, c).to_bits(), 9_214_364_837_599_772_673);
}

#[test]
fn polynomials_are_rounded_once_a_step() {
    assert_eq!(polynomials::<f64>(), 0x9803F08A0C1A1C25);
    assert_eq!(polynomials::<f32>(), 0x7B6211EC32AE6A0B);
}

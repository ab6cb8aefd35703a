//! Several registers as one number.
//!
//! A logarithm or a polynomial is a long chain, and a processor has room to overlap only a few. A
//! pack does each operation on all its registers in turn, so the chains arrive interleaved.

use super::fused::{mul_add, polynomial};
use super::number::{Condition, Number, One};
use super::real::{Floats, Real, splat};
use crate::backend::Backend;
use crate::cells::{Blank, Cells, Pieces, Scratch};
use crate::parameter::Parameter;
use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};
use fearless_simd::{dispatch, prelude::*};

/// `U` is 1, 2, 4 or 8.
#[derive(Clone, Copy)]
pub struct Pack<F: Real, S: Simd, const U: usize>(pub [Floats<F, S>; U]);

/// Its alignment stops the compiler from packing the masks into one integer.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Masks<F: Real, S: Simd, const U: usize>(pub [<Floats<F, S> as SimdBase<S>>::Mask; U]);

/// An array of `U` registers, from an expression in their index. It is written out, because a loop
/// that is not unrolled would keep them in memory.
macro_rules! registers {
    ($index:ident => $value:expr) => {{
        const { assert!(U.is_power_of_two() && U <= 8) };
        let mut all = [registers!(@ $index = 0, $value); U];
        if const { U > 1 } {
            all[1 % U] = registers!(@ $index = 1 % U, $value);
        }
        if const { U > 2 } {
            all[2 % U] = registers!(@ $index = 2 % U, $value);
            all[3 % U] = registers!(@ $index = 3 % U, $value);
        }
        if const { U > 4 } {
            all[4 % U] = registers!(@ $index = 4 % U, $value);
            all[5 % U] = registers!(@ $index = 5 % U, $value);
            all[6 % U] = registers!(@ $index = 6 % U, $value);
            all[7 % U] = registers!(@ $index = 7 % U, $value);
        }
        all
    }};
    (@ $index:ident = $at:expr, $value:expr) => {{
        let $index = $at;
        $value
    }};
}
pub(crate) use registers;

/// Work that is generic over the instruction set and the pack size.
pub trait Packed: Sized {
    type Output;
    /// The pack size on AVX-512: 1, 4 or 8. Sets with half the registers take half. Eight chains keep
    /// two multiply-add units busy, which repays twice the code only for long polynomials.
    const SIZE: usize = 4;

    fn run<S: Simd, const U: usize>(self, simd: S) -> Self::Output;

    /// Runs with the pack size that suits the backend.
    #[inline(always)]
    fn dispatch(self, backend: Backend) -> Self::Output {
        dispatch!(backend.level(), simd => run_on(simd, self))
    }
}

#[cfg_attr(optimised, inline(always))]
fn run_on<S: Simd, P: Packed>(simd: S, work: P) -> P::Output {
    #[cfg(target_feature = "sse2")]
    if const { is_sse::<S>() } {
        return run_on_sse2(simd.level(), work);
    }
    if const { pack_size::<S, P>() == 8 } {
        work.run::<S, 8>(simd)
    } else if const { pack_size::<S, P>() == 4 } {
        work.run::<S, 4>(simd)
    } else if const { pack_size::<S, P>() == 2 } {
        work.run::<S, 2>(simd)
    } else {
        work.run::<S, 1>(simd)
    }
}

pub const fn is_sse<S: Simd>() -> bool {
    cfg!(target_feature = "sse2") && S::u64s::LEN == 2
}

/// Where a multiply-add is emulated it is many operations: much code, and no idle time to fill.
const fn pack_size<S: Simd, P: Packed>() -> usize {
    match S::u64s::LEN {
        8 => P::SIZE,
        2 if !cfg!(target_arch = "aarch64") => 1,
        _ => P::SIZE.div_ceil(2),
    }
}

/// SSE4.2 would gain little from a copy of its own.
#[cfg(target_feature = "sse2")]
#[inline(never)]
fn run_on_sse2<P: Packed>(level: fearless_simd::Level, work: P) -> P::Output {
    work.run::<_, 1>(level.as_sse2().expect("the build is for SSE2"))
}

/// The bytes of the largest pack. Scratch that is padded to it can be read in whole packs.
pub const MOST_BYTES: usize = 8 * 64;

impl<F: Real, S: Simd, const U: usize> Pack<F, S, U> {
    pub const LEN: usize = U * Floats::<F, S>::LEN;

    #[cfg_attr(optimised, inline(always))]
    pub fn splat(simd: S, value: F) -> Self {
        Self([SimdBase::splat(simd, value); U])
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn splat_each<const K: usize>(simd: S, values: &[One<F>; K]) -> [Self; K] {
        let mut packs = [Self::splat(simd, F::default()); K];
        for index in 0..K {
            packs[index] = Self::splat(simd, values[index].0);
        }
        packs
    }

    /// The first values. If there are too few, the last is repeated.
    #[cfg_attr(optimised, inline(always))]
    pub fn load(simd: S, values: &[F]) -> Self {
        let mut padded = Padding::new();
        let values = values.get(..Self::LEN).unwrap_or_else(|| pad(values, &mut padded, Self::LEN));
        let len = Floats::<F, S>::LEN;
        Self(registers!(i => SimdBase::from_slice(simd, &values[..Self::LEN][i * len..][..len])))
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn load_parameter(simd: S, parameter: Parameter<'_, F>, offset: usize) -> Self {
        match parameter {
            Parameter::All(value) => Self::splat(simd, value),
            Parameter::Each(values) => Self::load(simd, &values[offset..]),
        }
    }

    /// Writes as many values as `out` has room for, and moves it past them.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(self, out: &mut Blank<'_, F>) {
        let (mut padded, mut partial) = (Padding::new(), None);
        let mut cells = if out.len() >= Self::LEN {
            out.take(Self::LEN)
        } else {
            Blank::from(&mut **partial.insert(pad(&[F::default()], &mut padded, Self::LEN)))
        };
        registers!(i => cells.take(Floats::<F, S>::LEN).put_vector(self.0[i]));
        if let Some(values) = partial {
            let len = out.len();
            out.take(len).copy_from_slice(&values[..len]);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(registers!(i => mul_add(self.0[i], factor.0[i], term.0[i])))
    }

    /// Horner's rule; the constant term comes first.
    #[cfg_attr(optimised, inline(always))]
    pub fn polynomial(self, coefficients: &[F]) -> Self {
        if U == 1 || coefficients.len() <= 3 {
            return Self(registers!(i => polynomial(coefficients, self.0[i])));
        }
        let (simd, last) = (self.0[0].token(), coefficients.len() - 1);
        let mut sum = Self::splat(simd, coefficients[last]);
        // The compiler must not know the length. It would unroll the loop, and then put each
        // register's steps together again.
        for &coefficient in core::hint::black_box(&coefficients[..last]).iter().rev() {
            sum = sum.mul_add(self, Self::splat(simd, coefficient));
        }
        sum
    }
}

type Padding = Scratch<{ MOST_BYTES / 8 }>;

#[cold]
#[inline(never)]
fn pad<'a, F: Real>(values: &[F], room: &'a mut Padding, len: usize) -> &'a mut [F] {
    let padded = room.zeros(len);
    padded.fill(values[values.len() - 1]);
    padded[..values.len()].copy_from_slice(values);
    padded
}

impl<F: Real, S: Simd, const U: usize> Number for Pack<F, S, U> {
    type Float = F;
    type Condition = Masks<F, S, U>;

    #[cfg_attr(optimised, inline(always))]
    fn of(self, value: f64) -> Self {
        Self([splat::<F, S>(self.0[0].token(), value); U])
    }
    #[cfg_attr(optimised, inline(always))]
    fn lt(self, other: Self) -> Masks<F, S, U> {
        Masks(registers!(i => self.0[i].simd_lt(other.0[i])))
    }
    #[cfg_attr(optimised, inline(always))]
    fn sqrt(self) -> Self {
        Self(registers!(i => self.0[i].sqrt()))
    }
    #[cfg_attr(optimised, inline(always))]
    fn below(self) -> Self {
        let (one, sign) = (F::word(1), F::word(1 << (F::WIDTH - 1)));
        let smaller = Self(registers!(i => SimdFloat::from_bits(self.0[i].to_bits() - one)));
        let larger =
            Self(registers!(i => SimdFloat::from_bits((self.0[i].to_bits() | sign) + one)));
        self.of(0.0).lt(self).select(smaller, larger)
    }
    #[cfg_attr(optimised, inline(always))]
    fn abs(self) -> Self {
        Self(registers!(i => self.0[i].abs()))
    }
}

impl<F: Real, S: Simd, const U: usize> Condition<Pack<F, S, U>> for Masks<F, S, U> {
    #[cfg_attr(optimised, inline(always))]
    fn any(self) -> bool {
        let mut any = self.0[0];
        registers!(i => any |= self.0[i]);
        any.any_true()
    }
    #[cfg_attr(optimised, inline(always))]
    fn select(self, if_true: Pack<F, S, U>, if_false: Pack<F, S, U>) -> Pack<F, S, U> {
        Pack(registers!(i => self.0[i].select(if_true.0[i], if_false.0[i])))
    }
}

macro_rules! operators {
    ($pack:ident: $($operator:ident $method:ident),*; $unary:ident $unary_method:ident) => {
        $(impl<F: Real, S: Simd, const U: usize> $operator for $pack<F, S, U> {
            type Output = Self;
            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self(registers!(i => self.0[i].$method(other.0[i])))
            }
        })*

        impl<F: Real, S: Simd, const U: usize> $unary for $pack<F, S, U> {
            type Output = Self;
            #[cfg_attr(optimised, inline(always))]
            fn $unary_method(self) -> Self {
                Self(registers!(i => self.0[i].$unary_method()))
            }
        }
    };
    (with f64: $($operator:ident $method:ident),*) => {
        $(impl<F: Real, S: Simd, const U: usize> $operator<f64> for Pack<F, S, U> {
            type Output = Self;
            #[cfg_attr(optimised, inline(always))]
            fn $method(self, other: f64) -> Self {
                self.$method(self.of(other))
            }
        })*
    };
}
operators!(Pack: Add add, Sub sub, Mul mul, Div div; Neg neg);
operators!(Masks: BitAnd bitand, BitOr bitor; Not not);
operators!(with f64: Add add, Sub sub, Mul mul);

//! Arithmetic that is written once, for one value or for a pack of them.

use crate::float::Float;
use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// [`One`] float or a [`Pack`](super::Pack). Each operation is rounded on its own, and an `f64`
/// operand is first rounded to the type.
pub trait Number:
    Copy
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
{
    type Float: Float;
    type Condition: Condition<Self>;

    /// A constant, as a number like this one.
    fn of(self, value: f64) -> Self;
    fn lt(self, other: Self) -> Self::Condition;
    fn abs(self) -> Self;
    fn sqrt(self) -> Self;
    /// The next float under a finite one.
    fn below(self) -> Self;

    /// Of equal numbers, zeros included, this and `max` give `other`.
    #[cfg_attr(optimised, inline(always))]
    fn min(self, other: Self) -> Self {
        self.lt(other).select(self, other)
    }
    #[cfg_attr(optimised, inline(always))]
    fn max(self, other: Self) -> Self {
        other.lt(self).select(self, other)
    }
}

/// A truth for each value of a number.
pub trait Condition<N>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn any(self) -> bool;
    fn select(self, if_true: N, if_false: N) -> N;
}

#[derive(Clone, Copy)]
pub struct One<F>(pub F);

impl<F: Float> Number for One<F> {
    type Float = F;
    type Condition = bool;

    #[inline(always)]
    fn of(self, value: f64) -> Self {
        Self(F::rounded_from(value))
    }
    #[inline(always)]
    fn lt(self, other: Self) -> bool {
        self.0 < other.0
    }
    #[inline(always)]
    fn abs(self) -> Self {
        Self(F::rounded_from(f64::abs(self.0.into())))
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(F::square_root(self.0))
    }
    #[inline(always)]
    fn below(self) -> Self {
        Self(F::just_below(self.0))
    }
}

impl<F> Condition<One<F>> for bool {
    #[inline(always)]
    fn any(self) -> bool {
        self
    }
    #[inline(always)]
    fn select(self, if_true: One<F>, if_false: One<F>) -> One<F> {
        if self { if_true } else { if_false }
    }
}

impl<F: Float> Neg for One<F> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self.of(-0.0) - self
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<F: Float> $operator for One<F> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<F: Float> $operator<f64> for One<F> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: f64) -> Self {
                self.$method(self.of(other))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

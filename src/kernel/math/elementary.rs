//! The functions that distributions use, on one value or on a pack.

use super::number::{Number, One};
use super::pack::{Pack, Packed, is_sse};
use super::real::Real;
use super::{exp, gaussian, log};
use crate::backend::Backend;
use crate::float::Float;
use crate::kernel::compiled;
use fearless_simd::prelude::*;

macro_rules! elementary {
    ($($(#[$doc:meta])* $module:ident::$name:ident($($argument:ident),*);)*) => {
        pub trait Elementary: Number {
            $($(#[$doc])* fn $name(self $(, $argument: Self)*) -> Self;)*
        }

        impl<F: Real, S: Simd, const U: usize> Elementary for Pack<F, S, U> {$(
            #[cfg_attr(optimised, inline(always))]
            fn $name(self $(, $argument: Self)*) -> Self {
                #[inline(never)]
                fn shared<F: Real, S: Simd, const U: usize>(
                    x: Pack<F, S, U> $(, $argument: Pack<F, S, U>)*
                ) -> Pack<F, S, U> {
                    let simd = x.0[0].token();
                    simd.vectorize(#[cfg_attr(optimised, inline(always))] || $module::$name(x $(, $argument)*))
                }
                // With an emulated multiply-add, a copy in each pass would be much code for no gain.
                if const { is_sse::<S>() } {
                    shared(self $(, $argument)*)
                } else {
                    $module::$name(self $(, $argument)*)
                }
            }
        )*}

        /// One value takes the vector code too, since only that has the processor's multiply-add.
        impl<F: Float> Elementary for One<F> {$(
            #[inline]
            fn $name(self $(, $argument: Self)*) -> Self {
                struct Job<F> {
                    x: F,
                    $($argument: F,)*
                }
                impl<F: Real> Packed for Job<F> {
                    type Output = F;
                    const SIZE: usize = 1;

                    #[cfg_attr(optimised, inline(always))]
                    fn run<S: Simd, const U: usize>(self, simd: S) -> F {
                        let x = Pack::<F, S, U>::splat(simd, self.x);
                        x.$name($(Pack::splat(simd, self.$argument)),*).0[0][0]
                    }
                }
                fn of_one<F: Real>(backend: Backend, x: F $(, $argument: F)*) -> F {
                    Job { x $(, $argument)* }.dispatch(backend)
                }
                Self(compiled!(F, of_one as fn(Backend, F $(, $argument: F)*) -> F)(Backend::best(), self.0 $(, $argument.0)*))
            }
        )*}
    };
}

elementary! {
    /// e^x.
    exp::exp();
    /// e^x - 1, for x from 0 to 80.
    exp::exp_m1();
    /// -ln u, where u is the share of its range that a word has, given the word as a signed number.
    log::exponential();
    /// ln(1 + t), for t > -1.
    log::ln_1p();
    /// t - t²/2 + t³/3 - ln(1 + t), with no cancellation, for |t| ≤ 0.2.
    log::ln_remainder();
    /// The chance of a standard normal above x, for x ≥ 0. From 14 on it is that of 14.
    gaussian::upper_tail();
    /// The standard normal with chances `below` and `above` on its two sides, from `below - 1/2`.
    /// Each of the three is accurate where the others are not.
    gaussian::quantile(below, above);
}

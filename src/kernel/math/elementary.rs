//! The functions that distributions use, on one value or on a pack.

use super::exp;
use super::number::{Number, One};
use super::pack::Pack;
use super::real::Real;
use crate::backend::Backend;
use crate::float::Float;
use crate::kernel::compiled;
use fearless_simd::{dispatch, prelude::*};

macro_rules! elementary {
    ($($(#[$doc:meta])* $module:ident::$name:ident($($argument:ident),*);)*) => {
        pub trait Elementary: Number {
            $($(#[$doc])* fn $name(self $(, $argument: Self)*) -> Self;)*
        }

        impl<F: Real, S: Simd, const U: usize> Elementary for Pack<F, S, U> {$(
            #[cfg_attr(optimised, inline(always))]
            fn $name(self $(, $argument: Self)*) -> Self {
                $module::$name(self $(, $argument)*)
            }
        )*}

        /// One value takes the vector code too, since only that has the processor's multiply-add.
        impl<F: Float> Elementary for One<F> {$(
            #[inline]
            fn $name(self $(, $argument: Self)*) -> Self {
                fn of_one<F: Real>(x: F $(, $argument: F)*) -> F {
                    dispatch!(Backend::best().level(), simd => {
                        let x = Pack::<F, _, 1>::splat(simd, x);
                        x.$name($(Pack::splat(simd, $argument)),*).0[0][0]
                    })
                }
                Self(compiled!(F, of_one as fn(F $(, $argument: F)*) -> F)(self.0 $(, $argument.0)*))
            }
        )*}
    };
}

elementary! {
    /// e^x.
    exp::exp();
}

use super::shared::{Shortcut, distribution};
use crate::kernel::math::{Condition, Elementary};
use crate::kernel::passes::{Attempt, Draws, Law, Method};

distribution! {
    /// Student's t distribution.
    ///
    /// Any finite positive number of degrees works. Very few give ±∞ as often as the true value is
    /// past the largest float. A value takes two normals, and is never zero or NaN.
    ///
    /// ```
    /// use gaussfill::{Generator, StudentT};
    ///
    /// let mut returns = [0.0; 252];
    /// StudentT::new(4.0)?.fill(&mut Generator::new(42), &mut returns);
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// The method is Box–Muller's with another radius, from Bailey, "Polar generation of random
    /// variates with the t-distribution" (1994). It needs no gamma and rejects nothing.
    pub struct StudentT;

    /// The degrees of freedom need not be whole.
    ///
    /// # Errors
    /// If they are zero, negative, infinite or NaN.
    pub fn new(degrees: Positive) -> Polar<1, 1>;
}

/// Two normals are a radius r and an angle. A value is the first normal with r² stretched to
/// ν (e^x - 1), where x = r² / ν.
pub struct Polar;

/// Below this, (e^x - 1) / x rounds to 1.
const SMALL: f64 = 1.0 / (1u64 << 60) as f64;
/// From here on, e^x - 1 rounds to e^x.
const LARGE: f64 = 40.0;
/// From here on, every value overflows.
const HUGE: f64 = 2800.0;

impl Law<1, 1> for Polar {
    type Method = Self;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>([degrees]: [T; 1]) -> [T; 1] {
        [degrees.of(1.0) / degrees]
    }
}

impl Method<1> for Polar {
    const NORMALS: usize = 2;

    #[cfg_attr(optimised, inline(always))]
    fn attempt<T: Elementary>([inverse]: [T; 1], draws: Draws<T>) -> Attempt<T> {
        let ([z, other], large) = (draws.normals, inverse.of(LARGE));
        let x = ((z * z + other * other) * inverse).max(z.of(SMALL)).min(z.of(HUGE));
        let value = z * (x.min(large).exp_m1() / x).sqrt();
        let is_large = large.lt(x);
        if !is_large.any() {
            return Attempt::sure(value);
        }
        // In two steps, so that only the result itself can overflow.
        let growth = ((x - large) * 0.25).exp();
        Attempt::sure(is_large.select(value * growth * growth, value))
    }
}

impl Shortcut<1> for Polar {}

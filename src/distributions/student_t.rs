use super::shared::{Shortcut, distribution};
use crate::kernel::bits::Reading;
use crate::kernel::math::{Condition, Elementary};
use crate::kernel::passes::{Attempt, Draws, Law, Method};

distribution! {
    /// Student's t distribution.
    ///
    /// Any finite positive number of degrees works. Very few give ±∞ as often as the true value is
    /// past the largest float. A value takes two words, and is never zero or NaN.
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
    pub fn new(degrees: Positive) -> Polar<1, 2>;
}

/// A value is sin θ · √(ν (e^(2E/ν) - 1)), for ν degrees and an exponential E.
struct Polar;

/// More degrees than this change no digit, and 2E/ν could underflow.
const MOST_DEGREES: f64 = (1u128 << 70) as f64;
/// From here on e^x - 1 rounds to e^x.
const LARGE: f64 = 40.0;

impl Law<1, 2> for Polar {
    type Method = Self;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>([degrees]: [T; 1]) -> [T; 2] {
        let degrees = degrees.min(degrees.of(MOST_DEGREES));
        [degrees, degrees.of(2.0) / degrees]
    }
}

impl Method<2> for Polar {
    const WORDS: &[Reading] = &[Reading::Exponential, Reading::Centred];

    #[cfg_attr(optimised, inline(always))]
    fn attempt<T: Elementary>([degrees, rate]: [T; 2], draws: Draws<T>) -> Attempt<T> {
        let (x, large) = (draws.words[0] * rate, rate.of(LARGE));
        let mut value = (x.min(large).exp_m1() * degrees).sqrt() * draws.words[1].sin_pi();
        let is_large = large.lt(x);
        if is_large.any() {
            // In two steps, so that only the result itself can overflow.
            let growth = ((x - large) * 0.25).exp();
            value = is_large.select(value * growth * growth, value);
        }
        Attempt::sure(value)
    }
}

impl Shortcut<2> for Polar {}

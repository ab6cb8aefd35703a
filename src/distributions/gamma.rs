use super::shared::{Shortcut, distribution};
use crate::kernel::bits::{Domain, Reading};
use crate::kernel::math::{Condition, Elementary};
use crate::kernel::passes::{Attempt, Draws, Law, Method};

distribution! {
    /// The gamma distribution, with a density in proportion to `x^(shape - 1) * exp(-x / scale)`.
    ///
    /// Every finite positive shape works. A small one gives 0 as often as the true value is under
    /// the least float. A value takes one normal and one word, whatever the parameters.
    ///
    /// ```
    /// use gaussfill::{Gamma, Generator};
    ///
    /// let mut claims = [0.0; 100];
    /// Gamma::new(2.5, 1000.0)?.fill(&mut Generator::new(42), &mut claims);
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// The method is that of Marsaglia and Tsang, "A simple method for generating gamma variables"
    /// (2000).
    pub struct Gamma;

    /// The mean is `shape * scale`.
    ///
    /// # Errors
    /// If either is zero, negative, infinite or NaN.
    pub fn new(shape: Positive, scale: Positive) -> Cubed<2, 5>;
}

pub mod numpy {
    use super::{Cubed, distribution};

    distribution! {
        /// [`crate::Gamma`], where a shape or a scale of zero gives zero.
        pub struct Gamma;

        /// # Errors
        /// If either is negative, infinite or NaN.
        pub fn new(shape: NotNegative, scale: NotNegative) -> Cubed<2, 5>;
    }
}

/// A value is d (1 + t)³, where t is a normal over 3√d and d is the shape less 1/3.
pub struct Cubed;

/// From this d on, t is within ±0.2, and so near 0 that 1 + t would round away its digits.
const LARGE: f64 = 256.0;

impl Law<2, 5> for Cubed {
    type Method = Self;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>([shape, scale]: [T; 2]) -> [T; 5] {
        // A shape below 1 draws for one more, and then shrinks the value.
        let d = shape.lt(shape.of(1.0)).select(shape + 2.0 / 3.0, shape - 1.0 / 3.0);
        [shape, scale.abs(), d, d.of(1.0 / 3.0) / d.sqrt(), d.of(-0.5) / shape.abs()]
    }
}

impl Method<5> for Cubed {
    const NORMALS: usize = 1;
    const WORDS: usize = 1;
    const READING: Reading = Reading::Exponential;
    const RETRIES: Option<Domain> = Some(Domain::GammaRetry);

    #[cfg_attr(optimised, inline(always))]
    fn attempt<T: Elementary>(
        [shape, scale, d, step, shrink]: [T; 5],
        draws: Draws<T>,
    ) -> Attempt<T> {
        let (t, exponential) = (draws.normals[0] * step, draws.words[0]);
        let (zero, one, root) = (d.of(0.0), d.of(1.0), t + 1.0);
        let (is_small, is_large) = (shape.lt(one), !d.lt(d.of(LARGE)));
        let mut unscaled = d * (root * root * root);
        if is_large.any() {
            unscaled = is_large.select(d + d * (((t + 3.0) * t + 3.0) * t), unscaled);
        }

        // An attempt is accepted if the exponential is above 3d times the remainder of ln(1 + t)
        // after three terms. That is at most 3d t⁴ / 4 over the less of 1 and 1 + t.
        let mut is_doubtful = is_small;
        if (!is_small).any() {
            let bound = d * 0.75 * ((t * t) * (t * t));
            is_doubtful = is_small | !bound.lt(exponential * root.min(one));
        }
        if !is_doubtful.any() {
            return Attempt::sure(unscaled * scale);
        }
        let mut remainder = ((t * (1.0 / 3.0) - 0.5) * t + 1.0) * t - t.ln_1p();
        if is_large.any() {
            remainder = is_large.select(t.ln_remainder(), remainder);
        }
        let surplus = exponential - d * 3.0 * remainder;
        let rejected = Some(is_doubtful & !(zero.lt(root) & zero.lt(surplus)));
        if !is_small.any() {
            return Attempt { value: unscaled * scale, rejected };
        }

        // The surplus is a fresh exponential, since that law has no memory. Shrinking in two halves
        // keeps what a large scale brings back from under the least float.
        let half = is_small.select((surplus * shrink).exp(), one);
        Attempt { value: (unscaled * half) * (scale * half), rejected }
    }
}

impl Shortcut<5> for Cubed {}

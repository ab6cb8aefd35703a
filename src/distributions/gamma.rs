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
    pub fn new(shape: Positive, scale: Positive) -> Cubed<2, 4>;
}

pub mod numpy {
    use super::{Cubed, distribution};

    distribution! {
        /// [`crate::Gamma`], where a shape or a scale of zero gives zero.
        pub struct Gamma;

        /// # Errors
        /// If either is negative, infinite or NaN.
        pub fn new(shape: NotNegative, scale: NotNegative) -> Cubed<2, 4>;
    }
}

/// A value is d (1 + t)³, where t is a normal over 3√d and d is the shape less 1/3.
pub struct Cubed;

impl Law<2, 4> for Cubed {
    type Method = Self;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>([shape, scale]: [T; 2]) -> [T; 4] {
        // A shape below 1 draws for one more, and then shrinks the value.
        let d = shape.lt(shape.of(1.0)).select(shape + 2.0 / 3.0, shape - 1.0 / 3.0);
        [shape.abs(), scale.abs(), d, d.of(1.0 / 3.0) / d.sqrt()]
    }
}

impl Method<4> for Cubed {
    const READS_NORMAL: bool = true;
    const WORDS: &[Reading] = &[Reading::Exponential];
    const RETRIES: Option<Domain> = Some(Domain::GammaRetry);

    #[cfg_attr(optimised, inline(always))]
    fn attempt<T: Elementary>([shape, scale, d, step]: [T; 4], draws: Draws<T>) -> Attempt<T> {
        let (t, exponential, one) = (draws.normal * step, draws.words[0], d.of(1.0));
        let root = t + 1.0;
        // For a large shape, 1 + t would round away most of t.
        let by_terms = d + d * (((t + 3.0) * t + 3.0) * t);
        let unscaled = t.abs().lt(t.of(1.0 / 16.0)).select(by_terms, d * (root * root * root));
        let mut value = unscaled * scale;

        // An attempt is accepted if the exponential is above 3d · ln_remainder(t), which is at most
        // 3d t⁴ / 4 over the less of 1 and 1 + t.
        let is_small = shape.lt(one);
        let bound = d * 0.75 * (t * t) * (t * t);
        let mut rejected = is_small | !bound.lt(exponential * root.min(one));
        if rejected.any() {
            let surplus = exponential - d * t.ln_remainder() * 3.0;
            let zero = d.of(0.0);
            rejected = rejected & !(zero.lt(root) & zero.lt(surplus));
            if is_small.any() {
                // The surplus is a fresh exponential, since that law has no memory. Shrinking in two
                // halves keeps what a large scale brings back from under the least float.
                let half = (surplus.max(zero) / shape * -0.5).exp();
                value = is_small.select((unscaled * half) * (scale * half), value);
            }
        }
        Attempt { value, rejected: Some(rejected) }
    }
}

impl Shortcut<4> for Cubed {}

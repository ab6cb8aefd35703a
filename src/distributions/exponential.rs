use super::shared::{Shortcut, distribution};
use crate::cells::Blank;
use crate::float::Float;
use crate::generator::Generator;
use crate::kernel::bits::Reading;
use crate::kernel::math::{Elementary, One};
use crate::kernel::passes::packs::Pass;
use crate::kernel::passes::{Attempt, Draws, Law, Method};
use crate::kernel::sequences::Exponential;

distribution! {
    /// The exponential distribution, with the density `rate * exp(-rate * x)`.
    ///
    /// A value is `-ln(u) * (1 / rate)`, where `u` has all the bits of the generator's next word. At
    /// a rate of 1 the values run from 5e-20 to 44 in `f64`, and from 2e-10 to 22 in `f32`.
    ///
    /// ```
    /// use gaussfill::{Exp, Generator};
    ///
    /// let mut waits = [0.0; 100];
    /// Exp::new(0.25)?.fill(&mut Generator::new(42), &mut waits);
    /// assert!(waits.iter().all(|&wait| wait > 0.0));
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    pub struct Exp;

    /// The mean is `1 / rate`.
    ///
    /// # Errors
    /// If the rate is zero, negative, infinite or NaN.
    pub fn new(rate: Positive) -> ByRate<1, 1>;
}

pub mod numpy {
    use super::{ByScale, distribution};

    distribution! {
        /// [`Exp`](crate::Exp), given its mean, which may be zero.
        pub struct Exponential;

        /// # Errors
        /// If the scale is negative, infinite or NaN.
        pub fn new(scale: NotNegative) -> ByScale<1, 1>;
    }
}

struct ByRate;

impl Law<1, 1> for ByRate {
    type Method = ByScale;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>([rate]: [T; 1]) -> [T; 1] {
        [rate.of(1.0) / rate]
    }
}

struct ByScale;

impl Law<1, 1> for ByScale {
    type Method = Self;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>(scale: [T; 1]) -> [T; 1] {
        scale
    }
}

impl Method<1> for ByScale {
    const WORDS: usize = 1;
    const READING: Reading = Reading::Exponential;

    #[cfg_attr(optimised, inline(always))]
    fn attempt<T: Elementary>([scale]: [T; 1], draws: Draws<T>) -> Attempt<T> {
        Attempt::sure(draws.words[0] * scale)
    }
}

impl Shortcut<1> for ByScale {
    #[inline]
    fn fill<F: Float>(
        &[One(scale)]: &[One<F>; 1],
        _: Pass<F, [One<F>; 1]>,
        rng: &mut Generator,
        out: Blank<'_, F>,
    ) {
        rng.reader::<F>().fill_words(Exponential(scale), out);
    }
}

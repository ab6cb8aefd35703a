use super::gamma::Cubed;
use super::shared::distribution;
use crate::kernel::math::Elementary;
use crate::kernel::passes::Law;

distribution! {
    /// The chi-square distribution: [`Gamma`](crate::Gamma) with the shape `degrees / 2` and the
    /// scale 2, bit for bit.
    ///
    /// ```
    /// use gaussfill::{ChiSquared, Generator};
    ///
    /// assert!(ChiSquared::new(3.0)?.sample(&mut Generator::new(42)) > 0.0);
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    pub struct ChiSquared;

    /// The degrees of freedom need not be whole.
    ///
    /// # Errors
    /// If they are zero, negative, infinite or NaN.
    pub fn new(degrees: Positive) -> ByDegrees<1, 5>;
}

struct ByDegrees;

impl Law<1, 5> for ByDegrees {
    type Method = Cubed;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>([degrees]: [T; 1]) -> [T; 5] {
        Cubed::constants([degrees * 0.5, degrees.of(2.0)])
    }
}

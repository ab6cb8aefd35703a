use super::shared::{Shortcut, distribution};
use crate::float::Scalar;
use crate::kernel::bits::{Domain, Reading};
use crate::kernel::math::real::power_of_two;
use crate::kernel::math::{Condition, Elementary};
use crate::kernel::passes::{Attempt, Draws, Law, Method};

distribution! {
    /// A normal distribution, kept to the values from `low` to `high`.
    ///
    /// It is exact to a few ULP for any bounds, however narrow or far out. No value is outside them,
    /// though rounding can put one on a bound. A value takes two words, whatever the parameters.
    ///
    /// ```
    /// use gaussfill::{Generator, TruncatedNormal};
    ///
    /// let mut weights = [0.0f32; 100];
    /// TruncatedNormal::new(0.0, 0.02, -0.04, 0.04)?.fill(&mut Generator::new(42), &mut weights);
    /// assert!(weights.iter().all(|weight| weight.abs() <= 0.04));
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// Central bounds invert the distribution function. Others reject from a uniform or an
    /// exponential, after Robert, "Simulation of truncated normal variables" (1995).
    pub struct TruncatedNormal;

    /// The mean and the standard deviation are those before truncation. The bounds are in the
    /// value's own units, and may be infinite. A standard deviation of zero gives the value in the
    /// bounds that is nearest to the mean.
    ///
    /// # Errors
    /// If the mean or `std_dev` is infinite or NaN, `std_dev` is negative, a bound is NaN, or `high`
    /// is not above `low`.
    pub fn new(mean: Finite, std_dev: NotNegative, low: NotNan, high: NotNan), span(AboveLow)
        -> Truncated<4, 9>;
}

/// In standard deviations from the mean, and mirrored so that |a| ≤ b, the bounds are a and b.
pub struct Truncated;

/// From this a on, the values are offsets from the near bound, and keep their digits however far out.
const FAR: f64 = 2.0;
/// Where the logarithm of the density changes by less than about this, a uniform proposal serves.
const NARROW: f64 = 0.25;

impl Law<4, 9> for Truncated {
    type Method = Self;

    #[cfg_attr(optimised, inline(always))]
    fn constants<T: Elementary>([mean, std_dev, low, high]: [T; 4]) -> [T; 9] {
        let (zero, one) = (mean.of(0.0), mean.of(1.0));
        let unit = std_dev.max(-zero.below());
        let (from, to) = (distance(mean, low, unit), distance(mean, high, unit));
        let is_mirrored = to.lt(-from);
        let (a, b) = (is_mirrored.select(-to, from), is_mirrored.select(-from, to));
        let (near, far) = (is_mirrored.select(high, low), is_mirrored.select(low, high));
        let width = distance(low, high, unit);

        let step = is_narrow(a, width).select(far - near, is_mirrored.select(-std_dev, std_dev));
        let is_central = !is_narrow(a, width) & a.lt(a.of(FAR));
        // With no mass, the others stay at the centre and do not call for the tail's polynomial.
        let (half, mut mass) = (a.of(0.5), zero);
        let [mut below, mut above] = [half; 2];
        if is_central.any() {
            let a = is_central.select(a, zero);
            let (outside_a, is_left) = (a.abs().upper_tail(), a.lt(zero));
            above = is_central.select(b.upper_tail(), half);
            below = is_left.select(outside_a, one - outside_a);
            mass = is_left.select(one - outside_a, outside_a) - above;
        }
        [is_central.select(mean, near), step, low, high, a, width, below, above, mass]
    }
}

#[cfg_attr(optimised, inline(always))]
fn is_narrow<T: Elementary>(a: T, width: T) -> T::Condition {
    (width * a.max(a.of(1.0))).lt(a.of(NARROW))
}

/// (to - from) / unit, where the difference alone could overflow.
#[cfg_attr(optimised, inline(always))]
fn distance<T: Elementary>(from: T, to: T, unit: T) -> T {
    let is_large = to.of(1.0).lt(to.abs());
    let quotient = is_large.select(to * 0.5 - from * 0.5, to - from) / unit;
    is_large.select(quotient * 2.0, quotient)
}

impl Method<9> for Truncated {
    const WORDS: usize = 2;
    const READING: Reading = Reading::Signed;
    const RETRIES: Option<Domain> = Some(Domain::TruncatedRetry);

    #[cfg_attr(optimised, inline(always))]
    fn attempt<T: Elementary>(constants: [T; 9], draws: Draws<T>) -> Attempt<T> {
        let [origin, step, low, high, a, width, below, above, mass] = constants;
        let is_central = mass.of(0.0).lt(mass);
        let (mut offset, mut rejected) = (mass, None);
        if is_central.any() {
            offset = by_inversion(below, above, mass, draws.words);
        }
        if (!is_central).any() {
            let (proposal, penalty) = propose(a, width, draws.words[0]);
            offset = is_central.select(offset, proposal);
            rejected = Some(!is_central & draws.words[1].exponential().lt(penalty));
        }
        let mut value = origin + offset * step;
        let is_huge = step.of(power_of_two(100)).lt(step.abs());
        if is_huge.any() {
            // In halves, where the product alone could overflow.
            value = is_huge.select((origin * 0.5 + offset * (step * 0.5)) * 2.0, value);
        }
        Attempt { value: value.max(low).min(high), rejected }
    }
}

impl Shortcut<9> for Truncated {}

/// The first word picks an end of the interval and a share of the mass from there. The second carries
/// that share below the first's last bit, which takes the tails past a plain normal's.
#[cfg_attr(optimised, inline(always))]
fn by_inversion<T: Elementary>(below: T, above: T, mass: T, [first, second]: [T; 2]) -> T {
    let last_bit = power_of_two::<f64>(-(T::Float::WIDTH as i32));
    // Just under 2, so that rounding cannot cancel the first word.
    let spread = first.of(2.0 * last_bit).below();
    let from_end = (first + second * spread) * (mass * last_bit);
    let (zero, is_upper) = (first.of(0.0), first.lt(first.of(0.0)));
    let lower = is_upper.select(mass + from_end, from_end);
    let upper = is_upper.select(zero, mass) - from_end;
    ((below - 0.5) + lower).quantile(below + lower, above + upper)
}

/// An offset from a, and minus the logarithm of the chance to accept it. The offset in a narrow
/// interval is a share of its width.
#[cfg_attr(optimised, inline(always))]
fn propose<T: Elementary>(a: T, width: T, word: T) -> (T, T) {
    let (zero, one) = (a.of(0.0), a.of(1.0));
    let share = word.abs() * power_of_two::<f64>(1 - T::Float::WIDTH as i32);
    let flat = share * width;
    let flat_penalty = flat * (a + flat * 0.5) + a.min(zero) * a.min(zero) * 0.5;

    // An exponential modulo the width is one cut off there, since that law has no memory.
    let (peak, exponential) = (one / a, word.exponential());
    let rate = a + peak;
    let span = (width * rate).min(a.of(64.0));
    let integers = power_of_two::<f64>(T::Float::FRACTION_BITS as i32) * 1.5;
    let turns = (exponential / span - 0.5 + integers) - integers;
    let sloped = (exponential - turns * span) / rate;

    let is_narrow = is_narrow(a, width);
    let sloped_penalty = (sloped - peak) * (sloped - peak) * 0.5;
    (is_narrow.select(share, sloped), is_narrow.select(flat_penalty, sloped_penalty))
}

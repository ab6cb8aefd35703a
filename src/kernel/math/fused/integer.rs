//! An `f64` multiply-add in integer arithmetic, for the operands that cannot be enclosed.
//!
//! Those are mostly near ties. There `libm::fma` can lose the bits that decide the rounding.

const FRACTION_BITS: i32 = 52;
/// The exponent of the least subnormal number.
const LEAST: i32 = -1074;

/// `digits` · 2^`exponent`. Numbers with the same top digit are ordered by size.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Size {
    exponent: i32,
    digits: u128,
}

impl Size {
    fn of(value: f64) -> Self {
        let bits = value.abs().to_bits();
        let binades = (bits >> FRACTION_BITS).saturating_sub(1);
        Self {
            exponent: LEAST + binades as i32,
            digits: (bits - (binades << FRACTION_BITS)).into(),
        }
    }

    fn with_top_digit_at(self, place: u32) -> Self {
        let shift = place - self.digits.ilog2();
        Self { exponent: self.exponent - shift as i32, digits: self.digits << shift }
    }

    /// The nearest float, ties to even.
    fn rounded(self) -> f64 {
        let Self { exponent, digits } = self.with_top_digit_at(126);
        let last_place = (exponent + 126 - FRACTION_BITS).max(LEAST);
        let dropped = last_place - exponent;
        if dropped > 127 {
            return 0.0;
        }
        let kept = (digits + (1 << (dropped - 1)) - 1 + ((digits >> dropped) & 1)) >> dropped;
        // The leading digit, and any carry, add to the exponent's field.
        let bits = (((last_place - LEAST) as u64) << FRACTION_BITS) + kept as u64;
        f64::from_bits(bits.min(f64::INFINITY.to_bits()))
    }
}

pub fn mul_add(a: f64, b: f64, c: f64) -> f64 {
    if a == 0.0 || b == 0.0 || !a.is_finite() || !b.is_finite() {
        return a * b + c;
    } else if c == 0.0 {
        return a * b;
    } else if !c.is_finite() {
        return c;
    }
    let (x, y) = (Size::of(a), Size::of(b));
    let product = Size { exponent: x.exponent + y.exponent, digits: x.digits * y.digits };
    let product = (product.with_top_digit_at(125), (a < 0.0) != (b < 0.0));
    let term = (Size::of(c).with_top_digit_at(125), c < 0.0);
    let ((large, is_negative), (small, _)) =
        if product.0 > term.0 { (product, term) } else { (term, product) };

    // Both end in 20 zeros. So digits are lost only where at most one can cancel, and then an odd
    // last digit, far below the rounding, stands for them.
    let shift = (large.exponent - small.exponent).min(127);
    let aligned =
        (small.digits >> shift) | u128::from(small.digits.trailing_zeros() < shift as u32);
    let digits = if product.1 == term.1 { large.digits + aligned } else { large.digits - aligned };
    if digits == 0 {
        return 0.0;
    }
    let size = Size { digits, ..large }.rounded();
    if is_negative { -size } else { size }
}

//! Each polynomial: its function, its range, and its number of terms in `f64` and in `f32`.

use crate::fit::fit;
use crate::fixed::Fixed;
use crate::gaussian::{self, scaled_tail, tail_inverse};
use crate::series::{self, exp, ln};

const ZERO: Fixed = Fixed::ZERO;
const ONE: Fixed = Fixed::ONE;

/// The tables for floats of this many digits.
pub fn all(digits: u32) -> [(&'static str, Vec<f64>); 9] {
    let (ln_2, pi, root_of_two_pi) = (series::ln_2(), series::pi(), gaussian::root_of_two_pi());
    let table = |function: &dyn Fn(Fixed) -> Fixed, range, [double, single]: [usize; 2]| {
        let terms = if digits == 53 { double } else { single };
        fit(function, range, terms, digits).into_iter().map(Fixed::to_f64).collect::<Vec<_>>()
    };
    // Powers of a wide range would overflow, so fit in an eighth of the variable.
    let wide = |function: &dyn Fn(Fixed) -> Fixed, (low, high): (Fixed, Fixed), terms| {
        let eighths = table(&|x| function(x * 8), (low / 8, high / 8), terms);
        (0..).zip(eighths).map(|(power, value)| value / (1u128 << (3 * power)) as f64).collect()
    };

    // -log2((1 - s) / (1 + s)) / s, in s², for |s| ≤ 3 - 2√2.
    let log = |square| series::atanh_over_x(square) * 2 / ln_2;
    let log_range = (ZERO, (ONE * 3 - (ONE * 2).sqrt() * 2).powi(2));

    // g sin(πt/2) / t and g cos(πt/2), in t², for |t| ≤ 1/2. The gain g = √(2 ln 2) is what the
    // radius lacks when its logarithm is to base 2.
    let (gain, half_pi) = ((ln_2 * 2).sqrt(), pi / 2);
    let sin = |square| gain * half_pi * series::sin_over_x(half_pi * half_pi * square);
    let cos = |square| gain * series::cos(half_pi * half_pi * square);
    let angle_range = (ZERO, ONE / 4);

    // (x + 4) Q(x) e^(x²/2), in (4 - x) / (4 + x), for x from 0 to 14.
    let tail = |y: Fixed| {
        let sum = ONE * 8 / (ONE + y);
        sum * scaled_tail(sum - ONE * 4, root_of_two_pi)
    };

    // x / (1/2 - p), in L - 3, where p = Q(x) and L = -log2(4p(1 - p)) is up to 9, or 12 in `f32`.
    let central = |offset: Fixed| {
        let depth = (offset + ONE * 3) * ln_2;
        let width = (ONE - exp(-depth / 2).powi(2)).sqrt();
        tail_inverse(depth + ln((ONE + width) * 2), root_of_two_pi) * 2 / width
    };
    // x / √L, in log2(L) - 5, where L = -log2 Q(x) is from 10.8 to past the least float's.
    let far = |offset: Fixed| {
        let root = exp((offset + ONE * 5) * ln_2 / 2);
        tail_inverse(root * root * ln_2, root_of_two_pi) / root
    };
    let far_range = (-ONE * 156 / 100, ONE * if digits == 53 { 508 } else { 223 } / 100);

    let ln_2_high = ln_2.round(digits);
    [
        ("LOG", table(&log, log_range, [7, 3])),
        ("SIN", table(&sin, angle_range, [7, 4])),
        ("COS", table(&cos, angle_range, [7, 4])),
        ("EXP", table(&exp, (-ln_2 / 2, ln_2 / 2), [12, 7])),
        ("LN_2", [ln_2_high, (ln_2 - ln_2_high).round(digits)].map(Fixed::to_f64).into()),
        ("LN_REMAINDER", table(&series::ln_remainder, (-ONE / 5, ONE / 5), [16, 7])),
        ("TAIL", table(&tail, (-ONE * 5 / 9, ONE), [20, 10])),
        ("CENTRAL", wide(&central, (-ONE * 3, ONE * if digits == 53 { 6 } else { 9 }), [24, 12])),
        ("FAR", wide(&far, far_range, [22, 8])),
    ]
}

//! The normal distribution's tail and its inverse. Q(x) is the chance of a value above x.

use crate::fixed::Fixed;
use crate::series::{exp, ln, pi, series};

/// Q(x) e^(x²/2), for x ≥ 0.
pub fn scaled_tail(x: Fixed, root_of_two_pi: Fixed) -> Fixed {
    if x < Fixed::ONE * 3 {
        let odd_terms = x * series(|k, term| term * x * x / (2 * k + 1));
        exp(x * x / 2) / 2 - odd_terms / root_of_two_pi
    } else {
        // Laplace's continued fraction. At 3 this depth gives 90 bits.
        let denominator = (1..=120).rev().fold(x, |rest, k| x + Fixed::ONE * k / rest);
        Fixed::ONE / denominator / root_of_two_pi
    }
}

pub fn root_of_two_pi() -> Fixed {
    (pi() * 2).sqrt()
}

/// The x at which -ln Q(x) is `depth`, by Newton's method from above.
pub fn tail_inverse(depth: Fixed, root_of_two_pi: Fixed) -> Fixed {
    (0..8).fold((depth * 2).sqrt(), |x, _| {
        let scaled = scaled_tail(x, root_of_two_pi);
        x - (x * x / 2 - ln(scaled) - depth) * scaled * root_of_two_pi
    })
}

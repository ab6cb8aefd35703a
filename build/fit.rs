//! Polynomial fits whose coefficients are floats.

use crate::fixed::Fixed;
use crate::series;

const NODES: i128 = 48;

/// Fits `terms` coefficients of `digits` bits, constant term first, to `function` on [low, high].
///
/// Least squares of the relative error at Chebyshev nodes comes close to the minimax fit. Each
/// coefficient is rounded in turn and the higher ones are fitted again, to absorb its rounding.
pub fn fit(
    function: impl Fn(Fixed) -> Fixed,
    (low, high): (Fixed, Fixed),
    terms: usize,
    digits: u32,
) -> Vec<Fixed> {
    let pi = series::pi();
    // One row a node: (x / high)^j / f(x) for each j. A perfect fit takes every row to 1.
    let rows: Vec<Vec<Fixed>> = (0..NODES)
        .map(|node| {
            let angle = pi * (2 * node + 1) / (2 * NODES);
            let x = (high + low + (high - low) * series::cos(angle * angle)) / 2;
            let (scaled, weight) = (x / high, Fixed::ONE / function(x));
            (0..terms).map(|j| scaled.powi(j) * weight).collect()
        })
        .collect();
    let mut targets = vec![Fixed::ONE; rows.len()];
    (0..terms)
        .map(|j| {
            let coefficient = (first_unknown(&rows, &targets, j) / high.powi(j)).round(digits);
            for (target, row) in targets.iter_mut().zip(&rows) {
                *target = *target - coefficient * high.powi(j) * row[j];
            }
            coefficient
        })
        .collect()
}

/// Solves the least-squares problem on columns `first..` and returns the unknown of column `first`.
fn first_unknown(rows: &[Vec<Fixed>], targets: &[Fixed], first: usize) -> Fixed {
    let columns = first..rows[0].len();
    // The normal equations, each with its right-hand side in front.
    let mut equations: Vec<Vec<Fixed>> = (columns.clone())
        .map(|i| {
            let right = rows.iter().zip(targets).map(|(row, &target)| row[i] * target).sum();
            let left = columns.clone().map(|j| rows.iter().map(|row| row[i] * row[j]).sum());
            std::iter::once(right).chain(left).collect()
        })
        .collect();
    for last in (1..equations.len()).rev() {
        let pivot = equations[last].clone();
        for equation in &mut equations[..last] {
            let factor = equation[last + 1];
            for (entry, &above) in equation.iter_mut().zip(&pivot[..=last]) {
                *entry = *entry - above.times_ratio(factor, pivot[last + 1]);
            }
        }
    }
    equations[0][0] / equations[0][1]
}

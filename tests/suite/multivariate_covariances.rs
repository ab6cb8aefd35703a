//! Which covariances are accepted, and what they become. Their own type and the output's may differ.

use crate::common::*;
use gaussfill::{Error, Generator, MultivariateNormal};

for_both_floats!(
    small_real_pivots_are_kept,
    a_large_variance_lends_nothing_to_unrelated_variables,
    the_allowance_follows_the_matrix_type,
    a_refusal_names_a_tolerance_that_accepts,
    a_repair_keeps_the_variances,
    a_repair_leaves_noisy_variances_until_last,
);

/// NumPy's default.
const TOL: f64 = 1e-8;

fn matrix(n: usize, entry: impl Fn(usize, usize) -> f64) -> Vec<f64> {
    (0..n * n).map(|index| entry(index / n, index % n)).collect()
}

fn delta(i: usize, j: usize) -> f64 {
    f64::from(i == j)
}

fn low_rank(n: usize, rank: usize) -> Vec<f64> {
    let b: Vec<f64> = Generator::new(7).normal_vec(n * rank);
    matrix(n, |i, j| (0..rank).map(|k| b[rank * i + k] * b[rank * j + k]).sum())
}

fn released_covariances() -> [Vec<f64>; 6] {
    let smooth = |i: usize, j: usize| 1.0 / (1.0 + (i.abs_diff(j) * i.abs_diff(j)) as f64 / 400.0);
    [
        matrix(150, |i, j| 0.5 + 0.5 * delta(i, j)),
        matrix(150, |i, j| smooth(i, j) + 1e-3 * delta(i, j)),
        low_rank(30, 4),
        low_rank(130, 90),
        matrix(12, smooth),
        matrix(12, |i, j| smooth(i, j) - smooth(i, 5) * smooth(5, j) - 1e-17 * delta(i, j)),
    ]
}

/// The covariance is rounded to `C`.
fn accepted<F: Tested, C: Tested>(covariance: &[f64]) -> MultivariateNormal<F> {
    let mean = vec![F::zero(); covariance.len().isqrt()];
    MultivariateNormal::from_covariance(&mean, &floats::<C>(covariance), 0.0).unwrap()
}

fn draws<F: Tested>(distribution: &MultivariateNormal<F>, count: usize) -> Vec<f64> {
    let mut rng = Generator::new(SEED);
    let x = filled(count * distribution.dimension(), |x| distribution.fill(&mut rng, x).unwrap());
    x.into_iter().map(Into::into).collect()
}

/// The covariance of 4,000 draws. An entry's standard error is at most 2.3% of σσ.
fn sampled<F: Tested>(distribution: &MultivariateNormal<F>) -> Vec<f64> {
    let (n, x) = (distribution.dimension(), draws(distribution, 4000));
    matrix(n, |i, j| x.chunks(n).map(|x| x[i] * x[j]).sum::<f64>() / 4000.0)
}

fn checksum_of<F: Tested>(distribution: &MultivariateNormal<F>) -> u64 {
    draws(distribution, 7).iter().fold(0, |sum, x| sum.rotate_left(5).wrapping_add(x.to_bits()))
}

fn checksum<F: Tested, C: Tested>(covariance: &[f64]) -> u64 {
    checksum_of(&accepted::<F, C>(covariance))
}

#[test]
fn small_pivots_widened_types_and_repairs_keep_their_bits() {
    assert_eq!(
        checksum::<f32, f32>(&matrix(200, |i, j| 1.0 + 4e-6 * delta(i, j))),
        0x77591f7b06bcc9f9
    );
    assert_eq!(checksum::<f64, f32>(&released_covariances()[4]), 0xe1ba04e90c51db25);
    let banded = matrix(12, |i, j| delta(i, j) + 0.9 * delta(i.abs_diff(j), 1));
    let repaired = MultivariateNormal::repaired(&[0f64; 12], &banded, 0.0).unwrap();
    assert_eq!(checksum_of(&repaired), 0x3653fe4979edebea);
}

/// As in a posterior computed in `f32`: the error is large only beside its own small variance.
#[test]
fn an_error_that_is_negligible_beside_a_related_variance_is_rounding() {
    let mut covariance = matrix(100, delta);
    (covariance[1], covariance[100], covariance[101]) = (0.03, 0.03, 9e-4 - 7e-7);
    assert!((6e-7..8e-7).contains(&accepted::<f32, f32>(&covariance).discrepancy()));
}

#[test]
fn released_factors_keep_their_bits() {
    let expected = [
        [0x343d4ce8d29e1980, 0xe277c2132d5b0f03],
        [0x254411fa51eacf0b, 0x0f92f195b96c34b3],
        [0xbecd99c79f62e2c4, 0xfd43d5dd7fe4af0f],
        [0xd02377448c5e56dc, 0x6b9931ff9409596d],
        [0x67b81b8c715fdc6b, 0xe5465c78284d8b7d],
        [0xb224569637c059fe, 0xe7bd00df011c3075],
    ];
    let covariances = released_covariances();
    for (covariance, [double, single]) in covariances.iter().zip(expected) {
        assert_eq!(checksum::<f64, f64>(covariance), double);
        assert_eq!(checksum::<f32, f32>(covariance), single);
        assert_eq!(checksum::<f32, f64>(covariance), single);
    }
    assert_eq!(checksum::<f64, f32>(&covariances[1]), 0x0b2445e3b1e3d9d2);
}

/// The mean square of the steps between neighbours, and their correlation at lag 1.
fn steps<F: Tested>(distribution: &MultivariateNormal<F>) -> (f64, f64) {
    let n = distribution.dimension();
    let (x, mut squares, mut products) = (draws(distribution, 20), 0.0, 0.0);
    for x in x.chunks(n).flat_map(|x| x.windows(3)) {
        squares += (x[1] - x[0]) * (x[1] - x[0]);
        products += (x[1] - x[0]) * (x[2] - x[1]);
    }
    (squares / (20 * (n - 2)) as f64, products / squares)
}

/// Each variance given the others is far above its entries' rounding, but below n times that.
fn small_real_pivots_are_kept<F: Tested>() {
    let (n, small) = if size_of::<F>() == 8 { (400, 4e-14) } else { (200, 4e-6) };
    let jittered = matrix(n, |i, j| 1.0 + small * delta(i, j));
    let markov = matrix(n, |i, j| libm::exp(-small * i.abs_diff(j) as f64));
    // A variance below zero rules out working on the correlations.
    let noisy = matrix(n, |i, j| if i.max(j) == n - 1 { -1e-20 } else { jittered[i * n + j] });
    for (covariance, lag_1) in [(jittered, -0.5), (markov, 0.0)] {
        for distribution in [accepted::<F, F>(&covariance), accepted::<F, f64>(&covariance)] {
            let (variance, correlation) = steps(&distribution);
            assert!((variance / (2.0 * small) - 1.0).abs() < 0.15, "{variance}");
            assert!((correlation - lag_1).abs() < 0.1, "{correlation}");
        }
    }
    let x = draws(&accepted::<F, F>(&noisy), 1);
    assert!(x.windows(2).filter(|x| x[0] == x[1]).count() < 3);
}

fn a_large_variance_lends_nothing_to_unrelated_variables<F: Tested>() {
    let mut barely = matrix(200, delta);
    (barely[1], barely[200]) = (1.0003, 1.0003);
    let block = [1e12, 0., 0., 0., 0.1, 0.5, 0., 0.5, 0.1];
    for covariance in [&block[..], &[1e12, 0., 0., -0.5], &[1e7, 0., 0., -4.], &barely] {
        let mean = vec![F::zero(); covariance.len().isqrt()];
        let refusal = MultivariateNormal::from_covariance(&mean, covariance, TOL).unwrap_err();
        assert_eq!(refusal.cause, Error::Indefinite);
        assert_eq!(MultivariateNormal::new(&mean, &floats(covariance)), Err(Error::Indefinite));
    }
    let related = accepted::<F, F>(&[1e12, 1e-3, 1e-3, -0.5]);
    assert!((related.discrepancy() - 0.5).abs() < 1e-6);
}

fn the_allowance_follows_the_matrix_type<F: Tested>() {
    let kernel = matrix(20, |i, j| libm::exp(-((i.abs_diff(j) * i.abs_diff(j)) as f64) / 200.0));
    for covariance in [low_rank(20, 4), kernel] {
        let (mean, single) = ([F::zero(); 20], floats::<f32>(&covariance));
        let widened: Vec<f64> = single.iter().map(|&entry| entry.into()).collect();
        assert!(MultivariateNormal::from_covariance(&mean, &widened, TOL).is_err());
        assert!(accepted::<F, f64>(&covariance).discrepancy() < 1e-13);

        let distribution = accepted::<F, f32>(&covariance);
        assert!((TOL..1e-5).contains(&distribution.discrepancy()));
        assert_near(&sampled(&distribution), &covariance, 0.12);
    }
    // Pivots that are dropped, but positive, are no fault of the matrix.
    assert!(accepted::<F, f32>(&[1.0, 1.0, 1.0, 1.0000001]).discrepancy() < 1e-15);
}

/// Each entry is within `share` of the product of its standard deviations.
#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], share: f64) {
    let n = expected.len().isqrt();
    for (at, (found, entry)) in found.iter().zip(expected).enumerate() {
        let scale = (expected[at / n * (n + 1)] * expected[at % n * (n + 1)]).sqrt();
        assert!((found - entry).abs() <= share * scale, "entry {at}: {found} for {entry}");
    }
}

#[test]
fn variances_beyond_f32_are_drawn_if_their_roots_fit() {
    for covariance in [[1e-50, 5e-51, 5e-51, 1e-50], [1e50, 5e49, 5e49, 1e50]] {
        assert_near(&sampled(&accepted::<f32, f64>(&covariance)), &covariance, 0.12);
    }
    let refusal = MultivariateNormal::from_covariance(&[0f32], &[1e80], 0.0).unwrap_err();
    assert_eq!(refusal.to_string(), "covariance[0] must be finite, but is inf");
}

/// Correlations that are each possible, but not together, as from data with gaps.
fn inconsistent(n: usize) -> Vec<f64> {
    let noise: Vec<f64> = Generator::new(3).normal_vec(n * n);
    matrix(n, |i, j| if i == j { 1.0 } else { 0.7 + 0.1 * noise[i.min(j) * n + i.max(j)] })
}

fn a_refusal_names_a_tolerance_that_accepts<F: Tested>() {
    let both = [1., 3., 2., 1.];
    for covariance in [&[1., 2., 2., 1.][..], &[1., 0.5, 0.4, 1.], &both, &inconsistent(12)] {
        let mean = vec![F::zero(); covariance.len().isqrt()];
        let with = |tolerance| MultivariateNormal::from_covariance(&mean, covariance, tolerance);
        let off_by = with(TOL).unwrap_err().off_by.unwrap();
        assert!(with(off_by).is_ok_and(|distribution| distribution.discrepancy() <= off_by));
        assert!(with(0.99 * off_by).is_err());
    }
    let refusal = MultivariateNormal::from_covariance(&[F::zero()], &[-0.25], 0.0).unwrap_err();
    assert!(refusal.to_string().contains("off by 0.25: pass that as the tolerance"));
}

fn a_repair_keeps_the_variances<F: Tested>() {
    let mean = [F::zero(); 12];
    let perfect = MultivariateNormal::from_factor(&mean[..2], &floats(&[1., 0., 1., 0.])).unwrap();
    let impossible = floats(&[1., 2., 2., 1.]);
    assert_eq!(MultivariateNormal::repaired(&mean[..2], &impossible, TOL).unwrap(), perfect);
    assert_eq!(MultivariateNormal::with_tolerance(&mean[..2], &impossible, 3.0).unwrap(), perfect);

    for units in [1.0, 10.0] {
        let correlations = inconsistent(12);
        let unit = |i: usize| libm::pow(units, i as f64);
        let covariance = matrix(12, |i, j| correlations[12 * i + j] * unit(i) * unit(j));
        let found = sampled(&MultivariateNormal::repaired(&mean, &covariance, TOL).unwrap());
        assert!((0..144).step_by(13).all(|at| (found[at] / covariance[at] - 1.0).abs() < 0.1));
        assert_near(&found, &covariance, 0.5);
    }

    let valid = low_rank(12, 3);
    assert_eq!(MultivariateNormal::repaired(&mean, &valid, TOL), Ok(accepted::<F, f64>(&valid)));
    let huge = [1e30, f64::MAX, -f64::MAX, 1e30];
    let x = draws(&MultivariateNormal::repaired(&mean[..2], &huge, TOL).unwrap(), 9);
    assert!(x.iter().all(|x| x.is_finite() && *x != 0.0));
}

fn a_repair_leaves_noisy_variances_until_last<F: Tested>() {
    let covariance = [1e-10, 1e-4, 1e-4, 1e-4, 1., -0.5, 1e-4, -0.5, 1.];
    let found = sampled(&MultivariateNormal::repaired(&[F::zero(); 3], &covariance, 0.0).unwrap());
    assert!((found[0] / 1e-10 - 1.0).abs() < 0.1 && (found[5] + 0.5).abs() < 0.1, "{found:?}");
}

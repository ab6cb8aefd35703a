use crate::common::*;
use gaussfill::{Error, Generator, MultivariateNormal};

for_both_floats!(
    a_vector_is_the_mean_plus_the_sum_in_column_order,
    a_well_conditioned_covariance_gets_the_textbook_factor,
    singular_covariances_are_reproduced,
    perfect_correlation_is_exact,
    a_tiny_variance_beside_a_large_one_is_kept,
    rounding_noise_does_not_erase_small_variances,
    a_tolerance_admits_a_noisy_covariance,
    bad_input_is_refused,
);

fn matrix<F: Tested>(n: usize, entry: impl Fn(usize, usize) -> f64) -> Vec<F> {
    (0..n * n).map(|index| F::of(entry(index / n, index % n))).collect()
}

fn vectors<F: Tested>(distribution: &MultivariateNormal<F>, count: usize) -> Vec<F> {
    filled(count * distribution.dimension(), |out| {
        distribution.fill(&mut Generator::new(SEED), out).unwrap()
    })
}

fn a_vector_is_the_mean_plus_the_sum_in_column_order<F: Tested>() {
    for (n, count) in [
        (1, 77),
        (2, 9),
        (3, 180_003),
        (7, 31),
        (8, 17),
        (9, 1),
        (16, 300),
        (17, 25),
        (100, 43),
        (133, 50),
    ] {
        let (mean, entries) =
            (F::reference_normals([1; 4], 0, n), F::reference_normals([2; 4], 0, n * n));
        // Full, triangular, and triangular with its rows shuffled.
        let last_columns: [&dyn Fn(usize) -> usize; 3] =
            [&|_| n, &|i| i, &|i| (37 * i + n - 1) % n];
        for last in last_columns {
            let factor: Vec<F> =
                matrix(n, |i, j| if j > last(i) { 0.0 } else { entries[i * n + j].into() });
            let mut expected = Vec::new();
            for z in F::reference_normals(KEY, 0, n * (count + 1)).chunks(n) {
                let sum = |row: &[F]| {
                    row.iter().zip(z).fold(F::zero(), |sum, (&a, &z)| F::fma(a, z, sum))
                };
                expected.extend(factor.chunks(n).zip(&mean).map(|(row, &mean)| mean + sum(row)));
            }
            let distribution = MultivariateNormal::from_factor(&mean, &factor).unwrap();
            for mut rng in generators() {
                let mut found = distribution.sample(&mut rng);
                found.extend(filled(n * count, |out| distribution.fill(&mut rng, out).unwrap()));
                assert_same(&found, &expected);
            }
        }
    }
}

fn a_well_conditioned_covariance_gets_the_textbook_factor<F: Tested>() {
    let mean = [F::zero(); 3];
    let factored =
        MultivariateNormal::new(&mean, &floats(&[4., 2., -2., 2., 10., 5., -2., 5., 21.])).unwrap();
    let ready =
        MultivariateNormal::from_factor(&mean, &floats(&[2., 0., 0., 1., 3., 0., -1., 2., 4.]))
            .unwrap();
    let mut pairs = vectors(&factored, 50).into_iter().zip(vectors(&ready, 50));
    assert!(pairs.all(|(a, b)| (a - b).abs() < F::of(64.0) * F::epsilon()));
}

/// Solves X = A Z for the factor, from n vectors and the normals behind them, and checks A Aᵀ.
fn assert_reproduces<F: Tested>(n: usize, covariance: &[F]) {
    let distribution = MultivariateNormal::new(&vec![F::zero(); n], covariance).unwrap();
    let (x, z) = (vectors(&distribution, n), F::reference_normals(KEY, 0, n * n));
    let mut rows: Vec<Vec<f64>> = z
        .chunks(n)
        .zip(x.chunks(n))
        .map(|(z, x)| z.iter().chain(x).map(|&v| v.into()).collect())
        .collect();
    for j in 0..n {
        let best = (j..n).max_by(|&a, &b| rows[a][j].abs().total_cmp(&rows[b][j].abs())).unwrap();
        rows.swap(j, best);
        let pivot: Vec<f64> = rows[j].iter().map(|entry| entry / rows[j][j]).collect();
        for row in &mut rows {
            let factor = row[j];
            row.iter_mut().zip(&pivot).for_each(|(entry, pivot)| *entry -= factor * pivot);
        }
        rows[j] = pivot;
    }
    for (index, &entry) in covariance.iter().enumerate() {
        let found: f64 =
            rows.iter().map(|column| column[n + index / n] * column[n + index % n]).sum();
        assert!(
            (F::of(found) - entry).abs() < F::of(1e4) * F::epsilon(),
            "entry {index}: {found} for {entry}"
        );
    }
}

fn singular_covariances_are_reproduced<F: Tested>() {
    assert_reproduces::<F>(3, &floats(&[1., 0., 0.5, 0., 0., 0., 0.5, 0., 2.]));
    assert_reproduces::<F>(2, &floats(&[0.; 4]));
    for length in [0.02, 0.1, 1.0] {
        let kernel =
            |i: usize, j: usize| (-((i as f64 - j as f64) / 99.0 / length).powi(2) / 2.0).exp();
        assert_reproduces::<F>(100, &matrix(100, kernel));
        // Conditioned on point 40, where the variance comes out as a rounding error below zero.
        let noise = |i, j| if i == 40 || j == 40 { -F::epsilon().into() } else { 0.0 };
        assert_reproduces::<F>(
            100,
            &matrix(100, |i, j| kernel(i, j) - kernel(i, 40) * kernel(40, j) + noise(i, j)),
        );
    }
    let loadings = f64::reference_normals(KEY, 0, 30 * 4);
    assert_reproduces::<F>(
        30,
        &matrix(30, |i, j| (0..4).map(|k| loadings[4 * i + k] * loadings[4 * j + k] / 4.0).sum()),
    );
}

fn perfect_correlation_is_exact<F: Tested>() {
    for sign in [1.0, -1.0] {
        let distribution =
            MultivariateNormal::new(&[F::zero(); 2], &floats(&[1., sign, sign, 1.])).unwrap();
        assert!(
            vectors(&distribution, 100)
                .chunks(2)
                .all(|x| x[1] == x[0] * F::of(sign) && !x[0].is_zero())
        );
    }
}

fn a_tiny_variance_beside_a_large_one_is_kept<F: Tested>() {
    let (large, tiny) = (2f64.powi(30), 2f64.powi(-30));
    let distribution =
        MultivariateNormal::new(&[F::zero(); 2], &floats(&[large * large, 0., 0., tiny * tiny]))
            .unwrap();
    let z = F::reference_normals(KEY, 0, 2);
    assert_same(&vectors(&distribution, 1), &[z[0] * F::of(large), z[1] * F::of(tiny)]);
}

fn rounding_noise_does_not_erase_small_variances<F: Tested>() {
    let (large, tiny) = (2f64.powi(30), 2f64.powi(-30));
    let diagonal = [large * large, tiny * tiny, -1e-30];
    let covariance = matrix(3, |i, j| if i == j { diagonal[i] } else { 0.0 });
    let distribution = MultivariateNormal::new(&[F::zero(); 3], &covariance).unwrap();
    let z = F::reference_normals(KEY, 0, 2);
    assert_same(&vectors(&distribution, 1), &[z[0] * F::of(large), z[1] * F::of(tiny), F::zero()]);

    // Conditioned on the last variable, in this type's arithmetic, with the first in other units.
    for seed in 0..50 {
        let a = f64::reference_normals([seed; 4], 0, 40);
        let unit = |i| if i == 0 { 1e3 } else { 1.0 };
        let prior: Vec<F> = matrix(5, |i, j| {
            (0..8).map(|k| a[8 * i + k] * a[8 * j + k]).sum::<f64>() * unit(i) * unit(j)
        });
        let posterior: Vec<F> = matrix(5, |i, j| {
            (prior[5 * i + j] - prior[5 * i + 4] * (prior[20 + j] / prior[24])).into()
        });
        let x = vectors(&MultivariateNormal::new(&[F::zero(); 5], &posterior).unwrap(), 2000);
        for i in 0..4 {
            let variance =
                x[i..].iter().step_by(5).fold(F::zero(), |sum, &x| sum + x * x) / F::of(2000.0);
            assert!(
                (variance / posterior[6 * i] - F::one()).abs() < F::of(0.16),
                "five standard errors"
            );
        }
    }
}

fn a_tolerance_admits_a_noisy_covariance<F: Tested>() {
    let (mean, noisy) = ([F::zero(); 2], floats(&[1.0, 2e-3, 1e-3, -1e-3]));
    assert!(MultivariateNormal::with_tolerance(&mean, &noisy, 1e-4).is_err());
    let x = vectors(&MultivariateNormal::with_tolerance(&mean, &noisy, 1e-2).unwrap(), 1);
    assert!(
        x[0] == F::reference_normals(KEY, 0, 1)[0]
            && (x[1] / x[0] - F::of(1.5e-3)).abs() < F::of(1e-9)
    );
    assert!(MultivariateNormal::with_tolerance(&mean, &[F::one(); 4], f64::NAN).is_err());
}

fn bad_input_is_refused<F: Tested>() {
    let error = |n, covariance: &[f64]| {
        MultivariateNormal::new(&vec![F::zero(); n], &floats(covariance)).unwrap_err()
    };
    assert_eq!(error(2, &[1., 0.5, 0.4, 1.]), Error::Asymmetric { row: 1, column: 0 });
    for indefinite in [
        [1., 1.001, 1.001, 1.],
        [1., 0., 0., -0.001],
        [0., 1., 1., 0.],
        [0., 0.1, 0.1, 1.],
        [-1., 0., 0., -1.],
        [1e6, 0., 0., -1.],
    ] {
        assert_eq!(error(2, &indefinite), Error::Indefinite, "{indefinite:?}");
    }
    assert_eq!(error(3, &[1., 0.9, -0.9, 0.9, 1., 0.9, -0.9, 0.9, 1.]), Error::Indefinite);
    assert_eq!(
        error(2, &[1., 0., 0., f64::NAN]).to_string(),
        "covariance[3] must be finite, but is NaN"
    );
    assert_eq!(
        error(2, &[1.; 3]),
        Error::LengthMismatch { name: "covariance", found: 3, expected: 4 }
    );
    assert_eq!(error(3, &[1e6, 0., 0., 0., 1., 2., 0., 2., 1.]), Error::Indefinite);
    assert_eq!(error(0, &[]), Error::NoDimensions);
    assert!(MultivariateNormal::from_factor(&[F::infinity()], &[F::one()]).is_err());

    let (mut rng, mut out) = (Generator::new(SEED), [F::one(); 5]);
    let pairs = MultivariateNormal::from_factor(&[F::zero(); 2], &[F::one(); 4]).unwrap();
    assert_eq!(pairs.fill(&mut rng, &mut out), Err(Error::PartialVector { len: 5, dimension: 2 }));
    assert_eq!((rng, out), (Generator::new(SEED), [F::one(); 5]));
}

use gaussfill_quality::accuracy::{self, Errors};
use gaussfill_quality::oracle::{self, Precise};

fn assert_promises(errors: &Errors) {
    println!("{errors:?}");
    assert!(errors.bound() <= 6.0);
    assert!(errors.normal <= errors.bound());
    assert!(errors.exp <= 1.0);
    // Rounding alone costs this much, so less would mean that nothing was measured.
    assert!([errors.radius, errors.direction, errors.normal, errors.exp].iter().all(|&e| e > 0.49));
}

#[test]
fn f64_is_within_6_ulp() {
    assert_promises(&accuracy::of_double(2_000_000));
}

#[test]
fn f32_is_within_6_ulp_for_every_radius_and_angle() {
    assert_promises(&accuracy::of_single(1_000_000, 101));
}

#[test]
fn the_inverse_cdf_is_within_4_ulp() {
    for error in [accuracy::of_double_quantiles(200_000), accuracy::of_single_quantiles(101)] {
        println!("{error}");
        assert!((0.49..=4.0).contains(&error));
    }
}

#[test]
fn the_oracle_finds_known_quantiles_from_a_wrong_start() {
    // From mpmath, at 60 digits.
    for (p, exact) in [
        (5e-324, Precise(-38.467405617144344, -2.3296300030457233e-15)),
        (1e-100, Precise(-21.273453560965326, 1.398498135078709e-15)),
        (2e-07, Precise(-5.06895774971779, -3.6374987343720533e-16)),
        (4e-07, Precise(-4.935367444719424, 3.2794553793567964e-16)),
        (0.01, Precise(-2.326347874040841, 1.0847324997032725e-16)),
        (0.4999, Precise(-0.00025066283008800747, -2.6821193481360542e-20)),
        (0.975, Precise(1.9599639845400538, 2.821657963445305e-17)),
    ] {
        let found = oracle::quantile(p, exact.0 * (1.0 + 8.0 * f64::EPSILON));
        assert!(((found - exact).0 / exact.0).abs() < 1e-22, "{p}: {found:?}");
    }
}

#[test]
fn the_oracle_keeps_identities_to_95_bits() {
    let assert_close =
        |a: Precise, b: Precise| assert!(((a - b).0 / b.0).abs() < 2f64.powi(-95), "{a:?} {b:?}");
    let root_half = Precise::from(0.5).sqrt();
    oracle::direction(0.5).into_iter().for_each(|value| assert_close(value, root_half));
    let square = |u| oracle::radius(u) * oracle::radius(u);
    assert_close(square(0.75 * 0.625), square(0.75) + square(0.625));
    let ((a, i), (b, j), (sum, k)) = (oracle::exp(1.25), oracle::exp(2.5), oracle::exp(3.75));
    assert_close(a * b * 2f64.powi(i + j - k).into(), sum);
}

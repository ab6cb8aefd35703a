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

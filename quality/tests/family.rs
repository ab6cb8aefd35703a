//! The exponential, gamma, chi-square, t and truncated normal draws, and samplers that are subtly
//! wrong. A perfect sampler fails a test for at most one seed in 10,000.

use gaussfill::{Float, Generator};
use gaussfill_quality::laws::Law;
use gaussfill_quality::statistics::accepts;
use gaussfill_quality::{family, fit};

const DRAWS: usize = 1 << 20;
/// The least p-value that the test of the whole family could let through.
const LEAST_ACCEPTED: f64 = 1e-4 / 5000.0;
const INF: f64 = f64::INFINITY;

fn assert_fits<F: Float>() {
    let results = family::p_values::<F>(DRAWS, 1);
    let doubtful = results.iter().filter(|(_, p_values)| p_values.iter().any(|&p| p < 1e-5));
    println!("{:?}", doubtful.map(|(law, _)| law).collect::<Vec<_>>());
    let p_values: Vec<f64> = results.into_iter().flat_map(|(_, p_values)| p_values).collect();
    assert!(p_values.len() <= 5000 && accepts(p_values));
}

#[test]
fn every_law_fits_in_f64() {
    assert_fits::<f64>();
}

#[test]
fn every_law_fits_in_f32() {
    assert_fits::<f32>();
}

#[track_caller]
fn assert_rejected<F: Float>(law: Law, mut fill: impl FnMut(&mut Generator, &mut [F])) {
    let mut rng = Generator::new(1);
    let p_values = fit::p_values(law, DRAWS, |out| fill(&mut rng, out));
    assert!(p_values.iter().any(|&p| p < LEAST_ACCEPTED), "{law:?}");
}

#[track_caller]
fn assert_rejected_singly<F: Float>(law: Law, sample: impl Fn(&mut Generator) -> F) {
    assert_rejected(law, |rng, out| out.fill_with(|| sample(rng)));
}

fn one<F: Float>(law: Law, rng: &mut Generator) -> F {
    let mut value = [F::default()];
    family::fill(law, rng, &mut value);
    value[0]
}

#[test]
fn parameters_that_are_a_little_off_are_rejected() {
    for (law, wrong) in [
        (Law::Exp(1.0), Law::Exp(1.01)),
        (Law::Gamma(0.3, 1.0), Law::Gamma(0.303, 1.0)),
        (Law::Gamma(1e4, 1.0), Law::Gamma(1e4 + 1.0, 1.0)),
        (Law::StudentT(4.0), Law::StudentT(4.2)),
        (Law::StudentT(0.002), Law::StudentT(0.00204)),
        (Law::Truncated(0.0, 1.0, -2.0, 2.0), Law::Truncated(0.0, 1.0, -2.0, 1.999)),
        (Law::Truncated(-1e3, 1.0, 0.0, INF), Law::Truncated(-1e3, 1.005, 0.0, INF)),
    ] {
        assert_rejected::<f64>(law, |rng, out| family::fill(wrong, rng, out));
        assert_rejected::<f32>(law, |rng, out| family::fill(wrong, rng, out));
    }
}

#[test]
fn proposals_that_are_never_rejected_are_rejected() {
    let d = 7.0 - 1.0 / 3.0;
    let cubed = |z: f64| d * (1.0 + z / (3.0 * f64::sqrt(d))).powi(3);
    assert_rejected_singly(Law::Gamma(7.0, 1.0), |rng| cubed(rng.normal()));
    let (far, narrow) = (Law::Truncated(0.0, 1.0, 6.0, INF), Law::Truncated(0.0, 1.0, 0.5, 0.6));
    assert_rejected_singly(far, |rng| 6.0 + one::<f64>(Law::Exp(6.0 + 1.0 / 6.0), rng));
    assert_rejected_singly(narrow, |rng| 0.5 + 0.1 * rng.uniform::<f64>());
}

#[test]
fn the_textbook_gamma_is_rejected_in_f32_at_a_large_shape() {
    let d = 1e8f32;
    assert_rejected_singly(Law::Gamma(1e8, 1.0), |rng| {
        loop {
            let (z, u): (f32, f32) = (rng.normal(), rng.uniform());
            let v = (1.0 + z / (3.0 * d.sqrt())).powi(3);
            if u < 1.0 - 0.0331 * z.powi(4) || u.ln() < z * z / 2.0 + d * (1.0 - v + v.ln()) {
                return d * v;
            }
        }
    });
}

#[test]
fn wrong_rates_of_zero_and_infinity_are_rejected() {
    let small = Law::Gamma(0.03125, 1.0);
    let flushed = |x: f32| if x.is_normal() { x } else { 0.0 };
    assert_rejected_singly(small, |rng| flushed(one(small, rng)));
    // The chi-square underflows long before the quotient would overflow.
    assert_rejected_singly(Law::StudentT(0.125), |rng| {
        rng.normal::<f32>() / (one::<f32>(Law::ChiSquared(0.125), rng) / 0.125).sqrt()
    });
}

#[test]
fn a_cut_tail_and_a_repeated_retry_are_rejected() {
    let law = Law::Exp(1.0);
    assert_rejected_singly(law, |rng| one::<f64>(law, rng) % 10.0);
    assert_rejected::<f64>(law, |rng, out| {
        family::fill(law, rng, out);
        out.chunks_mut(64).for_each(|values| values[8] = values[0]);
    });
}

#[test]
fn the_distribution_functions_give_known_values() {
    // From mpmath.
    for (law, x, expected) in [
        (Law::Gamma(0.001, 1.0), 1e-200, 0.6313211291),
        (Law::Gamma(0.3, 1.0), 0.5, 0.8138118047),
        (Law::Gamma(1e4, 1.0), 10100.0, 0.8413487504),
        (Law::Gamma(1e6, 1.0), 999000.0, 0.1586552136),
        (Law::StudentT(0.002), -1e+100, 0.3130903540),
        (Law::StudentT(1e3), -1.5, 0.0669650194),
        (Law::StudentT(1e6), -1.5, 0.0668073591),
        (Law::Truncated(0.0, 1.0, -0.5, 3.0), 1.0, 0.7720584086),
        (Law::Truncated(0.0, 1.0, 1e3, INF), 1000.001, 0.6321211106),
    ] {
        let found = law.cdf(f64::into(x));
        assert!((found - expected).abs() < 2e-8, "{law:?} at {x}: {found}");
    }
}

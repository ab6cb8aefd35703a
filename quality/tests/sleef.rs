//! A second opinion from SLEEF's functions, on the oracle and on the library.

use gaussfill::{Generator, LogNormal, box_muller};
use gaussfill_quality::oracle;
use sleef::f64::{exp_u10, log_u10, sincospi_u05};

const SAMPLES: usize = 2_000_000;

fn uniforms(seed: u64) -> Vec<f64> {
    let mut rng = Generator::new(seed);
    (0..SAMPLES).map(|_| 1.0 - rng.uniform::<f64>()).collect()
}

fn ulps(a: f64, b: f64) -> u64 {
    a.to_bits().abs_diff(b.to_bits())
}

#[test]
fn the_oracle_agrees_to_the_last_place() {
    for u in uniforms(1) {
        let ([cos, sin], sleef) = (oracle::direction(u / 2.0), sincospi_u05(u / 4.0));
        assert!(ulps(cos.0, sleef.1) <= 1 && ulps(sin.0, sleef.0) <= 1, "{u}");
        assert!(ulps(oracle::radius(u).0, (-2.0 * log_u10(u)).sqrt()) <= 1, "{u}");
        let (m, n) = oracle::exp(700.0 * u);
        assert!(ulps(m.0 * 2f64.powi(n), exp_u10(700.0 * u)) <= 1, "{u}");
    }
}

#[test]
fn the_library_agrees_within_its_bounds() {
    let (u1, u2) = (uniforms(2), uniforms(3));
    let [mut z1, mut z2, mut exp] = [(); 3].map(|()| vec![0.0; SAMPLES]);
    box_muller(&u1, &u2, &mut z1, &mut z2).unwrap();
    LogNormal::fill_each(&mut Generator::new(0), &z1, 0.0, &mut exp).unwrap();
    let (mut transform, mut exponential) = (0, 0);
    for i in 0..SAMPLES {
        let (radius, (sin, cos)) = ((-2.0 * log_u10(u1[i])).sqrt(), sincospi_u05(2.0 * u2[i]));
        transform = transform.max(ulps(z1[i], radius * cos)).max(ulps(z2[i], radius * sin));
        exponential = exponential.max(ulps(exp[i], exp_u10(z1[i])));
    }
    println!("worst difference from SLEEF: transform {transform} ULP, exp {exponential} ULP");
    assert!(transform <= 6 && exponential <= 1);
}

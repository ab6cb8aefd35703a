//! Exact steps of the Cox–Ingersoll–Ross short rate, dr = κ(θ - r) dt + σ √r dW.
//!
//! A step is a scaled non-central chi-square. With more than one degree of freedom, that is a shifted
//! normal squared, plus a chi-square with one degree fewer.

use gaussfill::{ChiSquared, Error, Generator};

const PATHS: usize = 200_000;
const STEPS: u32 = 12;
const YEARS: f64 = 3.0;
const START: f64 = 0.02;
const SPEED: f64 = 0.8;
const LEVEL: f64 = 0.05;
/// So high that the rate touches zero, where Euler's steps would go negative.
const VOLATILITY: f64 = 0.3;

fn main() -> Result<(), Error> {
    let decay = (-SPEED * YEARS / f64::from(STEPS)).exp();
    let scale = VOLATILITY.powi(2) * (1.0 - decay) / (4.0 * SPEED);
    let rest = ChiSquared::new(4.0 * SPEED * LEVEL / VOLATILITY.powi(2) - 1.0)?;

    let (mut rng, mut rates) = (Generator::new(42), vec![START; PATHS]);
    let (mut normals, mut chi_squares) = (vec![0.0; PATHS], vec![0.0; PATHS]);
    for _ in 0..STEPS {
        rng.fill_normal::<f64>(&mut normals);
        rest.fill(&mut rng, &mut chi_squares);
        for ((rate, z), chi_square) in rates.iter_mut().zip(&normals).zip(&chi_squares) {
            *rate = scale * ((z + (*rate * decay / scale).sqrt()).powi(2) + chi_square);
        }
    }

    let kept = (-SPEED * YEARS).exp();
    let mean = LEVEL + (START - LEVEL) * kept;
    let variance =
        VOLATILITY.powi(2) / SPEED * (1.0 - kept) * (START * kept + LEVEL * (1.0 - kept) / 2.0);
    check("mean", rates.iter().copied(), mean);
    check("variance", rates.iter().map(|rate| (rate - mean).powi(2)), variance);
    Ok(())
}

fn check(name: &str, values: impl Iterator<Item = f64> + Clone, expected: f64) {
    let found = values.clone().sum::<f64>() / PATHS as f64;
    let error = values.map(|value| (value - found).powi(2)).sum::<f64>().sqrt() / PATHS as f64;
    println!("{name} {found:.6} ± {error:.6}, in theory {expected:.6}");
    assert!((found - expected).abs() < 4.0 * error);
}

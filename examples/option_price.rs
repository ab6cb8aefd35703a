//! Prices a European call by Monte Carlo, with a stream for each path, and checks the price
//! against Black–Scholes. Any number of threads gives the same price, to the last bit.

use gaussfill::{Generator, Normal};
use rayon::{ThreadPoolBuilder, prelude::*};

const SPOT: f64 = 100.0;
const STRIKE: f64 = 105.0;
const RATE: f64 = 0.03;
const VOLATILITY: f64 = 0.2;
const DAYS: usize = 252;
const PATHS: u64 = 200_000;

/// The price after one year, and its standard error.
fn monte_carlo(rng: &Generator, daily_return: Normal<f64>) -> (f64, f64) {
    let payoff = |path| {
        let mut returns = [0.0; DAYS];
        daily_return.fill(&mut rng.stream(path), &mut returns);
        (SPOT * returns.iter().sum::<f64>().exp() - STRIKE).max(0.0) * (-RATE).exp()
    };
    // Summed in order afterwards: a parallel sum would round differently from run to run.
    let payoffs: Vec<f64> = (0..PATHS).into_par_iter().map(payoff).collect();
    let mean = payoffs.iter().sum::<f64>() / PATHS as f64;
    let squares: f64 = payoffs.iter().map(|payoff| (payoff - mean).powi(2)).sum();
    (mean, squares.sqrt() / PATHS as f64)
}

fn black_scholes() -> f64 {
    let cdf = |x: f64| libm::erfc(-x / 2f64.sqrt()) / 2.0;
    let d1 = ((SPOT / STRIKE).ln() + RATE) / VOLATILITY + VOLATILITY / 2.0;
    SPOT * cdf(d1) - STRIKE * (-RATE).exp() * cdf(d1 - VOLATILITY)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (rng, day) = (Generator::new(42), 1.0 / DAYS as f64);
    let daily_return =
        Normal::new((RATE - VOLATILITY.powi(2) / 2.0) * day, VOLATILITY * day.sqrt())?;

    let (price, error) = monte_carlo(&rng, daily_return);
    println!("Monte Carlo {price:.3} ± {error:.3}, Black–Scholes {:.3}", black_scholes());
    assert!((price - black_scholes()).abs() < 4.0 * error);

    for threads in [1, 3] {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build()?;
        assert_eq!(pool.install(|| monte_carlo(&rng, daily_return)).0, price);
    }
    Ok(())
}

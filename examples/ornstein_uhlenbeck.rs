//! Relaxes particles in an `ndarray` to equilibrium, then does it again from a checkpoint made
//! part of the way, and gets the same bits.

use gaussfill::{Error, Generator, Normal};
use ndarray::Array2;

const PARTICLES: usize = 10_001;
const FRICTION: f32 = 2.0;
const TEMPERATURE: f32 = 1.5;
const TIME_STEP: f32 = 0.01;

/// Steps dv = -γ v dt + √(2γT) dW by its exact solution.
fn run(velocities: &mut Array2<f32>, rng: &mut Generator, steps: usize) -> Result<(), Error> {
    let decay = (-FRICTION * TIME_STEP).exp();
    let kick = Normal::new(0.0, (TEMPERATURE * (1.0 - decay * decay)).sqrt())?;
    for _ in 0..steps {
        *velocities *= decay;
        kick.add_to(rng, velocities.as_slice_mut().expect("a new array is contiguous"));
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    let (mut velocities, mut rng) = (Array2::zeros((PARTICLES, 3)), Generator::new(42));
    run(&mut velocities, &mut rng, 123)?;
    let (mut saved_velocities, checkpoint) = (velocities.clone(), rng.to_bytes());
    run(&mut velocities, &mut rng, 377)?;

    run(&mut saved_velocities, &mut Generator::from_bytes(&checkpoint)?, 377)?;
    assert_eq!(saved_velocities, velocities);

    let (variance, error) =
        (velocities.var(0.0), TEMPERATURE * (2.0 / velocities.len() as f32).sqrt());
    println!(
        "variance {variance:.3} ± {error:.3}, temperature {TEMPERATURE}; the resumed run is identical"
    );
    assert!((variance - TEMPERATURE).abs() < 4.0 * error);
    Ok(())
}

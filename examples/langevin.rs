//! Particles in a harmonic trap, under a Langevin thermostat with keyed noise.
//!
//! Each kick depends only on the step and the particle's id. So the particles can be shuffled and
//! split among threads in any way, as a domain decomposition does, and no bit changes.

use gaussfill::Generator;
use rand::seq::SliceRandom;

const PARTICLES: u32 = 20_000;
const STEPS: u64 = 300;
const TEMPERATURE: f64 = 1.5;
const STEP: f64 = 0.1;
const FRICTION: f64 = 1.0;

#[derive(Clone, Copy, Default, PartialEq)]
struct Particle {
    id: u32,
    position: [f64; 3],
    velocity: [f64; 3],
}

/// The BAOAB scheme, with unit mass and stiffness. It samples a harmonic trap's positions exactly.
fn simulate(rng: &Generator, particles: &mut [Particle]) {
    let ids: Vec<u32> = particles.iter().map(|particle| particle.id).collect();
    let mut kicks = vec![[0.0f64; 3]; ids.len()];
    let damping = (-FRICTION * STEP).exp();
    let strength = (TEMPERATURE * (1.0 - damping * damping)).sqrt();
    for step in 0..STEPS {
        rng.keyed(step).fill_normal(&ids, kicks.as_flattened_mut()).expect("a row for each id");
        for (Particle { position, velocity, .. }, kick) in particles.iter_mut().zip(&kicks) {
            for ((x, v), kick) in position.iter_mut().zip(velocity).zip(kick) {
                *v -= STEP / 2.0 * *x;
                *x += STEP / 2.0 * *v;
                *v = damping * *v + strength * kick;
                *x += STEP / 2.0 * *v;
                *v -= STEP / 2.0 * *x;
            }
        }
    }
}

fn run(rng: &Generator, threads: usize) -> Vec<Particle> {
    let mut particles: Vec<_> =
        (0..PARTICLES).map(|id| Particle { id, ..Default::default() }).collect();
    particles.shuffle(&mut Generator::new(threads as u64));
    let share = particles.len().div_ceil(threads);
    std::thread::scope(|scope| {
        for part in particles.chunks_mut(share) {
            scope.spawn(|| simulate(rng, part));
        }
    });
    particles.sort_by_key(|particle| particle.id);
    particles
}

fn main() {
    let rng = Generator::new(42);
    let particles = run(&rng, 2);
    assert!(particles == run(&rng, 7));

    let count = f64::from(3 * PARTICLES);
    let measured = particles.iter().flat_map(|p| p.position).map(|x| x * x).sum::<f64>() / count;
    let error = TEMPERATURE * (2.0 / count).sqrt();
    println!("temperature {measured:.3} ± {error:.3}, set to {TEMPERATURE}; 2 and 7 threads agree");
    assert!((measured - TEMPERATURE).abs() < 4.0 * error);
}

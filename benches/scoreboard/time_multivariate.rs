//! Times factoring and multivariate draws on one thread. Arguments pick jobs by how they start.

use gaussfill::{Backend, Float, Generator, MultivariateNormal, Threads};
use std::hint::black_box;
use std::time::{Duration, Instant};

const DIMENSIONS: [usize; 6] = [3, 16, 100, 1000, 2000, 4000];

fn is_chosen(job: &str) -> bool {
    std::env::args().len() == 1 || std::env::args().skip(1).any(|start| job.starts_with(&start))
}

/// Prints the quickest of at least three runs and 30 ms.
fn time<F>(job: &str, size: usize, backend: Backend, mut run: impl FnMut()) {
    let (start, mut runs, mut best) = (Instant::now(), 0, Duration::MAX);
    while runs < 3 || start.elapsed() < Duration::from_millis(30) {
        let begun = Instant::now();
        run();
        (runs, best) = (runs + 1, best.min(begun.elapsed()));
    }
    let (float, each) = (std::any::type_name::<F>(), best.as_nanos() as f64 / size as f64);
    let suffix = if backend == Backend::best() { String::new() } else { format!(" {backend}") };
    println!("{job}\t{float}\t{size}\tgaussfill{suffix}\t{each:.4}");
}

/// A stationary kernel on `n` points of [0, 1].
fn covariance<F: Float>(n: usize, kernel: impl Fn(f64) -> f64) -> Vec<F> {
    let entry = |at: usize| kernel((at / n).abs_diff(at % n) as f64 / n as f64);
    (0..n * n).map(|at| F::rounded_from(entry(at))).collect()
}

fn time_kernel<F: Float>(name: &str, n: usize, kernel: fn(f64) -> f64) {
    let (factoring, drawing) = (format!("factor{name}_{n}"), format!("multivariate{name}_{n}"));
    if !is_chosen(&factoring) && !is_chosen(&drawing) {
        return;
    }
    let (mean, covariance) = (vec![F::default(); n], covariance::<F>(n, kernel));
    let factor = || MultivariateNormal::new(&mean, &covariance).unwrap();
    if is_chosen(&factoring) && n >= 100 {
        time::<F>(&factoring, n * n, Backend::best(), || drop(black_box(factor())));
    }
    if is_chosen(&drawing) {
        let (distribution, mut rng) = (factor(), Generator::new(1));
        let mut out = vec![F::default(); (65536 / n).max(500) * n];
        rng.set_threads(Threads::Single);
        for backend in Backend::available().filter(|backend| !backend.name().starts_with("sse")) {
            rng.set_backend(backend);
            time::<F>(&drawing, out.len(), backend, || {
                distribution.fill(&mut rng, &mut out).unwrap()
            });
        }
    }
}

fn time_all<F: Float>() {
    for n in DIMENSIONS {
        time_kernel::<F>("", n, |distance| if distance == 0.0 { 1.0 } else { 0.5 });
    }
    // Pivoting reorders this one. Its nugget gives it full rank.
    let smooth = |d: f64| (-50.0 * d * d).exp() + if d == 0.0 { 1e-3 } else { 0.0 };
    for n in [100, 1000, 4000] {
        time_kernel::<F>("_smooth", n, smooth);
    }
}

fn main() {
    time_all::<f64>();
    time_all::<f32>();
}

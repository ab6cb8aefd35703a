//! The parameters at which the normal's relatives are tested: across their range, and on both sides
//! of each change of method.

use crate::fit;
use crate::laws::Law;
use gaussfill::{ChiSquared, Exp, Float, Gamma, Generator, StudentT, TruncatedNormal};
use rayon::prelude::*;

const INF: f64 = f64::INFINITY;

/// Each law's p-values, from a stream of its own.
pub fn p_values<F: Float>(draws: usize, seed: u64) -> Vec<(Law, Vec<f64>)> {
    let test = |(id, law): (usize, Law)| {
        let mut rng = Generator::new(seed).stream(id as u64);
        let rounded = law.map(|parameter| F::rounded_from(parameter).into());
        (law, fit::p_values::<F>(rounded, draws, |out| fill(law, &mut rng, out)))
    };
    laws::<F>().into_par_iter().enumerate().map(test).collect()
}

pub fn fill<F: Float>(law: Law, rng: &mut Generator, out: &mut [F]) {
    let of = F::rounded_from;
    match law {
        Law::Exp(rate) => Exp::new(of(rate)).unwrap().fill(rng, out),
        Law::Gamma(shape, scale) => Gamma::new(of(shape), of(scale)).unwrap().fill(rng, out),
        Law::ChiSquared(degrees) => ChiSquared::new(of(degrees)).unwrap().fill(rng, out),
        Law::StudentT(degrees) => StudentT::new(of(degrees)).unwrap().fill(rng, out),
        Law::Truncated(mean, std_dev, low, high) => {
            TruncatedNormal::new(of(mean), of(std_dev), of(low), of(high)).unwrap().fill(rng, out);
        }
    }
}

fn laws<F: Float>() -> Vec<Law> {
    // Near the ends of the type's range, and the largest shape whose values still have many floats.
    let (tiny, huge, large) =
        if size_of::<F>() == 8 { (1e-300, 1e300, 1e20) } else { (1e-36, 1e36, 1e10) };
    let mut laws = vec![Law::Exp(1.0), Law::Exp(3.0), Law::Exp(tiny), Law::Exp(huge)];

    // The formulas change at shapes of 1 and 256⅓.
    let shapes = [
        1e-5, 1e-3, 0.02, 0.3, 0.9999, 1.0, 1.0001, 2.5, 7.0, 30.0, 256.3, 256.4, 1e4, 1e6, 1e8,
        large,
    ];
    laws.extend(shapes.map(|shape| Law::Gamma(shape, 1.0)));
    laws.extend([Law::Gamma(0.005, huge), Law::Gamma(0.1, tiny), Law::Gamma(200.0, 0.3)]);
    laws.extend([0.01, 1.0, 1.999, 2.0, 9.0].map(Law::ChiSquared));

    // The second formula serves most values at 0.02 degrees, and almost none at 1.
    let degrees =
        [1e-4, 0.002, 0.02, 0.1, 0.5, 1.0, 2.0, 2.5, 4.0, 30.0, 1e3, 1e6, 1e20, 1e22, huge];
    laws.extend(degrees.map(Law::StudentT));

    let central = [[-INF, INF], [-1e3, 1e3], [-2.0, 2.0], [0.0, INF], [-0.5, 3.0], [-INF, 1.0]];
    let near_the_tail = [[1.999, INF], [2.0, INF], [-INF, -2.001], [1.999, 2.2], [2.0, 2.2]];
    let far = [[3.0, 3.5], [6.0, INF], [-40.0, -39.0], [1e3, INF]];
    let just_narrow = [[-0.12, 0.12], [0.5, 0.749], [1.5, 1.66], [10.0, 10.0249]];
    let just_wide = [[-0.13, 0.13], [0.5, 0.751], [1.5, 1.67], [10.0, 10.0251]];
    let narrow = [[-1e-20, 3e-20], [1.0, 1.0 + 1e-6], [-1000.0002, -1e3]];
    let bounds = [&central[..], &near_the_tail, &far, &just_narrow, &just_wide, &narrow].concat();
    laws.extend(bounds.into_iter().map(|[low, high]| Law::Truncated(0.0, 1.0, low, high)));
    laws.extend([
        Law::Truncated(100.0, 15.0, 70.0, 145.0),
        Law::Truncated(-1e3, 1.0, 0.0, INF),
        Law::Truncated(1e9, 2.0, -INF, 0.0),
        Law::Truncated(0.0, tiny, tiny, 3.0 * tiny),
        Law::Truncated(-huge, huge, 0.0, INF),
    ]);
    laws
}

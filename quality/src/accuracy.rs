//! The worst errors of the transform and its parts.
//!
//! A normal is the rounded product of a radius and a direction. Their errors are measured relative
//! to the value, in units of 2^-53 or 2^-24, the most that a ULP can count for. So their sum plus
//! 1/2 bounds the product's error in ULP, for every pairing.

use crate::oracle::{self, Precise};
use crate::statistics::normal_cdf;
use gaussfill::reference::{double, single};
use gaussfill::{Float, Generator, LogNormal};
use rayon::prelude::*;
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, LN_2, TAU};
use std::ops::RangeInclusive;

const BATCH: usize = 1 << 14;
/// Floats tried on each side of a boundary.
const NEIGHBOURS: i64 = 200;

#[derive(Debug)]
pub struct Errors {
    pub radius: f64,
    pub direction: f64,
    /// In ULP, over values of the stream itself.
    pub normal: f64,
    /// In ULP.
    pub exp: f64,
}

impl Errors {
    pub fn bound(&self) -> f64 {
        self.radius + self.direction + 0.5
    }
}

/// `f64`, on `samples` random inputs for each part and on every boundary of the reductions.
pub fn of_double(samples: usize) -> Errors {
    let gain = (oracle::LN_2 * 2.0.into()).sqrt();
    let radius = |u: f64| relative(double::radius(u), oracle::radius(u) / gain, 53);
    let direction = |t: f64| {
        let (found, exact) = (double::direction(t), oracle::direction(t));
        worst([0, 1].map(|i| relative(found[i], exact[i] * gain, 53)))
    };
    let powers = || (-1074..=0).map(|exponent| libm::scalbn(1.0, exponent));
    let radius_edges = around(powers().flat_map(|power| [power, power * FRAC_1_SQRT_2]));
    let extreme_words =
        (0..64).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1, !0 << bit]);
    let extreme_radii = extreme_words.clone().map(|a| double::u1(a, 0));
    let angle_edges = around(powers().skip(200)).filter(|&t| t <= 0.5);
    let exp_edges =
        around((-2152..=2050).map(|n| f64::from(n) * LN_2 / 2.0)).filter(|x| x.is_finite());
    Errors {
        radius: worst([
            worst(radius_edges.filter(|&u| u > 0.0 && u < 1.0).chain(extreme_radii).map(radius)),
            // Most samples go where u1 is above 1/2 and the polynomial's error counts in full.
            sampled(samples, |units| {
                worst(units.iter().map(|&u| radius((1.0 - u).sqrt().min(1f64.next_down()))))
            }),
        ]),
        direction: worst([
            worst(angle_edges.chain(extreme_words.map(|b| double::angle(b).1)).map(direction)),
            sampled(samples, |units| worst(units.iter().map(|&u| direction((1.0 - u) / 2.0)))),
        ]),
        normal: of_stream::<f64, _>(samples, |key| {
            double::normal_words(key, 0)
                .map(|(a, b, half)| (double::u1(a, b), double::angle(b), half))
        }),
        exp: worst([
            of_exp(&exp_edges.collect::<Vec<f64>>()),
            sampled(samples, |units| {
                of_exp(&units.iter().map(|u| 1460.0 * (u - 0.5) * 1.03).collect::<Vec<_>>())
            }),
        ]),
    }
}

/// `f32`, on every radius and angle that the stream can hold, and on every `exp_step`th argument
/// of `exp`. Here `f64` is oracle enough.
pub fn of_single(samples: usize, exp_step: usize) -> Errors {
    let gain = (2.0 * LN_2).sqrt();
    let radius =
        |u: f32| relative(single::radius(u).into(), (-f64::from(u).log2()).sqrt().into(), 24);
    let direction = |t: f32| {
        let ([cos, sin], exact) = (single::direction(t), (FRAC_PI_2 * f64::from(t)).sin_cos());
        worst(
            [(cos, exact.1), (sin, exact.0)]
                .map(|(x, exact)| relative(x.into(), (exact * gain).into(), 24)),
        )
    };
    let exp_batches = (0..110f32.to_bits()).into_par_iter().step_by(exp_step).chunks(BATCH);
    Errors {
        radius: over_every(2f32.powi(-40)..=1f32.next_down(), radius),
        direction: over_every(2f32.powi(-33)..=0.5, direction),
        normal: of_stream::<f32, _>(samples, |key| {
            single::normal_words(key, 0).map(|(a, b, half)| {
                let (quadrant, t) = single::angle(b);
                (single::u1(a, b).into(), (quadrant, t.into()), half)
            })
        }),
        exp: par_worst(exp_batches.map(|bits| {
            of_exp(&bits.into_iter().map(f32::from_bits).flat_map(|x| [x, -x]).collect::<Vec<_>>())
        })),
    }
}

/// The worst error of `inverse_cdf` in `f64`, in ULP: on `samples` inputs of each of three kinds,
/// and around each power of two, its mirror images, and the change of polynomial.
pub fn of_double_quantiles(samples: usize) -> f64 {
    let change = 0.5 - (0.25 - 2f64.powi(-11)).sqrt();
    let powers = (-1074..0).map(|exponent| libm::scalbn(1.0, exponent));
    let centres = powers.chain([change]).flat_map(|p| [p, 0.5 - p, 0.5 + p, 1.0 - p]);
    let mut edges: Vec<f64> = around(centres).filter(|&p| p > 0.0 && p < 1.0).collect();
    edges.sort_unstable_by(f64::total_cmp);
    edges.dedup();
    let of = |p: &[f64]| of_quantiles(p, oracle::quantile);
    // Even in p, even in its logarithm, and the same over the tail that uniforms reach.
    let kinds: [fn(f64) -> f64; 3] =
        [|u| u.max(1e-300), |u| (-1.0 - 1073.0 * u).exp2(), |u| (-1.0 - 32.0 * u).exp2()];
    let of_kind = |kind: fn(f64) -> f64| {
        sampled(samples, |units| of(&units.iter().map(|&u| kind(u)).collect::<Vec<_>>()))
    };
    worse(par_worst(edges.par_chunks(BATCH).map(of)), worst(kinds.map(of_kind)))
}

/// The same in `f32`, on every `step`th float in (0, 1). Here Newton's step needs only `f64`.
pub fn of_single_quantiles(step: usize) -> f64 {
    let exact = |p: f64, z: f64| {
        let excess = match p {
            ..0.25 => normal_cdf(z) - p,
            0.75.. => (1.0 - p) - normal_cdf(-z),
            _ => 0.5 * libm::erf(z * FRAC_1_SQRT_2) - (p - 0.5),
        };
        Precise::from(z - excess * (z * z / 2.0).exp() * TAU.sqrt())
    };
    par_worst(
        (1..1f32.to_bits()).into_par_iter().step_by(step).chunks(BATCH).map(|bits| {
            of_quantiles(&bits.into_iter().map(f32::from_bits).collect::<Vec<_>>(), exact)
        }),
    )
}

fn of_quantiles<F: Float>(p: &[F], exact: impl Fn(f64, f64) -> Precise) -> f64 {
    let mut z = p.to_vec();
    gaussfill::inverse_cdf_in_place(&mut z).unwrap();
    worst(p.iter().zip(z).map(|(&p, z)| ulps(z, exact(p.into(), z.into()), 0)))
}

/// The kernel's own output against the formula, given each value's u1, angle and half.
fn of_stream<F: Float, I>(samples: usize, inputs: impl Fn([u64; 4]) -> I + Sync) -> f64
where
    I: Iterator<Item = (f64, (u32, f64), usize)>,
{
    par_worst((0..samples.div_ceil(BATCH)).into_par_iter().map(|batch| {
        let mut rng = Generator::new(batch as u64);
        let inputs = inputs(rng.key());
        worst(rng.normal_vec::<F>(BATCH).into_iter().zip(inputs).map(
            |(z, (u1, (quadrant, t), half))| {
                let [cos, sin] = oracle::direction(t);
                let direction = [cos, -sin, -cos, sin][(quadrant as usize + 3 * half) % 4];
                ulps(z, oracle::radius(u1) * direction, 0)
            },
        ))
    }))
}

fn of_exp<F: Float>(arguments: &[F]) -> f64 {
    let mut found = arguments.to_vec();
    LogNormal::fill_each(&mut Generator::new(0), arguments, F::default(), &mut found).unwrap();
    worst(found.into_iter().zip(arguments).map(|(found, &x)| {
        let x: f64 = x.into();
        let (exact, scale) = if size_of::<F>() == 8 { oracle::exp(x) } else { (x.exp().into(), 0) };
        ulps(found, exact, scale)
    }))
}

/// The distance from `exact · 2^scale`, in ULP. Infinity is right for anything past the largest float.
fn ulps<F: Float>(found: F, exact: Precise, scale: i32) -> f64 {
    let (digits, least, greatest) =
        if size_of::<F>() == 8 { (53, -1021, 1024) } else { (24, -125, 128) };
    let (found, exponent): (f64, _) = (found.into(), libm::frexp(exact.0).1 + scale);
    if found == f64::INFINITY && exponent > greatest {
        return 0.0;
    }
    let error = (Precise::from(libm::scalbn(found, -scale)) - exact).0.abs();
    libm::scalbn(error, scale + digits - exponent.max(least))
}

fn relative(found: f64, exact: Precise, digits: i32) -> f64 {
    libm::scalbn(((Precise::from(found) - exact).0 / exact.0).abs(), digits)
}

fn around(centres: impl Iterator<Item = f64>) -> impl Iterator<Item = f64> {
    centres.flat_map(|x| {
        (-NEIGHBOURS..=NEIGHBOURS).map(move |n| f64::from_bits(x.to_bits().wrapping_add_signed(n)))
    })
}

fn sampled(samples: usize, error: impl Fn(&[f64]) -> f64 + Sync) -> f64 {
    par_worst((0..samples.div_ceil(BATCH)).into_par_iter().map(|batch| {
        let mut units = vec![0.0; BATCH];
        Generator::new(batch as u64).fill_uniform(&mut units);
        error(&units)
    }))
}

fn over_every(range: RangeInclusive<f32>, error: impl Fn(f32) -> f64 + Sync) -> f64 {
    let bits = range.start().to_bits()..=range.end().to_bits();
    par_worst(bits.into_par_iter().map(|bits| error(f32::from_bits(bits))))
}

/// Unlike `f64::max`, a NaN wins.
fn worse(a: f64, b: f64) -> f64 {
    if a > b || a.is_nan() { a } else { b }
}

fn worst(errors: impl IntoIterator<Item = f64>) -> f64 {
    errors.into_iter().fold(0.0, worse)
}

fn par_worst(errors: impl ParallelIterator<Item = f64>) -> f64 {
    errors.reduce(|| 0.0, worse)
}

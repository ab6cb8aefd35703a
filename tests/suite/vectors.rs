//! `tests/vectors.txt` pins the stream. Its header explains the columns.

use crate::common::*;
use gaussfill::{
    Backend, ChiSquared, Exp, Gamma, Generator, LogNormal, MultivariateNormal, Normal, StudentT,
    TruncatedNormal, Uniform,
};
use rand::Rng;
use std::fmt::{Debug, Write};

fn values<F: Tested>(
    kind: &str,
    rng: &mut Generator,
    start: u64,
    len: usize,
    parameters: &[f64],
) -> Vec<F> {
    let p: Vec<F> = floats(parameters);
    let ids = || -> Vec<u64> {
        (0..len as u64 / parameters[0] as u64)
            .map(|i| i.wrapping_mul(0x9E37_79B9_7F4A_7C15))
            .collect()
    };
    rng.seek_normal::<F>(start);
    rng.seek_uniform::<F>(start);
    filled(len, |out| match kind {
        "standard_normal" => rng.fill_normal(out),
        "random" => rng.fill_uniform(out),
        "normal" => Normal::new(p[0], p[1]).unwrap().fill(rng, out),
        "add_normal" => {
            out.fill(p[0]);
            Normal::new(F::zero(), p[1]).unwrap().add_to(rng, out);
        }
        "uniform" => Uniform::new(p[0], p[1]).unwrap().fill(rng, out),
        "lognormal" => LogNormal::new(p[0], p[1]).unwrap().fill(rng, out),
        "multivariate_normal" => {
            let (mean, covariance) = p.split_at(p.len().isqrt());
            MultivariateNormal::new(mean, covariance).unwrap().fill(rng, out).unwrap();
        }
        "box_muller" => {
            let [mut u1, u2] = [(); 2].map(|()| filled(len / 2, |u| rng.fill_uniform(u)));
            u1.iter_mut().for_each(|u: &mut F| *u = F::one() - *u);
            let (z1, z2) = out.split_at_mut(len / 2);
            rng.backend().box_muller(&u1, &u2, z1, z2).unwrap();
        }
        "exponential" => Exp::new(p[0].recip()).unwrap().fill(rng, out),
        "gamma" => Gamma::new(p[0], p[1]).unwrap().fill(rng, out),
        "chisquare" => ChiSquared::new(p[0]).unwrap().fill(rng, out),
        "standard_t" => StudentT::new(p[0]).unwrap().fill(rng, out),
        "truncated_normal" => TruncatedNormal::new(p[0], p[1], p[2], p[3]).unwrap().fill(rng, out),
        "inverse_cdf" => {
            let p = filled(len, |p| rng.fill_uniform(p));
            rng.backend().inverse_cdf(&p, out).unwrap();
        }
        "keyed_normal" => rng.keyed(start).fill_normal(&ids(), out).unwrap(),
        "keyed_uniform" => rng.keyed(start).fill_uniform(&ids(), out).unwrap(),
        _ => panic!("unknown kind {kind}"),
    })
}

fn summary<T: Debug>(values: &[T], bits: impl Fn(&T) -> u64) -> String {
    let weighted =
        values.iter().zip((1..).step_by(2)).map(|(value, weight)| bits(value).wrapping_mul(weight));
    let first: Vec<String> = values[..4].iter().map(|value| format!("{value:?}")).collect();
    format!("{:016x} {}", weighted.fold(0, u64::wrapping_add), first.join(","))
}

/// The last columns of a line, from its first ones.
fn answer(backend: Backend, columns: &[&str]) -> String {
    let &[kind, float, seed, child, start, len, parameters, ..] = columns else {
        panic!("short line")
    };
    let mut rng = Generator::new(seed.parse().unwrap());
    rng.set_backend(backend);
    for (family, id) in child.split('/').filter_map(|step| step.split_once(':')) {
        rng = if family == "stream" {
            rng.stream(id.parse().unwrap())
        } else {
            rng.spawned(id.parse().unwrap())
        };
    }
    let parameters: Vec<f64> =
        parameters.split(',').filter(|&p| p != "-").map(|p| p.parse().unwrap()).collect();
    let (start, len) = (start.parse().unwrap(), len.parse().unwrap());
    match (kind, float) {
        ("checkpoint", _) => {
            rng.seek_normal::<f64>(start);
            rng.seek_normal::<f32>(start + 1);
            rng.seek_uniform::<f64>(start + 2);
            rng.seek_uniform::<f32>(start + 3);
            assert_eq!(Generator::from_bytes(&rng.to_bytes()).as_ref(), Ok(&rng));
            rng.to_bytes().iter().fold(String::new(), |mut hex, byte| {
                write!(hex, "{byte:02x}").unwrap();
                hex
            })
        }
        ("words", _) => {
            let word = |_| if float == "u64" { rng.next_u64() } else { rng.next_u32().into() };
            summary(&(0..len).map(word).collect::<Vec<_>>(), |&word| word)
        }
        (_, "f64") => {
            summary(&values::<f64>(kind, &mut rng, start, len, &parameters), |x| x.bits())
        }
        _ => summary(&values::<f32>(kind, &mut rng, start, len, &parameters), |x| x.bits()),
    }
}

#[test]
fn every_backend_gives_the_vectors() {
    let lines: Vec<&str> =
        include_str!("../vectors.txt").lines().filter(|line| !line.starts_with('#')).collect();
    assert!(lines.len() > 20);
    for backend in Backend::available() {
        for line in &lines {
            let columns: Vec<&str> = line.split(' ').collect();
            assert_eq!(answer(backend, &columns), columns[7..].join(" "), "{backend}: {line}");
        }
    }
}

//! Each test computes a family of p-values and rejects if the least is below 1e-4 over their
//! number. So a perfect sampler fails a test for at most one seed in 10,000.

use gaussfill::{Float, Generator, LogNormal, MultivariateNormal};
use gaussfill_quality::statistics::{
    accepts, all_pairs, correlation, kolmogorov_smirnov, polar, shape, to_normal, two_sided,
};
use gaussfill_quality::{battery, tails};

const LEN: usize = 1 << 23;

fn normals<F: Float>(mut rng: Generator, len: usize) -> Vec<f64> {
    rng.normal_vec::<F>(len).into_iter().map(Into::into).collect()
}

/// The uniforms, as the normals with the same quantiles.
fn uniforms_as_normals<F: Float>(mut rng: Generator, len: usize) -> Vec<f64> {
    (0..len).map(|_| to_normal(rng.uniform::<F>().into())).collect()
}

fn group_len<F>() -> usize {
    128 / size_of::<F>()
}

/// Every two places in a pair of neighbouring groups: lanes, the halves of a pair, and steps.
fn places(z: &[f64], group: usize) -> Vec<f64> {
    let columns =
        (0..2 * group).map(|place| z[place..].iter().step_by(2 * group).copied().collect());
    all_pairs(&columns.collect::<Vec<_>>())
}

macro_rules! for_each_float {
    ($($module:ident $float:ty),*) => {$(mod $module {
        use super::*;
        type F = $float;

        #[test]
        fn the_shape_is_normal() {
            assert!(accepts(shape(&normals::<F>(Generator::new(1), LEN))));
        }

        #[test]
        fn radius_and_angle_are_uniform() {
            let (z, half) = (normals::<F>(Generator::new(2), LEN), group_len::<F>() / 2);
            let pairs = z.chunks(2 * half).flat_map(|group| (0..half).map(|i| (group[i], group[half + i])));
            assert!(accepts(polar(&pairs.collect::<Vec<_>>())));
        }

        #[test]
        fn lanes_and_pair_halves_are_uncorrelated() {
            assert!(accepts(places(&normals::<F>(Generator::new(3), LEN), group_len::<F>())));
        }

        #[test]
        fn blocks_are_uncorrelated() {
            let (z, group) = (normals::<F>(Generator::new(4), LEN), group_len::<F>());
            let block = 512 * group;
            let lags = [1, 2, 3].into_iter().flat_map(|n| correlation(&z, &z[n * block..]));
            let edge = |offset| z[offset..].chunks(block).flat_map(|rest| &rest[..group]).copied().collect::<Vec<_>>();
            assert!(accepts(lags.chain(correlation(&edge(block - group), &edge(block)))));
        }

        #[test]
        fn seeds_and_streams_are_uncorrelated() {
            let family = (0..8).flat_map(|i| {
                let parent = Generator::new(5);
                [Generator::new(i), parent.stream(i), parent.spawned(i), parent.stream(0).stream(i)]
            });
            assert!(accepts(all_pairs(&family.map(|rng| normals::<F>(rng, 1 << 17)).collect::<Vec<_>>())));
        }

        #[test]
        fn first_values_of_consecutive_seeds_and_ids_are_independent_normals() {
            let parent = Generator::new(6);
            let by_seed: Vec<f64> = (0..1 << 21).map(|i| Generator::new(i).normal::<F>().into()).collect();
            let by_id: Vec<f64> = (0..1 << 21).map(|i| parent.stream(i).normal::<F>().into()).collect();
            let tests = |z: Vec<f64>| shape(&z).into_iter().chain(correlation(&z, &z[1..]));
            assert!(accepts([by_seed, by_id].into_iter().flat_map(tests)));
        }

        #[test]
        fn the_tails_and_the_centre_are_whole() {
            let census = tails::Census::of::<F>(7, 2_000_000_000);
            let counts = census.counts().into_iter().map(|count| count.p_value());
            assert!(accepts(counts.chain([two_sided(census.fine_score())])));
        }

        #[test]
        fn a_stuck_low_bit_is_rejected() {
            // Up to 1/4096 of each value, which the coarse tests cannot see.
            let coarse = |z: f64| f64::from_bits(z.to_bits() & !(1 << 40));
            let z: Vec<f64> = normals::<F>(Generator::new(1), LEN).into_iter().map(coarse).collect();
            let mut census = tails::Census::default();
            census.add::<f64>(&z);
            assert!(!accepts([two_sided(census.fine_score())]));
        }

        #[test]
        fn log_normals_and_correlated_vectors_transform_back_to_normals() {
            let (mut rng, mut x) = (Generator::new(8), vec![0.0; LEN / 2]);
            LogNormal::<F>::new(1.0, 2.0).unwrap().fill(&mut rng, &mut x);
            let mut p_values = shape(&x.iter().map(|&x| (f64::from(x).ln() - 1.0) / 2.0).collect::<Vec<_>>());
            MultivariateNormal::new(&[1.0, -1.0], &[4.0, 1.2, 1.2, 1.0]).unwrap().fill(&mut rng, &mut x).unwrap();
            let first: Vec<f64> = x.chunks(2).map(|x| (f64::from(x[0]) - 1.0) / 2.0).collect();
            let rest: Vec<f64> = x.chunks(2).zip(&first).map(|(x, z)| (f64::from(x[1]) + 1.0 - 0.6 * z) / 0.8).collect();
            p_values.extend([shape(&first), shape(&rest), correlation(&first, &rest).into()].concat());
            assert!(accepts(p_values));
        }

        #[test]
        fn a_sigma_off_by_half_a_percent_is_rejected() {
            let z = normals::<F>(Generator::new(1), LEN);
            assert!(!accepts(shape(&z.iter().map(|z| z * 1.005).collect::<Vec<_>>())));
        }

        #[test]
        fn a_tail_cut_at_4_sigma_is_rejected() {
            let mut z = normals::<F>(Generator::new(1), LEN);
            z.retain(|z| z.abs() < 4.0);
            assert!(!accepts(shape(&z)));
        }

        #[test]
        fn a_repeated_lane_is_rejected() {
            let (mut z, group) = (normals::<F>(Generator::new(3), LEN), group_len::<F>());
            z.chunks_mut(group / 2).for_each(|half| half[5] = half[2]);
            assert!(!accepts(places(&z, group)));
        }

        #[test]
        fn a_radius_shared_between_lanes_is_rejected() {
            let (mut z, group) = (normals::<F>(Generator::new(3), LEN), group_len::<F>());
            for g in z.chunks_mut(group) {
                let ratio = g[2].hypot(g[group / 2 + 2]) / g[5].hypot(g[group / 2 + 5]);
                g[5] *= ratio;
                g[group / 2 + 5] *= ratio;
            }
            assert!(!accepts(places(&z, group)));
        }
    })*};
}

for_each_float!(double f64, single f32);

#[test]
fn the_four_sequences_are_normal_or_uniform_and_uncorrelated() {
    let (rng, len) = (Generator::new(9), LEN / 4);
    let sequences =
        [normals::<f64>, normals::<f32>, uniforms_as_normals::<f64>, uniforms_as_normals::<f32>];
    let samples = sequences.map(|sequence| sequence(rng.clone(), len));
    assert!(accepts(samples.iter().flat_map(|z| shape(z)).chain(all_pairs(&samples))));
}

#[test]
fn the_f32_feed_spreads_rounded_values_back_out() {
    // Twelve floats, whose spacing changes at 1.
    let (mut rng, from, width) =
        (Generator::new(10), 1.0 - 7.5 * 2f64.powi(-24), 16.5 * 2f64.powi(-24));
    let mut shares = |spread: fn(f32, f64) -> f64| {
        let mut next = || spread((from + width * rng.uniform::<f64>()) as f32, rng.uniform());
        [kolmogorov_smirnov((0..1 << 20).map(|_| (next() - from) / width))]
    };
    assert!(accepts(shares(battery::spread)));
    assert!(!accepts(shares(|value, _| value.into())));
}

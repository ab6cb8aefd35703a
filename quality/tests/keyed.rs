//! Keyed noise is independent along everything that a value depends on. A perfect sampler fails a
//! test for at most one seed in 10,000.

use gaussfill::{Float, Generator};
use gaussfill_quality::statistics::{accepts, all_pairs, correlation, shape, to_normal};

const LEN: u64 = 1 << 17;
/// More than one Threefry call gives, in either type.
const ROW: usize = 10;

/// A row of one distribution and type, as normals, given the step and the id.
type Draw = fn(&Generator, u64, u64) -> [f64; ROW];

const DRAWS: [Draw; 4] = [normals::<f64>, normals::<f32>, uniforms::<f64>, uniforms::<f32>];

fn normals<F: Float>(rng: &Generator, step: u64, id: u64) -> [f64; ROW] {
    rng.keyed(step).normals::<F, ROW>(id).map(Into::into)
}

fn uniforms<F: Float>(rng: &Generator, step: u64, id: u64) -> [f64; ROW] {
    rng.keyed(step).uniforms::<F, ROW>(id).map(|u| to_normal(u.into()))
}

/// The rows at the step and id that `place` gives for each count, one after another.
fn rows(draw: Draw, rng: &Generator, len: u64, place: impl Fn(u64) -> [u64; 2]) -> Vec<f64> {
    (1..=len).map(place).flat_map(|[step, id]| draw(rng, step, id)).collect()
}

/// The shape, and the correlation of each row with the next few.
fn along(draw: Draw, place: fn(u64) -> [u64; 2]) -> Vec<f64> {
    let z = rows(draw, &Generator::new(1), LEN / 2, place);
    let lags = [1, 2, 4, 8, 16, 256].into_iter().flat_map(|lag| correlation(&z, &z[lag * ROW..]));
    lags.chain(shape(&z)).collect()
}

/// Ids and steps that count in their low bits, as in a pair's id, and in their top bits.
fn along_ids_and_steps(draw: Draw) -> Vec<f64> {
    let places: [fn(u64) -> [u64; 2]; 6] = [
        |i| [5, i],
        |i| [5, i << 32 | 9],
        |i| [5, i << 47],
        |i| [i, 5],
        |i| [i << 47, 5],
        |i| [i, i],
    ];
    places.into_iter().flat_map(|place| along(draw, place)).collect()
}

/// A step and an id against the two swapped, and against one bit changed in either.
fn against_lookalikes(draw: Draw) -> Vec<f64> {
    let changes: [fn([u64; 2]) -> [u64; 2]; 7] = [
        |same| same,
        |[step, id]| [id, step],
        |[step, id]| [step, id ^ 1 << 31],
        |[step, id]| [step, id ^ 1 << 32],
        |[step, id]| [step, id ^ 1 << 63],
        |[step, id]| [step ^ 1 << 32, id],
        |[step, id]| [step ^ 1 << 63, id],
    ];
    let rng = Generator::new(2);
    all_pairs(&changes.map(|change| rows(draw, &rng, LEN / 8, |i| change([2 * i, 2 * i + 1]))))
}

#[test]
fn ids_and_steps_give_independent_values() {
    assert!(accepts(DRAWS.into_iter().flat_map(along_ids_and_steps)));
}

#[test]
fn swapped_and_nearly_equal_places_are_uncorrelated() {
    assert!(accepts(DRAWS.into_iter().flat_map(against_lookalikes)));
}

#[test]
fn places_in_a_row_distributions_and_types_are_uncorrelated() {
    let columns = DRAWS.into_iter().flat_map(|draw| {
        let z = rows(draw, &Generator::new(3), LEN, |i| [7, i]);
        (0..ROW).map(move |j| z[j..].iter().step_by(ROW).copied().collect())
    });
    assert!(accepts(all_pairs(&columns.collect::<Vec<_>>())));
}

#[test]
fn seeds_salts_and_the_generators_own_values_are_uncorrelated() {
    let rng = Generator::new(4);
    let family = [rng.clone(), Generator::new(5), rng.stream(0), rng.stream(1), rng.spawned(0)];
    let mut samples = family.map(|rng| rows(DRAWS[0], &rng, LEN / 8, |i| [0, i - 1])).to_vec();
    samples.push(rng.clone().normal_vec(samples[0].len()));
    assert!(accepts(all_pairs(&samples)));
}

#[test]
fn noise_that_mixes_its_step_and_id_badly_is_rejected() {
    let short_id: Draw = |rng, step, id| normals::<f64>(rng, step, id & u64::from(u32::MAX));
    let summed: Draw = |rng, step, id| normals::<f64>(rng, 0, step.wrapping_add(id));
    let halved_step: Draw = |rng, step, id| normals::<f64>(rng, step / 2, id);
    assert!(!accepts(against_lookalikes(short_id)));
    assert!(!accepts(against_lookalikes(summed)));
    assert!(!accepts(along(halved_step, |i| [i, 5])));
}

//! The exponential, gamma, chi-square, t and truncated normal distributions.

use crate::common::*;
use gaussfill::generic::{Distribution, Each, Places, numpy};
use gaussfill::{
    ChiSquared, Error, Exp, Gamma, Generator, Parameter, StudentT, Threads, TruncatedNormal,
};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

for_both_floats!(
    exponentials_equal_the_reference,
    gammas_equal_the_reference,
    chi_squares_equal_the_reference,
    ts_equal_the_reference,
    truncated_normals_equal_the_reference,
    truncated_normals_stay_in_any_bounds,
    chunks_that_seek_by_the_table_and_threads_give_the_serial_bits,
    single_exponentials_follow_seeks_and_other_draws,
    numpys_zeros_give_zero,
    bad_parameters_are_refused_by_name_and_index,
);

const INF: f64 = f64::INFINITY;

fn least<F: Tested>() -> f64 {
    (F::min_positive_value() * F::epsilon()).into()
}

fn most<F: Tested>() -> f64 {
    F::max_value().into()
}

fn positions<F: Tested>(rng: &Generator) -> [u64; 2] {
    [rng.normal_position::<F>(), rng.uniform_position::<F>()]
}

fn seek<F: Tested>(rng: &mut Generator, [normal, word]: [u64; 2]) {
    rng.seek_normal::<F>(normal);
    rng.seek_uniform::<F>(word);
}

/// What `Each` adds to -0 is what it would write.
fn each<F: Tested, D: Distribution<F, N>, const N: usize>(
    rng: &mut Generator,
    parameters: [Parameter<F>; N],
    len: usize,
) -> Result<Vec<F>, Error> {
    let mut out = vec![-F::zero(); len];
    Each::<F, D, _, N>::new(parameters, len)?.add_to(rng, &mut out);
    Ok(out)
}

/// Each set of parameters alone and then all mixed, on each backend, in calls of many lengths. The
/// words wrap around on the way.
fn assert_equals_reference<F: Tested, D: Distribution<F, N>, const N: usize>(
    fill: fn(&D, &mut Generator, &mut [F]),
    reference: impl Fn([u64; 2], &[[F; N]]) -> Vec<F>,
    sets: &[[f64; N]],
) {
    const CALLS: [usize; 8] = [1, 2, 31, 64, 65, 513, 1, 700];
    let (start, len) = ([5, u64::MAX - 200], CALLS.iter().sum::<usize>());
    let sets: Vec<[F; N]> = sets.iter().map(|set| set.map(F::of)).collect();
    for &set in &sets {
        let distribution = D::from_parameters(set).unwrap();
        let expected = reference(start, &vec![set; len]);
        assert!(!expected.iter().any(|value| value.is_nan()), "{set:?}");
        for mut rng in generators() {
            seek::<F>(&mut rng, start);
            let mut twin = rng.clone();
            let calls = CALLS.map(|len| filled(len, |out| fill(&distribution, &mut rng, out)));
            assert_same(&calls.concat(), &expected);
            assert_same(
                &filled(len, |out| out.fill_with(|| distribution.sample(&mut twin))),
                &expected,
            );
            assert_eq!(twin, rng);
        }
    }
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let mixed: Vec<[F; N]> = (0..5001).map(|_| sets[dice.random_range(0..sets.len())]).collect();
    let columns: [Vec<F>; N] = std::array::from_fn(|n| mixed.iter().map(|set| set[n]).collect());
    let expected = reference(start, &mixed);
    for mut rng in generators() {
        seek::<F>(&mut rng, start);
        let found =
            each::<F, D, N>(&mut rng, columns.each_ref().map(|c| Parameter::Each(c)), mixed.len());
        assert_same(&found.unwrap(), &expected);
    }
}

fn exponentials_equal_the_reference<F: Tested>() {
    let rates = [[1.0], [0.3], [least::<F>()], [most::<F>()]];
    assert_equals_reference(Exp::<F>::fill, F::reference_exps, &rates);
}

fn shapes<F: Tested>() -> [f64; 12] {
    [least::<F>(), 1e-9, 1e-3, 0.3, 0.999_999, 1.0, 2.5, 256.0, 257.0, 1e8, 1e20, most::<F>()]
}

fn gammas_equal_the_reference<F: Tested>() {
    let mut sets = shapes::<F>().map(|shape| [shape, 1.7]).to_vec();
    sets.extend([[0.01, most::<F>()], [3.0, least::<F>()]]);
    assert_equals_reference(Gamma::<F>::fill, F::reference_gammas, &sets);
}

fn chi_squares_equal_the_reference<F: Tested>() {
    let reference = |start, degrees: &[[F; 1]]| {
        let sets: Vec<_> = degrees.iter().map(|&[k]| [k / F::of(2.0), F::of(2.0)]).collect();
        F::reference_gammas(start, &sets)
    };
    assert_equals_reference(ChiSquared::<F>::fill, reference, &[[least::<F>()], [1.0], [7.5]]);
}

fn ts_equal_the_reference<F: Tested>() {
    assert_equals_reference(StudentT::<F>::fill, F::reference_ts, &shapes::<F>().map(|k| [k]));
}

fn truncated_normals_equal_the_reference<F: Tested>() {
    let (least, most) = (least::<F>(), most::<F>());
    let standard = [
        [-INF, INF],
        [-1.0, 1.5],
        [0.0, INF],
        [-INF, -1.99],
        [1.9, 2.1],
        [-0.1, 0.1],
        [-0.13, 0.13],
        [2.0, 2.2],
        [-3.01, -3.0],
        [1000.0, INF],
        [-1000.0, 1000.0],
        [0.0, least],
    ];
    let mut sets = standard.map(|[low, high]| [0.0, 1.0, low, high]).to_vec();
    sets.extend([
        [3.0, 0.7, 0.0, 4.0],
        [1.0, 0.0, 1.0, 2.0],
        [5.0, 0.0, -1.0, 2.0],
        [0.0, least, 1.0, 2.0],
        [-most, most, -most, most],
        [most, most / 3.0, -INF, -most / 2.0],
        [0.0, most, 0.0, 1e-30],
    ]);
    assert_equals_reference(TruncatedNormal::<F>::fill, F::reference_truncated, &sets);
}

fn truncated_normals_stay_in_any_bounds<F: Tested>() {
    let (mut dice, mut rng) = (Xoshiro256PlusPlus::seed_from_u64(2), Generator::new(SEED));
    let sizes = [0.0, least::<F>(), 1e-30, 1e-3, 0.2, 1.0, 2.0, 1e3, 1e30, most::<F>(), INF];
    let mut number = |sizes: &[f64]| {
        let size = sizes[dice.random_range(0..sizes.len())];
        F::of(size * [1.0, -1.0, dice.random_range(-1.0..1.0)][dice.random_range(0..3)])
    };
    let sets = (0..60_000).map(|_| {
        [number(&sizes[..10]), number(&sizes[..10]).abs(), number(&sizes), number(&sizes)]
    });
    let sets: Vec<[F; 4]> = sets.filter(|[.., low, high]| low < high).collect();
    let [mean, std_dev, low, high] =
        [0, 1, 2, 3].map(|n| sets.iter().map(|set| set[n]).collect::<Vec<F>>());
    let found = filled(sets.len(), |out| {
        TruncatedNormal::fill_each(&mut rng, &mean, &std_dev, &low, &high, out).unwrap();
    });
    for (value, set @ [_, _, low, high]) in found.iter().zip(&sets) {
        assert!(low <= value && value <= high, "{value:?} for {set:?}");
    }
    assert_same(&found, &F::reference_truncated([0; 2], &sets));
}

fn chunks_that_seek_by_the_table_and_threads_give_the_serial_bits<F: Tested>() {
    fn check<F: Tested, D: Distribution<F, N>, const N: usize>(
        fill: fn(&D, &mut Generator, &mut [F]),
        parameters: [f64; N],
        (normals, words): (u64, u64),
    ) {
        const CHUNK: u64 = 100_003;
        assert_eq!(D::PLACES, Places { normals, words });
        let (distribution, len) = (D::from_parameters(parameters.map(F::of)).unwrap(), 11 * CHUNK);
        let in_chunks = filled(len as usize, |out| {
            for (first, chunk) in (0..).step_by(CHUNK as usize).zip(out.chunks_mut(CHUNK as usize))
            {
                let mut rng = Generator::new(SEED);
                seek::<F>(&mut rng, [first * normals, first * words]);
                fill(&distribution, &mut rng, chunk);
            }
        });
        let mut rng = Generator::new(SEED);
        rng.set_threads(Threads::Auto);
        let mut twin = rng.clone();
        assert_same(&filled(len as usize, |out| fill(&distribution, &mut rng, out)), &in_chunks);
        assert_eq!(positions::<F>(&rng), [len * normals, len * words]);

        let firsts = vec![F::of(parameters[0]); len as usize];
        let mut columns = parameters.map(|value| Parameter::All(F::of(value)));
        columns[0] = Parameter::Each(&firsts);
        assert_same(&each::<F, D, N>(&mut twin, columns, firsts.len()).unwrap(), &in_chunks);
    }
    check(Exp::<F>::fill, [0.5], (0, 1));
    check(Gamma::<F>::fill, [1.1, 2.0], (1, 1));
    check(ChiSquared::<F>::fill, [1.0], (1, 1));
    check(StudentT::<F>::fill, [3.0], (2, 0));
    check(TruncatedNormal::<F>::fill, [0.0, 1.0, 2.0, 2.2], (0, 2));
}

fn single_exponentials_follow_seeks_and_other_draws<F: Tested>() {
    let (mut dice, mut rng) = (Xoshiro256PlusPlus::seed_from_u64(3), Generator::new(SEED));
    let (exp, expected) =
        (Exp::new(F::one()).unwrap(), F::reference_exps([0; 2], &[[F::one()]; 700]));
    for _ in 0..5000 {
        match (dice.random_range(0..12), rng.uniform_position::<F>()) {
            (0, _) | (_, 500..) => rng.seek_uniform::<F>(dice.random_range(0..200)),
            (1, _) => rng.fill_uniform(&mut vec![F::zero(); dice.random_range(0..100)]),
            (2, _) => _ = rng.uniform::<F>(),
            (_, at) => assert_same(&[exp.sample(&mut rng)], &[expected[at as usize]]),
        }
    }
}

fn numpys_zeros_give_zero<F: Tested>() {
    let (mut rng, zero, two) = (Generator::new(SEED), F::zero(), F::of(2.0));
    for [shape, scale] in [[zero, two], [-zero, two], [two, zero], [zero, -zero]] {
        let gamma = numpy::Gamma::new(shape, scale).unwrap();
        assert_same(&filled(500, |out| gamma.fill(&mut rng, out)), &[zero; 500]);
    }
    assert_eq!(numpy::Exponential::new(zero).unwrap().sample(&mut rng), zero);
    assert_same(
        &filled(99, |out| numpy::Uniform::new(two, two).unwrap().fill(&mut rng, out)),
        &[two; 99],
    );
    assert_eq!(positions::<F>(&rng), [2000, 2100]);
}

fn bad_parameters_are_refused_by_name_and_index<F: Tested>() {
    fn check<F: Tested, D: Distribution<F, N>, const N: usize>(
        good: [f64; N],
        at: usize,
        bad: &[f64],
    ) {
        for &bad in bad {
            let (mut set, name) = (good.map(F::of), D::NAMES[at]);
            let mut column = vec![set[at]; 1000];
            let mut columns = set.map(Parameter::All);
            (set[at], column[777]) = (F::of(bad), F::of(bad));
            columns[at] = Parameter::Each(&column);
            let mut rng = Generator::new(SEED);
            let alone = D::from_parameters(set).err().unwrap().to_string();
            let among = each::<F, D, N>(&mut rng, columns, 1000).unwrap_err().to_string();
            assert_eq!(among.strip_prefix(&format!("{name}[777]")), alone.strip_prefix(name));
            assert!(alone.starts_with(name) && rng == Generator::new(SEED), "{alone}");
        }
    }
    let not_positive = [0.0, -0.0, -1.0, INF, f64::NAN];
    check::<F, Exp<F>, 1>([1.0], 0, &not_positive);
    check::<F, Gamma<F>, 2>([1.0; 2], 0, &not_positive);
    check::<F, Gamma<F>, 2>([1.0; 2], 1, &not_positive);
    check::<F, ChiSquared<F>, 1>([1.0], 0, &not_positive);
    check::<F, StudentT<F>, 1>([1.0], 0, &not_positive);
    check::<F, numpy::Gamma<F>, 2>([1.0; 2], 0, &not_positive[2..]);
    let truncated = check::<F, TruncatedNormal<F>, 4>;
    truncated([0.0, 1.0, -1.0, 1.0], 0, &[INF, f64::NAN]);
    truncated([0.0, 1.0, -1.0, 1.0], 1, &not_positive[2..]);
    truncated([0.0, 1.0, -1.0, 1.0], 2, &[f64::NAN]);
    truncated([0.0, 1.0, -1.0, 1.0], 3, &[-1.0, -INF, f64::NAN]);
    truncated([0.0, 1.0, -INF, 1.0], 3, &[-INF]);
}

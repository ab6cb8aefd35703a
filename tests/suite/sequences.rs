use crate::common::*;
use gaussfill::reference::{self, double, single};
use gaussfill::{Backend, Generator, Normal, Threads};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::collections::HashSet;
use std::f64::consts::FRAC_PI_2;

for_both_floats!(
    every_backend_equals_the_reference,
    any_split_at_any_alignment_equals_one_call,
    a_seek_lands_on_any_index,
    the_sequence_wraps_after_the_last_index,
    all_ways_to_draw_read_one_sequence,
    any_mix_of_calls_crosses_a_block_edge,
    threads_give_the_serial_bits,
);

fn every_backend_equals_the_reference<F: Tested>() {
    let len = 5 * F::BLOCK + 7;
    for mut rng in generators() {
        assert_same(&rng.normal_vec(len), &F::reference_normals(KEY, 0, len));
        assert_same(&filled(len, |out| rng.fill_uniform(out)), &F::reference_uniforms(KEY, 0, len));
    }
}

fn any_split_at_any_alignment_equals_one_call<F: Tested>() {
    let near = |len: usize| [len - 1, len, len + 1];
    let edges = [64, 128, 256, F::BLOCK - 3 * F::GROUP, F::BLOCK].into_iter().flat_map(near);
    let expected = F::reference_normals(KEY, 0, F::BLOCK + 400);
    for rng in generators() {
        for first in (0..=2 * F::GROUP + 1).chain(edges.clone()) {
            for second in [0, 1, 3, F::GROUP, 63, 64, 129, 300] {
                let (mut rng, start, len) =
                    (rng.clone(), 1 + (first + second) % 16, first + second + 5);
                let mut cells = vec![F::nan(); start + len + 32];
                rng.fill_normal(&mut cells[start..][..first]);
                assert!(cells[start + first..].iter().all(|cell| cell.is_nan()));
                rng.fill_normal(&mut cells[start + first..][..second]);
                rng.fill_normal(&mut cells[start + first + second..][..5]);
                assert_same(&cells[start..][..len], &expected[..len]);
                assert!(
                    cells[..start].iter().chain(&cells[start + len..]).all(|cell| cell.is_nan())
                );
            }
        }
    }
}

fn a_seek_lands_on_any_index<F: Tested>() {
    let (group, block) = (F::GROUP as u64, F::BLOCK as u64);
    let indices = (0..2 * group).chain(block - 6 * group - 1..block + 2).chain([
        1 << 32,
        (1 << 40) + 12_345,
        1 << 63,
    ]);
    for mut rng in generators() {
        for index in indices.clone() {
            rng.seek_normal::<F>(index);
            rng.seek_uniform::<F>(index);
            assert_same(&rng.normal_vec(150), &F::reference_normals(KEY, index, 150));
            assert_same(
                &filled(150, |out| rng.fill_uniform(out)),
                &F::reference_uniforms(KEY, index, 150),
            );
            assert_eq!([rng.normal_position::<F>(), rng.uniform_position::<F>()], [index + 150; 2]);
        }
    }
}

fn the_sequence_wraps_after_the_last_index<F: Tested>() {
    for mut rng in generators() {
        for (before, after) in
            [(1, 0), (1, 1), (200, 200), (F::BLOCK + 99, 2 * F::BLOCK), (300_001, 300_000)]
        {
            let start = u64::MAX - (before as u64 - 1);
            rng.seek_uniform::<F>(start);
            let expected = F::reference_uniforms(KEY, start, before + after);
            assert_same(&filled(before + after, |out| rng.fill_uniform(out)), &expected);
            rng.seek_normal::<F>(start);
            let expected =
                [F::reference_normals(KEY, start, before), F::reference_normals(KEY, 0, after)];
            assert_same(&rng.normal_vec(before + after), &expected.concat());
            assert_eq!(rng.normal_position::<F>(), after as u64);
        }
    }
}

fn all_ways_to_draw_read_one_sequence<F: Tested>() {
    for mut rng in generators() {
        let mut found: Vec<F> = Vec::new();
        for _ in 0..40 {
            found.push(rng.normal());
            found.extend(rng.normal_array::<F, 3>());
            found.extend(rng.normals::<F>().take(5));
            rng.uniform::<F>();
            found.extend(rng.normal_array::<F, 17>());
            found.extend(rng.normal_vec::<F>(71));
        }
        assert_same(&found, &F::reference_normals(KEY, 0, found.len()));
    }
}

/// A way to draw, and what it makes of a standard normal.
type Call<'a, F> = (&'a dyn Fn(&mut Generator, &mut [F]), &'a dyn Fn(F) -> F);

/// Each call picks its kind, length and backend, and finds the engine wherever the last one left it.
fn any_mix_of_calls_crosses_a_block_edge<F: Tested>() {
    const REACH: usize = 600;
    let longest = 11 * F::GROUP;
    let mut choose = Xoshiro256PlusPlus::seed_from_u64(1);
    let (backends, mut rng) = (Vec::from_iter(Backend::available()), Generator::new(SEED));
    let (mean, std_dev, old) = (F::of(-1.3), F::of(0.7), F::of(5.0));
    let [shifted, centred] = [mean, F::zero()].map(|mean| Normal::new(mean, std_dev).unwrap());
    let calls: [Call<F>; _] = [
        (&|rng, out| out.fill_with(|| rng.normal()), &|z| z),
        (&|rng, out| rng.fill_normal(out), &|z| z),
        (&|rng, out| shifted.fill(rng, out), &|z| mean + std_dev * z),
        (&|rng, out| shifted.add_to(rng, out), &|z| old + (mean + std_dev * z)),
        (&|rng, out| centred.add_to(rng, out), &|z| old + std_dev * z),
    ];

    // The second edge is where the sequence wraps.
    for edge in [F::BLOCK as u64, 0] {
        let first = edge.wrapping_sub(REACH as u64);
        let around = |values: fn(_, u64, usize) -> Vec<F>| {
            [values(KEY, first, REACH), values(KEY, edge, REACH)].concat()
        };
        let (normals, uniforms) = (around(F::reference_normals), around(F::reference_uniforms));
        for _ in 0..300 {
            let mut at = choose.random_range(0..REACH);
            rng.seek_normal::<F>(first.wrapping_add(at as u64));
            rng.seek_uniform::<F>(first.wrapping_add(at as u64));
            while at + longest <= 2 * REACH {
                rng.set_backend(backends[choose.random_range(0..backends.len())]);
                let len = choose.random_range(0..longest);
                let len = [len, len - len % F::GROUP, len % F::GROUP][choose.random_range(0..3)];
                let mut out = vec![old; len];
                let (call, value) = calls[choose.random_range(0..calls.len())];
                call(&mut rng, &mut out);
                assert_same(&out, &Vec::from_iter(normals[at..][..len].iter().map(|&z| value(z))));
                assert_same(&filled(len, |out| rng.fill_uniform(out)), &uniforms[at..][..len]);
                at += len;
                assert_eq!(rng.normal_position::<F>(), first.wrapping_add(at as u64));
            }
        }
    }
}

fn threads_give_the_serial_bits<F: Tested>() {
    let draw = |threads| {
        let mut rng = Generator::new(SEED);
        rng.set_threads(threads);
        let uniforms = filled(1_100_003, |out| rng.fill_uniform(out));
        [rng.normal_vec::<F>(5), rng.normal_vec(2_000_003), rng.normal_vec(5), uniforms].concat()
    };
    let serial = draw(Threads::Single);
    assert_same(&draw(Threads::Auto), &serial);
    assert_same(&draw(Threads::CurrentPool), &serial);
    #[cfg(feature = "rayon")]
    for threads in [1, 3, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_same(&pool.install(|| draw(Threads::CurrentPool)), &serial);
    }
}

#[test]
fn raw_words_are_the_uniforms_words() {
    for mut rng in generators() {
        let (mut wide, mut narrow) = ([0; 1003], [0; 1003]);
        for range in [0..3, 3..900, 900..1003] {
            rng.fill_u64(&mut wide[range.clone()]);
            rng.fill_u32(&mut narrow[range]);
        }
        assert!(double::words(KEY, 0).take(1003).eq(wide));
        assert!(single::words(KEY, 0).take(1003).eq(narrow));
    }
}

fn textbook(u1: f64, quadrant: u32, t: f64, half: usize) -> f64 {
    // Whole quarter turns are taken exactly, as adding them to the angle would round it.
    let (sin, cos) = (t * FRAC_PI_2).sin_cos();
    (-2.0 * u1.ln()).sqrt() * [cos, -sin, -cos, sin][(quadrant as usize + 3 * half) % 4]
}

#[test]
fn the_reference_is_the_textbook_formula() {
    for ((a, b, half), z) in double::normal_words(KEY, 0).zip(double::normals(KEY, 0)).take(100_000)
    {
        let (quadrant, t) = double::angle(b);
        assert!(
            (z / textbook(double::u1(a, b), quadrant, t, half) - 1.0).abs() <= 4.0 * f64::EPSILON
        );
    }
    for ((a, b, half), z) in single::normal_words(KEY, 0).zip(single::normals(KEY, 0)).take(100_000)
    {
        let (quadrant, t) = single::angle(b);
        let expected = textbook(single::u1(a, b).into(), quadrant, t.into(), half);
        assert!((f64::from(z) / expected - 1.0).abs() <= 3.0 * f64::from(f32::EPSILON));
    }
}

#[test]
fn a_child_depends_on_the_key_and_id_alone() {
    let mut parent = generators().last().unwrap();
    parent.set_threads(Threads::Single);
    parent.normal::<f64>();
    assert_eq!(parent.stream(7), Generator::from_key(reference::stream_key(KEY, 7)));
    assert_eq!(parent.spawned(7), Generator::from_key(reference::spawned_key(KEY, 7)));
    assert_eq!(
        (parent.stream(7).backend(), parent.stream(7).threads()),
        (parent.backend(), Threads::Single)
    );
}

#[test]
fn relatives_all_differ() {
    let mut seen = HashSet::new();
    let mut insert = |rng: &Generator| assert!(seen.insert(rng.clone().normal::<f64>().to_bits()));
    for root in (0..12).map(Generator::new) {
        insert(&root);
        for child in (0..12).flat_map(|id| [root.stream(id), root.spawned(id)]) {
            insert(&child);
            (0..12).for_each(|id| insert(&child.stream(id)));
        }
    }
}

/// `scripts/platforms` names the backends that each of its runs is meant to cover.
#[test]
fn the_expected_backends_run() {
    let names: Vec<_> = Backend::available().map(Backend::name).collect();
    println!("backends: {}", names.join(" "));
    if let Some(expected) = option_env!("GAUSSFILL_EXPECTED_BACKENDS") {
        assert_eq!(names.join(" "), expected);
    }
    assert_eq!(Generator::new(0).backend().name(), names[0]);
    assert!(generators().zip(&names).all(|(rng, name)| name.parse() == Ok(rng.backend())));
    assert!("z80".parse::<Backend>().unwrap_err().to_string().ends_with(&names.join(" ")));
}

//! Random programs of calls, against a model that holds only a key and two positions a type.

use crate::common::*;
use gaussfill::reference::{Key, stream_key};
use gaussfill::{Backend, Generator, LogNormal, Normal, Uniform};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

#[derive(Default)]
struct Positions {
    normal: u64,
    uniform: u64,
}

fn advance(position: &mut u64, len: usize) -> u64 {
    std::mem::replace(position, position.wrapping_add(len as u64))
}

fn draw_or_seek<F: Tested>(
    dice: &mut Xoshiro256PlusPlus,
    rng: &mut Generator,
    key: Key,
    at: &mut Positions,
) {
    let longest = [4, 40, 300, 300, F::BLOCK + 100][dice.random_range(0..5)];
    let len = dice.random_range(0..longest);
    let near = [0, F::BLOCK as u64, at.normal, dice.random()][dice.random_range(0..4)];
    let index = near.wrapping_add_signed(dice.random_range(-200..200));
    let (mean, scale) = (F::of(dice.random_range(-2.0..2.0)), F::of(dice.random_range(0.5..2.0)));
    let normal = Normal::new(mean, scale).unwrap();
    let mut normals = |map: &dyn Fn(F) -> F| -> Vec<F> {
        F::reference_normals(key, advance(&mut at.normal, len), len).into_iter().map(map).collect()
    };
    let mut uniforms = |map: &dyn Fn(F) -> F| -> Vec<F> {
        F::reference_uniforms(key, advance(&mut at.uniform, len), len)
            .into_iter()
            .map(map)
            .collect()
    };
    let mut out = vec![F::one(); len];
    let expected = match dice.random_range(0..10) {
        0 => {
            rng.fill_normal(&mut out);
            normals(&|z| z)
        }
        1 => {
            out.fill_with(|| rng.normal());
            normals(&|z| z)
        }
        2 => {
            normal.fill(rng, &mut out);
            normals(&|z| mean + scale * z)
        }
        3 => {
            normal.add_to(rng, &mut out);
            normals(&|z| F::one() + (mean + scale * z))
        }
        4 => {
            LogNormal::new(mean, scale).unwrap().fill(rng, &mut out);
            normals(&|z| (mean + scale * z).reference_exp())
        }
        5 => {
            rng.fill_uniform(&mut out);
            uniforms(&|u| u)
        }
        6 => {
            out.fill_with(|| rng.uniform());
            uniforms(&|u| u)
        }
        7 => {
            Uniform::new(-scale, scale).unwrap().fill(rng, &mut out);
            uniforms(&|u| -scale + (scale + scale) * u)
        }
        8 => {
            at.normal = index;
            return rng.seek_normal::<F>(index);
        }
        _ => {
            at.uniform = index;
            return rng.seek_uniform::<F>(index);
        }
    };
    assert_same(&out, &expected);
    assert_eq!((rng.normal_position::<F>(), rng.uniform_position::<F>()), (at.normal, at.uniform));
}

#[test]
fn any_order_of_calls_matches_the_reference() {
    let backends: Vec<Backend> = Backend::available().collect();
    for program in 0..60 {
        println!("program {program}");
        let dice = &mut Xoshiro256PlusPlus::seed_from_u64(program);
        let mut key: Key = dice.random();
        let mut rng = Generator::from_key(key);
        let (mut double, mut single) = <(Positions, Positions)>::default();
        for _ in 0..100 {
            match dice.random_range(0..40) {
                0 => {
                    let id = dice.random();
                    (rng, key) = (rng.stream(id), stream_key(key, id));
                    (double, single) = Default::default();
                }
                1 | 2 => rng = Clone::clone(&rng),
                3 | 4 => rng = Generator::from_bytes(&rng.to_bytes()).unwrap(),
                5..10 => rng.set_backend(backends[dice.random_range(0..backends.len())]),
                10..25 => draw_or_seek::<f64>(dice, &mut rng, key, &mut double),
                _ => draw_or_seek::<f32>(dice, &mut rng, key, &mut single),
            }
        }
    }
}

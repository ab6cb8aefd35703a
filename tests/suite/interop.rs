use crate::common::*;
use gaussfill::reference::{double, single};
use gaussfill::{Generator, fill_normal_from};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use wide::{f32x8, f64x8};

#[test]
fn rand_words_are_the_uniforms_words() {
    for mut rng in generators() {
        assert!(single::words(KEY, 0).take(300).all(|word| word == rng.next_u32()));
        let mut bytes = [0; 1003];
        rng.fill_bytes(&mut bytes);
        assert!(double::words(KEY, 0).flat_map(u64::to_le_bytes).take(1003).eq(bytes));
        assert!(double::words(KEY, 126).take(300).all(|word| word == rng.next_u64()));
        assert_same(&[rng.uniform()], &f64::reference_uniforms(KEY, 426, 1));
    }
}

#[test]
fn rand_seeds_are_keys() {
    assert_eq!(Generator::seed_from_u64(SEED), Generator::new(SEED));
    let mut seed = [0; 32];
    (seed[0], seed[31]) = (1, 2);
    assert_eq!(Generator::from_seed(seed).key(), [1, 0, 0, 2 << 56]);
}

/// A module for each older rand, which sees only that release's traits.
macro_rules! older_rand {
    ($($release:ident),*) => {$(
        mod $release {
            use super::{Generator, KEY, SEED, double, single};
            use ::$release::{RngCore, SeedableRng, seq::SliceRandom};

            #[test]
            fn gets_the_same_words() {
                let mut rng = Generator::seed_from_u64(SEED);
                assert!(single::words(KEY, 0).take(300).all(|word| word == rng.next_u32()));
                assert!(double::words(KEY, 0).take(300).all(|word| word == rng.next_u64()));
                let child = Generator::from_seed({
                    let mut seed = [0; 32];
                    rng.fill_bytes(&mut seed);
                    seed
                });
                assert!(double::words(KEY, 300).take(4).eq(child.key()));
            }

            #[test]
            fn shuffles() {
                let mut cards: Vec<u32> = (0..52).collect();
                cards.shuffle(&mut Generator::new(SEED));
                assert!(!cards.is_sorted());
            }
        }
    )*};
}

older_rand!(rand_08, rand_09);

#[test]
fn rand_distr_runs_on_a_generator() {
    let (mut rng, gamma) = (Generator::new(SEED), rand_distr::Gamma::new(4.0, 0.5).unwrap());
    let mean = (0..40_000).map(|_| rng.sample::<f64, _>(gamma)).sum::<f64>() / 40_000.0;
    assert!((mean - 2.0).abs() < 0.02, "four standard errors");
}

#[test]
fn any_rng_keys_a_fill() {
    let mut source = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut twin = source.clone();
    for _ in 0..2 {
        let found = filled(100, |out| fill_normal_from(&mut source as &mut dyn Rng, out));
        assert_same(&found, &f64::reference_normals([(); 4].map(|()| twin.next_u64()), 0, 100));
    }
}

#[test]
fn serde_keeps_the_positions_and_refuses_damage() {
    let mut rng = Generator::new(SEED);
    rng.normal::<f32>();
    let json = serde_json::to_string(&rng).unwrap();
    assert_eq!(serde_json::from_str::<Generator>(&json).unwrap(), rng);
    let error = serde_json::from_str::<Generator>(&json.replacen("42", "43", 1)).unwrap_err();
    assert!(error.to_string().contains("damaged"));
}

#[test]
fn wide_vectors_hold_the_next_eight() {
    let mut rng = Generator::new(SEED);
    rng.normal::<f64>();
    assert_same(&rng.normal_wide::<f64x8>().to_array(), &f64::reference_normals(KEY, 1, 8));
    assert_same(&rng.normal_wide::<f32x8>().to_array(), &f32::reference_normals(KEY, 0, 8));
    assert_same(&rng.uniform_wide::<f32x8>().to_array(), &f32::reference_uniforms(KEY, 0, 8));
}

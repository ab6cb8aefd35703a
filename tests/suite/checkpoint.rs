use crate::common::*;
use gaussfill::{Error, Generator};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn mixed_draws(rng: &mut Generator) -> (f64, f32, f64, f32) {
    (rng.normal(), rng.normal(), rng.uniform(), rng.uniform())
}

#[test]
fn a_checkpoint_resumes_at_every_offset() {
    for mut rng in generators() {
        for _ in 0..300 {
            let mut restored = Generator::from_bytes(&rng.to_bytes()).unwrap();
            assert_eq!(restored, rng);
            assert_eq!(mixed_draws(&mut restored), mixed_draws(&mut rng));
        }
    }
}

#[test]
fn every_cut_and_every_one_or_two_flipped_bits_are_refused() {
    let mut rng = Generator::new(SEED);
    mixed_draws(&mut rng);
    let bytes = rng.to_bytes();
    assert!((0..bytes.len()).all(|len| Generator::from_bytes(&bytes[..len]).is_err()));
    assert!(Generator::from_bytes(&[&bytes[..], &[0]].concat()).is_err());
    for (first, second) in (0..8 * bytes.len()).flat_map(|i| (0..=i).map(move |j| (i, j))) {
        let mut damaged = bytes;
        damaged[first / 8] ^= 1 << (first % 8);
        damaged[second / 8] ^= u8::from(first != second) << (second % 8);
        assert!(Generator::from_bytes(&damaged).is_err(), "bits {first} and {second}");
    }
}

#[test]
fn arbitrary_bytes_are_refused() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let valid = Generator::new(SEED).to_bytes();
    for _ in 0..20_000 {
        let mut bytes =
            vec![0; if dice.random() { valid.len() } else { dice.random_range(0..200) }];
        dice.fill_bytes(&mut bytes);
        let kept = dice.random_range(0..72).min(bytes.len());
        bytes[..kept].copy_from_slice(&valid[..kept]);
        assert!(Generator::from_bytes(&bytes).is_err());
    }
}

#[test]
fn the_error_names_the_cause() {
    let bytes = Generator::new(SEED).to_bytes();
    let with = |index: usize, byte| {
        let mut changed = bytes;
        changed[index] = byte;
        Generator::from_bytes(&changed).unwrap_err()
    };
    assert_eq!(with(0, b'x'), Error::NotACheckpoint);
    assert_eq!(with(7, 2), Error::CheckpointVersion(2));
    assert_eq!(with(9, 1), Error::DamagedCheckpoint);
    let short = Generator::from_bytes(&bytes[..50]).unwrap_err();
    assert_eq!(short.to_string(), "the checkpoint must have length 80, but has length 50");
}

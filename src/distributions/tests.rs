//! The methods on chosen draws, which no seed is known to give.

use super::gamma::Cubed;
use super::student_t::Polar;
use super::truncated_normal::Truncated;
use crate::backend::Backend;
use crate::cells::Blank;
use crate::kernel::bits::Reading;
use crate::kernel::math::real::Real;
use crate::kernel::math::{One, Packed};
use crate::kernel::passes::packs::{Tile, with_constants};
use crate::kernel::passes::{Law, Method};
use crate::kernel::sequences::Exponential;
use crate::kernel::sequences::tests::extreme_words;
use crate::reference::{double, single};
use std::{vec, vec::Vec};

/// One attempt for each set of draws, which every backend must agree on.
fn attempts<F: Real, L: Law<N, K>, const N: usize, const K: usize>(
    parameters: [F; N],
    draws: &[([F; 2], [F::Word; 2])],
) -> Vec<Option<F>> {
    let padded = draws.iter().chain(draws.iter().cycle().take(128));
    let normals: Vec<F> =
        padded.clone().flat_map(|(z, _)| &z[..L::Method::NORMALS]).copied().collect();
    let words = padded.flat_map(|(_, words)| &words[..L::Method::WORDS]);
    let words: Vec<F> = words.map(|&word| L::Method::READING.of_one(word)).collect();
    let mut all = Backend::available().map(|backend| {
        let (mut out, mut rejected) =
            (vec![F::default(); draws.len()], vec![F::word(0); draws.len() + 128]);
        let tile = Tile {
            normals: &normals,
            words: &words,
            out: Blank::from(&mut out[..]),
            rejected: &mut rejected,
        };
        let count =
            with_constants::<F, L::Method, K>(backend, &L::constants(parameters.map(One)), tile);
        let mut values: Vec<_> = out.into_iter().map(Some).chain([None; 128]).collect();
        rejected[..count].iter().for_each(|&index| values[index.into() as usize] = None);
        values.truncate(draws.len());
        values
    });
    let first = all.next().unwrap();
    assert!(all.all(|other| other == first), "{parameters:?}");
    first
}

macro_rules! tests {
    ($module:ident, $float:ident, $word:ty, $reference:ident, $exponential:literal, $normal:literal) => {
        mod $module {
            use super::*;
            type F = $float;

            /// From the largest that the transform gives to the least.
            fn extreme_normals() -> Vec<F> {
                let least = $reference::pair(!0, 0).into_iter().map(F::abs).fold(1e-14, F::min);
                [$normal, 7.0, 3.0, 1.0, 1e-3, least].into_iter().flat_map(|z| [z, -z]).collect()
            }

            #[test]
            fn exponentials_are_positive_and_reach_the_tail() {
                let words = extreme_words::<F>();
                let expected: Vec<F> =
                    words.iter().map(|&word| $reference::exponential(word)).collect();
                for backend in Backend::available() {
                    let mut found = vec![0.0; words.len()];
                    (Exponential::<F>(1.0), &words[..], Blank::from(&mut found[..]))
                        .dispatch(backend);
                    assert_eq!(found, expected, "{backend}");
                }
                let largest = expected.iter().copied().fold(0.0, F::max);
                assert!(expected.iter().all(|&x| x > 0.0) && (largest - $exponential).abs() < 0.01);
                assert_eq!(Reading::Exponential.of_one::<F>(0), largest);
            }

            #[test]
            fn gammas_decide_as_the_reference_does() {
                // Close steps through the exponentials that decide at a large shape.
                let close = (0..1500).map(|i| <$word>::MAX / 10_000 * (10_000 - i));
                let words: Vec<_> = extreme_words::<F>().into_iter().chain(close).collect();
                let normals = extreme_normals().into_iter();
                let draws: Vec<_> =
                    normals.flat_map(|z| words.iter().map(move |&w| ([z; 2], [w; 2]))).collect();
                for shape in [F::from_bits(1), 0.3, 1.0, 256.0, 257.0, 1e8, F::MAX] {
                    let found = attempts::<F, Cubed, 2, 5>([shape, 1.0], &draws);
                    for (found, &([z, _], [word, _])) in found.into_iter().zip(&draws) {
                        assert_eq!(found, $reference::gamma_attempt([shape, 1.0], z, word));
                        assert!(
                            found.is_none_or(|x| x.is_finite() && x >= 0.0),
                            "{shape} {z} {word}"
                        );
                    }
                }
            }

            #[test]
            fn ts_are_never_zero_or_nan() {
                let normals = extreme_normals();
                let draws: Vec<_> = normals
                    .iter()
                    .flat_map(|&a| normals.iter().map(move |&b| ([a, b], [0; 2])))
                    .collect();
                for degrees in [F::from_bits(1), 1e-30, 0.01, 1.0, 1e30, F::MAX] {
                    for (found, &(normals, _)) in
                        attempts::<F, Polar, 1, 1>([degrees], &draws).into_iter().zip(&draws)
                    {
                        assert_eq!(found, Some($reference::student_t(degrees, normals)));
                        assert!(
                            found.unwrap().abs() > 0.0
                                && (degrees < 1e30 || found == Some(normals[0]))
                        );
                    }
                }
            }

            #[test]
            fn wide_bounds_reach_past_a_plain_normal_and_stay_finite() {
                let (words, top) = (extreme_words::<F>(), 1 << (<$word>::BITS - 1));
                let seconds = [0, 1, top - 1, top, top + 1, !0];
                let draws: Vec<_> =
                    words.iter().flat_map(|&a| seconds.map(|b| ([0.0; 2], [a, b]))).collect();
                let inf = F::INFINITY;
                for [low, high] in
                    [[-inf, inf], [-1000.0, 1000.0], [0.0, inf], [1.9, inf], [2.0, inf], [0.0, 0.1]]
                {
                    let parameters = [0.0, 1.0, low, high];
                    let found = attempts::<F, Truncated, 4, 9>(parameters, &draws);
                    for (&found, &(_, words)) in found.iter().zip(&draws) {
                        assert_eq!(found, $reference::truncated_attempt(parameters, words));
                    }
                    let largest = found.into_iter().flatten().map(F::abs).fold(0.0, F::max);
                    assert!(
                        largest < 25.0 && (high < 1.0 || largest > $normal),
                        "{low} {high}: {largest}"
                    );
                }
            }
        }
    };
}
tests!(in_f64, f64, u64, double, 44.36, 9.42);
tests!(in_f32, f32, u32, single, 22.18, 7.45);

//! One value of any distribution, by the same method on single floats.

use super::counters::normals_of_one;
use super::law::{Draws, Method};
use super::retries::counter;
use crate::float::Float;
use crate::kernel::bits::Reading;
use crate::kernel::bits::threefry::threefry;
use crate::kernel::math::One;
use crate::kernel::sequences::{Sequences, Source};

#[inline(always)]
pub fn sample<F: Float, M: Method<K>, const K: usize>(
    constants: &[One<F>; K],
    from: &mut Sequences<F>,
    source: &Source,
) -> F {
    let zero = One(F::default());
    let mut draws = Draws { normals: [zero; 2], words: [zero; 2] };
    for normal in &mut draws.normals[..M::NORMALS] {
        *normal = One(from.normals.next(source));
    }
    for word in &mut draws.words[..M::WORDS] {
        *word = One(match M::READING {
            Reading::Exponential => from.words.next_exponential(source, &mut from.exponentials),
            reading => reading.of_one(from.words.next(source)),
        });
    }
    let attempt = M::attempt(*constants, draws);
    if attempt.rejected == Some(true) {
        retry::<F, M, K>(*constants, from, source)
    } else {
        attempt.value.0
    }
}

#[cold]
#[inline(never)]
fn retry<F: Float, M: Method<K>, const K: usize>(
    constants: [One<F>; K],
    from: &Sequences<F>,
    source: &Source,
) -> F {
    let ([normals, words], zero) = (from.positions(), One(F::default()));
    let positions = [normals.wrapping_sub(M::PLACES.normals), words.wrapping_sub(M::PLACES.words)];
    let mut number = 0;
    loop {
        number += 1;
        let hashed = threefry(&source.key, counter::<F, M, K>(positions, number));
        let mut draws = Draws { normals: [zero; 2], words: [zero; 2] };
        if M::NORMALS > 0 {
            draws.normals[0] =
                One(bytemuck::cast_slice(&normals_of_one::<F>(source.backend, hashed))[0]);
        }
        for (word, &bits) in draws.words[..M::WORDS].iter_mut().zip(&hashed[2..]) {
            *word = One(M::READING.of_one(F::word(bits)));
        }
        let attempt = M::attempt(constants, draws);
        if attempt.rejected != Some(true) {
            return attempt.value.0;
        }
    }
}

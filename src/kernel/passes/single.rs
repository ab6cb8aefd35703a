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
    let mut draws = Draws { normal: zero, words: [zero; 2] };
    if M::READS_NORMAL {
        draws.normal = One(from.normals.next(source));
    }
    for (word, &reading) in draws.words.iter_mut().zip(M::WORDS) {
        *word = One(match reading {
            Reading::Exponential => from.next_exponential(source),
            _ => reading.of_one(from.words.next(source)),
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
        let mut draws = Draws { normal: zero, words: [zero; 2] };
        if M::READS_NORMAL {
            draws.normal =
                One(bytemuck::cast_slice(&normals_of_one::<F>(source.backend, hashed))[0]);
        }
        for ((word, reading), &bits) in draws.words.iter_mut().zip(M::WORDS).zip(&hashed[2..]) {
            *word = One(reading.of_one(F::word(bits)));
        }
        let attempt = M::attempt(constants, draws);
        if attempt.rejected != Some(true) {
            return attempt.value.0;
        }
    }
}

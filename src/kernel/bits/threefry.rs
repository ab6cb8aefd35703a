//! Threefry4x64-20 (Salmon, Moraes, Dror and Shaw, SC'11): a keyed bijection on 256 bits.

use fearless_simd::{prelude::*, u64x8};

/// One 64-bit word, or several side by side.
pub trait Word: Copy {
    fn plus(self, other: Self) -> Self;
    fn plus_scalar(self, other: u64) -> Self;
    fn rotate_then_xor(self, distance: u32, other: Self) -> Self;
}

impl Word for u64 {
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn plus_scalar(self, other: u64) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn rotate_then_xor(self, distance: u32, other: Self) -> Self {
        self.rotate_left(distance) ^ other
    }
}

impl<S: Simd> Word for u64x8<S> {
    #[cfg_attr(optimised, inline(always))]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    #[cfg_attr(optimised, inline(always))]
    fn plus_scalar(self, other: u64) -> Self {
        self + other
    }
    #[cfg_attr(optimised, inline(always))]
    fn rotate_then_xor(self, distance: u32, other: Self) -> Self {
        rotate_left(self, distance) ^ other
    }
}

impl<W: Word> Word for [W; 2] {
    #[cfg_attr(optimised, inline(always))]
    fn plus(self, other: Self) -> Self {
        [self[0].plus(other[0]), self[1].plus(other[1])]
    }
    #[cfg_attr(optimised, inline(always))]
    fn plus_scalar(self, other: u64) -> Self {
        [self[0].plus_scalar(other), self[1].plus_scalar(other)]
    }
    #[cfg_attr(optimised, inline(always))]
    fn rotate_then_xor(self, distance: u32, other: Self) -> Self {
        [self[0].rotate_then_xor(distance, other[0]), self[1].rotate_then_xor(distance, other[1])]
    }
}

/// Words side by side, which come from a slice.
pub trait Lanes<S: Simd>: Word {
    const COUNT: usize;

    fn load(simd: S, words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
}

impl<S: Simd> Lanes<S> for u64x8<S> {
    const COUNT: usize = 8;

    #[cfg_attr(optimised, inline(always))]
    fn load(simd: S, words: &[u64]) -> Self {
        Self::from_slice(simd, words)
    }
    #[cfg_attr(optimised, inline(always))]
    fn store(self, words: &mut [u64]) {
        self.store_slice(words);
    }
}

impl<S: Simd, W: Lanes<S>> Lanes<S> for [W; 2] {
    const COUNT: usize = 2 * W::COUNT;

    #[cfg_attr(optimised, inline(always))]
    fn load(simd: S, words: &[u64]) -> Self {
        [W::load(simd, &words[..W::COUNT]), W::load(simd, &words[W::COUNT..])]
    }
    #[cfg_attr(optimised, inline(always))]
    fn store(self, words: &mut [u64]) {
        self[0].store(&mut words[..W::COUNT]);
        self[1].store(&mut words[W::COUNT..]);
    }
}

#[cfg_attr(optimised, inline(always))]
pub fn rotate_left<S: Simd, V: SimdInt<S, Element = u64>>(x: V, distance: u32) -> V {
    (x << distance) | (x >> (64 - distance))
}

const KEY_PARITY: u64 = 0x1BD1_1BDA_A9FC_1A22;
const EVEN_ROTATIONS: [[u32; 2]; 4] = [[14, 16], [52, 57], [23, 40], [5, 37]];
const ODD_ROTATIONS: [[u32; 2]; 4] = [[25, 33], [46, 12], [58, 22], [32, 32]];

#[inline]
pub fn threefry(key: &[u64; 4], counter: [u64; 4]) -> [u64; 4] {
    threefry_each(key, counter)
}

#[cfg_attr(optimised, inline(always))]
pub fn threefry_each<W: Word>(key: &[u64; 4], counter: [W; 4]) -> [W; 4] {
    let keys = with_parity(key);
    all_rounds(add_key(counter, &keys, 0), &keys)
}

/// [`threefry`] of eight counters, whose first words count up from this one's.
#[cfg_attr(optimised, inline(always))]
pub fn threefry_x8<S: Simd>(simd: S, key: &[u64; 4], counter: [u64; 4]) -> [u64x8<S>; 4] {
    let keys = with_parity(key);
    // The lanes share this addition, and it is quicker before the words are vectors.
    let [a, b, c, d] = add_key(counter, &keys, 0);
    let a = u64x8::from_fn(simd, |lane| lane as u64) + a;
    all_rounds([a, u64x8::splat(simd, b), u64x8::splat(simd, c), u64x8::splat(simd, d)], &keys)
}

#[inline(always)]
fn with_parity(&[k0, k1, k2, k3]: &[u64; 4]) -> [u64; 5] {
    [k0, k1, k2, k3, KEY_PARITY ^ k0 ^ k1 ^ k2 ^ k3]
}

/// Written out so that every rotation is by a constant.
#[cfg_attr(optimised, inline(always))]
fn all_rounds<W: Word>(x: [W; 4], keys: &[u64; 5]) -> [W; 4] {
    let x = add_key(four_rounds(x, EVEN_ROTATIONS), keys, 1);
    let x = add_key(four_rounds(x, ODD_ROTATIONS), keys, 2);
    let x = add_key(four_rounds(x, EVEN_ROTATIONS), keys, 3);
    let x = add_key(four_rounds(x, ODD_ROTATIONS), keys, 4);
    add_key(four_rounds(x, EVEN_ROTATIONS), keys, 5)
}

#[cfg_attr(optimised, inline(always))]
fn add_key<W: Word>([a, b, c, d]: [W; 4], keys: &[u64; 5], n: usize) -> [W; 4] {
    [
        a.plus_scalar(keys[n % 5]),
        b.plus_scalar(keys[(n + 1) % 5]),
        c.plus_scalar(keys[(n + 2) % 5]),
        d.plus_scalar(keys[(n + 3) % 5].wrapping_add(n as u64)),
    ]
}

#[cfg_attr(optimised, inline(always))]
fn four_rounds<W: Word>(x: [W; 4], [r0, r1, r2, r3]: [[u32; 2]; 4]) -> [W; 4] {
    round(round(round(round(x, r0), r1), r2), r3)
}

#[cfg_attr(optimised, inline(always))]
fn round<W: Word>([a, b, c, d]: [W; 4], [first, second]: [u32; 2]) -> [W; 4] {
    let (a, c) = (a.plus(b), c.plus(d));
    [a, d.rotate_then_xor(second, c), c, b.rotate_then_xor(first, a)]
}

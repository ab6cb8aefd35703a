//! NumPy's `bitgen_t`: the C functions through which its algorithms, and numba's, read our words.
//!
//! They run without the GIL, and numba's without any lock. A lock for each word would cost more
//! than the word, so they read a batch that the generator has lent them. The batch is made of
//! relaxed atomics: callers that race may repeat a word, as on NumPy's own bit generators, but can
//! damage nothing.

use super::State;
use gaussfill::Generator;
use rand_core::Rng;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize, Ordering, Ordering::Relaxed};

const BATCH: usize = 512;
/// Taking a batch back costs a seek. So after each of our own draws, this many words go one by one.
const BEFORE_A_BATCH: usize = 32;

/// How much of a batch has been read. The batch ends at the generator's position.
pub struct Loan {
    next: AtomicUsize,
    singles: AtomicUsize,
}

impl Loan {
    #[inline]
    pub fn unread(&self) -> usize {
        BATCH - self.next.load(Relaxed)
    }

    /// Notes that our own draws read the sequence too.
    #[inline]
    pub fn postpone(&self) {
        self.singles.store(0, Relaxed);
    }

    /// Moves the generator back to the first unread word. No reader may be running.
    pub fn take_back<F: gaussfill::Float>(&self, rng: &mut Generator) {
        let unread = BATCH - self.next.swap(BATCH, Relaxed);
        rng.seek_uniform::<F>(rng.uniform_position::<F>().wrapping_sub(unread as u64));
    }
}

/// Words of the 64-bit or the 32-bit sequence.
pub struct Batch<W> {
    pub loan: Loan,
    words: [W; BATCH],
}

impl<W: Word> Batch<W> {
    pub fn empty() -> Self {
        let loan = Loan { next: BATCH.into(), singles: 0.into() };
        Self { loan, words: std::array::from_fn(|_| W::default()) }
    }

    #[inline(always)]
    fn next(&self, state: &State) -> W::Value {
        let next = self.loan.next.load(Relaxed);
        let Some(word) = self.words.get(next) else { return Self::renew(state, self) };
        self.loan.next.store(next + 1, Relaxed);
        W::LOAD(word, Relaxed)
    }

    /// It has its callers' ABI, so that they can jump here, and need no frame.
    #[cold]
    #[inline(never)]
    extern "C" fn renew(state: &State, batch: &Self) -> W::Value {
        let rng = &mut *state.rng.lock();
        let (first, singles) = (W::ONE(rng), batch.loan.singles.load(Relaxed));
        if singles < BEFORE_A_BATCH {
            batch.loan.singles.store(singles + 1, Relaxed);
        } else {
            let mut values = [W::Value::default(); BATCH];
            W::MANY(rng, &mut values);
            for (word, &value) in batch.words.iter().zip(&values) {
                W::STORE(word, value, Relaxed);
            }
            batch.loan.next.store(0, Relaxed);
        }
        first
    }
}

pub trait Word: Default {
    type Value: Copy + Default;
    const ONE: fn(&mut Generator) -> Self::Value;
    const MANY: fn(&mut Generator, &mut [Self::Value]);
    const LOAD: fn(&Self, Ordering) -> Self::Value;
    const STORE: fn(&Self, Self::Value, Ordering);
}

impl Word for AtomicU64 {
    type Value = u64;
    const ONE: fn(&mut Generator) -> u64 = Generator::next_u64;
    const MANY: fn(&mut Generator, &mut [u64]) = Generator::fill_u64;
    const LOAD: fn(&Self, Ordering) -> u64 = Self::load;
    const STORE: fn(&Self, u64, Ordering) = Self::store;
}

impl Word for AtomicU32 {
    type Value = u32;
    const ONE: fn(&mut Generator) -> u32 = Generator::next_u32;
    const MANY: fn(&mut Generator, &mut [u32]) = Generator::fill_u32;
    const LOAD: fn(&Self, Ordering) -> u32 = Self::load;
    const STORE: fn(&Self, u32, Ordering) = Self::store;
}

/// The struct of `numpy/random/bitgen.h`.
#[repr(C)]
pub struct BitGen {
    state: *const c_void,
    next_uint64: extern "C" fn(&State) -> u64,
    next_uint32: extern "C" fn(&State) -> u32,
    next_double: extern "C" fn(&State) -> f64,
    next_raw: extern "C" fn(&State) -> u64,
}

impl BitGen {
    pub fn over(state: &State) -> Self {
        let state = std::ptr::from_ref(state).cast();
        Self { state, next_uint64, next_uint32, next_double, next_raw: next_uint64 }
    }
}

extern "C" fn next_uint64(state: &State) -> u64 {
    state.wide.next(state)
}

extern "C" fn next_uint32(state: &State) -> u32 {
    state.narrow.next(state)
}

/// The top 53 bits: what `random()` gives, and what NumPy's 64-bit generators do.
extern "C" fn next_double(state: &State) -> f64 {
    (next_uint64(state) >> 11) as f64 / (1u64 << 53) as f64
}

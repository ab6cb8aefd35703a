//! NumPy's `bitgen_t`: the C functions through which its algorithms, and numba's, read our words.
//!
//! They run without the GIL, and numba's without any lock. A lock for each word would cost more
//! than the word, so they read a batch that the generator has lent them. Callers that race,
//! against NumPy's rule, may repeat a word, as on its own bit generators. They reach nothing but the
//! batch, by an index that is always checked.

use super::State;
use gaussfill::Generator;
use rand_core::Rng;
use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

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
#[repr(C)]
pub struct Batch<W> {
    pub loan: Loan,
    words: UnsafeCell<[W; BATCH]>,
}

// SAFETY: only the C functions touch the words, and NumPy's rule is that one thread calls them at a
// time. They write only under the generator's lock.
unsafe impl<W: Send> Sync for Batch<W> {}

impl<W: Word> Batch<W> {
    pub fn empty() -> Self {
        let loan = Loan { next: BATCH.into(), singles: 0.into() };
        Self { words: UnsafeCell::new([W::default(); _]), loan }
    }

    #[inline(always)]
    fn next(&self, state: &State) -> W {
        let next = self.loan.next.load(Relaxed);
        if next >= BATCH {
            return Self::renew(state, self);
        }
        self.loan.next.store(next + 1, Relaxed);
        // SAFETY: the index was checked above.
        unsafe { self.words.get().cast::<W>().add(next).read_volatile() }
    }

    /// It has its callers' ABI, so that they can jump here, and need no frame.
    #[cold]
    #[inline(never)]
    extern "C" fn renew(state: &State, batch: &Self) -> W {
        let rng = &mut *state.rng.lock();
        let singles = batch.loan.singles.load(Relaxed);
        if singles < BEFORE_A_BATCH {
            batch.loan.singles.store(singles + 1, Relaxed);
            return W::ONE(rng);
        }
        // SAFETY: the lock keeps out other writers, and the one reader is our caller.
        let words = unsafe { &mut *batch.words.get() };
        W::MANY(rng, words);
        batch.loan.next.store(1, Relaxed);
        words[0]
    }
}

pub trait Word: Copy + Default {
    const ONE: fn(&mut Generator) -> Self;
    const MANY: fn(&mut Generator, &mut [Self]);
}

impl Word for u64 {
    const ONE: fn(&mut Generator) -> Self = Generator::next_u64;
    const MANY: fn(&mut Generator, &mut [Self]) = Generator::fill_u64;
}

impl Word for u32 {
    const ONE: fn(&mut Generator) -> Self = Generator::next_u32;
    const MANY: fn(&mut Generator, &mut [Self]) = Generator::fill_u32;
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

//! The seeded generator.

mod checkpoint;
pub mod keyed;
mod reader;
#[cfg(feature = "os")]
pub mod unseeded;

use crate::backend::Backend;
use crate::cells::Blank;
use crate::float::{Both, Family, Float};
use crate::kernel::bits::threefry::threefry;
use crate::kernel::bits::{Domain, Reading};
use crate::kernel::sequences::{Sequences, Source, Unchanged};
use crate::threads::Threads;
use core::fmt;
use reader::Reader;

/// A seeded source of normals and uniforms. It is not for secrets.
///
/// It holds four sequences, each with its own position: normals and uniforms, in `f64` and `f32`.
/// A value depends only on the key, the sequence and the position. Call sizes, threads and the
/// processor never change it, and a uniform draw never shifts the normals.
///
/// ```
/// use gaussfill::Generator;
///
/// let mut all = [0.0f64; 100];
/// Generator::new(42).fill_normal(&mut all);
///
/// let mut rng = Generator::new(42);
/// assert_eq!(rng.normal::<f64>(), all[0]);
/// let _: f64 = rng.uniform();
/// assert_eq!(rng.normal_array::<f64, 3>(), all[1..4]);
/// rng.seek_normal::<f64>(99);
/// assert_eq!(rng.normal::<f64>(), all[99]);
/// ```
///
/// A clone replays the same values. Generators are equal when their keys and positions are.
#[derive(Clone)]
pub struct Generator {
    source: Source,
    threads: Threads,
    sequences: Both<OfEachType>,
}

struct OfEachType;

impl Family for OfEachType {
    type Of<F: Float> = Sequences<F>;
}

/// Seeds and children.
impl Generator {
    /// The generator with the key `[seed, 0, 0, 0]`. Nearby seeds give unrelated values.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self::from_key([seed, 0, 0, 0])
    }

    /// The generator with this 256-bit key. Every key is as good as any other.
    #[inline]
    pub fn from_key(key: [u64; 4]) -> Self {
        Self::start(Source { key, backend: Backend::best() }, Threads::default())
    }

    /// A generator with a key from the operating system.
    #[cfg(feature = "os")]
    pub fn from_os() -> Result<Self, crate::error::Error> {
        let mut key = [0; 4];
        getrandom::fill(bytemuck::cast_slice_mut(&mut key))
            .map_err(|error| crate::error::Error::NoEntropy(error.raw_os_error()))?;
        Ok(Self::from_key(key))
    }

    /// The key, which [`from_key`](Self::from_key) turns into this generator at its start.
    pub fn key(&self) -> [u64; 4] {
        self.source.key
    }

    /// An independent child: the same `id` always gives the same child, whatever has been drawn.
    ///
    /// Give each path, particle or task its own id. Children have children too, and take their
    /// parent's backend and thread setting.
    #[inline]
    #[must_use]
    pub fn stream(&self, id: u64) -> Self {
        self.child(Domain::Stream, id)
    }

    /// Like [`stream`](Self::stream), from a second family that shares no child with the first.
    ///
    /// It lets a framework number its own children while its users pick stream ids freely.
    /// Python's `spawn` counts through this family.
    #[inline]
    #[must_use]
    pub fn spawned(&self, index: u64) -> Self {
        self.child(Domain::Spawn, index)
    }

    fn child(&self, domain: Domain, id: u64) -> Self {
        let key = threefry(&self.source.key, [id, 0, 0, domain as u64]);
        Self::start(Source { key, ..self.source }, self.threads)
    }

    #[inline(always)]
    fn start(source: Source, threads: Threads) -> Self {
        Self { source, threads, sequences: (Sequences::at([0; 2]), Sequences::at([0; 2])) }
    }
}

/// Draws.
impl Generator {
    /// Fills `out` with the next standard normals. None is zero, infinite or NaN.
    #[inline]
    pub fn fill_normal<F: Float>(&mut self, out: &mut [F]) {
        self.reader::<F>().fill_normals(Unchanged, Blank::from(out));
    }

    /// The next standard normal.
    #[inline]
    pub fn normal<F: Float>(&mut self) -> F {
        let Reader { sequences, source, .. } = self.reader::<F>();
        sequences.normals.next(source)
    }

    /// The next `N` standard normals.
    #[inline]
    pub fn normal_array<F: Float, const N: usize>(&mut self) -> [F; N] {
        let mut array = [F::default(); N];
        if N > 4 {
            self.fill_normal(&mut array);
        } else if (self
            .reader::<F>()
            .sequences
            .normals
            .fill_if_buffered(Unchanged, Blank::from(&mut array[..])))
        .is_err()
        {
            // Up to four values stay in registers, unless a call takes the array's address.
            array = core::array::from_fn(|_| self.normal());
        }
        array
    }

    /// The next `len` standard normals, in a new vector.
    #[cfg(feature = "alloc")]
    pub fn normal_vec<F: Float>(&mut self, len: usize) -> alloc::vec::Vec<F> {
        // The allocator gives a large zeroed vector as untouched pages, so it is written only once.
        let mut vector = alloc::vec![F::default(); len];
        self.fill_normal(&mut vector);
        vector
    }

    /// An endless iterator of standard normals. It draws only those that are taken.
    #[inline]
    pub fn normals<F: Float>(&mut self) -> impl Iterator<Item = F> {
        core::iter::repeat_with(|| self.normal())
    }

    /// Fills `out` with the next uniforms in [0, 1): multiples of 2^-53, or of 2^-24 in `f32`.
    #[inline]
    pub fn fill_uniform<F: Float>(&mut self, out: &mut [F]) {
        self.reader::<F>().fill_words(Reading::Unit, Blank::from(out));
    }

    /// The next uniform in [0, 1).
    #[inline]
    pub fn uniform<F: Float>(&mut self) -> F {
        Reading::Unit.of_one(self.word::<F>())
    }

    /// Fills `out` with the next raw words: those behind `f64` uniforms.
    #[inline]
    pub fn fill_u64(&mut self, out: &mut [u64]) {
        self.reader::<f64>().fill_words(Unchanged, Blank::from(out));
    }

    /// Fills `out` with the next raw words: those behind `f32` uniforms.
    #[inline]
    pub fn fill_u32(&mut self, out: &mut [u32]) {
        self.reader::<f32>().fill_words(Unchanged, Blank::from(out));
    }
}

/// Positions. Each sequence is a cycle of 2^64 values: after `u64::MAX` comes 0.
impl Generator {
    /// Moves to the normal with this index. The next draw takes up to about a microsecond longer.
    pub fn seek_normal<F: Float>(&mut self, index: u64) {
        self.reader::<F>().sequences.normals.seek(index);
    }

    /// The index of the next normal.
    pub fn normal_position<F: Float>(&self) -> u64 {
        F::own::<OfEachType>(&self.sequences).normals.position()
    }

    /// Moves to the uniform with this index. The next draw takes up to about a microsecond longer.
    pub fn seek_uniform<F: Float>(&mut self, index: u64) {
        self.reader::<F>().sequences.words.seek(index);
    }

    /// The index of the next uniform.
    pub fn uniform_position<F: Float>(&self) -> u64 {
        F::own::<OfEachType>(&self.sequences).words.position()
    }

    pub(crate) fn positions(&self) -> [u64; 4] {
        let (double, single) = &self.sequences;
        [
            double.normals.position(),
            single.normals.position(),
            double.words.position(),
            single.words.position(),
        ]
    }
}

/// Settings. They change the speed, never a value, and are not part of a checkpoint.
impl Generator {
    /// The instruction set in use.
    pub fn backend(&self) -> Backend {
        self.source.backend
    }

    /// Uses another instruction set.
    pub fn set_backend(&mut self, backend: Backend) {
        self.source.backend = backend;
    }

    /// Which threads share a large fill.
    pub fn threads(&self) -> Threads {
        self.threads
    }

    /// Chooses the threads that share a large fill.
    pub fn set_threads(&mut self, threads: Threads) {
        self.threads = threads;
    }
}

impl Generator {
    #[inline(always)]
    pub(crate) fn reader<F: Float>(&mut self) -> Reader<'_, F> {
        let sequences = F::own_mut::<OfEachType>(&mut self.sequences);
        Reader { sequences, source: &self.source, threads: self.threads }
    }

    #[inline(always)]
    pub(crate) fn word<F: Float>(&mut self) -> F::Word {
        let Reader { sequences, source, .. } = self.reader::<F>();
        sequences.words.next(source)
    }
}

impl PartialEq for Generator {
    fn eq(&self, other: &Self) -> bool {
        (self.key(), self.positions()) == (other.key(), other.positions())
    }
}

impl Eq for Generator {}

impl fmt::Debug for Generator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Generator")
            .field("key", &self.key())
            .field("positions", &self.positions())
            .field("backend", &self.backend())
            .field("threads", &self.threads)
            .finish()
    }
}

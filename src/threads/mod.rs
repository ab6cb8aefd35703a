//! Threads for large fills.

#[cfg(feature = "rayon")]
mod float_mode;
#[cfg(feature = "rayon")]
mod limit;
#[cfg(feature = "rayon")]
mod memory;
#[cfg(feature = "rayon")]
mod per_process;
#[cfg(feature = "rayon")]
mod pool;
#[cfg(feature = "rayon")]
mod team;
#[cfg(not(feature = "rayon"))]
mod without;

#[cfg(feature = "rayon")]
pub use {
    limit::{set_thread_limit, thread_limit},
    pool::stop_threads,
};

/// Which threads share a fill of 4 MiB or more. The values are the same for every choice.
///
/// Without the `rayon` feature every choice means the calling thread.
///
/// ```
/// use gaussfill::{Generator, Threads};
///
/// let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build()?;
/// let mut rng = Generator::new(42);
/// rng.set_threads(Threads::CurrentPool);
/// let values: Vec<f32> = pool.install(|| rng.normal_vec(1 << 20));
/// # Ok::<(), rayon::ThreadPoolBuildError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threads {
    /// The calling thread and a private pool, together at most [`thread_limit`].
    ///
    /// The caller works alone if it is a rayon worker itself, or if threads cannot be started. This
    /// is safe under locks and after `fork`.
    #[default]
    Auto,
    /// The calling thread alone.
    Single,
    /// The rayon pool that the caller runs in, or else rayon's global pool.
    ///
    /// Rayon's own hazards apply: it can hang after `fork`, or if you hold a lock that the pool's
    /// other tasks wait for.
    CurrentPool,
}

impl Threads {
    /// Calls `job` on all of `out`, or on parts of it that are multiples of `unit` long, with the
    /// offset of what it gets.
    #[inline]
    pub(crate) fn share<P: crate::cells::Pieces>(
        self,
        out: P,
        unit: usize,
        job: impl Fn(usize, P) + Sync,
    ) {
        match self.team_for(out.count() * size_of::<P::Value>()) {
            Some(team) => team.share(out, unit, &job),
            None => job(0, out),
        }
    }
}

//! Shares a slice between the calling thread and its helpers.

use super::{Threads, pool};
use crate::cells::Pieces;
use rayon::{Scope, ThreadPool};
use std::sync::{Mutex, PoisonError};

/// The smallest fill that is shared. Waking a helper and waiting for it takes about 50 µs, which
/// half this size does not win back.
const THRESHOLD_BYTES: usize = 4 << 20;
/// The least work for each thread.
const BYTES_PER_THREAD: usize = 1 << 20;
/// The smallest part that a thread takes. Each part costs a seek.
const SMALLEST_PART_BYTES: usize = 64 << 10;

pub struct Team {
    /// `None` is the caller's current pool.
    pool: Option<&'static ThreadPool>,
    /// Threads, the caller included.
    size: usize,
}

impl Threads {
    /// The team to fill this many bytes, or `None` if the caller should work alone.
    #[inline]
    pub(crate) fn team_for(self, bytes: usize) -> Option<Team> {
        if bytes < THRESHOLD_BYTES { None } else { self.team(bytes / BYTES_PER_THREAD) }
    }

    fn team(self, wanted: usize) -> Option<Team> {
        let pool = match self {
            Self::Auto if rayon::current_thread_index().is_none() => Some(pool::private()?),
            Self::CurrentPool => None,
            Self::Auto | Self::Single => return None,
        };
        let threads = pool.map_or_else(rayon::current_num_threads, ThreadPool::current_num_threads);
        (threads > 1).then_some(Team { pool, size: wanted.min(threads) })
    }
}

impl Team {
    /// Calls `job` on parts of `out`, each a multiple of `unit` long, with the part's offset.
    ///
    /// The caller starts at once, and parts shrink as the work runs out, so that all threads finish
    /// together however late they wake.
    pub fn share<P: Pieces>(self, out: P, unit: usize, job: &(dyn Fn(usize, P) + Sync)) {
        let (len, smallest) = (out.count(), SMALLEST_PART_BYTES / size_of::<P::Value>());
        let remaining = Mutex::new(out);
        let take = || {
            let mut rest = remaining.lock().unwrap_or_else(PoisonError::into_inner);
            let (offset, share) = (len - rest.count(), rest.count() / (2 * self.size));
            let part = rest.take_up_to(share.max(smallest).next_multiple_of(unit));
            (part.count() > 0).then_some((offset, part))
        };
        self.run(&|| {
            while let Some((offset, part)) = take() {
                job(offset, part);
            }
        });
    }

    fn run<'a>(&self, work: &'a (dyn Fn() + Sync)) {
        let start = |scope: &Scope<'a>| {
            for _ in 1..self.size {
                scope.spawn(|_| work());
            }
            work();
        };
        match self.pool {
            Some(pool) => pool.in_place_scope(start),
            None => rayon::in_place_scope(start),
        }
    }
}

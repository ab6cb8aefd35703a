//! Shares a slice between the calling thread and its helpers.

use super::{Threads, float_mode::FloatMode, memory, pool::Pool, thread_limit};
use crate::cells::Pieces;
use rayon::Scope;
use std::sync::{Arc, Mutex, PoisonError};

/// The smallest fill that is shared. Waking a helper and waiting for it takes about 50 µs, which
/// half this size does not win back.
const THRESHOLD_BYTES: usize = 4 << 20;
/// The least work for each thread.
const BYTES_PER_THREAD: usize = 1 << 20;
/// The smallest part that a thread takes. Each part costs a seek.
const SMALLEST_PART_BYTES: usize = 64 << 10;

pub struct Team {
    /// `None` is the caller's current pool.
    pool: Option<Arc<Pool>>,
    /// Threads, the caller included.
    size: usize,
    /// The caller's.
    mode: FloatMode,
}

impl Threads {
    /// The team to fill this many bytes, or `None` if the caller should work alone.
    #[inline]
    pub(crate) fn team_for(self, bytes: usize) -> Option<Team> {
        if bytes < THRESHOLD_BYTES { None } else { self.team(bytes / BYTES_PER_THREAD) }
    }

    fn team(self, wanted: usize) -> Option<Team> {
        if self != Self::Single {
            memory::find(memory::TO_SHARE)?;
        }
        let limit = match self {
            Self::Auto if rayon::current_thread_index().is_none() => thread_limit(),
            Self::CurrentPool => rayon::current_num_threads(),
            Self::Auto | Self::Single => 1,
        };
        let size = Some(wanted.min(limit)).filter(|&size| size > 1)?;
        let mode = FloatMode::current();
        let pool = match self {
            Self::CurrentPool => None,
            _ => Some(Pool::with_at_least(size - 1, mode)?),
        };
        Some(Team { pool, size, mode })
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
        let mode = self.mode;
        let start = |scope: &Scope<'a>| {
            for _ in 1..self.size {
                // A helper that rounds differently would make the values depend on who takes which part.
                scope.spawn(move |_| {
                    if FloatMode::current() == mode {
                        work();
                    }
                });
            }
            work();
        };
        match &self.pool {
            Some(pool) => pool.in_place_scope(start),
            None => rayon::in_place_scope(start),
        }
    }
}

/// Each part waits until every thread of the team holds one.
#[cfg(all(test, any(unix, windows)))]
#[test]
fn every_helper_does_work() {
    use std::{collections::HashSet, sync::Condvar, thread, time::Duration};

    let assert_workers = |threads: Threads, expected: usize| {
        let (workers, arrival) = (Mutex::new(HashSet::new()), Condvar::new());
        let team = threads.team_for(THRESHOLD_BYTES).expect("a large fill is shared");
        team.share(&mut std::vec![0u8; THRESHOLD_BYTES][..], 1, &|_, _| {
            let mut workers = workers.lock().unwrap();
            workers.insert(thread::current().id());
            arrival.notify_all();
            let wait = arrival
                .wait_timeout_while(workers, Duration::from_secs(60), |all| all.len() < expected);
            assert!(!wait.unwrap().1.timed_out());
        });
        assert_eq!(workers.into_inner().unwrap().len(), expected);
    };
    super::set_thread_limit(3);
    assert_workers(Threads::Auto, 3);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    pool.install(|| assert_workers(Threads::CurrentPool, 4));
}

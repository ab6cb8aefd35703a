//! How many threads a fill may use.

use super::memory;
use super::per_process::PerProcess;
use super::pool::stop_threads;
use core::num::NonZeroUsize;
use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, thread};

/// 0 if the program has set none.
static CHOSEN: AtomicUsize = AtomicUsize::new(0);
/// Kept, since counting the cores reads files. A forked worker may set its own environment.
static DEFAULT: PerProcess<Option<usize>> = PerProcess::new();

/// Sets [`thread_limit`] for the whole process. 0 restores the default, and works it out again.
///
/// ```
/// gaussfill::set_thread_limit(1); // every fill stays on the thread that calls it
/// assert_eq!(gaussfill::thread_limit(), 1);
/// ```
pub fn set_thread_limit(limit: usize) {
    if limit == 0 {
        DEFAULT.try_with(Option::take);
    }
    if CHOSEN.swap(limit, Relaxed) != limit || limit == 0 {
        stop_threads();
    }
}

/// The most threads that share a fill under [`Threads::Auto`](super::Threads::Auto), the caller
/// included. It never changes the values.
///
/// It is the first there is of: the limit given to [`set_thread_limit`], `RAYON_NUM_THREADS`,
/// `OMP_NUM_THREADS`, and the number of cores that the process may use.
pub fn thread_limit() -> usize {
    let remembered = |known: &mut Option<usize>| {
        *known = known.or_else(default);
        *known
    };
    match CHOSEN.load(Relaxed) {
        0 => DEFAULT.try_with(remembered).unwrap_or_else(default).unwrap_or(1),
        chosen => chosen,
    }
}

fn default() -> Option<usize> {
    memory::find(memory::TO_START)?;
    // OpenMP takes a list, with a count for each level of nesting.
    let count_in = |name| env::var(name).ok()?.split(',').next()?.trim().parse().ok();
    let limit = count_in("RAYON_NUM_THREADS")
        .or_else(|| count_in("OMP_NUM_THREADS"))
        .or_else(|| thread::available_parallelism().ok());
    Some(limit.map_or(1, NonZeroUsize::get))
}

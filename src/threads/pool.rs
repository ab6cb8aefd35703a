//! The private pool. Rayon's global one hangs after `fork`, and when a caller outside it holds a
//! lock that its tasks wait for.
//!
//! Its threads stay between fills, since starting and ending them would slow one of 4 MiB by half.

use super::float_mode::FloatMode;
use super::memory;
use super::per_process::PerProcess;
use rayon::{Scope, ThreadPool, ThreadPoolBuilder};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{format, vec::Vec};

/// A thread can block for ever at its start: on a lock that was held when this process was forked,
/// or on the dynamic loader's, if a library fills while it is being loaded.
const START_TIME_LIMIT: Duration = Duration::from_secs(2);

static STATE: PerProcess<State> = PerProcess::new();

#[derive(Default)]
struct State {
    pool: Option<Arc<Pool>>,
    start_failed: bool,
}

/// Ends the idle threads that large fills have started. The next large fill starts them again.
///
/// Call it before anything that wants a process with one thread, or before unloading the library.
/// `fork` is safe without it. It does not wait for fills on other threads, whose helpers may stay.
pub fn stop_threads() {
    drop(STATE.try_with(core::mem::take));
}

pub struct Pool {
    /// Dropped first, which tells the threads to end.
    rayon: ThreadPool,
    threads: JoinOnDrop,
    /// That of the thread which started it.
    mode: FloatMode,
}

impl Pool {
    /// This process's pool, started again if it is smaller than this or in another mode. If that
    /// fails, the one that there was.
    pub fn with_at_least(size: usize, mode: FloatMode) -> Option<Arc<Self>> {
        STATE.try_with(|State { pool, start_failed }| {
            let suits = pool.as_ref().is_some_and(|pool| pool.size() >= size && pool.mode == mode);
            if !suits && !*start_failed && memory::find(memory::TO_START).is_some() {
                match Self::start(size, mode) {
                    Some(started) => *pool = Some(Arc::new(started)),
                    None => *start_failed = true,
                }
            }
            pool.clone()
        })?
    }

    fn start(size: usize, mode: FloatMode) -> Option<Self> {
        let ((started, starts), mut handles) = (mpsc::channel(), Vec::new());
        let rayon = ThreadPoolBuilder::new()
            .num_threads(size)
            .spawn_handler(|worker| {
                let builder = thread::Builder::new().name(format!("gaussfill-{}", worker.index()));
                builder.spawn(|| worker.run()).map(|handle| handles.push(handle))
            })
            .start_handler(move |_| _ = started.send(()))
            .build()
            .ok()?;
        let all_run = handles.iter().all(|_| starts.recv_timeout(START_TIME_LIMIT).is_ok());
        all_run.then(|| Self { rayon, threads: JoinOnDrop(handles), mode })
    }

    pub fn size(&self) -> usize {
        self.threads.0.len()
    }

    pub fn in_place_scope<'a>(&self, start: impl FnOnce(&Scope<'a>)) {
        self.rayon.in_place_scope(start);
    }
}

struct JoinOnDrop(Vec<JoinHandle<()>>);

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

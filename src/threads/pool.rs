//! The private pool. Rayon's global one hangs after `fork`, and when a caller outside it holds a
//! lock that its tasks wait for.

use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Mutex, mpsc};
use std::time::Duration;
use std::{boxed::Box, format};

/// A thread can block for ever at its start, on a lock that was held when this process was forked.
const START_TIME_LIMIT: Duration = Duration::from_secs(2);

/// This process's pool, or `None` if its threads cannot run.
pub fn private() -> Option<&'static ThreadPool> {
    type Tagged = (forkguard::Guard, Option<&'static ThreadPool>);
    static POOL: Mutex<Option<Tagged>> = Mutex::new(None);

    // Never wait: the holder may be a thread that a fork left behind.
    let mut slot = POOL.try_lock().ok()?;
    if slot.as_mut().is_none_or(|(guard, _)| guard.detected_fork()) {
        *slot = Some((forkguard::Guard::try_new().ok()?, start()));
    }
    slot.as_ref()?.1
}

fn start() -> Option<&'static ThreadPool> {
    let (started, starts) = mpsc::channel();
    let pool = ThreadPoolBuilder::new()
        .thread_name(|index| format!("gaussfill-{index}"))
        .start_handler(move |_| _ = started.send(()))
        .build()
        .ok()?;
    // Never dropped: in a forked child that would wake threads which do not exist.
    let pool: &ThreadPool = Box::leak(Box::new(pool));
    let mut workers = 0..pool.current_num_threads();
    workers.all(|_| starts.recv_timeout(START_TIME_LIMIT).is_ok()).then_some(pool)
}

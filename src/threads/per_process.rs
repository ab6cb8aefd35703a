//! State that a forked child starts afresh.

use forkguard::Guard;
use std::sync::Mutex;

pub struct PerProcess<T>(Mutex<Option<(Guard, T)>>);

impl<T: Default> PerProcess<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// `None` if the state is in use. It never waits: the user may be a thread that a fork left behind.
    pub fn try_with<R>(&self, action: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut slot = self.0.try_lock().ok()?;
        if slot.as_mut().is_some_and(|(guard, _)| guard.detected_fork()) {
            // Dropping it would wait for threads that do not exist here.
            core::mem::forget(slot.take());
        }
        if slot.is_none() {
            *slot = Some((Guard::try_new().ok()?, T::default()));
        }
        slot.as_mut().map(|(_, state)| action(state))
    }
}

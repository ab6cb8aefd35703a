//! What changes the speed and no value, and the version.

use crate::boundary::{Status, guarded, required, write_name};
use crate::generator::update;
use gaussfill::{Backend, Error, Generator, Threads};
use std::ffi::{CStr, c_char};

#[unsafe(no_mangle)]
extern "C" fn gaussfill_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_set_parallel(rng: Option<&mut Generator>, parallel: bool) -> Status {
    update(rng, |rng| {
        rng.set_threads(if parallel { Threads::Auto } else { Threads::Single });
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_is_parallel(rng: Option<&Generator>) -> bool {
    rng.is_some_and(|rng| rng.threads() != Threads::Single)
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_set_thread_limit(limit: usize) {
    gaussfill::set_thread_limit(limit);
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_thread_limit() -> usize {
    gaussfill::thread_limit()
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_stop_threads() {
    gaussfill::stop_threads();
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gaussfill_set_backend(
    rng: Option<&mut Generator>,
    name: *const c_char,
) -> Status {
    update(rng, |rng| {
        // SAFETY: it is not null, and the caller vouches that it is a C string.
        let name = required("name", (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }))?;
        rng.set_backend(name.to_str().unwrap_or_default().parse()?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gaussfill_backend(
    rng: Option<&Generator>,
    name: *mut c_char,
    len: usize,
) -> Status {
    // SAFETY: the caller vouches for the memory.
    guarded(|| unsafe { write_name(required("rng", rng)?.backend().name(), name, len) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gaussfill_available_backend(
    index: usize,
    name: *mut c_char,
    len: usize,
) -> Status {
    guarded(|| {
        let backend = Backend::available().nth(index).ok_or(Error::UnavailableBackend)?;
        // SAFETY: the caller vouches for the memory.
        unsafe { write_name(backend.name(), name, len) }
    })
}

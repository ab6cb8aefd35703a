//! The free function, on a generator for each thread.

use super::Generator;
use crate::cells::Blank;
use crate::float::Float;
use crate::kernel::sequences::Unchanged;
use core::cell::RefCell;
use core::mem::MaybeUninit;
use forkguard::Guard;

std::thread_local! {
    // Kept between calls, since asking the operating system for a seed or a process id costs
    // more than a short fill.
    static LOCAL: RefCell<Option<(Guard, Generator)>> = const { RefCell::new(None) };
}

/// Fills `out` with standard normals, seeded by the operating system.
///
/// Each thread and each forked process gets different values. For values that you can get again,
/// use a [`Generator`].
///
/// ```
/// let mut noise = vec![0.0f64; 1000];
/// gaussfill::fill_normal(&mut noise);
/// assert!(noise.iter().all(|z| z.abs() < 9.5 && *z != 0.0));
/// ```
///
/// # Panics
/// If the operating system gives no seed. [`Generator::from_os`] returns that as an error.
#[inline]
pub fn fill_normal<F: Float>(out: &mut [F]) {
    fill(out.into());
}

/// [`fill_normal`] for memory that may be uninitialised. It writes every cell.
#[inline]
pub fn fill_normal_uninit<F: Float>(out: &mut [MaybeUninit<F>]) {
    fill::<F>(out.into());
}

#[inline]
fn fill<F: Float>(out: Blank<'_, F>) {
    LOCAL.with_borrow_mut(|local| {
        if local.as_mut().is_none_or(|(guard, _)| guard.detected_fork()) {
            seed(local);
        }
        if let Some((_, rng)) = local {
            rng.reader::<F>().fill_normals(Unchanged, out);
        }
    });
}

#[cold]
fn seed(local: &mut Option<(Guard, Generator)>) {
    // Emptied first, so that a caught panic cannot leave a child with its parent's generator.
    *local = None;
    let rng = Generator::from_os().unwrap_or_else(|error| panic!("{error}"));
    *local = Some((forkguard::new(), rng));
}

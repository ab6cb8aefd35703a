//! Fills and seeks. cbindgen does not expand macros, so each float type has its own functions.

use crate::generator::{Generator, update};
use crate::pointers::buffer;
use crate::status::Status;
use gaussfill::{Error, Normal, Uniform};

/// # Safety
/// `out` is null or valid for `len` values.
#[inline(always)]
unsafe fn fill<F, D>(
    rng: Option<&mut Generator>,
    (out, len): (*mut F, usize),
    distribution: impl FnOnce() -> Result<D, Error>,
    fill: impl FnOnce(&D, &mut gaussfill::Generator, &mut [F]),
) -> Status {
    update(rng, |rng| {
        // SAFETY: `buffer` checks the pointer and the length; the caller vouches for the memory.
        fill(&distribution()?, rng, unsafe { buffer(out, len)?.as_mut() });
        Ok(())
    })
}

fn seek(
    rng: Option<&mut Generator>,
    index: u64,
    seek: fn(&mut gaussfill::Generator, u64),
) -> Status {
    update(rng, |rng| {
        seek(rng, index);
        Ok(())
    })
}

/// Fills `out` with the next normals. A standard deviation of 0 is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gaussfill_fill_normal_f64(
    rng: Option<&mut Generator>,
    out: *mut f64,
    len: usize,
    mean: f64,
    std_dev: f64,
) -> Status {
    // SAFETY: the header asks the same of our caller.
    unsafe { fill(rng, (out, len), || Normal::new(mean, std_dev), Normal::fill) }
}

/// Fills `out` with the next normals. A standard deviation of 0 is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gaussfill_fill_normal_f32(
    rng: Option<&mut Generator>,
    out: *mut f32,
    len: usize,
    mean: f32,
    std_dev: f32,
) -> Status {
    // SAFETY: the header asks the same of our caller.
    unsafe { fill(rng, (out, len), || Normal::new(mean, std_dev), Normal::fill) }
}

/// Fills `out` with the next uniforms in [low, high).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gaussfill_fill_uniform_f64(
    rng: Option<&mut Generator>,
    out: *mut f64,
    len: usize,
    low: f64,
    high: f64,
) -> Status {
    // SAFETY: the header asks the same of our caller.
    unsafe { fill(rng, (out, len), || Uniform::new(low, high), Uniform::fill) }
}

/// Fills `out` with the next uniforms in [low, high).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gaussfill_fill_uniform_f32(
    rng: Option<&mut Generator>,
    out: *mut f32,
    len: usize,
    low: f32,
    high: f32,
) -> Status {
    // SAFETY: the header asks the same of our caller.
    unsafe { fill(rng, (out, len), || Uniform::new(low, high), Uniform::fill) }
}

/// Moves to the `double` normal with this index, in constant time.
#[unsafe(no_mangle)]
pub extern "C" fn gaussfill_seek_normal_f64(rng: Option<&mut Generator>, index: u64) -> Status {
    seek(rng, index, gaussfill::Generator::seek_normal::<f64>)
}

/// Moves to the `float` normal with this index, in constant time.
#[unsafe(no_mangle)]
pub extern "C" fn gaussfill_seek_normal_f32(rng: Option<&mut Generator>, index: u64) -> Status {
    seek(rng, index, gaussfill::Generator::seek_normal::<f32>)
}

/// Moves to the `double` uniform with this index, in constant time.
#[unsafe(no_mangle)]
pub extern "C" fn gaussfill_seek_uniform_f64(rng: Option<&mut Generator>, index: u64) -> Status {
    seek(rng, index, gaussfill::Generator::seek_uniform::<f64>)
}

/// Moves to the `float` uniform with this index, in constant time.
#[unsafe(no_mangle)]
pub extern "C" fn gaussfill_seek_uniform_f32(rng: Option<&mut Generator>, index: u64) -> Status {
    seek(rng, index, gaussfill::Generator::seek_uniform::<f32>)
}

//! A generator's four sequences: their plain values, and their positions.

use crate::boundary::{Buffer, Status, guarded, in_both_types, required};
use crate::generator::update;
use gaussfill::{Float, Generator};
use rand_core::Rng;
use std::ffi::c_void;
use std::mem::MaybeUninit;

in_both_types! {
    "";
    fn normal(rng: Option<&mut Generator>) -> F {
        required("rng", rng).map_or(F::NAN, Generator::normal)
    }

    fn uniform(rng: Option<&mut Generator>) -> F {
        required("rng", rng).map_or(F::NAN, Generator::uniform)
    }

    fn fill_unseeded_normal(out: *mut F, len: usize) -> Status {
        guarded(|| {
            // SAFETY: the caller vouches for the memory.
            gaussfill::fill_normal_uninit(unsafe { Buffer::new("out", out, len)?.write() });
            Ok(())
        })
    }

    fn seek_normal(rng: Option<&mut Generator>, index: u64) -> Status {
        seek(rng, |rng| rng.seek_normal::<F>(index))
    }

    fn seek_uniform(rng: Option<&mut Generator>, index: u64) -> Status {
        seek(rng, |rng| rng.seek_uniform::<F>(index))
    }

    fn normal_position(rng: Option<&Generator>) -> u64 {
        required("rng", rng).map_or(0, Generator::normal_position::<F>)
    }

    fn uniform_position(rng: Option<&Generator>) -> u64 {
        required("rng", rng).map_or(0, Generator::uniform_position::<F>)
    }
}

fn seek(rng: Option<&mut Generator>, go: impl FnOnce(&mut Generator)) -> Status {
    update(rng, |rng| {
        go(rng);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_skip_ahead(rng: Option<&mut Generator>, count: u64) -> Status {
    fn skip<F: Float>(rng: &mut Generator, count: u64) {
        rng.seek_normal::<F>(rng.normal_position::<F>().wrapping_add(count));
        rng.seek_uniform::<F>(rng.uniform_position::<F>().wrapping_add(count));
    }
    seek(rng, |rng| {
        skip::<f64>(rng, count);
        skip::<f32>(rng, count);
    })
}

#[unsafe(no_mangle)]
extern "C-unwind" fn gaussfill_next_u64(rng: Option<&mut Generator>) -> u64 {
    required("rng", rng).map_or(0, Generator::next_u64)
}

#[unsafe(no_mangle)]
extern "C-unwind" fn gaussfill_next_u32(rng: Option<&mut Generator>) -> u32 {
    required("rng", rng).map_or(0, Generator::next_u32)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gaussfill_fill_u64(
    rng: Option<&mut Generator>,
    out: *mut u64,
    len: usize,
) -> Status {
    update(rng, |rng| {
        // SAFETY: the caller vouches for the memory.
        rng.fill_u64_uninit(unsafe { Buffer::new("out", out, len)?.write() });
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gaussfill_fill_u32(
    rng: Option<&mut Generator>,
    out: *mut u32,
    len: usize,
) -> Status {
    update(rng, |rng| {
        // SAFETY: the caller vouches for the memory.
        rng.fill_u32_uninit(unsafe { Buffer::new("out", out, len)?.write() });
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn gaussfill_fill_bytes(
    rng: Option<&mut Generator>,
    out: *mut c_void,
    len: usize,
) -> Status {
    update(rng, |rng| {
        // SAFETY: the caller vouches for the memory.
        let out: &mut [MaybeUninit<u8>] = unsafe { Buffer::new("out", out.cast(), len)?.write() };
        rng.fill_bytes_uninit(out);
        Ok(())
    })
}

//! Noise keyed by step and id.

use crate::boundary::{Buffer, Status, guarded, in_both_types, required};
use gaussfill::Generator;

macro_rules! keyed {
    ($($suffix:literal: $fill:ident($id:ty);)*) => {$(
        in_both_types! {
            $suffix;
            fn keyed(
                rng: Option<&Generator>, out: *mut F, len: usize,
                step: u64, ids: *const $id, ids_len: usize
            ) -> Status {
                guarded(|| {
                    let noise = required("rng", rng)?.keyed(step);
                    let out = Buffer::new("out", out, len)?;
                    let ids = Buffer::new("ids", ids, ids_len)?.apart_from(&out)?;
                    // SAFETY: the caller vouches for the memory, and the two are apart.
                    Ok(unsafe { noise.$fill(ids.read(), out.write()) }?)
                })
            }
        }
    )*};
}

keyed! {
    "_normal": fill_normal_uninit(u64);
    "_normal_ids32": fill_normal_uninit(u32);
    "_uniform": fill_uniform_uninit(u64);
    "_uniform_ids32": fill_uniform_uninit(u32);
}

//! Normals from the caller's own uniforms.

use crate::boundary::{Buffer, Status, guarded, in_both_types};
use gaussfill::{Backend, inverse_cdf_in_place};

in_both_types! {
    "";
    fn box_muller(u1: *const F, u2: *const F, z1: *mut F, z2: *mut F, len: usize) -> Status {
        guarded(|| {
            let z1 = Buffer::new("z1", z1, len)?;
            let z2 = Buffer::new("z2", z2, len)?.apart_from(&z1)?;
            let input = |name, u| Buffer::new(name, u, len)?.apart_from(&z1)?.apart_from(&z2);
            let (u1, u2) = (input("u1", u1)?, input("u2", u2)?);
            // SAFETY: the caller vouches for the memory, and each output is apart from the rest.
            let (u1, u2, z1, z2) = unsafe { (u1.read(), u2.read(), z1.write(), z2.write()) };
            Ok(Backend::best().box_muller_uninit(u1, u2, z1, z2)?)
        })
    }

    fn inverse_cdf(p: *const F, z: *mut F, len: usize) -> Status {
        guarded(|| {
            let in_place = p == z;
            let (p, z) = (Buffer::new("p", p, len)?, Buffer::new("z", z, len)?);
            if in_place {
                // SAFETY: the caller vouches for the memory.
                return Ok(inverse_cdf_in_place(unsafe { z.update() })?);
            }
            // SAFETY: the same, and the two are apart.
            let (p, z) = unsafe { (p.apart_from(&z)?.read(), z.write()) };
            Ok(Backend::best().inverse_cdf_uninit(p, z)?)
        })
    }
}

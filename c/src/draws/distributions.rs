//! The distributions of one variable.

use crate::boundary::{Buffer, Outcome, Refusal, Status, in_both_types, required};
use crate::generator::update;
use gaussfill::generic::{Distribution, Each};
use gaussfill::{ChiSquared, Exp, Gamma, LogNormal, Normal, StudentT, TruncatedNormal, Uniform};
use gaussfill::{Float, Generator, Parameter};

/// Exports `sample`, `fill` and `fill_each` for each line.
macro_rules! distributions {
    ($($name:ident: $law:ident($($parameter:ident[$len:ident]),+);)*) => {$(
        in_both_types! {
            concat!("_", stringify!($name));
            fn sample(rng: Option<&mut Generator>, $($parameter: F),+) -> F {
                let law = $law::new($($parameter),+).map_err(Refusal::from);
                law.and_then(|law| Ok(law.sample(required("rng", rng)?))).unwrap_or(F::NAN)
            }

            fn fill(
                rng: Option<&mut Generator>, out: *mut F, len: usize, $($parameter: F),+
            ) -> Status {
                update(rng, |rng| {
                    let law = $law::new($($parameter),+)?;
                    // SAFETY: the caller vouches for the memory.
                    law.fill_uninit(rng, unsafe { Buffer::new("out", out, len)?.write() });
                    Ok(())
                })
            }

            fn fill_each(
                rng: Option<&mut Generator>, out: *mut F, len: usize,
                $($parameter: *const F, $len: usize),+
            ) -> Status {
                update(rng, |rng| {
                    let out = Buffer::new("out", out, len)?;
                    // SAFETY: the caller vouches for the memory.
                    let columns = unsafe {
                        [$(column(stringify!($parameter), $parameter, $len, &out)?),+]
                    };
                    // SAFETY: the same, and no column overlaps it.
                    let out = unsafe { out.write() };
                    match columns {
                        // Most of C++'s and Fortran's fills. `Each` would slow short ones.
                        [$(Parameter::All($parameter)),+] => {
                            $law::new($($parameter),+)?.fill_uninit(rng, out);
                        }
                        _ => Each::<F, $law<F>, _, _>::new(columns, len)?.fill_uninit(rng, out),
                    }
                    Ok(())
                })
            }
        }
    )*};
}

distributions! {
    normal: Normal(mean[mean_len], std_dev[std_dev_len]);
    uniform: Uniform(low[low_len], high[high_len]);
    log_normal: LogNormal(mean[mean_len], std_dev[std_dev_len]);
    truncated_normal:
        TruncatedNormal(mean[mean_len], std_dev[std_dev_len], low[low_len], high[high_len]);
    exponential: Exp(rate[rate_len]);
    gamma: Gamma(shape[shape_len], scale[scale_len]);
    chi_squared: ChiSquared(degrees[degrees_len]);
    student_t: StudentT(degrees[degrees_len]);
}

in_both_types! {
    "_normal";
    fn add(rng: Option<&mut Generator>, signal: *mut F, len: usize, mean: F, std_dev: F) -> Status {
        update(rng, |rng| {
            let noise = Normal::new(mean, std_dev)?;
            // SAFETY: the caller vouches for the memory.
            noise.add_to(rng, unsafe { Buffer::new("signal", signal, len)?.update() });
            Ok(())
        })
    }

    fn add_each(
        rng: Option<&mut Generator>, signal: *mut F, len: usize,
        mean: *const F, mean_len: usize, std_dev: *const F, std_dev_len: usize
    ) -> Status {
        update(rng, |rng| {
            let signal = Buffer::new("signal", signal, len)?;
            // SAFETY: the caller vouches for the memory, and `column` refuses an overlap.
            unsafe {
                let mean = column("mean", mean, mean_len, &signal)?;
                let std_dev = column("std_dev", std_dev, std_dev_len, &signal)?;
                Ok(Normal::add_each(rng, mean, std_dev, signal.update())?)
            }
        })
    }
}

/// One value for all the cells of `out`, or one for each.
///
/// # Safety
/// `values` is null or holds `len` values, which only this call may change during `'a`.
#[inline(always)]
unsafe fn column<'a, F: Float>(
    name: &'static str,
    values: *const F,
    len: usize,
    out: &Buffer<F>,
) -> Outcome<Parameter<'a, F>> {
    let values = Buffer::new(name, values, len)?;
    // SAFETY: a single value is copied before `out` is written, and others are apart from it.
    Ok(unsafe {
        match len {
            1 => Parameter::All(values.read()[0]),
            _ => Parameter::Each(values.apart_from(out)?.read()),
        }
    })
}

//! Status codes.

use gaussfill::{Error, Requirement};
use std::ffi::{CStr, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result of a call.
#[repr(C)]
#[derive(Clone, Copy)]
#[expect(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum Status {
    GaussfillOk = 0,
    GaussfillNullPointer,
    GaussfillBadBuffer,
    GaussfillNotFinite,
    GaussfillBadStdDev,
    GaussfillEmptyRange,
    GaussfillBadCheckpoint,
    GaussfillNewerCheckpoint,
    GaussfillUnavailableBackend,
    GaussfillNoEntropy,
    GaussfillInternalError,
}

/// In the order of the codes.
const MESSAGES: [&CStr; Status::GaussfillInternalError as usize + 1] = [
    c"success",
    c"a pointer is null",
    c"a buffer is misaligned, or its length is too small or impossibly large",
    c"the mean, a bound or the width of the range is infinite or NaN",
    c"the standard deviation is negative, infinite or NaN",
    c"the upper bound is not greater than the lower bound",
    c"the bytes are not a checkpoint, or it is cut short or damaged",
    c"the checkpoint needs a newer gaussfill",
    c"no backend of that name runs here",
    c"the operating system gave no seed",
    c"an internal error in gaussfill",
];

/// What a status means, as a string that lives for ever.
#[unsafe(no_mangle)]
pub extern "C" fn gaussfill_status_message(status: c_int) -> *const c_char {
    MESSAGES.get(status as usize).unwrap_or(&c"an unknown status").as_ptr()
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::InvalidValue { requirement: Requirement::NotNegative, .. } => {
                Self::GaussfillBadStdDev
            }
            Error::InvalidValue { requirement: Requirement::AboveLow, .. } => {
                Self::GaussfillEmptyRange
            }
            Error::InvalidValue { .. } => Self::GaussfillNotFinite,
            Error::NotACheckpoint | Error::DamagedCheckpoint | Error::LengthMismatch { .. } => {
                Self::GaussfillBadCheckpoint
            }
            Error::CheckpointVersion(_) => Self::GaussfillNewerCheckpoint,
            Error::UnavailableBackend => Self::GaussfillUnavailableBackend,
            Error::NoEntropy(_) => Self::GaussfillNoEntropy,
            _ => Self::GaussfillInternalError,
        }
    }
}

/// Runs a call's body, and keeps any panic on this side of the boundary.
#[inline(always)]
pub fn guarded(body: impl FnOnce() -> Result<(), Status>) -> Status {
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(result) => result.err().unwrap_or(Status::GaussfillOk),
        Err(_) => Status::GaussfillInternalError,
    }
}

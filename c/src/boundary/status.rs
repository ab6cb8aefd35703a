//! Status codes, and the text of each thread's last refusal.

use gaussfill::{Error, Requirement};
use std::cell::Cell;
use std::ffi::{CStr, c_char, c_int};
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The result of a call. New codes go last.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum Status {
    Ok,
    NullPointer,
    BadBuffer,
    NotFinite,
    BadStdDev,
    EmptyRange,
    BadCheckpoint,
    NewerCheckpoint,
    UnavailableBackend,
    NoEntropy,
    InternalError,
    OutOfMemory,
    LengthMismatch,
    Overlap,
    BadParameter,
    BadCovariance,
}

/// In the order of the codes.
const MESSAGES: [&CStr; Status::BadCovariance as usize + 1] = [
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
    c"memory has run out",
    c"the lengths of the arrays do not match",
    c"an output overlaps another array",
    c"a parameter or a probability is outside its range",
    c"the covariance is asymmetric or indefinite",
];

const TEXT_LEN: usize = 256;

thread_local! {
    static LAST_ERROR: Cell<[u8; TEXT_LEN]> = const { Cell::new([0; _]) };
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_status_message(status: c_int) -> *const c_char {
    MESSAGES.get(status as usize).unwrap_or(&c"an unknown status").as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn gaussfill_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast())
}

pub type Outcome<T = ()> = Result<T, Refusal>;

/// A status whose cause `gaussfill_last_error` now gives.
pub struct Refusal(Status);

impl Refusal {
    /// It allocates nothing, since the cause may be that memory has run out.
    #[cold]
    #[inline(never)]
    pub fn new(status: Status, why: impl Display) -> Self {
        let mut text = [0; TEXT_LEN];
        // A text that does not fit is cut short, before the final zero.
        let _ = write!(&mut text[..TEXT_LEN - 1], "{why}");
        LAST_ERROR.set(text);
        Self(status)
    }

    #[cold]
    #[inline(never)]
    pub fn of(status: Status, argument: &str, fault: &str) -> Self {
        Self::new(status, format_args!("{argument} {fault}"))
    }
}

impl From<Status> for Refusal {
    #[cold]
    fn from(status: Status) -> Self {
        Self::new(status, MESSAGES[status as usize].to_string_lossy())
    }
}

impl From<Error> for Refusal {
    #[cold]
    fn from(error: Error) -> Self {
        Self::new(error.into(), error)
    }
}

impl From<Error> for Status {
    fn from(error: Error) -> Self {
        match error {
            Error::InvalidValue { name, requirement, .. } => match requirement {
                Requirement::Finite => Self::NotFinite,
                Requirement::AboveLow | Requirement::NotBelowLow => Self::EmptyRange,
                Requirement::NotNegative if name == "std_dev" => Self::BadStdDev,
                _ => Self::BadParameter,
            },
            Error::LengthMismatch { .. }
            | Error::PartialVector { .. }
            | Error::PartialRow { .. }
            | Error::NoDimensions => Self::LengthMismatch,
            Error::Asymmetric { .. } | Error::Indefinite => Self::BadCovariance,
            Error::NotACheckpoint | Error::DamagedCheckpoint => Self::BadCheckpoint,
            Error::CheckpointVersion(_) => Self::NewerCheckpoint,
            Error::UnavailableBackend => Self::UnavailableBackend,
            Error::NoEntropy(_) => Self::NoEntropy,
            Error::OutOfMemory { .. } => Self::OutOfMemory,
            _ => Self::InternalError,
        }
    }
}

/// Runs a call's body, and keeps any panic on this side of the boundary.
#[inline(always)]
pub fn guarded(body: impl FnOnce() -> Outcome) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body));
    match outcome.unwrap_or_else(|_| Err(Status::InternalError.into())) {
        Ok(()) => Status::Ok,
        Err(Refusal(status)) => status,
    }
}

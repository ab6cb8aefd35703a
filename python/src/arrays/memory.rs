//! Keeps the memory of the last large result that was freed, for the next of its size.
//!
//! Once a result and a temporary made from it are both freed, glibc hands their pages back to the
//! system. A loop then spends several times longer faulting them in again than we take to fill
//! them. Holding one block back prevents that. NumPy's NEP 49 describes the hook.

use pyo3::ffi::PyObject;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyCapsule;
use spin::mutex::SpinMutex;
use std::ffi::{CStr, c_void};
use std::ops::RangeInclusive;
use std::ptr::{self, NonNull};
use std::sync::OnceLock;

/// In bytes. glibc keeps smaller blocks anyway, and never keeps larger ones.
const WORTH_KEEPING: RangeInclusive<usize> = 128 << 10..=32 << 20;
const CAPSULE: &CStr = c"mem_handler";

/// NumPy's `PyDataMem_Handler`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Handler {
    name: [u8; 127],
    version: u8,
    context: usize,
    malloc: unsafe extern "C" fn(usize, usize) -> *mut c_void,
    calloc: usize,
    realloc: usize,
    free: unsafe extern "C" fn(usize, *mut c_void, usize),
}

/// NumPy's own handler, which does the allocating.
static DEFAULT: OnceLock<Handler> = OnceLock::new();
/// The address and size of the block that is held back. Nobody waits for the lock.
static SPARE: SpinMutex<Option<(usize, usize)>> = SpinMutex::new(None);
static HOOK: PyOnceLock<Hook> = PyOnceLock::new();

struct Hook {
    /// `PyDataMem_SetHandler`.
    set: unsafe extern "C" fn(*mut PyObject) -> *mut PyObject,
    default: Py<PyCapsule>,
    ours: Py<PyCapsule>,
}

/// Call it once, before `recycling`.
pub fn prepare(py: Python<'_>) -> PyResult<()> {
    let table = py.import("numpy._core._multiarray_umath")?.getattr("_ARRAY_API")?;
    let table = table.cast::<PyCapsule>()?.pointer_checked(None)?.cast::<*const c_void>();
    // SAFETY: these are the fixed places of `PyDataMem_SetHandler` and `PyDataMem_DefaultHandler` in
    // NumPy's C API, which lives as long as the process. So does our handler.
    let hook = unsafe {
        let default =
            Bound::from_borrowed_ptr(py, *table.add(306).cast::<*mut *mut PyObject>().read());
        let default = default.cast_into::<PyCapsule>()?;
        let handler = default.pointer_checked(Some(CAPSULE))?.cast::<Handler>().read();
        let mut ours = Handler { name: [0; _], malloc, free, ..*DEFAULT.get_or_init(|| handler) };
        ours.name[..9].copy_from_slice(b"gaussfill");
        let ours = NonNull::from(Box::leak(Box::new(ours))).cast();
        let ours = PyCapsule::new_with_pointer(py, ours, CAPSULE)?;
        Hook { set: table.add(304).cast().read(), default: default.unbind(), ours: ours.unbind() }
    };
    HOOK.get_or_init(py, || hook);
    Ok(())
}

/// Runs `allocate`, which makes one array of this many bytes.
pub fn recycling<T>(
    py: Python<'_>,
    bytes: usize,
    allocate: impl FnOnce() -> PyResult<T>,
) -> PyResult<T> {
    let Some(hook) = HOOK.get(py).filter(|_| WORTH_KEEPING.contains(&bytes)) else {
        return allocate();
    };
    // SAFETY: it takes a handler, and returns the one before or null with an error set.
    let set = |handler| unsafe { Bound::from_owned_ptr_or_err(py, (hook.set)(handler)) };
    let before = set(hook.ours.as_ptr())?;
    if !before.is(&hook.default) {
        // The program has a handler of its own.
        set(before.as_ptr())?;
        return allocate();
    }
    let array = allocate();
    set(before.as_ptr()).and(array)
}

unsafe extern "C" fn malloc(context: usize, size: usize) -> *mut c_void {
    let spare = SPARE.try_lock().and_then(|mut spare| spare.take_if(|spare| spare.1 == size));
    match (spare, DEFAULT.get()) {
        (Some((address, _)), _) => ptr::with_exposed_provenance_mut(address),
        // SAFETY: these are the arguments that NumPy would have given it.
        (None, Some(default)) => unsafe { (default.malloc)(context, size) },
        (None, None) => ptr::null_mut(),
    }
}

unsafe extern "C" fn free(context: usize, block: *mut c_void, size: usize) {
    let block = (block.expose_provenance(), size);
    let unwanted = match SPARE.try_lock() {
        Some(mut spare) if WORTH_KEEPING.contains(&size) => spare.replace(block),
        _ => Some(block),
    };
    if let (Some((address, size)), Some(default)) = (unwanted, DEFAULT.get()) {
        // SAFETY: the default handler made this block, and nothing uses it any more.
        unsafe { (default.free)(context, ptr::with_exposed_provenance_mut(address), size) }
    }
}

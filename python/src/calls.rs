//! Calls into Python. Any call that may run Python code or release the GIL goes through here.
//!
//! Before 3.14, a daemon thread that wants the GIL back while the interpreter exits is ended by
//! `pthread_exit`. That unwinds its stack, and aborts the process if it meets a Rust frame. Such a
//! thread is parked instead, as PyO3 does around `detach`, and as later Pythons do themselves.

use pyo3::ffi::{PyObject, PyObject_CallObject};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};
use std::{hint, mem, thread};

pub type Object<'py> = Bound<'py, PyAny>;
pub type Optional<'a, 'py> = Option<&'a Object<'py>>;

pub trait Arguments<'py>: IntoPyObject<'py, Output = Bound<'py, PyTuple>> {}
impl<'py, T: IntoPyObject<'py, Output = Bound<'py, PyTuple>>> Arguments<'py> for T {}

pub fn call<'py>(function: &Object<'py>, arguments: impl Arguments<'py>) -> PyResult<Object<'py>> {
    let arguments = arguments.into_pyobject(function.py()).map_err(Into::into)?;
    // SAFETY: both objects are alive, and the result is a new reference or null with an error set.
    unsafe {
        let result = call_or_park(function.as_ptr(), arguments.as_ptr());
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}

/// Calls a function of `gaussfill._arrays`.
pub fn helper<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl Arguments<'py>,
) -> PyResult<Object<'py>> {
    static HELPERS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let helpers = HELPERS.get_or_try_init(py, || py.import("gaussfill._arrays").map(Bound::unbind));
    call(&helpers?.bind(py).getattr(name)?, arguments)
}

/// `str(object)`.
pub fn text(object: &Object) -> PyResult<String> {
    call(&object.py().get_type::<PyString>(), (object,))?.extract()
}

/// # Safety
/// As for `PyObject_CallObject`.
#[inline(never)]
unsafe fn call_or_park(function: *mut PyObject, arguments: *mut PyObject) -> *mut PyObject {
    type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    struct Park;
    impl Drop for Park {
        fn drop(&mut self) {
            loop {
                thread::park();
            }
        }
    }

    let if_unwound = Park;
    // SAFETY: the two ABIs pass arguments alike. `black_box` hides the promise not to unwind.
    let result = unsafe {
        let call = mem::transmute::<Declared, Unwinding>(PyObject_CallObject);
        hint::black_box(call)(function, arguments)
    };
    mem::forget(if_unwound);
    result
}

/// From this many values on, other Python threads run meanwhile.
pub const LONG: usize = 1 << 15;

pub fn detach_if_long<T: Send>(py: Python<'_>, len: usize, work: impl FnOnce() -> T + Send) -> T {
    if len < LONG { work() } else { py.detach(work) }
}

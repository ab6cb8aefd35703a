//! The way into the kernel from generic code.

/// `compiled!(F, function as fn(…))` is the instance of a kernel function for the float type `F`.
///
/// It comes from a static, so the vector code is compiled in this crate only. In a user's crate it
/// would slow each rebuild and ignore their profile for dependencies.
macro_rules! compiled {
    ($float:ident, $function:path as $signature:ty) => {{
        struct Entry;
        impl $crate::float::Family for Entry {
            type Of<$float: $crate::float::Float> = $signature;
        }
        static BOTH: $crate::float::Both<Entry> = ($function, $function);
        *<$float as $crate::float::Scalar>::own::<Entry>(&BOTH)
    }};
}
pub(crate) use compiled;

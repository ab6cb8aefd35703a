//! Functions that are written once for `double` and `float`.

/// Exports each function twice, with `F` as either type. `fn fill` with the suffix `"_gamma"`
/// becomes `gaussfill_fill_gamma_f64` and `gaussfill_fill_gamma_f32`.
///
/// Nothing unwinds out of them: a single draw cannot panic, and the rest are `guarded`. But under
/// `"C"` the compiler would ignore which paths are cold, which slows single draws.
macro_rules! in_both_types {
    ($suffix:expr; $($functions:tt)*) => {
        in_both_types!(@one f64, $suffix; $($functions)*);
        in_both_types!(@one f32, $suffix; $($functions)*);
    };
    (
        @one $float:ident, $suffix:expr;
        $(fn $name:ident $arguments:tt $(-> $result:ty)? $body:block)*
    ) => {
        const _: () = {
            type F = $float;
            $(
                #[unsafe(export_name =
                    concat!("gaussfill_", stringify!($name), $suffix, "_", stringify!($float))
                )]
                unsafe extern "C-unwind" fn $name $arguments $(-> $result)? $body
            )*
        };
    };
}

pub(crate) use in_both_types;

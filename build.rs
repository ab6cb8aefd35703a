//! Derives the polynomial coefficients. `docs/stream.md` lists them with the errors they reach.

#[path = "build/fit.rs"]
mod fit;
#[path = "build/fixed.rs"]
mod fixed;
#[path = "build/gaussian.rs"]
mod gaussian;
#[path = "build/series.rs"]
mod series;
#[path = "build/tables.rs"]
mod tables;

use std::{env, fs, path::Path};

/// FNV-1a of every coefficient's bits. Other coefficients would be another stream.
const DIGEST: u64 = 0x2229_46FF_6420_FE3E;

fn main() {
    let mut source = String::new();
    let mut digest: u64 = 0xCBF2_9CE4_8422_2325;
    for (module, float, digits) in [("double", "f64", 53), ("single", "f32", 24)] {
        source += &format!("pub mod {module} {{\n");
        for (name, values) in tables::all(digits) {
            for byte in values.iter().flat_map(|value| value.to_le_bytes()) {
                digest = (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
            }
            source += &format!("    pub const {name}: &[{float}] = &{values:?};\n");
        }
        source += "}\n";
    }
    assert!(digest == DIGEST, "this host derived other coefficients, with digest {digest:#X}");

    let out_dir = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("coefficients.rs"), source).expect("OUT_DIR is writable");
    println!("cargo::rerun-if-changed=build.rs");

    // Without an optimiser, forced inlining gives every temporary a stack slot of its own.
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimised");
    }
}

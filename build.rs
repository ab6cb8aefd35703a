//! Derives the polynomial coefficients. `docs/stream.md` lists them with the errors they reach.

#[path = "build/fit.rs"]
mod fit;
#[path = "build/fixed.rs"]
mod fixed;
#[path = "build/series.rs"]
mod series;

use fit::fit;
use fixed::Fixed;
use std::{env, fs, path::Path};

/// FNV-1a of every coefficient's bits. Other coefficients would be another stream.
const DIGEST: u64 = 0x2680_1186_DCB7_D304;

struct Format {
    module: &'static str,
    float: &'static str,
    digits: u32,
    log_terms: usize,
    angle_terms: usize,
    exp_terms: usize,
}

const FORMATS: [Format; 2] = [
    Format {
        module: "double",
        float: "f64",
        digits: 53,
        log_terms: 7,
        angle_terms: 7,
        exp_terms: 12,
    },
    Format {
        module: "single",
        float: "f32",
        digits: 24,
        log_terms: 3,
        angle_terms: 4,
        exp_terms: 7,
    },
];

fn tables(format: &Format) -> [(&'static str, Vec<Fixed>); 5] {
    let &Format { digits, log_terms, angle_terms, exp_terms, .. } = format;
    let (ln_2, half_pi) = (series::ln_2(), series::pi() / 2);

    // -log2((1 - s) / (1 + s)) / s, in s², for |s| ≤ 3 - 2√2.
    let log = |square| series::atanh_over_x(square) * 2 / ln_2;
    let log_range = (Fixed::ZERO, (Fixed::ONE * 3 - (Fixed::ONE * 2).sqrt() * 2).powi(2));

    // g sin(πt/2) / t and g cos(πt/2), in t², for |t| ≤ 1/2. The gain g = √(2 ln 2) is what the
    // radius lacks when its logarithm is to base 2.
    let gain = (ln_2 * 2).sqrt();
    let sin = |square| gain * half_pi * series::sin_over_x(half_pi * half_pi * square);
    let cos = |square| gain * series::cos(half_pi * half_pi * square);
    let angle_range = (Fixed::ZERO, Fixed::ONE / 4);

    let ln_2_high = ln_2.round(digits);
    [
        ("LOG", fit(log, log_range, log_terms, digits)),
        ("SIN", fit(sin, angle_range, angle_terms, digits)),
        ("COS", fit(cos, angle_range, angle_terms, digits)),
        ("EXP", fit(series::exp, (-ln_2 / 2, ln_2 / 2), exp_terms, digits)),
        ("LN_2", vec![ln_2_high, (ln_2 - ln_2_high).round(digits)]),
    ]
}

fn main() {
    let mut source = String::new();
    let mut digest: u64 = 0xCBF2_9CE4_8422_2325;
    for format in &FORMATS {
        source += &format!("pub mod {} {{\n", format.module);
        for (name, table) in tables(format) {
            let values: Vec<f64> = table.into_iter().map(Fixed::to_f64).collect();
            for byte in values.iter().flat_map(|value| value.to_le_bytes()) {
                digest = (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
            }
            source += &format!("    pub const {name}: &[{}] = &{values:?};\n", format.float);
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

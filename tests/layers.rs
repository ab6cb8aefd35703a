//! Imports run one way.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom up. A module may name only its own layer and those before it.
const LAYERS: [&str; 17] = [
    "coefficients",
    "float",
    "cells",
    "backend",
    "error",
    "parameter",
    "threads",
    "kernel::compiled",
    "kernel::math",
    "kernel::bits",
    "kernel::sequences",
    "kernel::passes",
    "check",
    "generator",
    "distributions",
    "transforms",
    "interop",
];

fn layer(path: &str) -> Option<usize> {
    LAYERS.iter().position(|name| {
        path.strip_prefix(name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    })
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_module_names_one_above_it() {
    let (root, mut imports) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), 0);
    for file in sources(&root) {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let module = module.to_str().unwrap().replace(['/', '\\'], "::");
        let Some(own) = layer(&module).filter(|_| !module.ends_with("tests")) else {
            let exempt =
                ["lib", "kernel::mod"].contains(&&*module) || module.starts_with("reference");
            assert!(exempt || module.ends_with("tests"), "{module} is in no layer");
            continue;
        };
        let text = fs::read_to_string(&file).unwrap();
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            assert!(!line.contains("super::super"), "{module}: {line}");
            for path in line.split("crate::").skip(1) {
                assert!(layer(path).is_some_and(|named| named <= own), "{module}: {line}");
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

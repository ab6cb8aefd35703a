use std::{fs, path::Path};

#[test]
fn the_header_is_what_cbindgen_generates() {
    let dir = Path::new(env!("CARGO_MANIFEST_DIR"));
    let builder = cbindgen::Builder::new().with_config(cbindgen::Config::from_root_or_default(dir));
    let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join("gaussfill.h");
    builder.with_src(dir.join("src/lib.rs")).generate().unwrap().write_to_file(&fresh);
    let committed = fs::read(dir.join("include/gaussfill.h")).unwrap();
    assert!(fs::read(&fresh).unwrap() == committed, "copy {fresh:?} to c/include");
}

// Runs a Rust test binary for wasm32-unknown-unknown. It cannot print, but a failed test traps.
// Relaxed SIMD needs node 20 with this flag, or node 22.
if (parseInt(process.versions.node) < 22) require("v8").setFlagsFromString("--experimental-wasm-relaxed-simd");
const wasm = require("fs").readFileSync(process.argv[2]);
const { exports: program } = new WebAssembly.Instance(new WebAssembly.Module(wasm));
process.exit(program.main(0, 0));

// Runs a Rust test binary for wasm32-unknown-unknown. It cannot print, but a failed test traps.
const wasm = require("fs").readFileSync(process.argv[2]);
const { exports: program } = new WebAssembly.Instance(new WebAssembly.Module(wasm));
process.exit(program.main(0, 0));

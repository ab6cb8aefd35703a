// Usage: node time.js JOB MODULE    Prints `job float size sampler ns-per-value`, tab-separated.
const SIZES = [1000, 65536];
const SAMPLERS = ["gaussfill", "rand_distr"];
const VALUES_PER_TURN = 1 << 19;
const TURNS = 15;

const [job, path] = process.argv.slice(2);
const v8 = require("v8");
if (parseInt(process.versions.node) < 22) v8.setFlagsFromString("--experimental-wasm-relaxed-simd");
// The optimising compiler from the start, as a long run would have it.
v8.setFlagsFromString("--no-liftoff");
const { exports: fills } = new WebAssembly.Instance(new WebAssembly.Module(require("fs").readFileSync(path)));

for (const float of ["f64", "f32"]) {
  for (const size of SIZES) {
    const times = Math.ceil(VALUES_PER_TURN / size);
    const quickest = Object.fromEntries(SAMPLERS.map((sampler) => [sampler, Infinity]));
    for (let turn = 0; turn < TURNS; turn++) {
      for (const sampler of SAMPLERS) {
        const start = performance.now();
        fills[`${sampler}_${float}`](size, times);
        quickest[sampler] = Math.min(quickest[sampler], performance.now() - start);
      }
    }
    for (const sampler of SAMPLERS) {
      const nanoseconds = (quickest[sampler] * 1e6) / (size * times);
      console.log([job, float, size, sampler, nanoseconds.toFixed(4)].join("\t"));
    }
  }
}

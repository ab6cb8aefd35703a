"""Times the Python package beside NumPy and randompack. It prints the Rust timer's columns."""

import os
import timeit
from typing import Any

import gaussfill
import numpy as np
import randompack

SIZES = [1, 16, 256, 4096, 65_536, 1 << 20, 1 << 24]
CALLS = [
    ("rng.standard_normal()", 1),
    ("rng.normal(1.0, 2.0)", 1),
    ("rng.random()", 1),
    ("rng.uniform(1.0, 2.0)", 1),
    ("rng.lognormal()", 1),
    ("rng.normal(three, three)", 3),
    ("rng.normal(three, 2.0, (2, 3))", 6),
    ("rng.uniform(0.0, three, (2, 3))", 6),
    ("rng.normal(three, three, (30000, 3))", 90_000),
    ("rng.normal(many, many)", 90_000),
    ("rng.uniform(0.0, many)", 90_000),
    ("rng.normal(1.0, 2.0, 90000)", 90_000),
    ("rng.random(90000)", 90_000),
    ("rng.lognormal(size=90000)", 90_000),
    ("rng.multivariate_normal(three, cov)", 3),
    ("rng.multivariate_normal(three, cov, 30000)", 90_000),
    ("rng.spawn(1)", 1),
]


def report(job: str, dtype: str, size: int, sampler: str, call: str, /, **names: Any) -> None:
    """Print the quickest run, over at least three runs and 20 ms."""
    timer, number = timeit.Timer(call, globals=names), max(1, 500 // size)
    times = timer.repeat(3, number)
    while sum(times) < 0.02:
        times.append(timer.timeit(number))
    print(job, dtype, size, sampler, min(times) * 1e9 / number / size, sep="\t")


def main() -> None:
    generators: dict[str, Any] = {
        "gaussfill": gaussfill.Generator(1, parallel=False),
        "NumPy": np.random.default_rng(1),
        "NumPy on SFC64": np.random.Generator(np.random.SFC64(1)),
    }
    for name, dtype in (("f64", np.float64), ("f32", np.float32)):
        for size in SIZES:
            names = {"out": np.zeros(size, dtype), "dtype": dtype, "size": size}
            into, new = "rng.standard_normal(None, dtype, out)", "rng.standard_normal(size, dtype)"
            for sampler, rng in generators.items():
                report("python_out", name, size, sampler, into, rng=rng, **names)
                report("python_new", name, size, sampler, new, rng=rng, **names)
            report(
                "python_out", name, size, "all threads", into, rng=gaussfill.Generator(1), **names
            )
            for engine in ("x256++simd", "x256**simd", "sfc64simd"):
                call = "rng.normal(out=out)"
                report("randompack", name, size, engine, call, rng=randompack.Rng(engine), **names)

    arrays = {"three": np.arange(1.0, 4.0), "many": np.ones(90_000), "cov": np.eye(3) + 1}
    for call, size in CALLS:
        for sampler, rng in generators.items():
            report(call, "f64", size, sampler, call, rng=rng, **arrays)
    values = generators["NumPy"].standard_normal(50_000)
    call = "np.savetxt(path, values)"
    report("savetxt", "f64", len(values), "NumPy", call, np=np, path=os.devnull, values=values)


if __name__ == "__main__":
    main()

"""Builds the timers and runs them in turn."""

import os
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

# (job, float type, size) -> sampler -> nanoseconds a value
Times: TypeAlias = dict[tuple[str, str, int], dict[str, float]]

HERE = Path(__file__).parent
COMMANDS = [
    ("command_raw", 10**9, "sample --format raw -o /dev/null"),
    ("command_text", 10**7, "sample -o /dev/null"),
    ("command_check", 10**9, "check"),
    ("command_plot", 200_000, "plot -o target/scoreboard-plot.png"),
]
NATIVE = {
    "RUSTFLAGS": "-Ctarget-cpu=native",
    "RUSTC_BOOTSTRAP": "doubled,sleef,gaussfill_benches",
    "CARGO_TARGET_DIR": "target/native",
}


def run(command: str, *arguments: str | Path, **environment: str) -> str:
    words = [*command.split(), *arguments]
    return subprocess.check_output(words, env=os.environ | environment, text=True)


def build() -> None:
    cargo = "cargo build --quiet --locked --release"
    run(f"{cargo} -p gaussfill-benches -p gaussfill-c -p gaussfill-cli")
    run(f"{cargo} -p gaussfill-benches --features native", **NATIVE)
    mkl = Path(sys.prefix)
    run(
        "cc -O2 -rdynamic -o target/time_c -Ic/include",
        HERE / "time_c.c",
        f"-I{mkl / 'include'}",
        "target/release/libgaussfill.a",
        mkl / "lib" / "libmkl_rt.so.2",
        f"-Wl,-rpath,{mkl / 'lib'}",
        *["-lgsl", "-lgslcblas", "-lpthread", "-ldl", "-lm"],
    )


def one_round() -> Iterator[str]:
    yield run("target/release/time")
    yield run("target/time_c", MKL_THREADING_LAYER="sequential")
    for limit in ("AVX512", "AVX2"):
        yield run(
            "target/time_c mkl", MKL_THREADING_LAYER="sequential", MKL_ENABLE_INSTRUCTIONS=limit
        )
    yield run("target/native/release/time native")
    yield run("env", sys.executable, HERE / "time_python.py")
    for job, count, command in COMMANDS:
        for dtype in ("f64", "f32"):
            start = time.perf_counter()
            run(f"target/release/gaussfill {command} -n {count} --seed 1 --dtype {dtype}")
            yield f"{job}\t{dtype}\t{count}\tgaussfill\t{(time.perf_counter() - start) * 1e9 / count}"


def measure(rounds: int) -> list[str]:
    """Return every round's lines."""
    build()
    lines = []
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        lines += [line for text in one_round() for line in text.splitlines()]
    return lines


def quickest(lines: list[str]) -> Times:
    times: Times = defaultdict(dict)
    for line in lines:
        job, dtype, size, sampler, nanoseconds = line.split("\t")
        row = times[job, dtype, int(size)]
        row[sampler] = min(row.get(sampler, float("inf")), float(nanoseconds))
    return times

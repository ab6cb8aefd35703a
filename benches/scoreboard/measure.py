"""Builds the timers and runs them in turn."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
COMMANDS = [
    ("command_raw", 10**9, "sample --format raw -o /dev/null"),
    ("command_text", 10**7, "sample -o /dev/null"),
    ("command_check", 10**9, "check"),
]
NATIVE = {
    "RUSTFLAGS": "-Ctarget-cpu=native",
    "RUSTC_BOOTSTRAP": "doubled,sleef,time",
    "CARGO_TARGET_DIR": "target/native",
}
# A tight loop's time depends on its place in a cache line, by up to a third. The rounds take turns
# among builds that are shifted by these bytes, so that each sampler meets its best place.
SHIFTS = (0, 16, 32, 48)
FORTRAN_MODULE = " ".join(
    f"fortran/src/gaussfill{end}" for end in ("_c.f90", "_arguments.f90", ".F90")
)
ONE_THREAD = {"MKL_THREADING_LAYER": "sequential", "OPENBLAS_NUM_THREADS": "1"}
# These would keep OpenBLAS from picking its best code.
HANDICAPS = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def run(command: str, *arguments: str | Path, **environment: str) -> str:
    inherited = {name: value for name, value in os.environ.items() if name not in HANDICAPS}
    return subprocess.check_output(
        [*command.split(), *arguments], env=inherited | environment, text=True
    )


def build() -> None:
    release = "--quiet --locked --release"
    run(f"cargo build {release} -p gaussfill-c -p gaussfill-cli")
    run(f"cargo build {release} -p gaussfill-benches --bin time_multivariate")
    run("benches/wasm/run --build-only")
    for shift in SHIFTS:
        start = f"-Clink-arg=-Wl,-Ttext={0x400000 + shift:#x}"
        run(f"cargo rustc {release} -p gaussfill-benches --bin time -- {start}")
        shutil.copy("target/release/time", f"target/time_rust_{shift}")
    run(f"cargo build {release} -p gaussfill-benches --bin time --features native", **NATIVE)

    mkl, ours = Path(sys.prefix), "-Ic/include target/release/libgaussfill.a -lpthread -ldl -lm"
    for compiler, source, libraries in [
        ("cc -O2", "time_c.c", ours),
        ("c++ -O3 -march=native -std=c++17", "time_cpp.cpp", ours),
        (f"gfortran -O3 -frecursive -Jtarget {FORTRAN_MODULE}", "time_fortran.f90", ours),
        ("cc -O2 -DHAVE_INLINE", "time_gsl.c", "-lgsl -lgslcblas -lm"),
        ("c++ -O3 -march=native", "time_philox.cpp", ""),
        (
            f"cc -O2 -rdynamic -I{mkl}/include",
            "time_mkl.c",
            f"{mkl}/lib/libmkl_rt.so.2 -Wl,-rpath,{mkl}/lib -lm",
        ),
    ]:
        run(f"{compiler} -o target/{Path(source).stem}", HERE / source, *libraries.split())


def one_round(number: int) -> Iterator[str]:
    for timer in (f"rust_{SHIFTS[number % len(SHIFTS)]}", "c", "cpp", "fortran", "gsl", "philox"):
        yield run(f"target/time_{timer}")
    for limit in ("AVX512", "AVX2"):
        yield run("target/time_mkl", MKL_ENABLE_INSTRUCTIONS=limit, **ONE_THREAD)
    yield run("target/release/time_multivariate")
    yield run("target/native/release/time native").replace("native\t", "normal\t")
    for script in ("time_multivariate.py", "time_python.py"):
        yield run("env", sys.executable, HERE / script, **ONE_THREAD)
    yield run("benches/wasm/run")
    for job, count, command in COMMANDS:
        for dtype in ("f64", "f32"):
            start = time.perf_counter()
            run(f"target/release/gaussfill {command} -n {count} --seed 1 --dtype {dtype}")
            each = (time.perf_counter() - start) * 1e9 / count
            yield f"{job}\t{dtype}\t{count}\tgaussfill\t{each}"


def measure(rounds: int) -> list[str]:
    """Return every round's lines."""
    build()
    lines = []
    for number in range(rounds):
        print(f"round {number + 1} of {rounds}", file=sys.stderr)
        lines += [line for text in one_round(number) for line in text.splitlines()]
    return lines

"""Times each Python job beside its peers, on one thread. It prints the Rust timer's columns.

The arguments, if any, pick jobs by name.
"""

import os
import sys
import timeit
from collections.abc import Iterator
from typing import Any, NamedTuple

# Before NumPy loads its BLAS.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
os.environ["RAYON_NUM_THREADS"] = str(os.cpu_count())

import gaussfill
import numpy as np
import randompack
from scipy import special, stats


class Job(NamedTuple):
    """Statements that each make `n` values; a size of 1 is a scalar call, with `n` None."""

    ours: str
    # NumPy runs `ours`, unless this says otherwise. An empty one leaves it out.
    numpy: str | None = None
    randompack: str = ""
    scipy: str = ""
    sizes: tuple[int, ...] = (1, 30, 300_000)
    types: tuple[str, ...] = ("f64",)


BOTH = ("f64", "f32")
ARRAYS = (30, 3000, 90_000)
JOBS = {
    "out": Job(
        "rng.standard_normal(None, dtype, out)",
        randompack="rng.normal(out=out)",
        sizes=(30, 3000, 300_000, 6_000_000),
        types=BOTH,
    ),
    "new": Job(
        "rng.standard_normal(n, dtype)",
        randompack="rng.normal(n, dtype=dtype)",
        sizes=(1, 30, 3000, 300_000),
        types=BOTH,
    ),
    "normal": Job("rng.normal(1.0, 2.0, n)", randompack="rng.normal(n, mu=1.0, sigma=2.0)"),
    "random": Job("rng.random(n)", randompack="rng.unif(n)"),
    "uniform": Job("rng.uniform(1.0, 2.0, n)", randompack="rng.unif(n, a=1.0, b=2.0)"),
    "lognormal": Job("rng.lognormal(size=n)", randompack="rng.lognormal(n)"),
    "exponential": Job("rng.standard_exponential(n)", randompack="rng.exp(n)"),
    "gamma": Job("rng.gamma(2.5, size=n)", randompack="rng.gamma(n, shape=2.5)"),
    "gamma_below_1": Job("rng.gamma(0.5, size=n)", randompack="rng.gamma(n, shape=0.5)"),
    "chisquare": Job("rng.chisquare(5.0, n)", randompack="rng.chi2(n, nu=5.0)"),
    "standard_t": Job("rng.standard_t(5.0, n)", randompack="rng.t(n, nu=5.0)"),
    **{
        name: Job(
            f"rng.truncated_normal(0.0, 1.0, {bounds}, n)",
            numpy="",
            scipy=f"stats.truncnorm.rvs({bounds}, size=n, random_state=rng)",
            sizes=(1, 30, 90_000),
        )
        for name, bounds in [
            ("truncated", "-1.0, 2.0"),
            ("truncated_tail", "8.0, np.inf"),
            ("truncated_each", "low, high"),
        ]
    },
    "inverse_cdf": Job("gaussfill.inverse_cdf(p)", "", scipy="special.ndtri(p)", types=BOTH),
    "complex": Job(
        "rng.standard_normal(n, complex)",
        "rng.standard_normal(2 * n).view(complex) * 0.5**0.5",
        "rng.normal(2 * n, sigma=0.5**0.5).view(complex)",
        sizes=ARRAYS,
    ),
    "float16": Job(
        "rng.standard_normal(n, np.float16)",
        "rng.standard_normal(n, np.float32).astype(np.float16)",
        "rng.normal(n, dtype=np.float32).astype(np.float16)",
        sizes=ARRAYS,
    ),
    "add_normal": Job(
        "rng.add_normal(out, 0.5)",
        "out.__iadd__(rng.normal(0.0, 0.5, n))",
        "out.__iadd__(rng.normal(n, sigma=0.5))",
        sizes=ARRAYS,
    ),
    "normal_each": Job("rng.normal(p, p)", randompack="rng.normal(n) * p + p", sizes=ARRAYS),
    "uniform_each": Job("rng.uniform(0.0, p)", randompack="rng.unif(n) * p", sizes=ARRAYS),
    "normal_by_column": Job(
        "rng.normal(three, three, (n // 3, 3))",
        randompack="rng.normal((n // 3, 3)) * three + three",
        sizes=ARRAYS,
    ),
    "normal_by_row": Job(
        "rng.normal(0.0, column, (n // 3, 3))",
        randompack="rng.normal((n // 3, 3)) * column",
        sizes=ARRAYS,
    ),
    **{
        f"multivariate_{d}": Job(
            f"rng.multivariate_normal(mean_{d}, cov_{d}, n // {d}, method='cholesky')",
            randompack=f"rng.mvn(n // {d}, cov_{d}, mu=mean_{d})",
            sizes=(d, 300_000),
        )
        for d in (3, 100)
    },
    # Three values an id. The peers seed a generator for each.
    "keyed": Job(
        "rng.keyed_normal(ids, 7, 3)",
        "[np.random.Generator(np.random.Philox([7, id])).standard_normal(3) for id in ids]",
        "[(rng.seed(1, spawn_key=[7, id]), rng.normal(3)) for id in ids.tolist()]",
        sizes=(30, 30_000),
    ),
    "scipy_rvs": Job("stats.norm.rvs(size=n, random_state=rng)"),
    "spawn": Job("rng.spawn(1)", sizes=(1,)),
    # NumPy's own algorithms, on our words and on its own.
    "integers": Job("rng.integers(100, size=n)"),
    "wide_integers": Job("rng.integers(2**40, size=n)"),
    "choice": Job("rng.choice(p, n)", sizes=ARRAYS),
    "shuffle": Job("rng.shuffle(out)", sizes=ARRAYS),
    "poisson": Job("rng.poisson(3.0, n)", sizes=(1, 30, 30_000)),
    "beta": Job("rng.beta(2.0, 3.0, n)", sizes=(1, 30, 30_000)),
}


def inputs(size: int, float_type: str) -> dict[str, Any]:
    rng, dtype = np.random.default_rng(1), np.float64 if float_type == "f64" else np.float32
    n = None if size == 1 else size
    p, low = rng.random(n, dtype), rng.uniform(-3, 3, n)
    names = {"n": n, "dtype": dtype, "out": np.ones(size, dtype), "p": p, "low": low}
    names |= {"high": low + 2 * p, "ids": rng.permutation(size // 3), "three": np.arange(1.0, 4.0)}
    names |= {"column": rng.random((size // 3, 1))}
    for d in (3, 100):
        names |= {f"mean_{d}": np.zeros(d), f"cov_{d}": np.eye(d) + 1}
    return names | {"np": np, "gaussfill": gaussfill, "special": special, "stats": stats}


def samplers(job: Job) -> Iterator[tuple[str, str, Any]]:
    """Yield each name with its statement and generator. A name may come with several settings."""
    yield "gaussfill", job.ours, gaussfill.Generator(1, parallel=False)
    numpy = job.ours if job.numpy is None else job.numpy
    yield "NumPy", numpy, np.random.default_rng(1)
    yield "NumPy on SFC64", numpy, np.random.Generator(np.random.SFC64(1))
    yield "SciPy", job.scipy, np.random.Generator(np.random.SFC64(1))
    for engine in ("x256++simd", "x256**simd", "sfc64simd"):
        yield "randompack", job.randompack, randompack.Rng(engine)
    if job is JOBS["out"]:
        yield "all threads", job.ours, gaussfill.Generator(1)


def quickest(statement: str, names: dict[str, Any]) -> float:
    """Return the seconds of the quickest run, over at least 15 ms."""
    timer = timeit.Timer(statement, globals=names)
    first = timer.timeit(1)
    number = 1 if first > 1e-3 else max(1, int(1e-4 / timer.timeit(1)))
    times = [first * number]
    while sum(times) < 0.015 or (len(times) < 2 and first < 0.05):
        times.append(timer.timeit(number))
    return min(times) / number


def main() -> None:
    for name, job in JOBS.items():
        if sys.argv[1:] and name not in sys.argv[1:]:
            continue
        for float_type in job.types:
            for size in job.sizes:
                names, best = inputs(size, float_type), dict[str, float]()
                for sampler, statement, rng in samplers(job):
                    if statement:
                        seconds = quickest(statement, names | {"rng": rng})
                        best[sampler] = min(seconds, best.get(sampler, seconds))
                for sampler, seconds in best.items():
                    print(
                        f"python_{name}", float_type, size, sampler, seconds * 1e9 / size, sep="\t"
                    )


if __name__ == "__main__":
    main()

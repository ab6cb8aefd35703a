"""Times the peers of time_multivariate.rs: LAPACK's factoring, and NumPy's draws from a factor.

Run it with OPENBLAS_NUM_THREADS=1. Arguments pick jobs by how they start.
"""

import sys
import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.linalg import get_blas_funcs, get_lapack_funcs

DIMENSIONS = [100, 1000, 2000, 4000]
SMOOTH_DIMENSIONS = [100, 1000, 4000]


def report(job: str, dtype: str, size: int, sampler: str, run: Callable[[], object]) -> None:
    if job.startswith(tuple(sys.argv[1:]) or ""):
        seconds = min(timeit.repeat(run, number=1, repeat=3 if size > 10**5 else 100))
        print(f"{job}\t{dtype}\t{size}\t{sampler}\t{seconds * 1e9 / size:.4f}")


def time_covariance(name: str, dtype: str, covariance: np.ndarray) -> None:
    n, rng = len(covariance), np.random.Generator(np.random.SFC64(1))
    # gaussfill factors in f64 whatever the type. Fortran order spares LAPACK a transposition.
    (cholesky,) = get_lapack_funcs(["potrf"], [covariance])
    run = partial(cholesky, covariance.T, lower=True)
    report(f"factor{name}_{n}", dtype, n * n, "LAPACK dpotrf", run)

    factor = run()[0].astype({"f64": np.float64, "f32": np.float32}[dtype])
    (multiply,) = get_blas_funcs(["trmm"], [factor])
    out = np.empty((max(65536 // n, 500), n), factor.dtype)

    def draw() -> None:
        rng.standard_normal(dtype=out.dtype, out=out)
        multiply(1.0, factor, out.T, lower=True, overwrite_b=True)

    report(f"multivariate{name}_{n}", dtype, out.size, "NumPy and BLAS trmm", draw)


def main() -> None:
    for dtype in ("f64", "f32"):
        for n in DIMENSIONS:
            time_covariance("", dtype, (1 + np.eye(n)) / 2)
        for n in SMOOTH_DIMENSIONS:
            points = np.arange(n) / n
            kernel = np.exp(-50 * np.subtract.outer(points, points) ** 2)
            time_covariance("_smooth", dtype, kernel + 1e-3 * np.eye(n))


if __name__ == "__main__":
    main()

"""Prices an Asian call on SciPy's Sobol points, and by plain Monte Carlo with as many paths.

`inverse_cdf` turns each point into normals and keeps the points' even spread. The option is on the
geometric mean of the prices, so a formula gives the exact answer.
"""

from statistics import NormalDist

import gaussfill
import numpy as np
from numpy.typing import NDArray
from scipy.stats import qmc

SPOT, STRIKE, RATE, VOLATILITY = 100.0, 100.0, 0.05, 0.2
TIMES = np.arange(1, 13) / 12
PATHS, REPEATS = 2**14, 16

DRIFT = np.log(SPOT) + (RATE - VOLATILITY**2 / 2) * TIMES
COVARIANCE = VOLATILITY**2 * np.minimum.outer(TIMES, TIMES)
DISCOUNT = np.exp(-RATE * TIMES[-1])


def estimate(normals: NDArray[np.float64]) -> float:
    # The largest components come first, where Sobol points are most even.
    variances, components = np.linalg.eigh(COVARIANCE)
    log_prices = DRIFT + normals @ (components * np.sqrt(variances)).T[::-1]
    return float(DISCOUNT * np.maximum(np.exp(log_prices.mean(axis=1)) - STRIKE, 0).mean())


def exact() -> float:
    mean, variance, cdf = DRIFT.mean(), COVARIANCE.mean(), NormalDist().cdf
    d = (mean - np.log(STRIKE)) / np.sqrt(variance)
    expected = np.exp(mean + variance / 2) * cdf(d + np.sqrt(variance)) - STRIKE * cdf(d)
    return float(DISCOUNT * expected)


def sobol_normals(rng: gaussfill.Generator) -> NDArray[np.float64]:
    points: NDArray[np.float64] = qmc.Sobol(len(TIMES), rng=rng).random(PATHS)
    # The points are multiples of 2**-30. Half a step keeps them from 0, which would give -inf.
    return gaussfill.inverse_cdf(points + 2.0**-31)


def main() -> None:
    rng, price = gaussfill.default_rng(42), exact()
    plain = [estimate(rng.standard_normal((PATHS, len(TIMES)))) for _ in range(REPEATS)]
    sobol = [estimate(sobol_normals(rng)) for _ in range(REPEATS)]
    plain_error, sobol_error = np.sqrt(np.mean((np.array([plain, sobol]) - price) ** 2, axis=1))
    print(f"the exact price is {price:.4f}")
    print(f"RMS error: {plain_error:.5f} by Monte Carlo, {sobol_error:.5f} on Sobol points")
    assert sobol_error < plain_error / 20


if __name__ == "__main__":
    main()

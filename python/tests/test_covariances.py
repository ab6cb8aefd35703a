"""`check_valid`, `tol`, and the covariance's own dtype."""

import re

import numpy as np
import pandas as pd
import pytest
from gaussfill import default_rng

pytestmark = pytest.mark.filterwarnings("error")


def draw(cov, size=None, **keywords):
    return default_rng(1).multivariate_normal(np.zeros(len(cov)), cov, size, **keywords)


def test_small_real_pivots_survive_a_float32_draw():
    x = draw(np.ones((2000, 2000)) + 1e-4 * np.eye(2000), 1000, dtype=np.float32)
    assert np.std(x[:, 5] - x[:, 6]) == pytest.approx(np.sqrt(2e-4), rel=0.15)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
@pytest.mark.parametrize(
    "cov",
    [
        [[1e12, 0, 0], [0, 0.1, 0.5], [0, 0.5, 0.1]],
        np.diag([1e12, -0.5]),
        np.diag([1e7, -4.0]),
        [[1, 2], [2, 1]],
        [[1, 0.5], [0, 1]],
    ],
)
def test_a_refusal_names_the_tol_that_accepts(cov, dtype):
    with pytest.raises(ValueError, match='check_valid="ignore"') as refusal:
        draw(cov, dtype=dtype)
    tol = float(re.search(r"tol=(\S+)", str(refusal.value))[1])
    assert np.isfinite(draw(cov, dtype=dtype, tol=tol, check_valid="raise")).all()


@pytest.mark.parametrize("form", [np.asarray, np.asfortranarray, pd.DataFrame, memoryview])
def test_rounding_to_float32_passes_with_a_warning(form):
    points = np.linspace(0, 1, 20)
    cov = np.exp(-((points[:, None] - points) ** 2) / 0.5).astype(np.float32)
    with pytest.warns(RuntimeWarning, match="not symmetric positive-semidefinite") as caught:
        x = draw(form(cov), 20_000)
    assert caught[0].filename == __file__
    assert x.dtype == np.float64 and np.abs(np.cov(x.T) - cov).max() < 0.1
    assert np.isfinite(draw(form(cov), tol=1e-4, check_valid="raise")).all()

    rng = default_rng(1)
    for check_valid, exception in [("raise", ValueError), ("warn", RuntimeWarning)]:
        with pytest.raises(exception, match="tol=1e-8"):
            rng.multivariate_normal(points, form(cov), check_valid=check_valid)
    assert rng.to_bytes() == default_rng(1).to_bytes()
    with pytest.raises(ValueError, match="indefinite"):
        draw(cov.astype(np.float64))


def test_ignore_keeps_the_variances():
    data = pd.DataFrame(default_rng(2).normal(size=(30, 25)))
    patchy = data.mask(default_rng(3).random(data.shape) < 0.3).corr()
    for cov in ([[1, 2], [2, 1]], patchy):
        assert np.linalg.eigvalsh(cov)[0] < -0.01
        np.testing.assert_allclose(draw(cov, 100_000, check_valid="ignore").var(0), 1, rtol=0.03)

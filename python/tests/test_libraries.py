"""Other libraries take the generator, and what they make of it is right and repeatable."""

from concurrent.futures import ThreadPoolExecutor

import dask.array as da
import joblib
import numba
import numpy as np
import pandas as pd
import pytest
from gaussfill import Generator, default_rng
from scipy import stats
from scipy.stats import qmc

# The chance that one right sample fails its test of fit.
ALARM = 1e-6


def repeatable(job):
    """Return the result for one seed, which must come again, and differ for another stream."""
    first, again, other = (np.asarray(job(default_rng(1).stream(id))) for id in (0, 0, 1))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    return first


@pytest.mark.parametrize(
    "law",
    [
        stats.norm(1, 2),
        stats.lognorm(0.5),
        stats.expon(),
        stats.gamma(0.5),
        stats.chi2(3),
        stats.t(4),
        stats.beta(2, 3),
        stats.truncnorm(-1, 2),
    ],
    ids=lambda law: law.dist.name,
)
def test_scipy_rvs(law):
    sample = repeatable(lambda rng: law.rvs(20_000, random_state=rng))
    assert stats.kstest(sample, law.cdf).pvalue > ALARM


def test_scipy_gets_our_own_normals():
    rvs = stats.norm.rvs(size=9, random_state=default_rng(1))
    assert np.array_equal(rvs, default_rng(1).standard_normal(9))
    law = stats.multivariate_normal([0, 1], [[2, 1], [1, 2]])
    expected = default_rng(1).multivariate_normal(law.mean, law.cov, 9)
    assert np.array_equal(law.rvs(9, random_state=default_rng(1)), expected)


@pytest.mark.parametrize("engine", [qmc.Sobol, qmc.Halton, qmc.LatinHypercube])
def test_scipy_qmc(engine):
    points = repeatable(lambda rng: engine(2, rng=rng).random(256))
    # A tenth of what independent points have on average.
    assert qmc.discrepancy(points) < 0.1 * ((5 / 4) ** 2 - (13 / 12) ** 2) / 256
    rng = default_rng()
    restored = Generator.from_bytes(rng.to_bytes())
    first, second, again = (engine(2, rng=source).random(4) for source in (rng, rng, restored))
    assert np.array_equal(first, again) and not np.array_equal(first, second)


def test_scipy_bootstrap():
    data = np.linspace(0, 1, 100)
    error = repeatable(lambda rng: stats.bootstrap([data], np.mean, rng=rng).standard_error)
    assert error == pytest.approx(data.std() / 10, rel=0.04)


def test_pandas_sample():
    rows = pd.Series(range(10))
    picked = repeatable(lambda rng: rows.sample(20_000, replace=True, random_state=rng))
    assert stats.chisquare(np.bincount(picked)).pvalue > ALARM
    assert sorted(repeatable(lambda rng: rows.sample(frac=1, random_state=rng))) == list(rows)


@numba.njit(nogil=True)
def in_numba(rng, count):
    return rng.random(count), rng.standard_normal(count)


def test_numba():
    _, normals = repeatable(lambda rng: in_numba(rng, 20_000))
    assert stats.kstest(normals, stats.norm.cdf).pvalue > ALARM
    rng = default_rng(1)
    around = [*rng.random(5), *in_numba(rng, 100)[0]]
    assert around == default_rng(1).random(105).tolist()
    twin = default_rng(1)
    twin.seek_uniform(rng.uniform_position())
    assert twin.uniform_position() >= 205 and rng.random() == twin.random()


def test_numba_threads_that_race_damage_nothing():
    rng = default_rng(1)
    jobs = [lambda: in_numba(rng, 100_000)[0], lambda: rng.random(100)] * 50
    with ThreadPoolExecutor(4) as pool:
        values = np.concatenate(list(pool.map(lambda job: job(), jobs)))
    assert np.isin(values[::97], default_rng(1).random(rng.uniform_position() + 10**6)).all()


@pytest.mark.parametrize("prefer", ["processes", "threads"])
def test_joblib(prefer):
    def draw(rng):
        return np.concatenate([rng.normal(size=3), rng.poisson(9, 3)])

    parallel = joblib.Parallel(2, prefer=prefer)
    found = repeatable(lambda rng: parallel(map(joblib.delayed(draw), rng.spawn(4))))
    assert np.array_equal(found, list(map(draw, default_rng(1).stream(0).spawn(4))))


def test_dask_array_random():
    def normals(rng):
        lazy = da.random.default_rng(rng)
        return [lazy.normal(1, 2, 10_000, chunks=1000).compute() for _ in range(2)]

    values = repeatable(normals).ravel()
    assert len(set(values)) == values.size
    assert stats.kstest(values, stats.norm(1, 2).cdf).pvalue > ALARM
    seed = default_rng(1).stream(0).bit_generator.seed_seq.spawn(1)[0]
    in_chunk = default_rng(default_rng(seed).bit_generator.seed_seq)
    assert np.array_equal(values[:1000], in_chunk.normal(1, 2, 1000))
    picked = repeatable(lambda rng: da.random.default_rng(rng).choice(10, 20_000, chunks=5000))
    assert stats.chisquare(np.bincount(picked)).pvalue > ALARM

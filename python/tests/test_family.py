"""The other distributions and the inverse CDF: their parameters reach the library as meant."""

import gaussfill
import numpy as np
import pytest
from gaussfill import default_rng, inverse_cdf
from scipy import special, stats

pytestmark = pytest.mark.parametrize("dtype", [np.float64, np.float32])

# The chance that one right sample fails its test of fit.
ALARM = 1e-6
DRAWS = [
    ("exponential", {"scale": 3}, stats.expon(scale=3)),
    ("standard_exponential", {}, stats.expon()),
    ("gamma", {"shape": 0.5, "scale": 3}, stats.gamma(0.5, scale=3)),
    ("standard_gamma", {"shape": 4}, stats.gamma(4)),
    ("chisquare", {"df": 3}, stats.chi2(3)),
    ("standard_t", {"df": 3}, stats.t(3)),
    (
        "truncated_normal",
        {"loc": 1, "scale": 2, "low": 0, "high": 5},
        stats.truncnorm(-0.5, 2, 1, 2),
    ),
    ("truncated_normal", {"low": 5}, stats.truncnorm(5, np.inf)),
    ("truncated_normal", {"high": 0}, stats.truncnorm(-np.inf, 0)),
]


@pytest.mark.parametrize(("method", "parameters", "law"), DRAWS)
def test_each_draw_has_its_law_however_it_is_called(method, parameters, law, dtype):
    def draw(rng, changed=None, **keywords):
        return getattr(rng, method)(**changed or parameters, dtype=dtype, **keywords)

    whole = draw(default_rng(1), size=60_000)
    assert whole.dtype == dtype and stats.kstest(whole, law.cdf).pvalue > ALARM

    rng, arrays = default_rng(1), {name: np.full(2, value) for name, value in parameters.items()}
    parts = [
        [draw(rng)],
        draw(rng, size=40_000),
        [draw(rng)],
        draw(rng, out=np.empty(16, dtype)[::2]),
    ]
    parts += [draw(rng, arrays, size=(9995, 2)).ravel()]
    assert np.array_equal(np.concatenate(parts), whole)


def test_the_zeros_that_numpy_takes(dtype):
    rng = default_rng(1)
    zeros = [rng.exponential(0, dtype=dtype), *rng.gamma([0, 1], [1, 0], dtype=dtype)]
    assert zeros == [0, 0, 0] and rng.standard_gamma(0, dtype=dtype) == 0


def test_refusals_use_pythons_names(dtype):
    rng = default_rng(1)
    for method, arguments, message in [
        (rng.exponential, ([1, -1],), r"scale\[1\]"),
        (rng.gamma, (np.nan,), "shape"),
        (rng.standard_gamma, ([[1], [-1]],), r"shape\[1, 0\]"),
        (rng.chisquare, (0,), "df"),
        (rng.standard_t, ([1, 0],), r"df\[1\]"),
        (rng.truncated_normal, (0, -1), "scale"),
        (rng.truncated_normal, (0, 1, [0, 2], 1), r"high .* at index \[1\]"),
    ]:
        with pytest.raises(ValueError, match=message):
            method(*arguments, dtype=dtype)
    assert rng.to_bytes() == default_rng(1).to_bytes()


def test_a_number_beyond_the_dtype_is_named(dtype):
    for scale in (1e300, [1e300]):
        if dtype == np.float64:
            assert np.isfinite(default_rng(1).exponential(scale, dtype=dtype))
        else:
            with pytest.raises(ValueError, match="1e300, which is inf in float32"):
                default_rng(1).exponential(scale, dtype=dtype)


def test_inverse_cdf_by_index(dtype):
    p = default_rng(1).random((50_001, 3), dtype)
    p[0] = [0, 0.5, 1]
    z = inverse_cdf(p)
    assert z.dtype == dtype and z[0].tolist() == [-np.inf, 0, np.inf]
    np.testing.assert_allclose(z, special.ndtri(p.astype(float)), rtol=8 * np.finfo(dtype).eps)
    assert np.array_equal(inverse_cdf(p.T), z.T) and np.array_equal(inverse_cdf(memoryview(p)), z)
    for choose in (
        lambda p: p,
        lambda p: p[::-1],
        np.empty_like,
        lambda p: np.empty_like(p, order="F"),
    ):
        source = p.copy()
        out = choose(source)
        assert inverse_cdf(source, out=out) is out and np.array_equal(out, z)
    one = inverse_cdf(p[1, 1])
    assert one == z[1, 1] and np.asarray(one).dtype == dtype and np.isscalar(one)
    assert gaussfill.inverse_cdf([0, 1]).tolist() == [-np.inf, np.inf]


@pytest.mark.parametrize("bad", [-0.1, 1.5, np.nan])
@pytest.mark.parametrize("order", "CF")
def test_inverse_cdf_refuses_before_it_writes(bad, order, dtype):
    p, out = np.full((50_000, 2), 0.25, dtype), np.zeros((50_000, 2), dtype, order)
    p[-1, 0] = bad
    for target in (out, p):
        with pytest.raises(ValueError, match=r"p\[49999, 0\]"):
            inverse_cdf(p, out=target)
    assert not out.any() and (p[:-1] == 0.25).all()
    with pytest.raises(ValueError, match="p must"):
        inverse_cdf(dtype(bad))
    with pytest.raises(ValueError, match="shape"):
        inverse_cdf(p[:5], out=out)

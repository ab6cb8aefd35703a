"""The same call on our generator and on NumPy's gives the same shape, or the same exception."""

import inspect

import gaussfill
import numpy as np
import pytest

# Each method that replaces NumPy's, with the arguments that it needs.
METHODS = {
    "standard_normal": (),
    "random": (),
    "normal": (),
    "uniform": (),
    "lognormal": (),
    "multivariate_normal": ([0, 1], np.eye(2)),
    "standard_exponential": (),
    "exponential": (),
    "standard_gamma": (2,),
    "gamma": (2,),
    "chisquare": (2,),
    "standard_t": (2,),
}
EXCEPTIONS = (MemoryError, OverflowError, TypeError, ValueError)
SIZES = [None, 0, 5, (), (2, 3), [2, 3], (0, 4), np.int32(3), np.array([2, 3]), (1,) * 40]
BAD_SIZES = [-1, (2, -1), 2.0, "3", (2, None), 2**45, 2**62, 2**70, (2**40, 2**40), (1,) * 99]
PAIRS = [
    (1, 2),
    (np.float32(1), np.array(2)),
    (0.0, 0.0),
    (True, 2),
    ([0, 1, 2], 3),
    (0, (1, 2, 3)),
    ([[0], [1]], [2, 3, 4]),
    ([[[0, 0, 0]]], 1),
    ([1, 2, 3], [1, 2, 3]),
    ([], 1),
    ([0, 1], [2, 3, 4]),
    (0, -1),
    (0, [1, -1, 1]),
    ("a", 1),
    ("1", 2),
    (None, 1),
    (1j, 1),
    (np.array([1j]), 1),
    ([[0], [1, 2]], 5),
    (0, 10**400),
]


def outcome(module, call):
    try:
        result = call(module.default_rng(1))
    except EXCEPTIONS as error:
        return next(kind for kind in EXCEPTIONS if isinstance(error, kind))
    return type(result), np.shape(result), np.asarray(result).dtype


def assert_like_numpy(call):
    assert outcome(gaussfill, call) == outcome(np.random, call)


@pytest.mark.parametrize("method", [*METHODS, "spawn"])
def test_argument_names(method):
    ours, numpys = (
        list(inspect.signature(getattr(module.default_rng(), method)).parameters)
        for module in (gaussfill, np.random)
    )
    assert ours[: len(numpys)] == numpys


@pytest.mark.parametrize("size", SIZES + BAD_SIZES, ids=str)
@pytest.mark.parametrize("method", METHODS)
def test_sizes(method, size):
    assert_like_numpy(lambda rng: getattr(rng, method)(*METHODS[method], size=size))


@pytest.mark.parametrize("size", [None, (), 3, 4, (2, 3), (5, 2, 3), (2, 1)], ids=str)
@pytest.mark.parametrize("pair", PAIRS, ids=lambda pair: str(pair)[:30])
@pytest.mark.parametrize("method", ["normal", "uniform", "lognormal", "gamma"])
def test_broadcasting(method, pair, size):
    assert_like_numpy(lambda rng: getattr(rng, method)(*pair, size))


@pytest.mark.parametrize("bounds", [(0, np.inf), (np.nan, 1), (-1e308, 1e308), ([0], [np.inf])])
def test_unbounded_uniforms(bounds):
    with np.errstate(over="ignore"):
        assert_like_numpy(lambda rng: rng.uniform(*bounds))


@pytest.mark.parametrize("size", [None, 3])
@pytest.mark.parametrize("dtype", [float, "f", np.float32, None, int, "g", ">f8", "nonsense"])
@pytest.mark.parametrize("method", ["standard_normal", "random", "standard_exponential"])
def test_dtypes(method, dtype, size):
    assert_like_numpy(lambda rng: getattr(rng, method)(size, dtype))


@pytest.mark.parametrize(
    "arguments",
    [
        {"out": np.empty((2, 3))},
        {"out": np.empty(())},
        {"out": np.empty((2, 3)), "size": (2, 3)},
        {"out": np.empty((2, 3)), "size": 6},
        {"out": np.empty(3), "dtype": "f"},
        {"out": np.empty(3, int)},
        {"out": np.empty(3, ">f8")},
        {"out": np.broadcast_to(0.0, 3)},
        {"out": np.frombuffer(bytes(24))},
    ],
)
def test_out(arguments):
    assert_like_numpy(lambda rng: rng.standard_normal(**arguments))


@pytest.mark.parametrize(
    "arguments",
    [
        ([0, 0], [[1, 1], [1, 1]]),
        ([0], [[0]]),
        (0, 1),
        ([[0, 0]], np.eye(2)),
        ([0, 0], np.eye(3)),
        ([0, 0], [1, 1]),
        ([0, 0], [[1, 2], [2, 1]], None, "raise"),
        ([0, 0], [[1, 0.5], [0, 1]], None, "raise"),
        ([0, 0], np.eye(2), None, "sometimes"),
        ([0, 0], [[1, 2], [2, 1]], None, "ignore"),
        ([0, 0], [[1, 0], [0, -1e-3]], None, "raise", 1e-2),
        ([1j, 0], np.eye(2)),
    ],
)
def test_multivariate_arguments(arguments):
    assert_like_numpy(lambda rng: rng.multivariate_normal(*arguments))


@pytest.mark.parametrize("seed", [0, 2**300, np.uint8(3), [1, 2], np.arange(3), -1, 1.5, "a", [-1]])
def test_seeds(seed):
    ours = outcome(gaussfill, lambda _: gaussfill.default_rng(seed).random())
    assert ours == outcome(np.random, lambda _: np.random.default_rng(seed).random())


@pytest.mark.parametrize("count", [0, 3, np.int64(2), -1, "a"])
def test_spawn_counts(count):
    assert_like_numpy(lambda rng: len(rng.spawn(count)) * [0])


@pytest.mark.parametrize("length", [0.1, 0.3, 1.0])
@pytest.mark.parametrize("observations", [3, 5, 8, 12, 20])
def test_gaussian_process_posteriors(observations, length):
    def kernel(a, b):
        return np.exp(-(((a[:, None] - b) / length) ** 2) / 2)

    seen, points = np.linspace(0, 1, observations), np.linspace(0, 1, 100)
    prior = kernel(seen, seen) + 1e-10 * np.eye(observations)
    cross = kernel(seen, points)
    cov = kernel(points, points) - cross.T @ np.linalg.solve(prior, cross)
    assert_like_numpy(lambda rng: rng.multivariate_normal(np.zeros(100), cov, check_valid="raise"))
    samples = gaussfill.default_rng(1).multivariate_normal(np.zeros(100), cov, 20_000)
    # Ten standard errors, and the rounding errors of the subtraction.
    assert np.abs(np.cov(samples.T) - cov).max() < 0.1 * cov.max() + 1e-13

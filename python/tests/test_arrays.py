"""Values land by index, whatever the layout; a refusal changes nothing."""

import gaussfill
import numpy as np
import pytest
from gaussfill import default_rng
from numpy.lib.stride_tricks import as_strided

pytestmark = pytest.mark.parametrize("dtype", [np.float64, np.float32])

LAYOUTS = {
    "C": lambda shape, dtype: np.ones(shape, dtype),
    "Fortran": lambda shape, dtype: np.ones(shape, dtype, order="F"),
    "reversed": lambda shape, dtype: np.ones(shape, dtype)[::-1, ::-1],
    "strided": lambda shape, dtype: np.ones((shape[0], 2 * shape[1] + 1), dtype)[:, 1::2],
    "misaligned": lambda shape, dtype: np.ones(shape, [("pad", "u1"), ("x", dtype)])["x"],
}


@pytest.mark.parametrize("shape", [(5, 3), (100_001, 3), (3, 70_001), (0, 3)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_method_fills_by_index(layout, shape, dtype):
    z = default_rng(1).standard_normal(shape, dtype)
    u = default_rng(1).random(shape, dtype)
    column = np.arange(shape[0], dtype=dtype)[:, None] / dtype(7)
    row = np.linspace(-2, -1, shape[1], dtype=dtype)
    cases = [
        (lambda rng, out: rng.standard_normal(out=out), z),
        (lambda rng, out: rng.random(out=out), u),
        (lambda rng, out: rng.normal(row, column, out=out), row + column * z),
        (lambda rng, out: rng.normal(out, 2, out=out), 1 + 2 * z),
        (lambda rng, out: rng.uniform(row, column, out=out), row + (column - row) * u),
        (lambda rng, out: rng.add_normal(out, 0.5), 1 + dtype(0.5) * z),
        (lambda rng, out: rng.add_normal(out, column), 1 + column * z),
        (
            lambda rng, out: rng.lognormal([0], [1], out=out),
            default_rng(1).lognormal(size=shape, dtype=dtype),
        ),
    ]
    if shape[1] == 3:
        cases.append((lambda rng, out: rng.multivariate_normal(row, np.eye(3), out=out), row + z))
    for call, expected in cases:
        rng, out = default_rng(1), LAYOUTS[layout](shape, dtype)
        result = call(rng, out)
        assert result is out or result is None
        np.testing.assert_array_equal(out, expected, strict=True)
        assert rng.normal_position(dtype) + rng.uniform_position(dtype) == out.size


def test_single_draws_and_fills_read_one_sequence(dtype):
    rng = default_rng(1)
    parts = [np.atleast_1d(rng.standard_normal(n, dtype)) for n in (None, 3, 40_001, None, 9)]
    assert np.array_equal(np.concatenate(parts), default_rng(1).standard_normal(40_015, dtype))


def test_cells_between_the_strides_are_left_alone(dtype):
    array = np.zeros(1001, dtype)
    gaussfill.fill_normal(array[1::2])
    assert array[1::2].all() and not array[::2].any()


def test_equal_bounds_give_that_value(dtype):
    assert (default_rng(1).uniform(2, 2, 99, dtype=dtype) == 2).all()
    assert (default_rng(1).uniform([2, 0], 2, (99, 2), dtype=dtype)[:, 0] == 2).all()


def test_unsafe_outputs_are_refused(dtype):
    rng, cells = default_rng(1), np.zeros(8, dtype)
    read_only = cells.view()
    read_only.flags.writeable = False
    for out, exception in [
        (read_only, ValueError),
        (cells.view(cells.dtype.newbyteorder()), ValueError),
        (as_strided(cells, (4, 4), 2 * cells.strides), ValueError),
        (cells.view(f"i{cells.itemsize}"), TypeError),
        (cells.view(np.float16), TypeError),
        ([0.0], TypeError),
    ]:
        for call in (gaussfill.fill_normal, rng.add_normal, lambda out: rng.random(out=out)):
            with pytest.raises(exception):
                call(out)
    assert not cells.any() and rng.to_bytes() == default_rng(1).to_bytes()


@pytest.mark.parametrize("bad", [-1, np.nan, np.inf])
def test_one_bad_parameter_at_the_far_end_changes_nothing(bad, dtype):
    rng, out, scales = default_rng(1), np.zeros((200_000, 2), dtype), np.ones((200_000, 1))
    scales[-1] = bad
    for call, name in [
        (lambda: rng.normal(0, scales, out=out), "scale"),
        (lambda: rng.lognormal(0, scales, out=out), "sigma"),
        (lambda: rng.uniform(0, scales, out=out), "high"),
        (lambda: rng.add_normal(out, bad), "scale"),
        (lambda: rng.multivariate_normal([0, 0], [[1, 0], [0, bad]], out=out), "covariance"),
    ]:
        with pytest.raises((ValueError, OverflowError), match=name):
            call()
    assert not out.any() and rng.to_bytes() == default_rng(1).to_bytes()

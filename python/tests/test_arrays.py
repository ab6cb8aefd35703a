"""Values land by index, whatever the layout; a refusal changes nothing."""

import array
import itertools
import re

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
    cells = np.zeros(1001, dtype)
    gaussfill.fill_normal(cells[1::2])
    assert cells[1::2].all() and not cells[::2].any()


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
        (cells.view(np.longdouble), TypeError),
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


@pytest.mark.parametrize("given", [np.float64, np.float32, ">f8", np.int16])
@pytest.mark.parametrize("shape", [(700, 2, 3), (3, 400, 2), (5, 3, 4), (2, 600, 1100), (9, 7, 5)])
def test_parameters_of_every_layout_land_on_their_cells(shape, given, dtype):
    z = default_rng(1).standard_normal(shape, dtype)
    whole = default_rng(2).uniform(1, 999, shape).astype(given)
    layouts = [whole, np.asfortranarray(whole), whole[::-1, :, ::-1]]
    misaligned = np.zeros(shape, [("pad", "u1"), ("x", given)])["x"]
    misaligned[...] = whole
    for values in [*layouts, misaligned]:
        for ends in itertools.product([None, 1], repeat=3):
            scale = values[tuple(map(slice, ends))]
            found = default_rng(1).normal(0, scale, shape, dtype=dtype)
            assert np.array_equal(found, scale.astype(dtype) * z)


def test_an_error_names_the_parameters_own_index(dtype):
    rng, scale = default_rng(1), np.ones((50_000, 1))
    scale[40_000] = -2.5
    for call, message in [
        (lambda **k: rng.normal([0, 1, 2], scale, **k), "scale[40000, 0] must be finite and not"),
        (lambda **k: rng.normal([0, np.nan], 1, (9, 2), **k), "loc[1] must be finite, but is NaN"),
        (lambda **k: rng.normal(0, [1, -1], (0, 2), **k), "scale[1] must"),
        (lambda **k: rng.lognormal([0, 0], -1, **k), "sigma must"),
        (lambda **k: rng.uniform([[0, 0], [0, 3]], 1, **k), "but is 1.0 at index [1, 1]"),
    ]:
        with pytest.raises(ValueError, match=re.escape(message)):
            call(dtype=dtype)


class Tensor:
    """Shares its memory by DLPack alone."""

    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


class Wrapper:
    """Gives NumPy a view as PyTorch does, or else a copy."""

    def __init__(self, array, copies=False):
        self.array, self.copies = array, copies

    def __array__(self, dtype=None, copy=None):
        return self.array.copy() if self.copies else self.array[:]


def test_any_writable_buffer_is_an_output(dtype):
    typed = array.array(np.dtype(dtype).char, [0] * 6)
    cells = np.asarray(typed)
    outs = [typed, memoryview(typed), np.ctypeslib.as_ctypes(cells), Wrapper(cells)]
    # An older NumPy makes every such view read-only.
    outs += [Tensor(cells)] * np.from_dlpack(cells).flags.writeable
    for out in outs:
        cells[:] = 0
        assert default_rng(1).standard_normal(out=out) is out
        default_rng(1).add_normal(out)
        assert np.array_equal(cells, 2 * default_rng(1).standard_normal(6, dtype))
        cells[:] = 0
        gaussfill.fill_normal(out)
        assert cells.all()


def test_a_copy_is_never_filled(dtype):
    cells = np.zeros(6, dtype)
    for out in (Wrapper(cells, copies=True), list(cells), cells[0], cells.tobytes()):
        with pytest.raises(TypeError, match="copy"):
            default_rng(1).standard_normal(out=out)
    with pytest.raises(ValueError, match="read-only"):
        gaussfill.fill_normal(memoryview(cells).toreadonly())


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_masked_elements_are_left_alone(layout, hard, dtype):
    z = default_rng(1).standard_normal((5, 3), dtype)
    for call, expected in [
        (lambda rng, x: rng.add_normal(x, 2), 1 + 2 * z),
        (lambda rng, x: rng.add_normal(x, x * 2), 1 + 2 * z),
        (lambda rng, x: rng.standard_normal(out=x), z),
        (lambda rng, x: rng.multivariate_normal([0, 0, 0], np.eye(3), out=x), z),
        (lambda rng, x: (gaussfill.fill_normal(x), x.data.__setitem__(z <= 0, 5)), 5),
    ]:
        data = LAYOUTS[layout](z.shape, dtype)
        data[z > 0] = -999
        masked = np.ma.array(data, mask=z > 0, hard_mask=hard)
        call(default_rng(1), masked)
        assert np.array_equal(data, np.where(z > 0, -999, expected))
        assert np.array_equal(masked.mask, z > 0)


def test_noise_of_an_unknown_scale_is_refused(dtype):
    with pytest.raises(ValueError, match="masked"):
        default_rng(1).add_normal(np.zeros(2, dtype), np.ma.array([1, 1], mask=[0, 1]))


@pytest.mark.parametrize("shape", [(5, 3), (20_001, 3)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_complex_normals(layout, shape, dtype):
    kind, z = np.result_type(dtype, 1j), default_rng(1).standard_normal((*shape, 2), dtype)
    loc, scale = np.array([1j, 2, 3 - 1j], kind), np.arange(shape[0])[:, None] / 7

    def noise(scale):
        return (np.asarray(scale * np.sqrt(0.5), dtype)[..., None] * z).view(kind)[..., 0]

    for call, expected in [
        (lambda rng, out: rng.standard_normal(out=out), noise(1)),
        (lambda rng, out: rng.normal(loc, scale, out=out), loc + noise(scale)),
        (lambda rng, out: rng.normal(2, 3, out=out), 2 + noise(3)),
        (lambda rng, out: rng.normal(out, 3, out=out), 1 + noise(3)),
        (lambda rng, out: rng.add_normal(out, 3), 1 + noise(3)),
    ]:
        out = LAYOUTS[layout](shape, kind)
        call(default_rng(1), out)
        np.testing.assert_array_equal(out, expected, strict=True)
    assert default_rng(1).normal(1j, dtype=kind) == kind.type(1j) + noise(1)[0, 0]
    with pytest.raises(ValueError, match=r"scale\[1\] must .* -1.0"):
        default_rng(1).normal(0, [1, -1], dtype=kind)


def test_complex_normals_are_circular_with_unit_power(dtype):
    seeded = default_rng(1).standard_normal(10**6, np.result_type(dtype, 1j))
    unseeded = np.zeros_like(seeded)
    gaussfill.fill_normal(unseeded)
    for z in (seeded, unseeded):
        # Ten standard errors.
        assert abs(np.mean(abs(z) ** 2) - 1) < 0.01 and abs(np.mean(z * z)) < 0.01


@pytest.mark.parametrize("layout", LAYOUTS)
def test_float16_is_rounded_from_float32(layout, dtype):
    shape, scale = (20_001, 3), np.array([1e-6, 1, 1e3], dtype)
    z = default_rng(1).normal(0, scale, shape, dtype=np.float32)
    out = LAYOUTS[layout](shape, np.float16)
    default_rng(1).add_normal(out, scale)
    np.testing.assert_array_equal(out, (1 + z).astype(np.float16), strict=True)
    default_rng(1).normal(0, scale, out=out)
    np.testing.assert_array_equal(out, z.astype(np.float16), strict=True)
    assert default_rng(1).normal(0, scale[0], dtype=np.float16) == out[0, 0]


def test_a_large_results_memory_is_used_again_only_once_it_is_free(dtype):
    rng, expected = default_rng(1), default_rng(1).standard_normal((4, 100_000), dtype)
    first = rng.standard_normal(100_000, dtype)
    address, view = first.ctypes.data, first[::2]
    del first
    second = rng.standard_normal(100_000, dtype)
    assert np.array_equal(view, expected[0, ::2])
    del view
    numpys = np.empty(100_000, dtype)
    third, fourth = rng.standard_normal(100_000, dtype), rng.standard_normal(100_000, dtype)
    assert third.ctypes.data == address != numpys.ctypes.data
    # It is an ordinary array.
    third.resize(200_000, refcheck=False)
    assert np.array_equal([second, third[:100_000], fourth], expected[1:])

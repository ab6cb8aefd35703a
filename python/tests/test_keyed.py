"""A keyed value belongs to its id and step, however the ids are given."""

import numpy as np
import pytest
from gaussfill import default_rng

IDS = np.random.default_rng(1).permutation(120).reshape(4, 30)


@pytest.fixture(params=["keyed_normal", "keyed_uniform"])
def draw(request):
    rng = default_rng(1)
    yield getattr(rng, request.param)
    assert rng.to_bytes() == default_rng(1).to_bytes()


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_the_form_of_the_ids_changes_nothing(draw, dtype):
    table = np.array([draw(id, 7, 9, dtype=dtype) for id in range(120)])
    forms = [IDS.astype(kind) for kind in ("i1", "u2", "i4", "u4", "u8", ">i8", object)]
    for ids in [*forms, IDS, IDS.tolist(), IDS.T, IDS[:, ::-2], range(5), np.int16(3)]:
        expected = table[np.array(ids, int)]
        np.testing.assert_array_equal(draw(ids, 7, 3, dtype=dtype), expected[..., :3], strict=True)
        assert np.array_equal(draw(ids, np.uint8(7), dtype=dtype), expected[..., 0])
    assert not np.isin(draw(IDS, 8, dtype=dtype), table[:, 0]).any()


def test_shapes(draw):
    assert type(draw(3, 7)) is float
    assert [draw([], 7).shape, draw([], 7, 3).shape, draw([1], 7, 0).shape] == [
        (0,),
        (0, 3),
        (1, 0),
    ]
    assert draw([1, 2**64 - 1], 2**64 - 1).tolist() == [
        draw(id, 2**64 - 1) for id in (1, 2**64 - 1)
    ]


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("count", [5, 200_001])
def test_out_gives_the_dtype_and_the_row_length(draw, count, order):
    ids, out = np.arange(count), np.empty((count, 3), np.float32, order)
    assert draw(ids, 7, out=out) is out and np.array_equal(out, draw(ids, 7, 3, dtype="f"))
    expected = draw(ids, 7)
    assert np.array_equal(draw(ids, 7, out=ids.view(float)), expected)


@pytest.mark.parametrize(
    ("ids", "step", "n", "exception", "message"),
    [
        ([0, -1], 7, 3, ValueError, r"ids\[1\]"),
        (np.array([0, -1], "i4"), 7, 3, ValueError, r"ids\[1\] .* -1"),
        (np.array([0, -1], "i1"), 7, 3, ValueError, r"ids\[1\] .* -1"),
        ([2**63, -1], 7, 3, ValueError, r"ids\[1\]"),
        ([0, 2**64], 7, 3, ValueError, r"ids\[1\]"),
        ([0, 1.0], 7, 3, TypeError, r"ids\[1\]"),
        (np.array([0.0, 1.0]), 7, 3, TypeError, "integers"),
        ([True, False], 7, 3, TypeError, "integers"),
        ([0, 1], -1, 3, ValueError, "-1"),
        ([0, 1], 0.5, 3, TypeError, "float"),
        ([0, 1], 7, -3, ValueError, "-3"),
        ([0, 1], 7, 2, ValueError, "shape"),
        ([0, 1, 2, 3], 7, None, ValueError, "shape"),
    ],
)
def test_a_refusal_writes_nothing(draw, ids, step, n, exception, message):
    out = np.zeros((2, 3))
    with pytest.raises(exception, match=message):
        draw(ids, step, n, out=out)
    assert not out.any()

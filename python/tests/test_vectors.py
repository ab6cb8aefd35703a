"""The Rust crate's vector file, on every backend."""

import math
from pathlib import Path

import gaussfill
import numpy as np
import pytest

TEXT = (Path(__file__).parents[2] / "tests" / "vectors.txt").read_text()
LINES = [line for line in TEXT.splitlines() if not line.startswith(("#", "box_muller"))]


@pytest.mark.parametrize("backend", gaussfill.backends())
@pytest.mark.parametrize("line", LINES, ids=lambda line: line[:50])
def test_vector(line, backend):
    kind, float_type, seed, child, start, count, parameters, answer, *_ = line.split()
    rng = gaussfill.Generator(int(seed), backend=backend)
    for family, _, number in (step.partition(":") for step in child.split("/") if step != "-"):
        rng = rng.stream(int(number)) if family == "stream" else rng.spawn(int(number) + 1)[-1]
    assert rng.backend == backend

    for offset, (seek, dtype) in enumerate(
        (seek, dtype) for seek in (rng.seek_normal, rng.seek_uniform) for dtype in "df"
    ):
        seek(int(start) + offset * (kind == "checkpoint"), dtype)
    if kind == "checkpoint":
        assert rng.to_bytes().hex() == answer
        assert gaussfill.Generator.from_bytes(bytes.fromhex(answer)).random() == rng.random()
        return

    arguments = [float(number) for number in parameters.split(",") if number != "-"]
    size = int(count)
    if kind == "multivariate_normal":
        n = math.isqrt(len(arguments))
        arguments, size = [arguments[:n], np.reshape(arguments[n:], (n, n))], size // n
    dtype = f"float{float_type[1:]}"
    if kind == "add_normal":
        values = np.full(size, arguments[0], dtype)
        rng.add_normal(values, arguments[1])
    elif kind == "inverse_cdf":
        values = gaussfill.inverse_cdf(rng.random(size, dtype))
    elif kind.startswith("keyed"):
        n = int(arguments[0])
        ids = np.arange(size // n, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        values = getattr(rng, kind)(ids, int(start), n, dtype=dtype).ravel()
    elif kind == "words":
        word = np.dtype(dtype.replace("float", "uint"))
        values = rng.integers(0, np.iinfo(word).max, size, word, endpoint=True)
    else:
        values = getattr(rng, kind)(*arguments, size=size, dtype=dtype).ravel()
    bits = values.view(f"u{values.itemsize}").astype(np.uint64)
    assert int((bits * np.arange(1, 2 * len(bits), 2, dtype=np.uint64)).sum()) == int(answer, 16)

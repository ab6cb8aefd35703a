"""What a user's type checker infers. mypy checks this file; nothing runs it."""

import array

import gaussfill
import numpy as np
from numpy.typing import NDArray
from typing_extensions import assert_type

rng = gaussfill.default_rng(np.random.default_rng(1))
as_numpys: np.random.Generator = rng
x: NDArray[np.float64] = rng.standard_normal(3)
vectors: NDArray[np.float64] = rng.multivariate_normal([0, 0], np.eye(2))
counts: NDArray[np.int64] = rng.poisson(3.0, 5)

assert_type(rng.normal(), float)
assert_type(rng.uniform(0, np.float32(1)), float)
assert_type(rng.random((2, 3)), NDArray[np.float64])
assert_type(rng.normal([0.0, 1.0]), NDArray[np.float64])
assert_type(rng.standard_normal(3, np.float32), NDArray[np.float32])
assert_type(rng.normal(size=3, dtype=np.complex64), NDArray[np.complex64])
assert_type(rng.spawn(2)[0].stream(1), gaussfill.Generator)
assert_type(rng.bit_generator, gaussfill.BitGenerator)
rng.standard_normal(out=x)
gaussfill.fill_normal(array.array("d", [0.0]))
gaussfill.fill_normal([0.0])  # type: ignore[arg-type]

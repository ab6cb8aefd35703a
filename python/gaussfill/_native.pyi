from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ._seeding import Seed

__all__ = ["Generator", "__version__", "backends", "fill_normal"]
__version__: str

_Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
_Floats: TypeAlias = NDArray[np.floating[Any]]

def backends() -> list[str]: ...
def fill_normal(array: _Floats) -> None: ...

@final
class Generator:
    def __new__(
        cls, seed: Seed = None, *, parallel: bool = True, backend: str | None = None
    ) -> Generator: ...
    @overload
    def standard_normal(
        self, size: None = None, dtype: DTypeLike | None = None, out: None = None
    ) -> float: ...
    @overload
    def standard_normal(
        self, size: _Size, dtype: DTypeLike | None = None, out: _Floats | None = None
    ) -> _Floats: ...
    @overload
    def standard_normal(
        self, size: None = None, dtype: DTypeLike | None = None, *, out: _Floats
    ) -> _Floats: ...
    @overload
    def random(
        self, size: None = None, dtype: DTypeLike | None = None, out: None = None
    ) -> float: ...
    @overload
    def random(
        self, size: _Size, dtype: DTypeLike | None = None, out: _Floats | None = None
    ) -> _Floats: ...
    @overload
    def random(
        self, size: None = None, dtype: DTypeLike | None = None, *, out: _Floats
    ) -> _Floats: ...
    @overload
    def normal(
        self,
        loc: float = ...,
        scale: float = ...,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def normal(
        self,
        loc: ArrayLike = ...,
        scale: ArrayLike = ...,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Floats | None = None,
    ) -> _Floats: ...
    @overload
    def uniform(
        self,
        low: float = ...,
        high: float = ...,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def uniform(
        self,
        low: ArrayLike = ...,
        high: ArrayLike = ...,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Floats | None = None,
    ) -> _Floats: ...
    @overload
    def lognormal(
        self,
        mean: float = ...,
        sigma: float = ...,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def lognormal(
        self,
        mean: ArrayLike = ...,
        sigma: ArrayLike = ...,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Floats | None = None,
    ) -> _Floats: ...
    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: _Size | None = None,
        check_valid: Literal["warn", "raise", "ignore"] = "warn",
        tol: float = 1e-8,
        *,
        method: Literal["svd", "eigh", "cholesky"] = "svd",
        dtype: DTypeLike | None = None,
        out: _Floats | None = None,
    ) -> _Floats: ...
    def add_normal(self, array: _Floats, scale: ArrayLike = ...) -> None: ...
    def stream(self, id: SupportsIndex) -> Generator: ...
    def spawn(self, n_children: SupportsIndex) -> list[Generator]: ...
    def seek_normal(self, index: SupportsIndex, dtype: DTypeLike | None = None) -> None: ...
    def seek_uniform(self, index: SupportsIndex, dtype: DTypeLike | None = None) -> None: ...
    def normal_position(self, dtype: DTypeLike | None = None) -> int: ...
    def uniform_position(self, dtype: DTypeLike | None = None) -> int: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(checkpoint: bytes | bytearray | memoryview) -> Generator: ...
    @property
    def backend(self) -> str: ...
    @property
    def parallel(self) -> bool: ...

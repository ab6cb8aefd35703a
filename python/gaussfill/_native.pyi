# A draw's overloads are: one number; a new array of a known type; and any other call.
# mypy: disable-error-code=overload-overlap

from collections.abc import Sequence
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, final, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import Buffer, TypeVar

__all__ = [
    "Draws",
    "Shared",
    "__version__",
    "backends",
    "fill_normal",
    "inverse_cdf",
    "set_thread_limit",
    "stop_threads",
    "thread_limit",
]
__version__: str

class _HasArray(Protocol):
    def __array__(self) -> Any: ...

class _HasDlpack(Protocol):
    def __dlpack__(self) -> Any: ...

_Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
_Number: TypeAlias = float | np.floating[Any] | np.integer[Any]
_Integer: TypeAlias = int | np.integer[Any]
_Out: TypeAlias = Buffer | _HasArray | _HasDlpack
_F = TypeVar("_F", bound=np.inexact[Any], default=np.float64)
_Dtype: TypeAlias = type[_F] | np.dtype[_F]
_Real: TypeAlias = _Dtype[np.floating[Any]]

def backends() -> list[str]: ...
def set_thread_limit(limit: int | None) -> None: ...
def thread_limit() -> int: ...
def stop_threads() -> None: ...
def fill_normal(array: _Out) -> None: ...
@overload
def inverse_cdf(p: float, *, out: None = None) -> float: ...
@overload
def inverse_cdf(p: NDArray[np.float32], *, out: _Out | None = None) -> NDArray[np.float32]: ...
@overload
def inverse_cdf(p: ArrayLike, *, out: _Out | None = None) -> NDArray[np.float64]: ...

@final
class Shared:
    def __new__(cls, key: bytes, capsule: object, lock: object) -> Shared: ...
    @property
    def key(self) -> bytes: ...
    @property
    def backend(self) -> str: ...
    @property
    def parallel(self) -> bool: ...
    def stream_key(self, id: SupportsIndex) -> bytes: ...
    def spawned_key(self, index: int) -> bytes: ...
    def to_bytes(self) -> bytes: ...
    def restore(self, checkpoint: bytes) -> None: ...
    def configure(self, parallel: bool | None, backend: str | None) -> None: ...
    def copy_settings(self, other: Shared) -> None: ...
    def after_fork(self) -> None: ...

class Draws:
    @overload
    def standard_normal(
        self, size: None = None, dtype: _Real | None = None, out: None = None
    ) -> float: ...
    @overload
    def standard_normal(
        self, size: _Size, dtype: _Dtype[_F] | None = None, out: NDArray[_F] | None = None
    ) -> NDArray[_F]: ...
    @overload
    def standard_normal(
        self, size: _Size | None = None, dtype: DTypeLike | None = None, out: _Out | None = None
    ) -> Any: ...
    @overload
    def random(self, size: None = None, dtype: _Real | None = None, out: None = None) -> float: ...
    @overload
    def random(
        self, size: _Size, dtype: _Dtype[_F] | None = None, out: NDArray[_F] | None = None
    ) -> NDArray[_F]: ...
    @overload
    def random(
        self, size: _Size | None = None, dtype: DTypeLike | None = None, out: _Out | None = None
    ) -> Any: ...
    @overload
    def normal(
        self,
        loc: _Number = 0.0,
        scale: _Number = 1.0,
        size: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def uniform(
        self,
        low: _Number = 0.0,
        high: _Number = 1.0,
        size: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def lognormal(
        self,
        mean: _Number = 0.0,
        sigma: _Number = 1.0,
        size: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def truncated_normal(
        self,
        loc: _Number = 0.0,
        scale: _Number = 1.0,
        low: _Number = ...,
        high: _Number = ...,
        size: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def truncated_normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike = ...,
        high: ArrayLike = ...,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def truncated_normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike = ...,
        high: ArrayLike = ...,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def standard_exponential(
        self,
        size: None = None,
        dtype: _Real | None = None,
        method: Literal["zig", "inv"] = "zig",
        out: None = None,
    ) -> float: ...
    @overload
    def standard_exponential(
        self,
        size: _Size,
        dtype: _Dtype[_F] | None = None,
        method: Literal["zig", "inv"] = "zig",
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def standard_exponential(
        self,
        size: _Size | None = None,
        dtype: DTypeLike | None = None,
        method: Literal["zig", "inv"] = "zig",
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def exponential(
        self,
        scale: _Number = 1.0,
        size: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def exponential(
        self,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def exponential(
        self,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def standard_gamma(
        self, shape: _Number, size: None = None, dtype: _Real | None = None, out: None = None
    ) -> float: ...
    @overload
    def standard_gamma(
        self,
        shape: ArrayLike,
        size: _Size | None = None,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def standard_gamma(
        self,
        shape: ArrayLike,
        size: _Size | None = None,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def gamma(
        self,
        shape: _Number,
        scale: _Number = 1.0,
        size: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def chisquare(
        self, df: _Number, size: None = None, *, dtype: _Real | None = None, out: None = None
    ) -> float: ...
    @overload
    def chisquare(
        self,
        df: ArrayLike,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def chisquare(
        self,
        df: ArrayLike,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def standard_t(
        self, df: _Number, size: None = None, *, dtype: _Real | None = None, out: None = None
    ) -> float: ...
    @overload
    def standard_t(
        self,
        df: ArrayLike,
        size: _Size | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def standard_t(
        self,
        df: ArrayLike,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def keyed_normal(
        self,
        ids: _Integer,
        step: SupportsIndex,
        n: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def keyed_normal(
        self,
        ids: ArrayLike,
        step: SupportsIndex,
        n: SupportsIndex | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def keyed_normal(
        self,
        ids: ArrayLike,
        step: SupportsIndex,
        n: SupportsIndex | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def keyed_uniform(
        self,
        ids: _Integer,
        step: SupportsIndex,
        n: None = None,
        *,
        dtype: _Real | None = None,
        out: None = None,
    ) -> float: ...
    @overload
    def keyed_uniform(
        self,
        ids: ArrayLike,
        step: SupportsIndex,
        n: SupportsIndex | None = None,
        *,
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
    def keyed_uniform(
        self,
        ids: ArrayLike,
        step: SupportsIndex,
        n: SupportsIndex | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Out | None = None,
    ) -> Any: ...
    @overload
    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: _Size | None = None,
        check_valid: Literal["warn", "raise", "ignore"] = "warn",
        tol: float = 1e-8,
        *,
        method: Literal["svd", "eigh", "cholesky"] = "svd",
        dtype: _Dtype[_F] | None = None,
        out: NDArray[_F] | None = None,
    ) -> NDArray[_F]: ...
    @overload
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
        out: _Out | None = None,
    ) -> Any: ...
    def add_normal(self, array: _Out, scale: ArrayLike = 1.0) -> None: ...
    def seek_normal(self, index: SupportsIndex, dtype: DTypeLike | None = None) -> None: ...
    def seek_uniform(self, index: SupportsIndex, dtype: DTypeLike | None = None) -> None: ...
    def normal_position(self, dtype: DTypeLike | None = None) -> int: ...
    def uniform_position(self, dtype: DTypeLike | None = None) -> int: ...

"""What the extension leaves to Python, and calls by name: mostly the rarer kinds of argument."""

import math
import operator
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

index = operator.index


def dimensions(size: Any) -> tuple[int, ...]:
    """Return the shape that a `size` means, from an array whose elements take no memory."""
    return tuple(np.empty(size, []).shape)


def numbers(values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """Read numbers as NumPy's generators do: an array's cast must be safe."""
    if isinstance(values, (np.ndarray, np.generic)):
        return np.asarray(values).astype(dtype, casting="safe", copy=False)
    return np.asarray(values, dtype)


def floats(values: Any) -> NDArray[np.floating[Any]]:
    """Read numbers as float32 if they come so or as float16, and otherwise as float64."""
    array = np.asarray(values)
    if (code := array.dtype.char) in "?bBhHiIlLqQefd":
        array = np.asarray(array, np.float32 if code in "ef" else np.float64)
    else:
        array = numbers(values, np.float64)
    if array.ndim == 0:
        # Like NumPy's generators, this refuses a lone None or "1".
        math.isnan(values)
    return array


def any_complex(*values: ArrayLike) -> bool:
    return any(map(np.iscomplexobj, values))


def ids(values: Any) -> NDArray[np.integer[Any]]:
    """Return integers as one run of 64-bit words. The extension looks for negative ones."""
    array = np.asarray(values)
    if array.dtype.kind in "iu":
        return np.array(array, f"{array.dtype.kind}8", order="C")
    if isinstance(values, np.ndarray) and array.dtype != object or array.dtype == bool:
        raise TypeError(f"ids must be integers, but are {array.dtype}")
    # NumPy reads some lists of integers as floats: empty ones, and those with very large values.
    array = np.array(values, object)
    for place, value in np.ndenumerate(array):
        name = f"ids{list(place) or ''}"
        if not isinstance(value, int | np.integer):
            raise TypeError(f"{name} must be an integer, but is {value!r}")
        if not 0 <= int(value) < 2**64:
            raise ValueError(f"{name} must be from 0 to 2**64 - 1, but is {value}")
    return array.astype(np.uint64, order="C")


def view(out: Any) -> tuple[NDArray[Any], Callable[[], None] | None]:
    """Return an array over the memory of `out`, and anything to do once that is written."""
    only_dlpack = hasattr(out, "__dlpack__") and not hasattr(out, "__array__")
    as_array: Callable[[Any], NDArray[Any]] = np.from_dlpack if only_dlpack else np.asarray
    array, again = as_array(out), as_array(out)
    # Two copies cannot be at one address. Not every library heeds `copy=False`.
    if array.size and not np.may_share_memory(array, again):
        raise TypeError(f"NumPy cannot write to a {type(out).__name__} in place, only to a copy")
    if not np.ma.is_masked(out):
        return array, None
    mask = np.ma.getmaskarray(out)
    hidden = array[mask]
    return array, lambda: array.__setitem__(mask, hidden)


def unmasked_scale(array: Any, scale: Any) -> Any:
    """Return a scale with 0 where it is masked. The array must be masked there too."""
    if not np.ma.is_masked(scale):
        return scale
    if (np.ma.getmaskarray(scale) & ~np.ma.getmaskarray(array)).any():
        raise ValueError("scale is masked where the array is not")
    return np.ma.filled(scale, 0)


def warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=2)

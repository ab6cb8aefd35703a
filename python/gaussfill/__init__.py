"""Fast Gaussian variates for NumPy, with the same bits on every CPU and at any thread count.

>>> rng = gaussfill.default_rng(42)
>>> rng.normal(10.0, 2.0, size=3).round(2)
array([ 9.69,  9.29, 12.35])
"""

from . import random as random
from ._bit_generator import BitGenerator
from ._generator import Generator, default_rng
from ._native import __version__, backends, fill_normal, inverse_cdf, set_thread_limit, thread_limit

__all__ = [
    "BitGenerator",
    "Generator",
    "__version__",
    "backends",
    "default_rng",
    "fill_normal",
    "inverse_cdf",
    "set_thread_limit",
    "thread_limit",
]

"""The generator under the names that `numpy.random` has. Dask looks for it here."""

from ._bit_generator import BitGenerator
from ._generator import Generator, default_rng

__all__ = ["BitGenerator", "Generator", "default_rng"]

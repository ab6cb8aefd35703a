"""Fast Gaussian variates for NumPy, with the same bits on every CPU and at any thread count."""

from ._native import Generator, __version__, backends, fill_normal
from ._seeding import Seed

__all__ = ["Generator", "__version__", "backends", "default_rng", "fill_normal"]


def default_rng(seed: Seed | Generator = None) -> Generator:
    """Return the generator of a seed, or a given generator as it is.

    The seed is a non-negative integer, a sequence of them, a `numpy.random.SeedSequence`,
    or None for a key from the operating system.
    """
    return seed if isinstance(seed, Generator) else Generator(seed)

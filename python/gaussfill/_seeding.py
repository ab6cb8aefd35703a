"""Turns the seeds that NumPy accepts into 256-bit keys."""

import secrets
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Seed: TypeAlias = (
    int | np.integer[Any] | Sequence[int] | NDArray[np.integer[Any]] | np.random.SeedSequence | None
)


def key(seed: Seed) -> list[int]:
    """Return four 64-bit words: those of an integer that fits, and otherwise a hash."""
    if seed is None:
        seed = secrets.randbits(256)
    if isinstance(seed, int | np.integer) and 0 <= int(seed) < 2**256:
        return [(int(seed) >> shift) % 2**64 for shift in range(0, 256, 64)]
    if not isinstance(seed, np.random.SeedSequence):
        seed = np.random.SeedSequence(seed)
    return [int(word) for word in seed.generate_state(4, np.uint64)]

"""Turns the seeds that NumPy accepts into 256-bit keys."""

import secrets
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray

Source: TypeAlias = np.random.Generator | np.random.BitGenerator | np.random.RandomState
Seed: TypeAlias = (
    int
    | np.integer[Any]
    | Sequence[int]
    | NDArray[np.integer[Any]]
    | ISeedSequence
    | np.random.SeedSequence
    | Source
    | None
)


def bit_generator_of(seed: Any) -> Any:
    """Return the bit generator of a `Generator` or `RandomState`, and any other seed as it is."""
    return getattr(seed, "_bit_generator", seed)


def key(seed: Any) -> bytes:
    """Return four little-endian words: those of an integer that fits, or else drawn or hashed."""
    if seed is None:
        return secrets.token_bytes(32)
    if isinstance(seed, (int, np.integer)) and 0 <= int(seed) < 2**256:
        return int(seed).to_bytes(32, "little")
    seed = bit_generator_of(seed)
    if isinstance(seed, np.random.BitGenerator):
        # Not `random_raw`, which gives only 32 bits a value for MT19937.
        words = np.random.Generator(seed).integers(2**64, size=4, dtype=np.uint64)
    else:
        sequence = seed if isinstance(seed, ISeedSequence) else np.random.SeedSequence(seed)
        words = np.asarray(sequence.generate_state(4, np.uint64))
    return words.astype("<u8").tobytes()

"""The `BitGenerator`: a generator's state, as NumPy and its users see it."""

import operator
import os
import threading
import weakref
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.random.bit_generator import SeedlessSeedSequence

from . import _native, _seeding
from ._seeding import Seed

if TYPE_CHECKING:
    from typing_extensions import Self

NO_SEED: Any = SeedlessSeedSequence()
ALIVE: "weakref.WeakSet[BitGenerator]" = weakref.WeakSet()


class BitGenerator(np.random.BitGenerator):
    """The words of a gaussfill generator, for NumPy's algorithms and for numba's.

    It takes the seeds that `default_rng` does.

    >>> bits = gaussfill.BitGenerator(42)
    >>> np.random.Generator(bits).random() == gaussfill.default_rng(42).random()
    True
    """

    __module__ = "gaussfill"
    __slots__ = ("__weakref__", "_sequence", "_shared", "_spawned", "lock")

    def __init__(self, seed: Seed = None) -> None:
        if hasattr(self, "_shared"):
            raise TypeError("a BitGenerator is seeded only once; assign to its state instead")
        key = _seeding.key(seed)
        super().__init__(NO_SEED)
        # Reentrant, which the lock of an older NumPy is not.
        self.lock: Any = threading.RLock()
        self._shared = _native.Shared(key, self.capsule, self.lock)
        self._spawned = 0
        self._sequence: np.random.SeedSequence | None = None
        ALIVE.add(self)

    @property
    def state(self) -> dict[str, Any]:
        """Everything that a pickle holds, as a dict that JSON can store. Assign it to go back.

        >>> rng = gaussfill.default_rng(42)
        >>> saved, first = rng.bit_generator.state, rng.normal()
        >>> rng.bit_generator.state = saved
        >>> rng.normal() == first
        True
        """
        with self.lock:
            backend = self._shared.backend
            return {
                "bit_generator": "gaussfill",
                "state": {
                    "checkpoint": self._shared.to_bytes().hex(),
                    "spawned": self._spawned,
                    "seeds_spawned": self._sequence.n_children_spawned if self._sequence else 0,
                },
                "parallel": self._shared.parallel,
                "backend": None if backend == _native.backends()[0] else backend,
            }

    @state.setter
    def state(self, value: Mapping[str, Any]) -> None:
        if not isinstance(value, Mapping):
            raise TypeError("state must be a dict")
        if value.get("bit_generator") != "gaussfill":
            raise ValueError("state must be that of a gaussfill BitGenerator")
        state = value["state"]
        self._restore(
            bytes.fromhex(state["checkpoint"]),
            state["spawned"],
            value["parallel"],
            value["backend"],
            state["seeds_spawned"],
        )

    def _restore(
        self,
        checkpoint: bytes,
        spawned: int = 0,
        parallel: bool = True,
        backend: str | None = None,
        seeds_spawned: int = 0,
    ) -> None:
        if not (
            0 <= operator.index(spawned) < 2**64 and 0 <= operator.index(seeds_spawned) < 2**32
        ):
            raise ValueError(f"{spawned} and {seeds_spawned} are not both spawn counts")
        with self.lock:
            self._shared.restore(checkpoint)
            # A saved state must open on a machine that lacks its backend.
            self._shared.configure(
                bool(parallel), backend if backend in _native.backends() else None
            )
            self._spawned = int(spawned)
            self._sequence = self._derive_sequence(seeds_spawned) if seeds_spawned else None

    @property
    def seed_seq(self) -> np.random.SeedSequence:
        """A seed sequence made from the key. SciPy and Dask spawn their generators from it.

        Its entropy is an integer seed of this generator, so it can repeat an unseeded run.

        >>> gaussfill.BitGenerator(42).seed_seq.entropy
        42
        """
        with self.lock:
            self._sequence = self._sequence or self._derive_sequence(0)
            return self._sequence

    _seed_seq = seed_seq

    def _derive_sequence(self, spawned: int) -> np.random.SeedSequence:
        entropy = int.from_bytes(self._shared.key, "little")
        # With a pool as wide as the key, no key reads as a shorter one with a spawn key.
        return np.random.SeedSequence(entropy, pool_size=8, n_children_spawned=spawned)

    def spawn(self, n_children: SupportsIndex) -> "list[Self]":
        """Return new independent children: the bit generators of those of `Generator.spawn`.

        >>> len(gaussfill.BitGenerator(42).spawn(3))
        3
        """
        return self._spawn(n_children, lambda child: child)

    def _spawn(self, n_children: SupportsIndex, wrap: Any) -> list[Any]:
        """Return the next children, each passed through `wrap`. A failure uses up none."""
        count = operator.index(n_children)
        if count < 0:
            raise OverflowError(f"n_children must not be negative, but is {count}")
        children = [None] * count
        with self.lock:
            try:
                for offset in range(count):
                    key = self._shared.spawned_key((self._spawned + offset) % 2**64)
                    children[offset] = wrap(self._child(key))
            except MemoryError:
                # The traceback would keep them, and leave the caller no memory to go on with.
                del children
                raise
            self._spawned = (self._spawned + count) % 2**64
        return children

    def _child(self, key: bytes) -> "Self":
        child = type(self)(int.from_bytes(key, "little"))
        child._shared.copy_settings(self._shared)
        return child

    def random_raw(self, size: Any = None, output: bool = True) -> Any:
        """Return the next 64-bit words: those behind float64 uniforms.

        >>> gaussfill.BitGenerator(42).random_raw(2).dtype
        dtype('uint64')
        """
        with self.lock:
            return super().random_raw(size, output)  # type: ignore[call-overload]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (0,), self.__getstate__()

    def __getstate__(self) -> tuple[Mapping[str, Any], dict[str, Any] | None]:
        return self.state, getattr(self, "__dict__", None)

    def __setstate__(self, saved: tuple[Mapping[str, Any], dict[str, Any] | None]) -> None:
        self.state, attributes = saved
        if attributes:
            vars(self).update(attributes)

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__name__} {self._describe()}>"

    def _describe(self) -> str:
        key = int.from_bytes(self._shared.key, "little")
        seed = key if key < 2**64 else hex(key)
        return f"of seed {seed} on {self._shared.backend} at {id(self):#x}"


def free_locks() -> None:
    """In a child process, free the locks of threads that the fork left behind."""
    for bits in ALIVE:
        if bits.lock.acquire(blocking=False):
            bits.lock.release()
        else:
            bits.lock._at_fork_reinit()
        bits._shared.after_fork()


if hasattr(os, "register_at_fork"):
    # Python warns at a fork if the process has other threads.
    os.register_at_fork(before=_native.stop_threads, after_in_child=free_locks)

"""The `Generator`: NumPy's, with the extension's draws in front."""

import copy
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from . import _native, _seeding
from ._bit_generator import BitGenerator
from ._seeding import Seed

if TYPE_CHECKING:
    from typing_extensions import Self


class Generator(_native.Draws, np.random.Generator):  # type: ignore[misc]
    """A `numpy.random.Generator` whose normals and their kin come from gaussfill.

    The other methods are NumPy's own algorithms on its words. It takes the seeds that `default_rng`
    does. `parallel=False` keeps large fills on the calling thread, and `backend` picks a name from
    `backends()`. Neither changes a value. Threads may share a generator. It is not for secrets.

    >>> rng = gaussfill.Generator(42, parallel=False)
    >>> rng.normal(size=3).round(2)
    array([-0.15, -0.35,  1.18])
    >>> isinstance(rng, np.random.Generator)
    True
    """

    __module__ = "gaussfill"
    __slots__ = ("_shared",)

    def __init__(
        self, seed: Seed = None, *, parallel: bool | None = None, backend: str | None = None
    ) -> None:
        bits = _seeding.bit_generator_of(seed)
        if not isinstance(bits, BitGenerator):
            bits = BitGenerator(seed)
        if parallel is not None or backend is not None:
            bits._shared.configure(parallel, backend)
        np.random.Generator.__init__(self, bits)
        self._shared: _native.Shared = bits._shared

    if TYPE_CHECKING:

        @property
        def bit_generator(self) -> BitGenerator: ...

    def stream(self, id: SupportsIndex) -> "Self":
        """Return an independent child: the same id always gives the same, whatever has been drawn.

        >>> rng = gaussfill.default_rng(42)
        >>> rng.stream(7).normal() == rng.stream(7).normal() != rng.stream(8).normal()
        True
        """
        return type(self)(self.bit_generator._child(self._shared.stream_key(id)))

    def spawn(self, n_children: SupportsIndex) -> "list[Self]":  # type: ignore[override]
        """Return `n_children` new independent children. None of them is one that `stream` gives.

        >>> first, second = gaussfill.default_rng(42).spawn(2)
        >>> first.normal() != second.normal()
        True
        """
        return self.bit_generator._spawn(n_children, type(self))

    def to_bytes(self) -> bytes:
        """Return a checkpoint that Rust and C can load too. Unlike a pickle it has no spawn count.

        >>> len(gaussfill.default_rng(42).to_bytes())
        80
        """
        return self._shared.to_bytes()

    @classmethod
    def from_bytes(cls, checkpoint: bytes | bytearray | memoryview) -> "Self":
        """Restore a checkpoint.

        >>> rng = gaussfill.default_rng(42)
        >>> gaussfill.Generator.from_bytes(rng.to_bytes()).normal() == rng.normal()
        True
        """
        bits = BitGenerator(0)
        # Through `iter`, or a number would be taken for a length.
        bits._restore(bytes(iter(checkpoint)))
        return cls(bits)

    @property
    def backend(self) -> str:
        """The name of the instruction set in use.

        >>> gaussfill.default_rng().backend in gaussfill.backends()
        True
        """
        return self._shared.backend

    @property
    def parallel(self) -> bool:
        """Whether large fills use several cores.

        >>> gaussfill.default_rng().parallel
        True
        """
        return self._shared.parallel

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.bit_generator,), getattr(self, "__dict__", None) or None

    def __setstate__(self, saved: Any) -> None:
        if isinstance(saved, tuple):
            # The first layout: the checkpoint, the spawn count, `parallel` and any chosen backend.
            self.bit_generator._restore(*saved)
        elif saved and "bit_generator" in saved:
            # As on NumPy's own class.
            self.bit_generator.state = saved
        elif saved:
            vars(self).update(saved)

    def __copy__(self) -> "Self":
        twin = type(self)(copy.copy(self.bit_generator))
        if hasattr(self, "__dict__"):
            vars(twin).update(vars(self))
        return twin

    def __repr__(self) -> str:
        return f"<{type(self).__module__}.{type(self).__name__} {self.bit_generator._describe()}>"

    __str__ = __repr__


def default_rng(seed: Seed = None) -> Generator:
    """Return the generator of a seed.

    The seed is a non-negative integer, a sequence of them, a `numpy.random.SeedSequence`, or None
    for a key from the operating system. A gaussfill generator or bit generator is shared. One of
    NumPy's gives up four words as the key, so two calls differ.

    >>> gaussfill.default_rng(42).standard_normal(3).round(2)
    array([-0.15, -0.35,  1.18])
    """
    return seed if isinstance(seed, Generator) else Generator(seed)

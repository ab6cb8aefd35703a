"""The quickest time of each sampler at each job, and the data file that holds them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

OURS = "gaussfill"
FLOATS = ("f64", "f32")
HEADER = "job\tfloat type\tvalues a call\tsampler\tns a value"
# Jobs whose peers are timed under another name, and maybe at another size.
PEERS_FROM: dict[str, tuple[str, int | None]] = {
    "c": ("normal", None),
    "c_scaled": ("normal", None),
    "cpp_fill": ("normal", None),
    "fortran_fill": ("normal", None),
    "c_uniform": ("uniform", None),
    "c_exponential": ("exponential", None),
    "c_gamma_2": ("gamma_2", None),
    "c_keyed_3": ("keyed_3", None),
    "multivariate_smooth_100": ("multivariate_100", None),
    "multivariate_smooth_1000": ("multivariate_1000", None),
    "multivariate_smooth_4000": ("multivariate_4000", None),
    "normal_scaled": ("normal", None),
    "uniform_range": ("uniform", None),
    "truncated_central": ("python_truncated", 90_000),
    "truncated_tail": ("python_truncated_tail", 90_000),
    "truncated_each": ("python_truncated_each", 90_000),
}


class Match(NamedTuple):
    """Our time at a job, and the fastest peer's."""

    ours: float
    peer: str
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


class Board:
    def __init__(self, lines: Iterable[str]) -> None:
        self.times: dict[tuple[str, str, int], dict[str, float]] = defaultdict(dict)
        for line in lines:
            job, dtype, size, sampler, nanoseconds = line.split("\t")
            row = self.times[job, dtype, int(size)]
            row[sampler] = min(row.get(sampler, float("inf")), float(nanoseconds))

    def match(self, job: str, dtype: str, size: int, *, avx2: bool = False) -> Match | None:
        """With `avx2`, neither side may use AVX-512."""
        row = self.times.get((job, dtype, size), {})
        ours = row.get(f"{OURS} avx2" if avx2 else OURS)
        other_job, other_size = PEERS_FROM.get(job, (job, None))
        row = self.times.get((other_job, dtype, other_size or size), {}) | row
        peers = {
            name: time
            for name, time in row.items()
            if is_peer(job, name) and not (avx2 and ("avx512" in name or "BLAS" in name))
        }
        if ours is None or not peers:
            return None
        fastest = min(peers, key=peers.__getitem__)
        return Match(ours, fastest, peers[fastest])

    def lines(self) -> Iterator[str]:
        """Of MKL's many settings, only each one that is the quickest of its kind."""
        yield HEADER
        for (job, dtype, size), row in sorted(self.times.items()):
            kinds = set()
            for sampler, time in sorted(row.items(), key=lambda item: item[1]):
                is_mkl = sampler.startswith("MKL")
                kind = (sampler.split()[1], "MCG" in sampler) if is_mkl else sampler
                if kind not in kinds:
                    kinds.add(kind)
                    yield f"{job}\t{dtype}\t{size}\t{sampler}\t{time:.4g}"


def is_peer(job: str, sampler: str) -> bool:
    """A congruential engine's raw uniforms are not of a quality to compare."""
    is_weak = "uniform" in job and "MCG" in sampler
    return not (is_weak or sampler.startswith((OURS, "all threads")))

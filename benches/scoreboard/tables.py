"""The jobs that docs/performance.md shows, and its Markdown tables."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from board import FLOATS, OURS, Board

BULK = 65_536


class Row(NamedTuple):
    label: str
    job: str
    size: int = BULK


FILLS = [
    Row("normal", "normal"),
    Row("normal, 1,000 a call", "normal", 1000),
    Row("uniform", "uniform"),
    Row("uniform, 1,000 a call", "uniform", 1000),
    Row("log-normal", "log_normal"),
    Row("exponential", "exponential"),
    Row("gamma, shape 2", "gamma_2"),
    Row("gamma, shape 0.5", "gamma_0.5"),
    Row("Student's t, 5 degrees", "student_t"),
    Row("truncated normal, central", "truncated_central"),
    Row("truncated normal, beyond 8σ", "truncated_tail"),
    Row("inverse CDF", "inverse_cdf"),
    Row("keyed, 3 normals for each of 10,000 ids", "keyed_3", 10_000),
    Row("multivariate, 3 dimensions", "multivariate_3", 65_535),
    Row("multivariate, 100 dimensions", "multivariate_100", 65_500),
    Row("multivariate, 1,000 dimensions", "multivariate_1000", 500_000),
    Row("factoring a covariance of 2,000²", "factor_2000", 4_000_000),
]
FEW = [
    Row("normal, 16 a call", "normal", 16),
    Row("`normal()` in a loop", "normal_loop"),
    Row("`LogNormal::sample`", "log_normal_loop", 4096),
    Row("`Exp::sample`", "exponential_loop", 4096),
    Row("`Gamma::sample`, shape 2", "gamma_2_loop", 4096),
    Row("`Gamma::sample`, shape 0.5", "gamma_0.5_loop", 4096),
    Row("`StudentT::sample`", "student_t_loop", 4096),
    Row("keyed, 3 normals for one id", "keyed_3_loop", 1000),
    Row("a new stream and 1 normal", "stream_then_draws", 1),
    Row("a new stream and 252 normals", "stream_then_fill", 252),
]
ELSEWHERE = [
    Row("Python: 300,000 normals", "python_new", 300_000),
    Row("Python: 30 normals", "python_new", 30),
    Row("Python: one normal", "python_normal", 1),
    Row("Python: array parameters", "python_normal_each", 90_000),
    Row("Python: `scipy.stats.norm.rvs`", "python_scipy_rvs", 300_000),
    Row("Python: NumPy's `integers`", "python_integers", 300_000),
    Row("C: 65,536 normals", "c"),
    Row("C++: `normal_distribution`", "cpp_distribution_loop"),
    Row("Fortran: 65,536 normals", "fortran_fill"),
    Row("x86 without FMA: normal", "normal_sse4.2"),
    Row("WebAssembly, relaxed SIMD: normal", "wasm_relaxed"),
    Row("WebAssembly, SIMD: normal", "wasm_simd"),
]
SECTIONS = {
    "Fills in Rust": FILLS,
    "A few values at a time in Rust": FEW,
    "Other languages and processors": ELSEWHERE,
}


def nanoseconds(time: float) -> str:
    return f"{time:,.0f}" if time >= 100 else f"{time:#.3g}"


def gain(ratio: float) -> str:
    return f"{ratio:.0f}×" if ratio >= 10 else f"{ratio:.2f}×"


def short_name(peer: str) -> str:
    is_long = peer.startswith(("MKL", "GSL", "LAPACK"))
    return peer.split()[0] if is_long else peer.removesuffix(" and rand_distr")


def markdown(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    rule = ["---" if name in ("job", "fastest peer") else "---:" for name in header]
    return f"### {title}\n\n" + "".join(
        f"| {' | '.join(line)} |\n" for line in (header, rule, *rows)
    )


def cells(board: Board, row: Row, limits: Sequence[bool]) -> list[str]:
    first = board.match(row.job, "f64", row.size)
    if first is None:
        raise KeyError(f"no times for {row}")
    matches = (board.match(row.job, f, row.size, avx2=avx2) for avx2 in limits for f in FLOATS)
    ratios = [gain(match.ratio) if match else "" for match in matches]
    ratios = [f"**{ratio}**" if ratio.startswith("0") else ratio for ratio in ratios]
    return [row.label, nanoseconds(first.ours), short_name(first.peer), *ratios]


def threads(board: Board) -> str:
    def times(size: int) -> Iterator[str]:
        for sampler in (f"{OURS}, one thread", OURS, f"{OURS}'s bound: storing a constant"):
            yield nanoseconds(board.times["threads", "f64", size][sampler])

    header = ["`f64` normals a call", "one thread, ns", "all threads, ns", "storing a constant, ns"]
    return markdown("Threads", header, ([f"{size:,}", *times(size)] for size in (1 << 20, 1 << 27)))


def tables(board: Board) -> Iterator[str]:
    header = ["job", "ours in `f64`, ns", "fastest peer", "gain in `f64`", "gain in `f32`"]
    for title, rows in SECTIONS.items():
        if rows is FILLS:
            wide = [*header, "AVX2 gain in `f64`", "AVX2 gain in `f32`"]
            yield markdown(title, wide, (cells(board, row, (False, True)) for row in rows))
        else:
            yield markdown(title, header, (cells(board, row, (False,)) for row in rows))
    yield threads(board)

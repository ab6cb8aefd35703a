"""Turns times into the Markdown tables of docs/performance.md."""

from collections.abc import Iterable, Iterator, Sequence

from measure import Times

FLOATS = ("f64", "f32")
BULK = 65_536
OURS, BASELINE = "gaussfill", "rand_distr"
BACKENDS = {"avx512": "AVX-512", "avx2": "AVX2", "neon": "NEON", "sse4.2": "SSE4.2", "sse2": "SSE2"}
FEATURES = {
    "normal_loop": "`normal()` in a loop",
    "array_of_3": "`normal_array::<3>()`",
    "wide": "`normal_wide()`",
    "new_vec": "`normal_vec`",
    "stream_then_draws": "`stream(i)`, then single draws",
    "stream_then_fill": "`stream(i)`, then a fill",
    "fill_from_any_rng": "`fill_normal_from`",
    "scaled": "`Normal::fill`",
    "add_centred": "`Normal::add_to`, mean 0",
    "add_to": "`Normal::add_to`, another mean",
    "std_dev_each": "`Normal::fill_each`",
    "log_normal": "`LogNormal::fill`",
    "log_normal_loop": "`LogNormal::sample` in a loop",
    "multivariate_3": "multivariate, 3 dimensions",
    "multivariate_16": "multivariate, 16 dimensions",
    "multivariate_100": "multivariate, 100 dimensions",
    "box_muller": "`box_muller`",
    "uniform": "`fill_uniform`",
    "uniform_range": "`Uniform::fill`",
    "uniform_loop": "`uniform()` in a loop",
}


def ns(time: float | None) -> str:
    return "" if time is None else f"{time:,.0f}" if time >= 100 else f"{time:#.3g}"


def versus(ours: float, theirs: float) -> list[str]:
    return [ns(ours), ns(theirs), f"**{theirs / ours:.2f}×**"]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---", *["---:"] * (len(header) - 1)], *rows]
    return f"### {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def for_each_float(*columns: str) -> list[str]:
    return [f"`{dtype}` {column}".strip() for dtype in FLOATS for column in columns]


class Board:
    def __init__(self, times: Times) -> None:
        self.times = times

    def sizes(self, job: str) -> list[int]:
        return sorted({size for name, _, size in self.times if name == job})

    def best(self, job: str, dtype: str, size: int, prefix: str = "") -> float | None:
        """The time of the quickest sampler whose name starts so."""
        row = self.times.get((job, dtype, size), {})
        return min((time for name, time in row.items() if name.startswith(prefix)), default=None)

    def get(self, job: str, dtype: str, size: int, prefix: str = "") -> float:
        time = self.best(job, dtype, size, prefix)
        if time is None:
            raise KeyError((job, dtype, size, prefix))
        return time

    def samplers(self) -> list[tuple[str, list[float | None]]]:
        """Each sampler that ran, with its time in each type, quickest first."""
        sources = [(f"gaussfill, {label}", "backend", name) for name, label in BACKENDS.items()]
        sources += [
            (f"MKL {method}, {BACKENDS[backend]}", f"mkl_{backend}", prefix)
            for backend in ("avx512", "avx2")
            for method, prefix in (("inverse CDF", "ICDF"), ("Box–Muller", "Box"))
        ]
        sources += [
            ("Box–Muller on wide, native build", "native", "wide"),
            ("Box–Muller on sleef, native build", "native", "sleef"),
            ("rand_distr, native build", "native", BASELINE),
            ("rand_distr", "normal_loop", BASELINE),
            ("randompack", "randompack", ""),
            ("NumPy", "python_out", "NumPy"),
            ("scalar textbook loop", "textbook", ""),
            *((f"GSL {name}", f"gsl_{name}", "") for name in ("ziggurat", "ratio", "polar")),
        ]
        rows = [
            (label, [self.best(job, dtype, BULK, prefix) for dtype in FLOATS])
            for label, job, prefix in sources
        ]
        return sorted((row for row in rows if row[1][0]), key=lambda row: row[1][0] or 0)

    def against_mkl(self) -> Iterator[list[str]]:
        for backend in ("avx512", "avx2"):
            job = f"mkl_{backend}"
            for size in (size for size in self.sizes(job) if size >= 4096):
                row = [f"{BACKENDS[backend]}, {size:,}"]
                for dtype in FLOATS:
                    settings = self.times[job, dtype, size]
                    fastest = min(settings, key=settings.__getitem__)
                    row += versus(self.get("backend", dtype, size, backend), settings[fastest])
                    row[-2] += f" ({fastest})"
                yield row

    def against(self, job: str, label: str, peer: str) -> Iterator[list[str]]:
        for size in self.sizes(job):
            pairs = [(self.get(job, f, size, OURS), self.get(job, f, size, peer)) for f in FLOATS]
            yield [f"{label}{size:,}", *(cell for pair in pairs for cell in versus(*pair))]

    def columns(self, job: str, sources: Sequence[tuple[str, str]]) -> Iterator[list[str]]:
        for size in self.sizes(job):
            cells = (self.best(job, f, size, prefix) for f in FLOATS for job, prefix in sources)
            yield [f"{size:,}", *map(ns, cells)]

    def cliffs(self) -> Iterator[list[str]]:
        for backend, label in BACKENDS.items():
            row, job = [label], f"cliffs_{backend}"
            for dtype in FLOATS if self.sizes(job) else ():
                found = [
                    t for size in self.sizes(job) for t in self.times[job, dtype, size].values()
                ]
                best = min(*found, self.get("backend", dtype, BULK, backend))
                row += [ns(best), ns(max(found)), f"+{max(found) / best - 1:.0%}"]
            if len(row) > 1:
                yield row

    def budgets(self) -> Iterator[list[str]]:
        """Costs that are best read against something timed in turn with them."""

        def ratios(job: str, size: int, yardstick: str) -> list[float]:
            return [
                self.get(job, f, size, OURS) / self.get(job, f, size, yardstick) for f in FLOATS
            ]

        draws = ratios("stream_then_draws", 1, "one draw")
        yield [f"`stream(i)` and one draw, in {BASELINE} draws", *(f"{n:.1f}" for n in draws)]
        for job in ("scaled", "add_centred", "add_to"):
            for size in self.sizes(job):
                label = f"{FEATURES[job]}, {size:,}, over the plain fill"
                yield [label, *(f"{ratio - 1:+.1%}" for ratio in ratios(job, size, "plain"))]

    def python_calls(self) -> Iterator[list[str]]:
        for job, dtype, size in self.times:
            if job.startswith("rng."):
                pair = (self.get(job, dtype, size, name) * size for name in (OURS, "NumPy"))
                yield [f"`{job}`", *versus(*pair)]

    def command(self) -> Iterator[list[str]]:
        for label, job, peer in [
            ("`sample -n 1e9`, raw, to `/dev/null`", "command_raw", ""),
            ("`check -n 1e9`", "command_check", ""),
            ("the library's fill of 2^20 values, all threads", "threads", "all"),
            ("`sample -n 1e7`, text", "command_text", ""),
            ("`numpy.savetxt`", "savetxt", ""),
            ("`plot -n 200000`, PNG", "command_plot", ""),
        ]:
            size = 1 << 20 if peer else self.sizes(job)[0]
            yield [label, *(ns(self.best(job, dtype, size, peer)) for dtype in FLOATS)]

    def tables(self) -> Iterator[str]:
        rows = ([label, *map(ns, times)] for label, times in self.samplers())
        yield table(
            f"Every sampler: one thread, {BULK:,} values a call",
            ["sampler", *for_each_float("")],
            rows,
        )
        header = ["values", *for_each_float("ours", "MKL", "")]
        yield table("Against MKL's fastest setting", header, self.against_mkl())
        header = ["values a call", *for_each_float("ours", BASELINE, "")]
        yield table("Rust: repeated fills", header, self.against("fill", "", BASELINE))
        features = (self.against(job, f"{label}, ", BASELINE) for job, label in FEATURES.items())
        yield table("Rust: other features", header, (row for rows in features for row in rows))
        yield table("Rust: what extras cost", ["", *for_each_float("")], self.budgets())
        yield table(
            "Lengths from 1,000 up, alignments and starting offsets",
            ["backend", *for_each_float("best", "worst", "")],
            self.cliffs(),
        )
        one, every = ("threads", "one"), ("threads", "all")
        yield table(
            "Threads",
            [
                "values",
                *for_each_float(
                    "one",
                    "all",
                    "one, after idling",
                    "all, after idling",
                    "all, storing a constant",
                ),
            ],
            self.columns(
                "threads",
                [
                    one,
                    every,
                    ("threads_asleep", "one"),
                    ("threads_asleep", "all"),
                    ("threads", "slice"),
                ],
            ),
        )
        rust = [("fill", OURS), ("fill", "free"), ("c", OURS), ("mkl_avx512", "")]
        yield table(
            "The method, the free function and C",
            ["values a call", *for_each_float("method", "free", "C", "MKL")],
            self.columns("c", rust),
        )
        others = [
            ("scaled", OURS),
            ("c_scaled", OURS),
            ("uniform_range", OURS),
            ("c_uniform", OURS),
        ]
        yield table(
            "Scaled normals and uniforms from C",
            [
                "values a call",
                *for_each_float("scaled, Rust", "scaled, C", "uniform, Rust", "uniform, C"),
            ],
            self.columns("scaled", others),
        )
        python = [
            ("python_out", OURS),
            ("python_out", "all"),
            ("python_out", "NumPy"),
            ("randompack", ""),
        ]
        yield table(
            "Python: `standard_normal(out=…)`",
            ["values a call", *for_each_float("ours", "all threads", "NumPy", "randompack")],
            self.columns("python_out", python),
        )
        header = ["values a call", *for_each_float("ours", "NumPy", "")]
        yield table(
            "Python: `standard_normal(size)`", header, self.against("python_new", "", "NumPy")
        )
        yield table(
            "Python: other calls, in ns a call", ["call", "ours", "NumPy", ""], self.python_calls()
        )
        yield table("The command, with its start-up", ["job", *for_each_float("")], self.command())

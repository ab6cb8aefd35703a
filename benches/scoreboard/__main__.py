"""Times everything, and rewrites the measured part of docs/performance.md and its chart."""

import argparse
import os
import re
from importlib.metadata import version
from pathlib import Path

import matplotlib.pyplot as plt
from measure import measure, quickest, run
from tables import BULK, FLOATS, Board

PAGE, CHART = Path("docs/performance.md"), Path("docs/speed.svg")
MARKER = "<!-- scripts/scoreboard writes everything below. -->\n"


def processor() -> str:
    info = dict(re.findall(r"(.+?)\s*: (.*)", Path("/proc/cpuinfo").read_text()))
    return f"{info['model name']} (family {info['cpu family']}, model {info['model']})"


def versions() -> str:
    crates = dict(re.findall(r'name = "(.*)"\nversion = "(.*)"', Path("Cargo.lock").read_text()))
    return ", ".join(
        [
            " ".join(run("rustc --version").split()[:2]),
            *(f"{name} {crates[name]}" for name in ("rand_distr", "wide", "sleef")),
            *(f"{name} {version(name)}" for name in ("MKL", "NumPy", "randompack")),
            f"GSL {run('gsl-config --version').strip()}",
        ]
    )


def draw_chart(board: Board) -> None:
    # The chart is of samplers on today's processors; the table has the rest.
    rows = [row for row in board.samplers() if "SSE" not in row[0]]
    plt.rcParams.update({"svg.hashsalt": "gaussfill", "svg.fonttype": "none"})
    figure, panels = plt.subplots(1, 2, sharey=True, figsize=(9.5, 5.2), layout="constrained")
    colours = ["#e8702a" if label.startswith("gaussfill") else "#9aa7b4" for label, _ in rows]
    for index, (panel, dtype) in enumerate(zip(panels, FLOATS, strict=True)):
        rates = [1 / (times[index] or float("inf")) for _, times in rows]
        bars = panel.barh([label for label, _ in rows], rates, color=colours)
        panel.bar_label(bars, [f"{rate:.2f}" if rate else "" for rate in rates], padding=3)
        panel.set(title=dtype, xlabel="billion values a second", xlim=(0, 1.15 * max(rates)))
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].invert_yaxis()
    figure.suptitle(f"Standard normals, {BULK:,} a call, on one core of an {processor()}")
    figure.savefig(CHART, metadata={"Date": None, "Creator": None})


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/scoreboard", description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="times to run every sampler in turn")
    rounds = parser.parse_args().rounds
    lines = measure(rounds)
    Path("target/scoreboard.tsv").write_text("\n".join(lines))

    board = Board(quickest(lines))
    setting = f"{processor()}, {os.cpu_count()} cores, {rounds} rounds.\n{versions()}.\n"
    prose = PAGE.read_text().partition(MARKER)[0]
    PAGE.write_text("\n".join([prose + MARKER, setting, *board.tables()]))
    draw_chart(board)


if __name__ == "__main__":
    main()

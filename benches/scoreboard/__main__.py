"""Times everything, and rewrites docs/performance.md's tables, its data file and the chart."""

import argparse
import os
import re
from importlib.metadata import version
from pathlib import Path

import chart
from board import Board
from measure import SHIFTS, measure, run
from tables import tables

PAGE, DATA, CHART = (Path("docs", name) for name in ("performance.md", "times.tsv", "speed.svg"))
MARKERS = ("<!-- scripts/scoreboard writes from here -->\n", "<!-- to here. -->\n")


def processor() -> str:
    info = dict(re.findall(r"(.+?)\s*: (.*)", Path("/proc/cpuinfo").read_text()))
    return f"{info['model name']} (family {info['cpu family']}, model {info['model']})"


def versions() -> str:
    crates = dict(re.findall(r'name = "(.*)"\nversion = "(.*)"', Path("Cargo.lock").read_text()))
    return ", ".join(
        [
            " ".join(run("rustc --version").split()[:2]),
            *(f"{name} {crates[name]}" for name in ("rand_distr", "wide", "sleef")),
            *(f"{name} {version(name)}" for name in ("MKL", "NumPy", "SciPy", "randompack")),
            f"GSL {run('gsl-config --version').strip()}",
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/scoreboard", description=__doc__)
    parser.add_argument(
        "--rounds",
        type=int,
        default=len(SHIFTS),
        help="times to run every sampler in turn; 0 lays out the data file's times again",
    )
    rounds = parser.parse_args().rounds
    board = Board(measure(rounds) if rounds else DATA.read_text().splitlines()[1:])
    DATA.write_text("".join(f"{line}\n" for line in board.lines()))

    setting = f"{processor()}, {os.cpu_count()} cores. {versions()}.\n"
    before, after = PAGE.read_text().split(MARKERS[0])[0], PAGE.read_text().split(MARKERS[1])[1]
    PAGE.write_text("\n".join([before + MARKERS[0], *tables(board), setting + MARKERS[1] + after]))
    chart.draw(board, processor(), CHART)


if __name__ == "__main__":
    main()

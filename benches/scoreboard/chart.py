"""The README's chart: each job beside its fastest peer."""

from pathlib import Path

import matplotlib.pyplot as plt
from board import FLOATS, Board
from matplotlib.patches import Patch
from tables import SECTIONS, gain, short_name

COLOURS = {"f64": "#d9591a", "f32": "#f2b27a"}
TICKS = (0.25, 1, 2, 4, 16, 64)


def draw(board: Board, processor: str, path: Path) -> None:
    plt.rcParams.update({"svg.hashsalt": "gaussfill", "svg.fonttype": "none", "font.size": 9})
    heights = [len(rows) for rows in SECTIONS.values()]
    figure, panels = plt.subplots(
        len(SECTIONS), figsize=(9, 10), sharex=True, height_ratios=heights, layout="constrained"
    )
    for panel, (title, rows) in zip(panels, SECTIONS.items(), strict=True):
        labels = []
        for place, row in enumerate(rows):
            for shift, dtype in zip((-0.2, 0.2), FLOATS, strict=True):
                if match := board.match(row.job, dtype, row.size):
                    panel.barh(place + shift, match.ratio - 1, 0.4, 1, color=COLOURS[dtype])
                    if dtype == "f64":
                        labels.append(row.label.replace("`", ""))
                        text = f" {gain(match.ratio)} {short_name(match.peer)}"
                        panel.annotate(
                            text, (1, place), xycoords=("axes fraction", "data"), va="center"
                        )
        panel.set_yticks(range(len(rows)), labels)
        panel.set(xscale="log", ylim=(len(rows) - 0.5, -0.5))
        panel.set_title(title, loc="left", fontweight="bold", fontsize=9)
        panel.axvline(1, color="black", linewidth=0.8)
        panel.grid(axis="x", alpha=0.3)
        panel.spines[["top", "right"]].set_visible(False)
    panels[-1].set_xticks(TICKS, [f"{tick}×" for tick in TICKS])
    panels[-1].minorticks_off()
    panels[-1].set_xlabel("the fastest peer's time over ours; the figures on the right are for f64")
    panels[0].legend([Patch(color=colour) for colour in COLOURS.values()], COLOURS)
    figure.suptitle(f"Each job beside its fastest peer, on one core of an {processor}")
    figure.savefig(path, metadata={"Date": None, "Creator": None})

"""One style for every figure: drawn at print size, in Okabe and Ito's colour-blind-safe palette."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator

from boostbounds.arrays import Array
from boostbounds.storage import replacing

Drawn = tuple[Figure, pd.DataFrame]

WIDTH = 6.5
BLACK, ORANGE, SKY, GREEN = "#000000", "#E69F00", "#56B4E9", "#009E73"
BLUE, VERMILION, PURPLE, GREY = "#0072B2", "#D55E00", "#CC79A7", "#888888"
SERIES = [BLUE, ORANGE, GREEN, PURPLE, SKY, VERMILION, BLACK]
MARKERS = "osD^vPX"

BOUNDS = {
    "lahaie": ("Eq. 13 (claimed)", VERMILION),
    "lahaie_normalised": ("Eq. 13, normalised (claimed)", ORANGE),
    "lahaie_quarter": ("Eq. 13, β = 1/4 (claimed)", "#882255"),
    "schapire": ("Schapire et al.", BLUE),
    "rademacher_massart": ("Rademacher", SKY),
    "binomial": ("Binomial", PURPLE),
    "certificate": ("Certificate", GREEN),
    "test_set": ("Test set", "#999933"),
    "svm_margin": ("Euclidean margin", "#332288"),
}

matplotlib.rcParams.update(
    {
        "font.size": 8,
        "axes.titlesize": 8,
        "figure.labelsize": 8,
        "xtick.labelsize": 7,
        "ytick.labelsize": 7,
        "legend.fontsize": 7.5,
        "legend.frameon": False,
        "legend.columnspacing": 1.4,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.linewidth": 0.6,
        "lines.linewidth": 1.2,
        "lines.markersize": 2.5,
        "pdf.fonttype": 42,
        "text.parse_math": False,  # names and words are the user's text
    }
)


def panels(rows: int, columns: int, height: float, **options: Any) -> tuple[Figure, Array]:
    figure = Figure(figsize=(WIDTH, height), layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, **options)


def wrapped_panels(count: int, row_height: float, **options: Any) -> tuple[Figure, list[Axes]]:
    """So many panels, four to a row."""
    rows, columns = math.ceil(count / 4), min(count, 4)
    figure, axes = panels(rows, columns, max(row_height * rows, 1.8) + 0.7, **options)
    for spare in range(count, rows * columns):
        axes.flat[spare].remove()
        axes.flat[spare - columns].tick_params(labelbottom=True)
    return figure, list(axes.flat[:count])


def curve(
    ax: Axes, table: pd.DataFrame, x: str, y: str, label: str, colour: Any, **options: Any
) -> None:
    """A line through the means, with their 95% band where the table has one."""
    options.setdefault("marker", "o")
    ax.plot(table[x], table[y], label=label, color=colour, **options)
    if f"{y}_low" in table:
        low, high = table[f"{y}_low"], table[f"{y}_high"]
        ax.fill_between(table[x], low, high, color=colour, alpha=0.2, linewidth=0)


def reach(table: pd.DataFrame, name: str) -> pd.Series:
    """Half the width of a column's interval."""
    return (table[f"{name}_high"] - table[name]).fillna(0).clip(lower=0)


def bound_curves(ax: Axes, table: pd.DataFrame, x: str, names: Sequence[str]) -> None:
    """The named bounds and the errors, from a table with one row for each bound and x."""
    for name in names:
        curve(ax, table[table["bound"] == name], x, "value", *BOUNDS[name])
    errors = table[table["bound"] == "test_set"]
    curve(ax, errors, x, "test_error", "Test error", BLACK, marker=".")
    curve(ax, errors, x, "train_error", "Training error", BLACK, marker="", linestyle="--")
    if "constant_error" in errors:
        ax.plot(errors[x], errors["constant_error"], "-.", color=GREY, label="Constant classifier")
    level(ax, 0.5, "1/2")


def level(ax: Axes, y: float, label: str | None = None) -> None:
    ax.axhline(y, color=GREY, linewidth=0.7, linestyle=":", label=label, zorder=0)


def log_axis(ax: Axes, which: str = "x", base: float = 10) -> None:
    """A logarithmic axis with plain numbers."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_locator(LogLocator(base, numticks=7))
    axis.set_major_formatter(FuncFormatter(lambda value, _: short_number(value)))
    axis.set_minor_locator(NullLocator())


def short_number(value: float) -> str:
    if value >= 1e6:
        return f"{value / 1e6:g}M"
    return f"{value / 1e3:g}k" if value >= 1e3 else f"{value:g}"


def shades(count: int) -> Array:
    """Colours for an ordered quantity, from dark to light."""
    return matplotlib.colormaps["viridis"](np.linspace(0, 0.85, count))


def finish(figure: Figure, x: str = "", y: str = "", columns: int = 4) -> Figure:
    """Shared axis labels, and one legend above all panels."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    if entries:
        figure.legend(
            list(entries.values()), list(entries), loc="outside upper center", ncols=columns
        )
    if x:
        figure.supxlabel(x)
    if y:
        figure.supylabel(y)
    return figure


def nothing_to_show() -> Drawn:
    figure = Figure(figsize=(WIDTH, 1))
    figure.text(0.5, 0.5, "No run of this study bears on this figure.", ha="center")
    return figure, pd.DataFrame()


def save_figure(figure: Figure, *paths: str | Path) -> None:
    figure.draw_without_rendering()
    figure.set_layout_engine("none")  # laying out is the slow part, and once serves all formats
    for path in paths:
        kind = Path(path).suffix[1:]
        with replacing(path) as scratch:
            undated = {"CreationDate": None} if kind == "pdf" else None
            figure.savefig(scratch, format=kind, dpi=200, metadata=undated)

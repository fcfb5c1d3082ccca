"""One style for every figure: drawn at print size, in Okabe and Ito's colour-blind-safe palette."""

import math
import textwrap
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any, TypeVar

import matplotlib
import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import FuncFormatter, Locator, NullLocator

from boostbounds._utils.arrays import Array
from boostbounds.study.config.keys import Figures
from boostbounds.study.figures.colours import BLACK, BLUE, GREEN, GREY, VERMILION

Drawn = tuple[Figure, pd.DataFrame]
Canvas = TypeVar("Canvas", Figure, SubFigure)

WIDTH, FONT_SIZE = 6.5, 8
"""The inches and points for which heights and counts of columns are written."""
LOG_ROUNDS = "Rounds (log scale)"
ORANGE, SKY, PURPLE = "#E69F00", "#56B4E9", "#CC79A7"
SERIES = [BLUE, ORANGE, GREEN, PURPLE, SKY, VERMILION, BLACK]
MARKERS = "osD^vPX"
LINES = ["-", "--", ":", "-."]

SETTINGS = {
    "axes.titlesize": "medium",
    "figure.labelsize": "medium",
    "figure.titlesize": "medium",
    "legend.frameon": False,
    "legend.columnspacing": 1.4,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.titley": 1.0,  # finding the titles' places costs a third of the layout
    "lines.linewidth": 1.2,
    "lines.markersize": 2.5,
    "pdf.fonttype": 42,
    "svg.hashsalt": "boostbounds",
    "text.parse_math": False,  # names and words are the user's text
}


def styled(look: Figures) -> AbstractContextManager[None]:
    """The context in which figures are drawn and saved. It ignores the user's matplotlibrc."""
    size = look.font_size
    small = dict.fromkeys(["xtick.labelsize", "ytick.labelsize"], size * 7 / 8)
    sizes = {
        "figure.figsize": (look.width, 1),
        "font.size": size,
        "legend.fontsize": size * 15 / 16,
    }
    return matplotlib.style.context(SETTINGS | small | sizes, after_reset=True)


def room() -> float:
    """How much text fits across the figure, as a multiple of what fits by default."""
    width, size = matplotlib.rcParams["figure.figsize"][0], matplotlib.rcParams["font.size"]
    return (width / WIDTH) / (size / FONT_SIZE)


def wrapped(text: str, size: float = 1) -> str:
    return textwrap.fill(text, max(int(103 * room() / size), 20))


def blank(height: float) -> Figure:
    """Heights grow with the font, which takes most of them."""
    width, size = matplotlib.rcParams["figure.figsize"][0], matplotlib.rcParams["font.size"]
    return Figure(figsize=(width, height * size / FONT_SIZE), layout="constrained")


def is_narrow() -> bool:
    return room() < 0.8


def panels(
    rows: int, columns: int, height: float, narrow: int = 2, **options: Any
) -> tuple[Figure, Array]:
    """A narrow figure has only `narrow` columns, and the others follow in blocks below them."""
    if not is_narrow() or columns <= narrow:
        figure = blank(height + 0.5 * is_narrow())
        return figure, figure.subplots(rows, columns, squeeze=False, **options)
    blocks = math.ceil(columns / narrow)
    figure = blank(blocks * (height - 0.6) + 1.2)
    shared = {key: options.get(key, False) for key in ("sharex", "sharey")}
    shared["sharex"] = shared["sharex"] is True
    axes = figure.subplots(rows * blocks, narrow, squeeze=False, **shared)
    axes = np.hstack(np.split(axes, blocks))
    for ax in axes.flat:
        ax.tick_params(labelbottom=True)
    for spare in axes[:, columns:].flat:
        spare.remove()
    return figure, axes[:, :columns]


def label_row(row: Iterable[Axes], label: str, **options: Any) -> None:
    """At the left edge of each block of `panels`."""
    for ax in row:
        if (place := ax.get_subplotspec()) and place.is_first_col():
            ax.set_ylabel(label, **options)


def wrapped_panels(
    count: int, row_height: float, margin: float = 0.85, most: int = 4, **options: Any
) -> tuple[Figure, list[Axes]]:
    """So many panels, `most` to a row if there is room. `margin` is the height around them."""
    columns = min(count, max(round(most * min(room(), 1)), 1))
    rows = math.ceil(count / columns)
    figure, axes = panels(rows, columns, max(row_height * rows, 1.8) + margin, columns, **options)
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
        places = table[x].to_numpy(float)
        band(ax, (places, table[f"{y}_low"]), (places, table[f"{y}_high"]), colour)


def band(ax: Axes, edge: tuple[Any, Any], other_edge: tuple[Any, Any], colour: Any) -> None:
    """The area between two lines. `fill_between` would rescale every shared axis each time."""
    outline = np.vstack([np.column_stack(edge), np.column_stack(other_edge)[::-1]]).astype(float)
    if len(outline := outline[np.isfinite(outline).all(axis=1)]):
        area = PolyCollection([outline], facecolor=colour, alpha=0.2, linewidth=0)
        ax.add_collection(area, autolim=False)
        ax.update_datalim(outline)


def reach(table: pd.DataFrame, name: str) -> pd.Series:
    """Half the width of a column's interval."""
    return (table[f"{name}_high"] - table[name]).fillna(0).clip(lower=0)


def level(ax: Axes, y: float, label: str | None = None) -> None:
    ax.axhline(y, color=GREY, linewidth=0.7, linestyle=":", label=label, zorder=0)


class Decades(Locator):
    """Ticks at powers of ten, and between them if the axis would otherwise have just one."""

    def __call__(self) -> Any:
        assert self.axis is not None
        low, high = sorted(self.axis.get_view_interval())
        powers = 10.0 ** np.arange(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        for steps in ([1], [1, 3], [1, 2, 5], range(1, 10)):
            ticks = [tick for tick in np.outer(powers, steps).flat if low <= tick <= high]
            if len(ticks) > 1:
                return ticks[:: math.ceil(len(ticks) / 6)]
        return [float(f"{tick:.3g}") for tick in np.geomspace(low, high, 5)[1::2]]

    def nonsingular(self, low: float, high: float) -> tuple[float, float]:
        if not 0 < high < math.inf:
            return 1, 10
        low = low if low > 0 else high / 1000
        return (low / 3, high * 3) if low == high else (low, high)


def log_axis(ax: Axes, which: str = "x") -> None:
    """A logarithmic axis with plain numbers. Its label should say that it is one."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_locator(Decades())
    axis.set_major_formatter(FuncFormatter(lambda value, _: short_number(value)))
    axis.set_minor_locator(NullLocator())
    ax.autoscale_view()


def dataset_rows(ax: Axes, labels: list[str]) -> None:
    """A row for each dataset, and errors from 0 to 1 across."""
    ax.set_yticks(range(len(labels)), labels)
    ax.set(xlim=(0, 1.03), ylim=(len(labels) - 0.5, -0.5))
    step = 2 if is_narrow() else 1
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1][::step], ["0", "0.25", "0.5", "0.75", "≥ 1"][::step])
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)


def rate_axis(ax: Axes, rates: pd.Series) -> None:
    """A single noise rate would otherwise get an axis with negative rates on it."""
    if rates.nunique() == 1:
        ax.set_xlim(-0.03, 0.53)


def short_number(value: float) -> str:
    if value >= 1e6:
        return f"{value / 1e6:g}M"
    return f"{value / 1e3:g}k" if value >= 1e3 else f"{value:g}"


def shades(count: int, ends: tuple[str, str]) -> Array:
    """Colours for an ordered quantity, from light to dark."""
    return np.linspace(to_rgb(ends[1]), to_rgb(ends[0]), count)[::-1]


def left_out(shown: pd.DataFrame, whole: pd.DataFrame, *columns: str) -> str:
    """A sentence on the values of these columns that a figure has no room for, if there are any."""
    nouns = {
        "dataset": "dataset",
        "learner": "learner",
        "noise": "noise rate",
        "rounds": "checkpoint",
    }
    parts = []
    for column in columns:
        others = sorted(set(whole[column]) - set(shown[column]))
        if len(others) > 2:
            parts.append(f"{len(others)} more {nouns[column]}s")
        elif others:
            names = " and ".join(f"{v:g}" if isinstance(v, float) else str(v) for v in others)
            parts.append(f"{nouns[column]}{'s' * (len(others) > 1)} {names}")
    return f" Not shown: {', '.join(parts)}." if parts else ""


def settings_of(rows: pd.DataFrame, *columns: str) -> str:
    """What a figure holds fixed, such as "stumps; 200 rounds; label noise 0.1"."""
    unit = "round" if "rounds" in columns and (rows["rounds"] == 1).all() else "rounds"
    phrases = {"rounds": "{} " + unit, "noise": "label noise {}", "m": "m = {}"}

    def levels(column: str) -> str:
        form = {"rounds": ",", "noise": "g", "m": ","}.get(column, "")
        return " or ".join(format(level, form) for level in sorted(rows[column].unique()))

    return "; ".join(phrases.get(column, "{}").format(levels(column)) for column in columns)


def finish(figure: Canvas, x: str = "", y: str = "", about: str = "", columns: int = 4) -> Canvas:
    """Shared axis labels, and above all panels what they show and one legend."""
    entries: dict[str, Any] = {}
    for ax in figure.axes:
        handles, labels = ax.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    title_size = 1.1 * matplotlib.rcParams["font.size"]
    if entries:
        entries = {fitted(label, 95 * room()): handle for label, handle in entries.items()}
        widths = np.cumsum(sorted((len(label) + 7 for label in entries), reverse=True))
        fitting = int(np.searchsorted(widths, 118 * room()))
        figure.legend(
            list(entries.values()),
            list(entries),
            loc="outside upper center",
            ncols=max(min(columns, fitting), 1),
            title=wrapped(about, 1.1),
            title_fontsize=title_size,
        )
    elif about:
        figure.suptitle(wrapped(about, 1.1), fontsize=title_size)
    if x:
        figure.supxlabel(wrapped(x))
    if y:
        figure.supylabel(y)
    return figure


def nothing_to_show() -> Drawn:
    figure = blank(1)
    figure.text(0.5, 0.5, "No run of this study bears on this figure.", ha="center")
    return figure, pd.DataFrame()


def fitted(text: str, letters: float) -> str:
    """Mathematics cannot be broken."""
    lines = [
        [line]
        if "$" in line
        else textwrap.wrap(
            line, max(int(letters), 12), break_long_words=False, break_on_hyphens=False
        )
        for line in text.split("\n")
    ]
    return "\n".join(part for line in lines for part in line)

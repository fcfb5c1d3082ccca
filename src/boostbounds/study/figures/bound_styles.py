"""How each bound is named and coloured, and its curve beside the errors."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from boostbounds.bounds.registry import find
from boostbounds.study.figures import style
from boostbounds.study.figures.colours import BLACK, GREY, colour_of
from boostbounds.study.tables.keys import OWN
from boostbounds.study.tables.records import OTHERS, own_bounds

ERROR_AXIS = "Error, or bound on it"
COMPRESSED_AXIS = f"{ERROR_AXIS} (log above 1/2)"


def label_and_colour(name: str) -> tuple[str, str]:
    return find(name).label, colour_of(name)


def bound_columns(table: pd.DataFrame, names: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The columns of the named bounds and the user's that have a value, with label and colour."""
    own = [name for name in table if name.startswith(OWN) and f"{name}_low" in table]
    valued = [name for name in (*names, *own) if table[name].notna().any()]
    return {name: label_and_colour(name.removeprefix(OWN)) for name in valued}


def bound_curves(ax: Axes, table: pd.DataFrame, x: str, names: Sequence[str]) -> None:
    """The named bounds and the errors, from a table with one row for each bound and x."""
    own = own_bounds(table)
    for name in names:
        marker = style.MARKERS[1 + own.index(name) % 6] if name in own else "o"
        rows = table[table["bound"] == name]
        style.curve(ax, rows, x, "value", *label_and_colour(name), marker=marker)
    errors = table[~table["bound"].isin(OTHERS)].drop_duplicates(x).sort_values(x)
    alone = len(errors) == 1  # a line through one point does not show
    style.curve(ax, errors, x, "test_error", "Test error", BLACK, marker="x" if alone else ".")
    dashed = {"marker": "+" if alone else "", "linestyle": "--"}
    style.curve(ax, errors, x, "train_error", "Training error", BLACK, **dashed)
    if "constant_error" in errors:
        constant = errors[x], errors["constant_error"]
        ax.plot(*constant, "s" if alone else "-.", color=GREY, label="Constant classifier")
    style.level(ax, 0.5, "1/2")


def compress_above_half(ax: Axes, largest: float) -> None:
    """Vacuous values are kept, so the scale is linear up to 1/2 and logarithmic above it."""
    top = max(1.1, 1.15 * largest) if pd.notna(largest) else 1.1
    ticks = [0, 0.25, 0.5, 1, *(tick for tick in (2, 4, 16, 64, 1024) if tick < top)]
    ax.set_yscale("symlog", linthresh=0.5, base=2, linscale=1.2)
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.set_ylim(-0.02, top)
    ax.minorticks_off()

"""How each bound is named and coloured, and its curve beside the errors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boostbounds.bounds.registry import find
from boostbounds.study.figures import style
from boostbounds.study.figures.colours import BLACK, USELESS, VERMILION, colour_of
from boostbounds.study.tables.keys import OWN
from boostbounds.study.tables.records import OTHERS

ERROR_AXIS = "Error, or bound on it"
SHADING: dict[str, Any] = {"color": USELESS, "zorder": 0, "label": "No better than a constant"}
COMPRESSED_AXIS = f"{ERROR_AXIS} (log above 1/2)"


def label_and_colour(name: str) -> tuple[str, str]:
    return find(name).label, colour_of(name)


def look_of(name: str) -> dict[str, Any]:
    """A bound's line. Its label and its marker tell its kind, as its colour does."""
    bound = find(name)
    kind = "uses |H|" if bound.h_dependent else "free of |H|"
    marker = "X" if bound.is_false else "s" if bound.h_dependent else "o"
    look = {"colour": colour_of(name), "marker": marker, "markersize": 3 + bound.is_false}
    return look | {"label": f"{bound.label}, {kind}"}


def shade_useless(ax: Axes, rows: pd.DataFrame, x: str) -> None:
    """From the constant classifier's error, or 1/2, upward. `rows` ascend in x."""
    edge = np.minimum(rows["constant_error"], 0.5).to_numpy()
    if len(rows) > 1:
        ax.fill_between(rows[x], edge, 1e4, linewidth=0, **SHADING)
        ax.margins(x=0.04)
    elif len(rows):
        ax.axhspan(edge[0], 1e4, linewidth=0, **SHADING)


def shade_useless_lanes(ax: Axes, rows: pd.DataFrame, datasets: list[str]) -> None:
    """The same region, rightward, where each dataset has a lane."""
    edges = np.minimum(rows.groupby("dataset")["constant_error"].max(), 0.5)
    ax.barh(edges.index.map(datasets.index), 1.03 - edges, 0.88, edges, **SHADING)


def bound_columns(table: pd.DataFrame, names: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The columns of the named bounds and the user's that have a value, with label and colour."""
    own = [name for name in table if name.startswith(OWN) and f"{name}_low" in table]
    valued = [name for name in (*names, *own) if table[name].notna().any()]
    return {name: label_and_colour(name.removeprefix(OWN)) for name in valued}


def bound_curves(ax: Axes, table: pd.DataFrame, x: str, names: Sequence[str]) -> None:
    """The named bounds and the test error, from a table with one row for each bound and x.

    The caller sets the limits of the vertical axis.
    """
    errors = table[~table["bound"].isin(OTHERS)].drop_duplicates(x).sort_values(x)
    for name in names:
        rows = table[table["bound"] == name].sort_values(x)
        style.curve(ax, rows, x, "value", **look_of(name))
        if find(name).is_false and len(rows) > 1:
            is_under = rows["value"] < rows["test_error"]
            options: dict[str, Any] = {
                "facecolor": "none",
                "edgecolor": VERMILION,
                "hatch": "//////",
            }
            label = "Bound under the error" if is_under.any() else None
            ends = rows["value"], rows["test_error"]
            ax.fill_between(rows[x], *ends, is_under, True, linewidth=0, label=label, **options)
    style.curve(ax, errors, x, "test_error", "Test error", BLACK, marker=".", markersize=4)
    shade_useless(ax, errors.assign(constant_error=errors.get("constant_error", 0.5)), x)


def error_axis(ax: Axes, largest: float) -> str:
    """Set the vertical axis for errors and bounds up to `largest`, and return its label."""
    if largest > 1.1:
        compress_above_half(ax, largest)
        return COMPRESSED_AXIS
    ax.set_ylim(0, 1.05 * largest if largest > 0.6 else 0.63)
    return ERROR_AXIS


def compress_above_half(ax: Axes, largest: float) -> None:
    """Vacuous values are kept, so the scale is linear up to 1/2 and logarithmic above it."""
    top = max(1.1, 1.15 * largest) if pd.notna(largest) else 1.1
    ticks = [0, 0.25, 0.5, 1, *(tick for tick in (2, 4, 16, 64, 1024) if tick < top)]
    ax.set_yscale("symlog", linthresh=0.5, base=2, linscale=1.2)
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
    ax.set_ylim(-0.02, top)
    ax.minorticks_off()

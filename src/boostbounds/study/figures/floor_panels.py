"""The floor under every margin bound, between the test error and the least such bound."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import ERROR_AXIS
from boostbounds.study.figures.colours import BLACK, BLUE, GREEN, USELESS, VERMILION
from boostbounds.study.figures.style import Drawn
from boostbounds.study.tables.keys import by_size, last_clean_floors
from boostbounds.study.tables.routes import describe_learner, describe_noise

MARKS: dict[str, tuple[str, dict[str, Any]]] = {
    "test_error": ("Test error", {"marker": "|", "markersize": 7, "color": BLACK}),
    "floor_short": (
        "Floor, for as short a vote",
        {"marker": "1", "markersize": 6, "color": BLACK},
    ),
    "floor_least_count": (
        "Floor, at the least count",
        {
            "marker": "o",
            "markersize": 5.5,
            "color": BLACK,
            "fillstyle": "none",
            "markeredgewidth": 0.6,
        },
    ),
    "floor": ("Floor", {"marker": "o", "markersize": 3.4, "color": BLACK}),
    "least_margin_bound": ("Least margin bound", {"marker": "s", "markersize": 3.6, "color": BLUE}),
}


def floor(summary: pd.DataFrame) -> Drawn:
    shown = last_clean_floors(summary)
    datasets, learners = by_size(shown), shown.groupby("learner")
    figure, axes = style.wrapped_panels(
        learners.ngroups, 0.17 * len(datasets), 1.1, most=2, sharey=True
    )
    for ax, (_, rows) in zip(axes, learners, strict=True):
        _panel(ax, rows, rows["dataset"].map(datasets.index))
        ax.set_title(f"{describe_learner(rows)}, {describe_noise(rows['noise'].iloc[0])}")
        style.dataset_rows(ax, datasets)
    return style.finish(figure, ERROR_AXIS, columns=3), shown


def _panel(ax: Axes, rows: pd.DataFrame, places: pd.Series) -> None:
    useful = np.minimum(rows["constant_error"], 0.5)
    ax.barh(
        places,
        1.03 - useful,
        0.86,
        useful,
        color=USELESS,
        zorder=0,
        label="No better than a constant",
    )
    least, is_open = rows["least_margin_bound"].fillna(1).clip(upper=1), rows["floor"] < useful
    for chosen, colour, label in [
        (is_open, GREEN, "Room for a useful bound"),
        (~is_open, VERMILION, "No such bound can be useful"),
    ]:
        ax.hlines(
            places[chosen], rows["floor"][chosen], least[chosen], colour, linewidth=2.4, label=label
        )
    for name, (label, look) in MARKS.items():
        ax.plot(rows[name].clip(upper=1), places, linestyle="", label=label, clip_on=False, **look)

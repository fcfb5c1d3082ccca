"""The study's headline: each route's bound, drawn from the error that it bounds."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boostbounds.bounds.registry import find
from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import look_of, shade_useless_lanes
from boostbounds.study.figures.colours import (
    BLACK,
    BLUE,
    GREEN,
    GREY,
    VERMILION,
    colour_of,
)
from boostbounds.study.figures.style import MARKERS, Drawn
from boostbounds.study.runs.names import MAIN
from boostbounds.study.tables.keys import by_size, mostly_real, where
from boostbounds.study.tables.routes import (
    counted,
    describe_learner,
    describe_noise,
    featured,
    in_order,
)

SQUARE = {
    "From the labels alone": ["certificate", "hold_out", "compression", "out_of_bag"],
    "With unlabelled rows too": ["surrogate", "twin"],
    "Labels alone, best round": ["best_certificate", "best_hold_out"],
}
"""The routes of each panel. They have the same rows, and the same freedom."""
FURTHER = "Further bounds"
SHAPES = {"compression": "D", "out_of_bag": "^"}


def comparison(table: pd.DataFrame) -> Drawn:
    """The main grid's learners, on its real datasets if it has several."""
    cases = where(featured(table), experiment=MAIN)
    shown = mostly_real(cases)
    return _square(shown, style.left_out(shown, cases, "dataset").strip())


def other_learners(table: pd.DataFrame) -> Drawn:
    shown = featured(table)
    return _square(shown[shown["experiment"] != MAIN])


def across_datasets(sides: pd.DataFrame) -> Drawn:
    """Each point is one dataset and learner, coloured by the side that wins."""
    real = mostly_real(sides)
    shown = real[real["noise"].isin([real["noise"].min(), real["noise"].max()])]
    leads = {
        "Schapire et al. less\nthe constant's error": (
            shown["schapire"] - shown["constant_error"],
            BLUE,
            GREY,
        ),
        "Thesis's bound (false)\nless the test error": (
            shown["lahaie"] - shown["test_error"],
            VERMILION,
            GREY,
        ),
        "Certificate less\nthe hold-out bound": (
            shown["certificate"] - shown["hold_out"],
            colour_of("certificate"),
            GREEN,
        ),
    }
    figure, (axes,) = style.panels(1, len(leads), 2.7, narrow=1, sharex=True)
    learners = list(shown["learner"].unique())
    for ax, (title, (lead, under, over)) in zip(axes, leads.items(), strict=True):
        for (learner, noise), rows in shown.groupby(["learner", "noise"]):
            colours, is_clean = (
                np.where(lead[rows.index] < 0, under, over),
                noise == shown["noise"].min(),
            )
            marker = MARKERS[learners.index(learner) % len(MARKERS)]
            faces = colours if is_clean else "none"
            ax.scatter(
                rows["m"],
                lead[rows.index],
                11,
                marker=marker,
                edgecolors=colours,
                facecolors=faces,
                linewidths=0.7,
            )
            label = f"{describe_learner(rows)}, {describe_noise(noise)}"
            ax.plot(
                [],
                [],
                marker,
                color=BLACK,
                markersize=3.5,
                label=label,
                fillstyle="full" if is_clean else "none",
            )
        ax.axhline(0, color=BLACK, linewidth=0.6)
        style.log_axis(ax)
        ax.set_title(title)
    about = counted(shown["dataset"].nunique(), "dataset")
    about += f".{style.left_out(shown, sides, 'noise', 'dataset')}"
    return style.finish(figure, "Training rows m (log scale)", about=about, columns=2), shown


def _square(rows: pd.DataFrame, about: str = "") -> Drawn:
    """A tier of panels for each learner. A narrow figure has two panels to a line."""
    further = set(rows.loc[rows["listed"], "route"]).difference(*SQUARE.values())
    panels = SQUARE | {FURTHER: in_order(further)}
    panels = {title: names for title, names in panels.items() if rows["route"].isin(names).any()}
    if not panels:
        return style.nothing_to_show()
    rows = rows[rows["route"].isin([name for names in panels.values() for name in names])]
    across = min(len(panels), 2 if style.is_narrow() else 4)
    lines = [list(panels)[k : k + across] for k in range(0, len(panels), across)]
    tiers = [(own, line) for _, own in rows.groupby("learner", sort=False) for line in lines]
    lanes = 0.04 + 0.05 * max(len(further), 2.4)
    heights = [max(lanes * own["dataset"].nunique() + 0.1, 0.8) for own, _ in tiers]
    figure, axes = style.panels(
        len(tiers),
        across,
        sum(heights) + 0.62 * len(tiers) + 0.8,
        height_ratios=heights,
        sharey="row",
    )
    for tier, (own, titles) in zip(axes, tiers, strict=True):
        datasets = by_size(own)
        for ax, title in zip(tier, titles, strict=False):
            _panel(ax, own, panels[title], datasets, title == FURTHER)
            style.dataset_rows(ax, datasets)
            names = [
                find(name).label.removeprefix("Best ").lower()
                for name in panels[title]
                if name in set(own["route"])
            ]
            parts = [title] if title == FURTHER or not names else [title, f"({', '.join(names)})"]
            ax.set_title("\n".join(parts), pad=3)
        for spare in tier[len(titles) :]:
            spare.remove()
        noise = f"\n{describe_noise(own['noise'].iloc[0])}" if own["noise"].any() else ""
        tier[0].set_ylabel(describe_learner(own).replace(", ", "\n") + noise, fontweight="bold")
    figure.align_ylabels()
    return style.finish(figure, "Test error, and the bound on it", about=about, columns=3), rows


def _panel(
    ax: Axes, rows: pd.DataFrame, routes: list[str], datasets: list[str], named: bool
) -> None:
    """A row for each dataset, and in it a lane for each route."""
    shade_useless_lanes(ax, rows, datasets)
    routes = [route for route in routes if route in set(rows["route"])]
    for k, route in enumerate(routes):
        own, look = where(rows, route=route), _look(route, k if named else None)
        places = own["dataset"].map(datasets.index) + 0.8 * ((k + 0.5) / len(routes) - 0.5)
        values = own["value"].clip(0, 1)
        ax.hlines(places, own["test_error"], values, look["color"], linewidth=0.9)
        ax.plot(values, places, linestyle="", markersize=3.2, clip_on=False, **look)
        ax.plot(own["test_error"], places, "|", color=BLACK, markersize=4)
    ax.plot([], [], "|", color=BLACK, markersize=6, label="Test error")


def _look(route: str, place: int | None) -> dict[str, Any]:
    """A route of the square looks as it does in every figure. Further bounds differ in shape."""
    if place is not None:
        marker = MARKERS[2 + place % 6]
        return {"label": find(route).label, "color": colour_of(route), "marker": marker}
    look = look_of(route.removeprefix("best_"))
    marker = SHAPES.get(route, look["marker"])
    return {"label": look["label"], "color": look["colour"], "marker": marker}

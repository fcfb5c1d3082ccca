"""Figures of the floor, and of the part of each bound that is due to |H|."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from boostbounds.study.config.keys import Figures
from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import (
    ERROR_AXIS,
    look_of,
    shade_useless,
    shade_useless_lanes,
)
from boostbounds.study.figures.colours import BLACK, FLOOR, colour_of
from boostbounds.study.figures.grid_panels import ANY, few_cases, with_size
from boostbounds.study.figures.style import Drawn
from boostbounds.study.tables.keys import (
    at_least_noise,
    by_size,
    last_clean_floors,
    mostly_real,
    where,
)
from boostbounds.study.tables.routes import describe_learner, describe_noise

PARTS = {
    "schapire": ("Schapire et al.", "the rest", "due to |H|"),
    "certificate": ("Certificate", "the rest", "due to |H|"),
    "lahaie": ("Thesis's bound (false)", "small margins", "due to m alone"),
    "hold_out": ("Hold-out", "mistakes", "due to chance"),
}
"""Each bound's title, and the names of its light part and its dark part."""


def floor(summary: pd.DataFrame) -> Drawn:
    shown = mostly_real(last_clean_floors(summary))
    datasets, learners = by_size(shown), shown.groupby("learner")
    figure, axes = style.wrapped_panels(
        learners.ngroups, 0.18 * len(datasets), 1.1, most=2, sharey=True
    )
    for ax, (_, rows) in zip(axes, learners, strict=True):
        places = rows["dataset"].map(datasets.index)
        shade_useless_lanes(ax, rows, datasets)
        ax.barh(places - 0.17, rows["floor"], 0.32, color=FLOOR, label="Floor")
        label = "Floor for a bound that knows the rounds"
        ax.barh(places + 0.17, rows["floor_short"], 0.32, color=_light(FLOOR), label=label)
        look: dict[str, Any] = {
            "color": colour_of("margins_only"),
            "markersize": 3.5,
            "clip_on": False,
        }
        ax.plot(
            rows["least_margin_bound"].clip(upper=1),
            places,
            "s",
            label="Least margin bound",
            **look,
        )
        ax.plot(rows["test_error"], places, "|", color=BLACK, markersize=9, label="Test error")
        ax.set_title(f"{describe_learner(rows)}, {describe_noise(rows['noise'].iloc[0])}")
        style.dataset_rows(ax, datasets)
    about = style.left_out(shown, summary, "dataset").strip()
    return style.finish(figure, ERROR_AXIS, about=about, columns=3), shown


def floor_curves(curves: pd.DataFrame, summary: pd.DataFrame, look: Figures = ANY) -> Drawn:
    cases = last_clean_floors(summary)
    cases, datasets = few_cases(cases, look if look.learner in set(cases["learner"]) else ANY)
    keys = ["dataset", "learner", "noise", "rounds"]
    shown = curves.merge(cases[[*keys, "m", "constant_error", "test_error", "floor_log_h"]])
    figure, (axes,) = style.panels(1, len(datasets), 2.15, sharey=True)
    for ax, dataset in zip(axes, datasets, strict=True):
        rows, case = where(shown, dataset=dataset), where(cases, dataset=dataset)
        style.curve(ax, rows, "log_h", "floor", "Floor", FLOOR, marker="")
        ax.plot(rows["log_h"], rows["test_error"], color=BLACK, label="The real test error")
        shade_useless(ax, rows, "log_h")
        ax.axvline(case["floor_log_h"].iloc[0], color=BLACK, linestyle=":", label="The real ln|H|")
        ax.set(title=with_size(case), ylim=(0, 1.03))
    about = f"{describe_learner(cases)}, {describe_noise(cases['noise'].iloc[0])}, seed 0."
    about += style.left_out(cases, summary, "learner", "dataset")
    return style.finish(figure, "ln|H|", "Error, or floor under a bound", about), shown


def price_of_h(prices: pd.DataFrame, terms: pd.DataFrame) -> Drawn:
    """A tier for each learner, and a panel for each bound."""
    priced = mostly_real(at_least_noise(prices))
    cases = priced[["dataset", "learner", "noise", "rounds"]].drop_duplicates()
    shown = pd.concat(
        [
            priced.assign(light=priced["value_without_h"]),
            terms.merge(cases).rename(columns={"empirical_term": "light"}),
        ]
    )
    names = [name for name in PARTS if name in set(shown["bound"])]
    datasets, learners = by_size(priced), priced.groupby("learner")
    height = learners.ngroups * (0.115 * len(datasets) + 0.25) + 1.1
    figure, axes = style.panels(learners.ngroups, len(names), height, sharey=True, sharex=True)
    for tier, (learner, own) in zip(axes, learners, strict=True):
        for ax, top, name in zip(tier, axes[0], names, strict=True):
            _parts(ax, where(shown, learner=learner, bound=name), name, datasets)
            title, light, dark = PARTS[name]
            top.set_title(f"{title}\nlight: {light}\ndark: {dark}", fontsize="small")
        style.label_row(tier, describe_learner(own).replace(", ", "\n"), fontweight="bold")
    axes[0, 0].set(xlim=(0, None), ylim=(len(datasets) - 0.5, -0.5))
    about = describe_noise(priced["noise"].min()).capitalize()
    about += f".{style.left_out(priced, prices, 'dataset')}"
    return style.finish(figure, "Value of the bound", about=about), shown.drop(columns="light")


def _parts(ax: Axes, rows: pd.DataFrame, name: str, datasets: list[str]) -> None:
    places, colour = rows["dataset"].map(datasets.index), look_of(name)["colour"]
    ax.barh(places, rows["value"], 0.75, color=colour)
    ax.barh(places, rows["light"], 0.75, color=_light(colour))
    ax.plot(rows["test_error"], places, "|", color=BLACK, markersize=6, label="Test error")
    ax.set_yticks(range(len(datasets)), datasets)
    ax.tick_params(axis="y", length=0)


def _light(colour: str) -> tuple[float, ...]:
    return tuple(1 - 0.33 * (1 - part) for part in to_rgb(colour))

"""Figures of the main grid."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import (
    COMPRESSED_AXIS,
    ERROR_AXIS,
    bound_columns,
    bound_curves,
    compress_above_half,
)
from boostbounds.study.figures.colours import BLACK, GREY
from boostbounds.study.figures.style import MARKERS, Drawn
from boostbounds.study.tables.keys import first_learner, showcase, where
from boostbounds.study.tables.records import HEADLINE_BOUNDS, shown_bounds
from boostbounds.study.tables.routes import counted, describe_learner, describe_noise

MOST_PANELS = 16


def margins(quantiles: pd.DataFrame, summary: pd.DataFrame) -> Drawn:
    datasets, learners = showcase(summary, 4), sorted(quantiles["learner"].unique())[:3]
    shown = where(quantiles, noise=quantiles["noise"].min())
    shown = shown[shown["dataset"].isin(datasets) & shown["learner"].isin(learners)]
    checkpoints = spread_of(shown["rounds"])
    shown = shown[shown["rounds"].isin(checkpoints)]
    figure, axes = style.panels(
        len(learners), len(datasets), 1.25 * len(learners) + 0.85, sharex=True, sharey=True
    )
    for row, learner in zip(axes, learners, strict=True):
        for ax, dataset in zip(row, datasets, strict=True):
            margin_curves(ax, where(shown, dataset=dataset, learner=learner), checkpoints)
            ax.set_title(f"{dataset}, {learner}")
    about = f"Margin distributions, with {describe_noise(quantiles['noise'].min())}"
    return style.finish(figure, "Normalised margin", "Share at or below", about, 5), shown


def spread_of(rounds: pd.Series) -> list[int]:
    """The last checkpoint, and up to two more."""
    return sorted(sorted(rounds.unique(), reverse=True)[::2][:3])


def margin_curves(ax: Axes, quantiles: pd.DataFrame, checkpoints: Sequence[int]) -> None:
    for rounds, colour in zip(checkpoints, style.shades(len(checkpoints)), strict=True):
        train, test = (where(quantiles, rounds=rounds, part=part) for part in ("train", "test"))
        ax.plot(train["normalised"], train["share"], color=colour, label=counted(rounds, "round"))
        low, high = ((train[f"normalised_{end}"], train["share"]) for end in ("low", "high"))
        style.band(ax, low, high, colour)
        ax.plot(test["normalised"], test["share"], "--", color=colour, linewidth=0.8)
    ax.plot([], [], color=GREY, label="Training margins")
    ax.plot([], [], "--", color=GREY, linewidth=0.8, label="Test margins")
    ax.axvline(0, color=GREY, linewidth=0.7, linestyle=":")
    ax.set_xlim(-0.6, 1.03)


def rounds(summary: pd.DataFrame) -> Drawn:
    learner, noise = first_learner(summary), summary["noise"].min()
    shown = where(summary, learner=learner, noise=noise)
    about = f"{learner}, {describe_noise(noise)}"
    figure, shown = _per_dataset(shown, "rounds", style.LOG_ROUNDS, about)
    style.log_axis(figure.axes[0])
    return figure, shown


def noise(summary: pd.DataFrame) -> Drawn:
    shown = where(summary, learner=first_learner(summary), rounds=summary["rounds"].max())
    figure, shown = _per_dataset(shown, "noise", "Label noise", describe_learner(shown))
    style.rate_axis(figure.axes[0], summary["noise"])
    return figure, shown


def _per_dataset(summary: pd.DataFrame, x: str, label: str, about: str) -> Drawn:
    datasets = showcase(summary, MOST_PANELS)
    shown = summary[summary["dataset"].isin(datasets)]
    names = shown_bounds(shown, [*HEADLINE_BOUNDS, "compression"])
    figure, axes = style.wrapped_panels(len(datasets), 1.2, 1, sharex=True, sharey=True)
    for ax, dataset in zip(axes, datasets, strict=True):
        rows = where(shown, dataset=dataset)
        bound_curves(ax, rows, x, names)
        ax.set_title(f"{dataset} (m = {rows['m'].max():,})", fontsize="small")
    shown = shown[shown["bound"].isin(names)]
    compress_above_half(axes[0], shown["value"].max())
    return style.finish(figure, label, COMPRESSED_AXIS, about), shown


def certificates(table: pd.DataFrame) -> Drawn:
    shown = where(table, learner=first_learner(table))
    shown = shown[shown["dataset"].isin(showcase(shown, 30))].sort_values(["m", "dataset"])
    figure, ((ax,),) = style.panels(1, 1, 0.135 * len(shown) + 1.35)
    places = np.arange(len(shown))
    names = ["schapire", "binomial", "certificate", "twin", "test_set", "compression"]
    for k, (name, (label, colour)) in enumerate(bound_columns(shown, names).items()):
        options = {"fmt": MARKERS[k % len(MARKERS)], "color": colour, "markersize": 3.5}
        ax.errorbar(shown[name], places, xerr=style.reach(shown, name), label=label, **options)
    ax.plot(shown["test_error"], places, "x", color=BLACK, markersize=4, label="Test error")
    ax.plot(
        shown["constant_error"], places, "|", color=GREY, markersize=8, label="Constant classifier"
    )
    ax.axvline(0.5, color=GREY, linewidth=0.7, linestyle=":")
    ax.set_yticks(
        places, [f"{d} ({m:,})" for d, m in zip(shown["dataset"], shown["m"], strict=True)]
    )
    ax.grid(axis="y", linewidth=0.3, color="#dddddd")
    ax.set(xlabel=ERROR_AXIS, ylabel="Dataset (m)", xlim=(0, None))
    about = f"{describe_learner(shown)}, {describe_noise(shown['noise'].iloc[0])}"
    return style.finish(figure, about=about), shown

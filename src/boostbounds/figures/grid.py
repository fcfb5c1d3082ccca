"""Figures of the main grid."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boostbounds.analysis.keys import (
    CERTIFIED_ROUNDS,
    HEADLINE_BOUNDS,
    first_learner,
    nearest,
    showcase,
    where,
)
from boostbounds.figures import style
from boostbounds.figures.style import BLACK, BOUNDS, GREY, Drawn

MOST_PANELS = 16


def margins(quantiles: pd.DataFrame, summary: pd.DataFrame) -> Drawn:
    datasets, learners = showcase(summary, 4), sorted(quantiles["learner"].unique())[:3]
    shown = where(quantiles, noise=quantiles["noise"].min())
    shown = shown[shown["dataset"].isin(datasets) & shown["learner"].isin(learners)]
    shown = shown[shown["rounds"].isin(spread_of(shown["rounds"]))]
    figure, axes = style.panels(
        len(learners), len(datasets), 1.25 * len(learners) + 0.7, sharex=True, sharey=True
    )
    for row, learner in zip(axes, learners, strict=True):
        for ax, dataset in zip(row, datasets, strict=True):
            margin_curves(ax, where(shown, dataset=dataset, learner=learner), shown["rounds"])
            ax.set_title(f"{dataset}, {learner}")
    return style.finish(figure, "Normalised margin", "Share at or below", columns=5), shown


def spread_of(rounds: pd.Series) -> list[int]:
    """The last checkpoint, and up to two more."""
    return sorted(sorted(rounds.unique(), reverse=True)[::2][:3])


def margin_curves(ax: Axes, quantiles: pd.DataFrame, all_rounds: pd.Series) -> None:
    checkpoints = sorted(all_rounds.unique())
    for rounds, colour in zip(checkpoints, style.shades(len(checkpoints)), strict=True):
        train, test = (where(quantiles, rounds=rounds, part=part) for part in ("train", "test"))
        ax.plot(train["normalised"], train["share"], color=colour, label=f"{rounds:,} rounds")
        band = train["normalised_low"], train["normalised_high"]
        ax.fill_betweenx(train["share"], *band, color=colour, alpha=0.2, linewidth=0)
        ax.plot(test["normalised"], test["share"], "--", color=colour, linewidth=0.8)
    ax.plot([], [], color=GREY, label="Training")
    ax.plot([], [], "--", color=GREY, linewidth=0.8, label="Test")
    ax.axvline(0, color=GREY, linewidth=0.7, linestyle=":")
    ax.set_xlim(-0.6, 1.03)


def rounds(summary: pd.DataFrame) -> Drawn:
    figure, shown = _per_dataset(where(summary, noise=summary["noise"].min()), "rounds", "Rounds")
    style.log_axis(figure.axes[0])
    return figure, shown


def noise(summary: pd.DataFrame) -> Drawn:
    return _per_dataset(where(summary, rounds=summary["rounds"].max()), "noise", "Label noise")


def _per_dataset(summary: pd.DataFrame, x: str, label: str) -> Drawn:
    datasets = showcase(summary, MOST_PANELS)
    shown = where(summary, learner=first_learner(summary))
    shown = shown[shown["dataset"].isin(datasets) & shown["bound"].isin(HEADLINE_BOUNDS)]
    figure, axes = style.wrapped_panels(len(datasets), 1.2, sharex=True, sharey=True)
    for ax, dataset in zip(axes, datasets, strict=True):
        rows = where(shown, dataset=dataset)
        bound_panel(ax, rows, x)
        ax.set_title(f"{dataset} (m = {rows['m'].max():,})", fontsize=7.5)
    return style.finish(figure, label, "Error, or bound on it", columns=5), shown


def bound_panel(ax: Axes, rows: pd.DataFrame, x: str) -> None:
    """Vacuous values are kept, so the scale is linear up to 1/2 and compressed above it."""
    style.bound_curves(ax, rows, x, HEADLINE_BOUNDS)
    ax.set_yscale("symlog", linthresh=0.5, base=2, linscale=1.2)
    ax.set_ylim(-0.02, 3.2)
    ax.set_yticks([0, 0.25, 0.5, 1, 2], ["0", "0.25", "0.5", "1", "2"])
    ax.minorticks_off()


def certificates(table: pd.DataFrame) -> Drawn:
    shown = where(table, learner=first_learner(table))
    shown = shown[shown["dataset"].isin(showcase(shown, 30))].sort_values(["m", "dataset"])
    figure, ((ax,),) = style.panels(1, 1, 0.135 * len(shown) + 1)
    places = np.arange(len(shown))
    for name, marker in zip(
        ["schapire", "binomial", "certificate", "test_set"], "sDo^", strict=True
    ):
        label, colour = BOUNDS[name]
        options = {"fmt": marker, "color": colour, "label": label, "markersize": 3.5}
        ax.errorbar(shown[name], places, xerr=style.reach(shown, name), **options)
    ax.plot(shown["test_error"], places, "x", color=BLACK, markersize=4, label="Test error")
    ax.plot(
        shown["constant_error"], places, "|", color=GREY, markersize=8, label="Constant classifier"
    )
    ax.axvline(0.5, color=GREY, linewidth=0.7, linestyle=":")
    ax.set_yticks(
        places, [f"{d} ({m:,})" for d, m in zip(shown["dataset"], shown["m"], strict=True)]
    )
    ax.grid(axis="y", linewidth=0.3, color="#dddddd")
    ax.set(xlabel="Error, or bound on it", ylabel="Dataset (m)", xlim=(0, None))
    return style.finish(figure, columns=6), shown


def dataset_summary(summary: pd.DataFrame, quantiles: pd.DataFrame) -> Drawn:
    """One dataset on one page: a row for each learner."""
    learners = sorted(summary["learner"].unique())
    least_noise = summary["noise"].min()
    figure, axes = style.panels(len(learners), 3, 2.1 * len(learners) + 0.9)
    for (by_rounds, by_noise, by_margin), learner in zip(axes, learners, strict=True):
        rows = where(summary, learner=learner)
        checkpoint = nearest(rows["rounds"], CERTIFIED_ROUNDS)
        bound_panel(by_rounds, where(rows, noise=least_noise), "rounds")
        style.log_axis(by_rounds)
        by_rounds.set(title=f"{learner}, noise {least_noise:g}", xlabel="Rounds")
        by_rounds.set_ylabel("Error, or bound on it")
        bound_panel(by_noise, where(rows, rounds=checkpoint), "noise")
        by_noise.set(title=f"{learner}, {checkpoint:,} rounds", xlabel="Label noise")
        if len(quantiles):
            shown = where(quantiles, noise=least_noise)
            shown = shown[shown["rounds"].isin(spread_of(shown["rounds"]))]
            margin_curves(by_margin, where(shown, learner=learner), shown["rounds"])
        by_margin.set(title=f"{learner}, noise {least_noise:g}", xlabel="Normalised margin")
        by_margin.set_ylabel("Share at or below")
    name, m = summary["dataset"].iloc[0], summary["m"].iloc[0]
    return style.finish(
        figure, f"{name}: m = {m:,}; means over seeds, with 95% bands", columns=5
    ), summary

"""One dataset on one page."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import (
    COMPRESSED_AXIS,
    bound_curves,
    compress_above_half,
)
from boostbounds.study.figures.grid_panels import margin_curves, spread_of
from boostbounds.study.runs.names import CERTIFIED_ROUNDS
from boostbounds.study.tables.keys import nearest, where
from boostbounds.study.tables.records import has_rounds, shown_bounds
from boostbounds.study.tables.routes import describe_learner

Y_LABEL = COMPRESSED_AXIS.replace(" (", "\n(")


def dataset_page(verdict: list[str], summary: pd.DataFrame, quantiles: pd.DataFrame) -> Figure:
    """The verdict, and then a row of panels for each learner."""
    learners, least_noise = sorted(summary["learner"].unique()), summary["noise"].min()
    names = shown_bounds(summary, ["schapire", "lahaie", "certificate", "twin", "compression"])
    largest = summary.loc[summary["bound"].isin(names), "value"].max()
    text = "\n".join(style.wrapped(line.strip()) for line in verdict)
    heights = [0.17 * (text.count("\n") + 1) + 0.1, 2 * len(learners) + 0.9]
    page = style.blank(sum(heights))
    top, figure = page.subfigures(2, height_ratios=heights, squeeze=False).flat
    top.text(0.015, 0.93, text, va="top", linespacing=1.45)
    axes = figure.subplots(len(learners), 3, squeeze=False)
    for (by_rounds, by_noise, by_margin), learner in zip(axes, learners, strict=True):
        rows = where(summary, learner=learner)
        title = f"{learner}, noise {least_noise:g}"
        if has_rounds(rows).all():
            bound_curves(by_rounds, where(rows, noise=least_noise), "rounds", names)
            style.log_axis(by_rounds)
            compress_above_half(by_rounds, largest)
            by_rounds.set(title=title, xlabel=style.LOG_ROUNDS, ylabel=Y_LABEL)
        else:
            _leave_empty(by_rounds, f"{learner} has no rounds")
            by_noise.set_ylabel(Y_LABEL)
        rows = where(rows, rounds=nearest(rows["rounds"], CERTIFIED_ROUNDS))
        bound_curves(by_noise, rows, "noise", names)
        by_noise.set(title=describe_learner(rows), xlabel="Label noise")
        style.rate_axis(by_noise, rows["noise"])
        compress_above_half(by_noise, largest)
        shown = (
            where(quantiles, noise=least_noise, learner=learner) if len(quantiles) else quantiles
        )
        if shown.empty:
            _leave_empty(by_margin, "No margins")
            continue
        shown = shown[shown["rounds"].isin(spread_of(quantiles["rounds"]))]
        margin_curves(by_margin, where(shown, part="train"), "rounds")
        by_margin.set(title=title, xlabel="Training margin", ylabel="Share at or below")
    several = summary["test_error_low"].notna().any()
    style.finish(figure, about="Means over seeds, with 95% bands" if several else "One seed")
    return page


def _leave_empty(ax: Axes, reason: str) -> None:
    ax.set_axis_off()
    ax.text(0.5, 0.5, reason, ha="center", color=style.GREY)

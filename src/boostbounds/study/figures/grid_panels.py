"""Figures of the main grid."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from boostbounds.study.config.keys import Figures
from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import (
    ERROR_AXIS,
    bound_columns,
    bound_curves,
    error_axis,
    look_of,
)
from boostbounds.study.figures.colours import BLACK, GREY, NOISE, ROUNDS
from boostbounds.study.figures.style import MARKERS, Drawn
from boostbounds.study.tables.keys import (
    at_least_noise,
    by_size,
    first_learner,
    richest_learner,
    showcase,
    where,
)
from boostbounds.study.tables.records import shown_bounds
from boostbounds.study.tables.routes import counted, describe_learner, describe_noise

TWO = ["schapire", "lahaie"]
ANY = Figures()


def few_cases(table: pd.DataFrame, look: Figures) -> tuple[pd.DataFrame, list[str]]:
    """The rows of one learner on up to four datasets: those chosen, or else of all sizes."""
    voting = table.dropna(subset="max_depth")
    rows = where(table, learner=look.learner or richest_learner(voting if len(voting) else table))
    datasets = [name for name in look.datasets if name in set(rows["dataset"])] or showcase(rows, 4)
    return rows[rows["dataset"].isin(datasets)], datasets


def with_size(rows: pd.DataFrame) -> str:
    return f"{rows['dataset'].iloc[0]} (m = {rows['m'].max():,})"


def _axes_that_vary(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The rows along the rounds at the least noise, and along the noise at the last round."""
    cuts = {
        "rounds": where(rows, noise=rows["noise"].min()),
        "noise": where(rows, rounds=rows["rounds"].max()),
    }
    return {x: cut for x, cut in cuts.items() if cut[x].nunique() > 1} or {"noise": cuts["noise"]}


def _holding(x: str, rows: pd.DataFrame) -> str:
    first = rows.iloc[0]
    return describe_noise(first["noise"]) if x == "rounds" else counted(first["rounds"], "round")


def _label_axis(ax: Axes, x: str, rows: pd.DataFrame) -> None:
    ax.set_xlabel(style.LOG_ROUNDS if x == "rounds" else "Label noise")
    if x == "rounds":
        style.log_axis(ax)
    else:
        style.rate_axis(ax, rows["noise"])


def two_bounds(summary: pd.DataFrame, look: Figures = ANY) -> Drawn:
    """The comparison that the thesis asks for."""
    shown, datasets = few_cases(summary, look)
    names, cuts = shown_bounds(shown, TWO), _axes_that_vary(shown)
    largest = shown.loc[shown["bound"].isin(names), "value"].max()
    figure, axes = style.panels(len(cuts), len(datasets), 1.55 * len(cuts) + 0.75, sharey=True)
    for row, (x, cut) in zip(axes, cuts.items(), strict=True):
        for ax, top, dataset in zip(row, axes[0], datasets, strict=True):
            bound_curves(ax, rows := where(cut, dataset=dataset), x, names)
            _label_axis(ax, x, rows)
            top.set_title(with_size(rows))
        style.label_row(row, _holding(x, cut).capitalize(), fontweight="bold")
    about = f"{shown['learner'].iloc[0]}.{style.left_out(shown, summary, 'learner', 'dataset')}"
    numbers = pd.concat(cuts.values()).drop_duplicates()
    y = error_axis(axes[0, 0], largest)
    return style.finish(figure, y=y, about=f"Learner: {about}", columns=3), numbers[
        numbers["bound"].isin(names)
    ]


def margins(quantiles: pd.DataFrame, summary: pd.DataFrame, look: Figures = ANY) -> Drawn:
    cases, datasets = few_cases(summary.merge(quantiles[["learner"]].drop_duplicates()), look)
    shown = quantiles.merge(cases[["dataset", "learner"]].drop_duplicates())
    cuts = _axes_that_vary(where(shown, part="train"))
    figure, axes = style.panels(len(cuts), len(datasets), 1.05 * len(cuts) + 1.1, sharey=True)
    drawn = []
    for row, (x, cut) in zip(axes, cuts.items(), strict=True):
        drawn.append(cut := cut[cut[x].isin(spread_of(cut[x]))] if x == "rounds" else cut)
        for ax, top, dataset in zip(row, axes[0], datasets, strict=True):
            margin_curves(ax, where(cut, dataset=dataset), x)
            top.set_title(with_size(where(cases, dataset=dataset)))
        style.label_row(row, _holding(x, cut).capitalize(), fontweight="bold")
    about = f"Learner: {cases['learner'].iloc[0]}."
    about += style.left_out(cases, summary, "learner", "dataset")
    y = "Share of training rows at or below"
    return style.finish(figure, "Normalised margin", y, about, 4), pd.concat(
        drawn
    ).drop_duplicates()


def spread_of(rounds: pd.Series) -> list[int]:
    """The last checkpoint, and up to two more."""
    return sorted(sorted(rounds.unique(), reverse=True)[::2][:3])


def margin_curves(ax: Axes, quantiles: pd.DataFrame, by: str) -> None:
    """A line for each value of `by`, which is "rounds" or "noise"."""
    lines = quantiles.groupby(by)
    colours = style.shades(lines.ngroups, ROUNDS if by == "rounds" else NOISE)
    for (level, rows), colour in zip(lines, colours, strict=True):
        label = counted(level, "round") if by == "rounds" else f"Noise {level:g}"
        ax.plot(rows["normalised"], rows["share"], color=colour, label=label)
        low, high = ((rows[f"normalised_{end}"], rows["share"]) for end in ("low", "high"))
        style.band(ax, low, high, colour)
    ax.axvline(0, color=GREY, linewidth=0.7, linestyle=":")
    if len(inner := quantiles.loc[quantiles["share"].between(0.02, 0.98), "normalised"]):
        ax.set_xlim(min(inner.min(), 0) - 0.06, max(inner.max(), 0) + 0.06)


def rounds(summary: pd.DataFrame) -> Drawn:
    return _per_dataset(at_least_noise(summary), "rounds", summary)


def noise(summary: pd.DataFrame) -> Drawn:
    return _per_dataset(where(summary, rounds=summary["rounds"].max()), "noise", summary)


def _per_dataset(cut: pd.DataFrame, x: str, summary: pd.DataFrame) -> Drawn:
    """Every dataset, with a kind of line for each learner."""
    datasets, names = by_size(cut), shown_bounds(cut, TWO)
    learners = sorted(cut["learner"].unique())[: len(style.LINES)]
    cut = cut[cut["learner"].isin(learners)]
    figure, axes = style.wrapped_panels(len(datasets), 1.2, 1.2, sharex=True, sharey=True)
    for ax, dataset in zip(axes, datasets, strict=True):
        for learner, line in zip(learners, style.LINES, strict=False):
            rows = where(cut, dataset=dataset, learner=learner)
            for name in names:
                style.curve(
                    ax,
                    where(rows, bound=name),
                    x,
                    "value",
                    **look_of(name) | {"label": "", "linestyle": line},
                )
            errors = rows.drop_duplicates(x)
            style.curve(
                ax,
                errors,
                x,
                "test_error",
                f"Test error, {learner}",
                BLACK,
                linestyle=line,
                marker=".",
            )
        ax.set_title(with_size(where(cut, dataset=dataset)), fontsize="small")
    for name in names:
        style.curve(axes[0], cut[:0], x, "value", **look_of(name))
    _label_axis(axes[0], x, cut)
    label, shown = axes[0].get_xlabel(), cut[cut["bound"].isin(names)]
    axes[0].set_xlabel("")
    about = f"{_holding(x, cut).capitalize()}.{style.left_out(cut, summary, 'learner')}"
    return style.finish(figure, label, error_axis(axes[0], shown["value"].max()), about), shown


def certificates(table: pd.DataFrame) -> Drawn:
    shown = where(table, learner=first_learner(table))
    shown = shown.sort_values(["m", "dataset"])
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
    return style.finish(figure, about=f"{about}.{style.left_out(shown, table, 'learner')}"), shown

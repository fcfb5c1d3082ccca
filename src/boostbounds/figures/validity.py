"""Figures of whether the bounds hold."""

import numpy as np
import pandas as pd

from boostbounds.analysis.keys import READINGS, where
from boostbounds.figures import style
from boostbounds.figures.style import BLACK, BOUNDS, GREY, VERMILION, Drawn


def headline(points: pd.DataFrame) -> Drawn:
    names = [name for name in BOUNDS if name in set(points["bound"])]
    figure, axes = style.panels(2, 3, 4.3, sharex=True, sharey=True)
    widest = min(max(0.62, points["error"].quantile(0.999) + 0.02), 1.02)
    for ax in axes.flat[len(names) :]:
        ax.remove()
    for ax, name in zip(axes.flat, names, strict=False):
        rows, (label, colour) = where(points, bound=name), BOUNDS[name]
        violated = rows["violated"].astype("boolean")
        ax.fill_between([0, 1], [0, 1], color="#eeeeee", zorder=0, label="Bound under the error")
        for chosen, marker, shade, legend in [
            (~violated.fillna(False), ".", colour, None),
            (violated.fillna(False), "x", BLACK, "Significant violation"),
        ]:
            # Past 1 a bound says nothing more, so those points are drawn on the upper edge.
            places = rows["error"][chosen], rows["value"][chosen].clip(upper=1)
            options = {"markersize": 2, "markeredgewidth": 0.3 if legend else 0, "alpha": 0.5}
            ax.plot(*places, marker, color=shade, rasterized=True, **options)
        ax.plot([], [], "x", color=BLACK, markersize=4, label="Significant violation")
        style.level(ax, 0.5, "1/2")
        ax.set_title(f"{label}\n{violated.sum():,} violations in {violated.count():,}")
        ax.set(xlim=(0, widest), ylim=(0, 1.03))
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1], ["0", "0.25", "0.5", "0.75", "≥ 1"])
    return style.finish(figure, "Test error", "Bound", columns=3), points


def failure_map(validity: pd.DataFrame) -> Drawn:
    cells = where(validity, question="failure_map", bound="lahaie")
    maps = cells.groupby(["dataset", "learner", "noise"])
    figure, axes = style.wrapped_panels(maps.ngroups, 1.3)
    figure.set_figheight(figure.get_figheight() - 0.6)
    for ax, ((dataset, _, noise), rows) in zip(axes, maps, strict=True):
        sums = rows.groupby(["max_depth", "m"])[["violations", "seeds", "refuted"]].sum()
        rates = (sums["violations"] / sums["seeds"]).unstack()
        image = ax.imshow(rates, cmap="Oranges", vmin=0, vmax=1, origin="lower", aspect="auto")
        for (depth, m), cell in sums.iterrows():
            text = f"{cell['violations']:.0f}/{cell['seeds']:.0f}{'*' if cell['refuted'] else ''}"
            place = rates.columns.get_loc(m), rates.index.get_loc(depth)
            colour = "white" if rates.loc[depth, m] > 0.55 else BLACK
            ax.text(*place, text, ha="center", va="center", color=colour, fontsize=7)
        ax.set_xticks(range(rates.shape[1]), [style.short_number(m) for m in rates.columns])
        ax.set_yticks(range(len(rates)), [f"{depth:g}" for depth in rates.index])
        ax.set_title(f"{dataset}, noise {noise:g}")
    figure.colorbar(image, ax=axes, label="Violation rate", pad=0.02)
    return style.finish(figure, "Training rows m", "Depth of the trees"), cells


def counterexample(table: pd.DataFrame) -> Drawn:
    shown = table[table["bound"].isin([*READINGS, "certificate", "test_set"])]
    cells = shown.groupby(["dataset", "learner", "setting", "noise", "m"])
    figure, axes = style.wrapped_panels(cells.ngroups, 1.6, sharey=True)
    figure.set_figheight(figure.get_figheight() - 0.3)
    for ax, ((dataset, *_, m), rows) in zip(axes, cells, strict=True):
        style.bound_curves(ax, rows, "rounds", [*READINGS, "certificate"])
        style.log_axis(ax)
        ax.set(title=f"{dataset} (m = {m:,})", xlabel="Rounds", ylabel="Error, or bound on it")
    return style.finish(figure), shown


def proof_steps(table: pd.DataFrame) -> Drawn:
    steps = list(table["step"].unique())
    figure, ((ax,),) = style.panels(1, 1, 2.1)
    for place, step in enumerate(steps):
        rows = where(table, step=step)
        places = place + np.linspace(-0.25, 0.25, len(rows) + 2)[1:-1]
        for broken, marker, colour, label in [
            (False, "o", GREY, "A setting where the step holds on average"),
            (True, "X", VERMILION, "A setting where it breaks"),
        ]:
            chosen = ((rows["used"] > 1) == broken).to_numpy()
            options = {"fmt": marker, "color": colour, "label": label, "markersize": 3 + broken}
            reach = style.reach(rows, "used")[chosen]
            ax.errorbar(rows["used"][chosen], places[chosen], xerr=reach, linewidth=0.7, **options)
    ax.axvline(1, color=BLACK, linewidth=0.7)
    ax.set_yticks(range(len(steps)), steps)
    ax.invert_yaxis()
    ax.set_xlabel("Measured, as a multiple of the most that the proof allows")
    return style.finish(figure), table

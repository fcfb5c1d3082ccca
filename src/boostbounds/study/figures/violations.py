"""Figures of whether the bounds hold."""

from typing import Any

import numpy as np
import pandas as pd

from boostbounds.bounds.registry import READINGS
from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import (
    bound_curves,
    error_axis,
    label_and_colour,
)
from boostbounds.study.figures.colours import BLACK, BLUE, GREY, VERMILION
from boostbounds.study.figures.style import Drawn
from boostbounds.study.tables.keys import at_last_checkpoint, where
from boostbounds.study.tables.records import PLOTTED, shown_bounds
from boostbounds.study.tables.routes import describe_noise

STEPS = {
    "notes: step 1": "Schapire et al.: a committee is near the vote at one point",
    "notes: step 2": "Schapire et al.: it is near the vote on most rows",
    "notes: step 3": "Schapire et al.: one fixed committee generalises",
    "notes: step 4, union": "Schapire et al.: union over all committees",
}


def headline(points: pd.DataFrame) -> Drawn:
    names = shown_bounds(points, [*PLOTTED, *points["bound"].unique()])
    figure, axes = style.wrapped_panels(len(names), 1.65, sharex=True, sharey=True)
    widest = min(max(0.62, points["error"].quantile(0.999) + 0.02), 1.02)
    for ax, name in zip(axes, names, strict=True):
        rows, (label, colour) = where(points, bound=name), label_and_colour(name)
        violated = rows["violated"].astype("boolean")
        ax.fill_between([0, 1], [0, 1], color="#eeeeee", zorder=0, label="Bound under the error")
        for chosen, marker, shade, legend in [
            (~violated.fillna(False), ".", colour, None),
            (violated.fillna(False), "x", BLACK, "Significant violation"),
        ]:
            # Past 1 a bound says nothing more, so those points are drawn on the upper edge.
            places = rows["error"][chosen], rows["value"][chosen].clip(upper=1)
            options: dict[str, Any] = {
                "markersize": 2,
                "markeredgewidth": 0.3 if legend else 0,
                "alpha": 0.5,
            }
            ax.plot(*places, marker, color=shade, rasterized=True, **options)
        ax.plot([], [], "x", color=BLACK, markersize=4, label="Significant violation")
        style.level(ax, 0.5, "1/2")
        ax.set_title(
            f"{label}\n{violated.sum():,} violations in {violated.count():,}", fontsize="small"
        )
        ax.set(xlim=(0, widest), ylim=(0, 1.03))
        ax.set_yticks([0, 0.25, 0.5, 0.75, 1], ["0", "0.25", "0.5", "0.75", "≥ 1"])
    about = "Each point is one run at one checkpoint, of any learner, dataset and noise"
    return style.finish(figure, "Test error", "Bound", about, 3), points


def power(table: pd.DataFrame) -> Drawn:
    figure, axes = style.panels(1, 3, 0.24 * len(table) + 1.15, narrow=1, sharey=True)
    places = np.arange(len(table))
    titles = {"": "Planted error", "stump_": "The same, stumps only", "true_": "The true bound"}
    for ax, (prefix, title) in zip(axes[0], titles.items(), strict=True):
        for count, colour, label in [
            ("tested_cells", "#E4E7EB", "Tested"),
            ("able_cells", BLUE, "Could refute it"),
            ("refuting_cells", VERMILION, "Refute it"),
        ]:
            ax.barh(places, table[prefix + count], 0.7, color=colour, label=label)
        counts = table[[f"{prefix}{kind}_cells" for kind in ("refuting", "able", "tested")]]
        widest = max(counts.to_numpy().max(), 1)
        for place, row in zip(places, counts.to_numpy(), strict=True):
            text = " / ".join(map(str, row))
            ax.text(1.04 * widest, place, text, va="center", fontsize="small")
        ax.set(title=title, xlim=(0, 1.85 * widest), xticks=[0, widest])
        ax.spines["bottom"].set_bounds(0, widest)
    axes[0, 0].set_yticks(places, [label_and_colour(name)[0] for name in table["bound"]])
    axes[0, 0].invert_yaxis()
    about = "What the validity test notices, over all synthetic tasks, learners and noise"
    return style.finish(figure, "Cells that refute / could refute / are tested", about=about), table


def failure_map(validity: pd.DataFrame) -> Drawn:
    cells = at_last_checkpoint(where(validity, question="failure_map", bound="lahaie"))
    cells = cells.dropna(subset=["max_depth", "value"])
    if cells.empty:
        return style.nothing_to_show()
    maps = cells.groupby(["dataset", "learner", "noise"])
    figure, axes = style.wrapped_panels(maps.ngroups, 1.3, 0.35, most=2 if style.is_narrow() else 4)
    for ax, ((dataset, learner, noise), rows) in zip(axes, maps, strict=True):
        sums = rows.groupby(["max_depth", "m"])[["violations", "seeds", "refuted"]].sum()
        rates = (sums["violations"] / sums["seeds"]).unstack()
        image = ax.imshow(rates, cmap="Reds", vmin=0, vmax=1, origin="lower", aspect="auto")
        for (depth, m), cell in sums.iterrows():
            text = f"{cell['violations']:.0f}/{cell['seeds']:.0f}{'*' if cell['refuted'] else ''}"
            place = rates.columns.get_loc(m), rates.index.get_loc(depth)
            colour = "white" if rates.loc[depth, m] > 0.55 else BLACK
            ax.text(*place, text, ha="center", va="center", color=colour, fontsize="small")
        ax.set_xticks(range(rates.shape[1]), [style.short_number(m) for m in rates.columns])
        ax.set_yticks(range(len(rates)), [f"{depth:g}" for depth in rates.index])
        ax.set_title(f"{dataset}, {learner}, noise {noise:g}")
    figure.colorbar(image, ax=axes, label="Violation rate", pad=0.02)
    rounds = style.settings_of(cells, "rounds")
    about = f"Seeds that violate eq. 13 after {rounds}; * marks a cell that refutes it"
    return style.finish(figure, "Training rows m", "Depth of the trees", about), cells


def counterexample(table: pd.DataFrame) -> Drawn:
    names = shown_bounds(table, [*READINGS, "certificate", "twin"])
    cells = table.groupby(["dataset", "learner", "setting", "noise", "m"])
    figure, axes = style.wrapped_panels(cells.ngroups, 1.6, 0.6, sharey=True)
    for ax, ((dataset, learner, _, noise, m), rows) in zip(axes, cells, strict=True):
        bound_curves(ax, rows, "rounds", names)
        style.log_axis(ax)
        y = error_axis(ax, table.loc[table["bound"].isin(names), "value"].max())
        ax.set_title(f"{dataset} (m = {m:,}), {learner}, {describe_noise(noise)}")
    return style.finish(figure, style.LOG_ROUNDS, y), table[table["bound"].isin(names)]


def proof_steps(table: pd.DataFrame) -> Drawn:
    steps = list(table["step"].unique())
    figure, ((ax,),) = style.panels(1, 1, 2.25)
    for place, step in enumerate(steps):
        rows = where(table, step=step)
        places = place + np.linspace(-0.25, 0.25, len(rows) + 2)[1:-1]
        for broken, marker, colour, label in [
            (False, "o", GREY, "A cell where the step holds on average"),
            (True, "X", VERMILION, "A cell where it breaks"),
        ]:
            chosen = ((rows["used"] > 1) == broken).to_numpy()
            options = {"fmt": marker, "color": colour, "label": label, "markersize": 3 + broken}
            reach = style.reach(rows, "used")[chosen]
            ax.errorbar(rows["used"][chosen], places[chosen], xerr=reach, linewidth=0.7, **options)
    ax.axvline(1, color=BLACK, linewidth=0.7)
    ax.set_yticks(range(len(steps)), [STEPS.get(step) or step.capitalize() for step in steps])
    ax.invert_yaxis()
    ax.set_xlabel("Measured, as a multiple of the most that the proof allows")
    learners = ", ".join(sorted(table["learner"].unique()))
    about = f"The steps of the two proofs, in the confirming runs ({learners}) at their last round"
    return style.finish(figure, about=about), table

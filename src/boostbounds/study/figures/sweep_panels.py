"""Figures of the sweeps over the class's size and the sample's size, and over the kind of noise."""

import pandas as pd

from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import (
    bound_columns,
    error_axis,
    look_of,
    shade_useless,
)
from boostbounds.study.figures.colours import BLACK, GREY
from boostbounds.study.figures.style import MARKERS, SERIES, Drawn
from boostbounds.study.tables.keys import OWN, nearest, where
from boostbounds.study.tables.records import shown_bounds

KNOBS = {
    "irrelevant": "Irrelevant features",
    "vocabulary": "More words",
    "thresholds": "More thresholds",
    "max_depth": "Deeper trees",
    "jittered": "Jittered copies",
    "copies": "Exact copies",
}
"""Ways to enlarge the class. The first that a study has is drawn with its bounds."""
SWEEP = ["experiment", "learner", "noise"]
MOST_COLUMNS = 4


def class_size(table: pd.DataFrame) -> Drawn:
    """Above, the bounds in one sweep. Below, the real error in every sweep."""
    sized = table.dropna(subset="log_h")
    if sized.empty:
        return style.nothing_to_show()
    knob = next(knob for knob in KNOBS if knob in set(sized["knob"]))
    lead = where(sized, knob=knob)
    lead = where(lead, noise=nearest(lead["noise"], 0.1))
    lead = where(lead, **lead.sort_values(SWEEP).iloc[0][["experiment", "learner"]])
    datasets = sorted(lead["dataset"].unique())[:MOST_COLUMNS]
    shown = where(sized, noise=lead["noise"].iloc[0], learner=lead["learner"].iloc[0])
    shown = shown[shown["dataset"].isin(datasets)]
    names = list(bound_columns(lead, ["schapire", "certificate", "twin", "lahaie"]))

    figure, axes = style.panels(2, len(datasets), 4.0, sharey="row", height_ratios=[3, 2])
    for (above, below), dataset in zip(axes.T, datasets, strict=True):
        rows = where(lead, dataset=dataset)
        for name in names:
            style.curve(above, rows, "log_h", name, **look_of(name.removeprefix(OWN)))
        style.curve(
            above, rows, "log_h", "test_error", "Test error", BLACK, marker=".", markersize=4
        )
        shade_useless(above, rows, "log_h")
        above.set(title=f"{dataset} (m = {rows['m'].max():,})", xlabel="ln|H|")
        for (way, _), sweep in where(shown, dataset=dataset).groupby(["knob", "experiment"]):
            place = list(KNOBS).index(way)
            look = {
                "marker": "D>v^+x"[place],
                "markerfacecolor": "white",
                "linestyle": style.LINES[min(place // 2 + (place > 0), 3)],
            }
            colour = BLACK if way == knob else GREY
            style.curve(
                below,
                sweep,
                "log_h",
                "clean_test_error_change",
                KNOBS[way],
                colour,
                markersize=4,
                **look,
            )
        style.level(below, 0)
        style.log_axis(below)
        below.set_xlabel("ln|H| (log scale)")
    y = error_axis(axes[0, 0], lead[names].max(axis=None))
    style.label_row(axes[0], y.replace(" (", "\n("))
    style.label_row(axes[1], "Change in the error\non clean labels")
    about = f"Above: {KNOBS[knob].lower()}. Below: every way to enlarge H. "
    about += style.settings_of(shown, "rounds", "noise", "learner")
    about += f".{style.left_out(shown, table, 'learner', 'noise', 'dataset')}"
    return style.finish(figure, about=about), shown


def sample_size(curves: pd.DataFrame) -> Drawn:
    """Each bound less the error that it bounds, on which a crossing shows."""
    names = shown_bounds(curves, ["certificate", "twin", "hold_out", "compression"])
    shown = curves[curves["bound"].isin(names)]
    shown = shown.assign(excess=shown["value"] - shown["test_error"])
    sweeps = curves.groupby(["dataset", *SWEEP]).groups
    figure, axes = style.wrapped_panels(len(sweeps), 1.3, 1.1, most=3, sharey=True)
    for ax, (dataset, experiment, learner, noise) in zip(axes, sweeps, strict=True):
        rows = where(shown, dataset=dataset, experiment=experiment, learner=learner, noise=noise)
        for name in names:
            style.curve(ax, where(rows, bound=name), "m", "excess", **look_of(name))
        style.log_axis(ax)
        ax.set_title(f"{dataset}, {learner}, noise {noise:g}")
    if (shown["excess"].dropna() > 0).all() and shown["excess"].count():
        style.log_axis(axes[0], "y")
    y = "Bound less test error" + " (log scale)" * (axes[0].get_yscale() == "log")
    about = f"After {style.settings_of(curves, 'rounds')}"
    return style.finish(figure, "Training rows m (log scale)", y, about), shown


def noise_models(table: pd.DataFrame) -> Drawn:
    """A row of panels for each task and learner, and a line for each kind of noise."""
    shown = table[table["rounds"] == table.groupby("experiment")["rounds"].transform("max")]
    tasks = shown.groupby(["dataset", "learner", "experiment", "m"])
    measures = {
        "clean_test_error": "Error on clean labels",
        "test_error": "Error on noisy labels",
        "mean_margin": "Mean margin",
    }
    bounds = bound_columns(shown, ["certificate", "twin"])
    measures |= {name: label for name, (label, _) in bounds.items()}
    height = 1.05 * tasks.ngroups + 1
    figure, axes = style.panels(tasks.ngroups, len(measures), height, sharex=True)
    models = sorted(shown["noise_model"].unique(), reverse=True)
    for row, ((dataset, learner, _, m), rows) in zip(axes, tasks, strict=True):
        style.label_row(row, f"{dataset}\n{learner}, m = {m:,}", fontsize="small")
        for (model, _), line in rows.groupby(["noise_model", "setting"]):
            k = models.index(model)
            for ax, measure in zip(row, measures, strict=True):
                style.curve(ax, line, "noise", measure, model, SERIES[k], marker=MARKERS[k])
    for ax, title in zip(axes[0], measures.values(), strict=True):
        ax.set_title(title, fontsize="small")
    style.rate_axis(axes[0, 0], shown["noise"])
    about = f"Which labels are flipped, and its effect after {style.settings_of(shown, 'rounds')}"
    return style.finish(figure, "Noise rate", about=about), shown

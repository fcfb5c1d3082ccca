"""Figures of the sweeps over the class's size and the sample's size, and over the kind of noise."""

import numpy as np
import pandas as pd

from boostbounds.bounds.registry import find
from boostbounds.study.figures import style
from boostbounds.study.figures.bound_styles import (
    COMPRESSED_AXIS,
    bound_columns,
    bound_curves,
    compress_above_half,
)
from boostbounds.study.figures.colours import BLACK, BLUE, GREY
from boostbounds.study.figures.style import MARKERS, SERIES, SKY, Drawn
from boostbounds.study.tables.keys import where
from boostbounds.study.tables.records import shown_bounds

KNOBS = {
    "thresholds": "Thresholds",
    "irrelevant": "Irrelevant features",
    "jittered": "Jittered copies",
    "vocabulary": "Vocabulary",
    "max_depth": "Depth",
    "copies": "Exact copies (control)",
    "noise_model": "Noise model",
}
LINES = ["-", "--", ":", "-."]
SWEEP = ["experiment", "learner", "noise"]


def class_size(table: pd.DataFrame) -> Drawn:
    """Above, what really happens; below, the bounds that depend on |H| and those that do not."""
    names = ["schapire", "certificate", "twin", "hold_out", "lahaie"]
    measures = {"test_error": "Test error", "gap": "Test less\ntraining error"}
    for name, (label, _) in bound_columns(table, names).items():
        kind = (
            "" if name not in names else "\nuses |H|" if find(name).h_dependent else "\nfree of |H|"
        )
        measures[name] = label.replace(" (claimed)", ", false") + kind
    return _against(table, measures, "log_h", "ln|H|")


def class_complexity(table: pd.DataFrame) -> Drawn:
    bounds = bound_columns(table, ["schapire", "certificate", "twin"])
    measures = {"gap": "Test less\ntraining error", "margin_gap": "Margin gap"}
    measures |= {name: label for name, (label, _) in bounds.items()}
    label = "Measured Rademacher complexity (for trees, a lower estimate)"
    return _against(table, measures, "rademacher", label)


def _against(table: pd.DataFrame, measures: dict[str, str], x: str, label: str) -> Drawn:
    """A column for each dataset. Depth dwarfs the other knobs, so it has a column of its own."""
    shown = table[table["dataset"].isin(sorted(table["dataset"].unique())[:5])].dropna(subset=x)
    if shown.empty:
        return style.nothing_to_show()
    deep = shown["knob"] == "max_depth"
    columns = [*shown[~deep].groupby("dataset"), *([("Depth", shown[deep])] if deep.any() else [])]
    height = 0.8 * len(measures) + 1.15
    figure, axes = style.panels(len(measures), len(columns), height, sharex="col", sharey="row")
    for column, (title, sweeps) in zip(axes.T, columns, strict=True):
        column[0].set_title(title)
        for k, ((knob, dataset, *_), rows) in enumerate(
            sweeps.groupby(["knob", "dataset", *SWEEP])
        ):
            place = list(KNOBS).index(knob)
            look = {"label": KNOBS[knob], "colour": SERIES[place], "marker": MARKERS[place]}
            if knob == "copies":
                look["colour"] = GREY
            if knob == "max_depth":
                look = {"label": f"Depth, {dataset}", "colour": BLACK, "linestyle": LINES[k % 4]}
            for ax, measure in zip(column, measures, strict=True):
                style.curve(ax, rows, x, measure, **look)
    for row, measure_label in zip(axes, measures.values(), strict=True):
        style.label_row(row, measure_label, fontsize="small")
    figure.align_ylabels()
    about = style.settings_of(shown, "learner", "rounds", "noise", "m")
    return style.finish(figure, label, about=about), shown


def schapire_terms(table: pd.DataFrame) -> Drawn:
    """One dataset for each knob."""
    if (table := table.dropna(subset="schapire")).empty:
        return style.nothing_to_show()
    real = table[table["knob"] != "copies"] if (table["knob"] != "copies").any() else table
    sweeps = [where(rows, dataset=rows["dataset"].max()) for _, rows in real.groupby(SWEEP)][:5]
    figure, (axes,) = style.panels(1, len(sweeps), 2.3, sharey=True)
    for ax, rows in zip(axes, sweeps, strict=True):
        places, base = np.arange(len(rows)), np.zeros(len(rows))
        for term, label, colour in [
            ("schapire_margin", "Margin term", SKY),
            ("schapire_class", "|H| term", BLUE),
            ("schapire_confidence", "Confidence term", BLACK),
        ]:
            ax.bar(places, rows[term], bottom=base, color=colour, label=label)
            base = base + rows[term].to_numpy()
        ax.errorbar(
            places, base, style.reach(rows, "schapire"), fmt="none", color=BLACK, linewidth=0.7
        )
        style.level(ax, 0.5, "1/2")
        ax.set_xticks(places, rows["level"], rotation=90)
        ax.set(title=rows["dataset"].iloc[0], xlabel=KNOBS[rows["knob"].iloc[0]])
    figure.align_xlabels()
    shown = pd.concat(sweeps)
    about = style.settings_of(shown, "learner", "rounds", "noise", "m")
    return style.finish(figure, y="Schapire et al.", about=about), shown


def sample_size(curves: pd.DataFrame) -> Drawn:
    names = shown_bounds(
        curves, ["schapire", "certificate", "surrogate", "twin", "hold_out", "compression"]
    )
    shown, sweeps = curves[curves["bound"].isin(names)], curves.groupby(["dataset", *SWEEP])
    figure, axes = style.wrapped_panels(sweeps.ngroups, 1.7, 1.1, most=3, sharey=True)
    for ax, ((dataset, _, learner, noise), rows) in zip(axes, sweeps, strict=True):
        bound_curves(ax, rows, "m", names)
        style.log_axis(ax)
        ax.set_title(f"{dataset}, {learner}, noise {noise:g}")
    compress_above_half(axes[0], shown["value"].max())
    x, about = "Training rows m (log scale)", f"After {style.settings_of(curves, 'rounds')}"
    return style.finish(figure, x, COMPRESSED_AXIS, about), shown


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

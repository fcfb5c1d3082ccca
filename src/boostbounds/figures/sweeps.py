"""Figures of the sweeps over the class's size and the sample's size."""

import numpy as np
import pandas as pd

from boostbounds.analysis.keys import HEADLINE_BOUNDS, where
from boostbounds.figures import style
from boostbounds.figures.grid import bound_panel
from boostbounds.figures.style import BLACK, BLUE, GREY, MARKERS, SERIES, SKY, Drawn

KNOBS = {
    "thresholds": "Thresholds",
    "irrelevant": "Irrelevant features",
    "jittered": "Jittered copies",
    "vocabulary": "Vocabulary",
    "max_depth": "Depth",
    "copies": "Exact copies (control)",
}
MEASURES = {
    "gap": "0/1 gap",
    "margin_gap": "Margin gap",
    "schapire": "Schapire et al.",
    "certificate": "Certificate",
}
LINES = ["-", "--", ":", "-."]
SWEEP = ["experiment", "learner", "noise"]


def class_size(table: pd.DataFrame) -> Drawn:
    return _against(table, "log_h", "ln|H|")


def class_complexity(table: pd.DataFrame) -> Drawn:
    return _against(
        table, "rademacher", "Measured Rademacher complexity (for trees, a lower estimate)"
    )


def _against(table: pd.DataFrame, x: str, label: str) -> Drawn:
    """A column for each dataset. Depth dwarfs the other knobs, so it has a column of its own."""
    shown = table[table["dataset"].isin(sorted(table["dataset"].unique())[:5])]
    deep = shown["knob"] == "max_depth"
    columns = [*shown[~deep].groupby("dataset"), *([("Depth", shown[deep])] if deep.any() else [])]
    figure, axes = style.panels(len(MEASURES), len(columns), 4.4, sharex="col", sharey="row")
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
            for ax, measure in zip(column, MEASURES, strict=True):
                style.curve(ax, rows, x, measure, **look)
    for ax, measure_label in zip(axes[:, 0], MEASURES.values(), strict=True):
        ax.set_ylabel(measure_label)
    return style.finish(figure, label), shown


def schapire_terms(table: pd.DataFrame) -> Drawn:
    """One dataset for each knob."""
    real = table[table["knob"] != "copies"] if (table["knob"] != "copies").any() else table
    sweeps = [where(rows, dataset=rows["dataset"].max()) for _, rows in real.groupby(SWEEP)][:5]
    figure, (axes,) = style.panels(1, len(sweeps), 2.1, sharey=True)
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
    return style.finish(figure, y="Schapire et al."), pd.concat(sweeps)


def sample_size(curves: pd.DataFrame) -> Drawn:
    shown = curves[curves["bound"].isin(HEADLINE_BOUNDS)]
    sweeps = shown.groupby(["dataset", *SWEEP])
    figure, axes = style.wrapped_panels(sweeps.ngroups, 1.6, sharey=True)
    for ax, ((dataset, _, learner, noise), rows) in zip(axes, sweeps, strict=True):
        bound_panel(ax, rows, "m")
        style.log_axis(ax)
        ax.set_title(f"{dataset}, {learner}, noise {noise:g}")
    return style.finish(figure, "Training rows m", "Error, or bound on it", columns=5), shown

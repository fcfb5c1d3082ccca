"""Figures that compare other learners with AdaBoost."""

import numpy as np
import pandas as pd

from boostbounds.analysis.keys import where
from boostbounds.figures import style
from boostbounds.figures.style import BLACK, BLUE, BOUNDS, GREY, MARKERS, ORANGE, SERIES, Drawn

WORDS_SHOWN = 12


def margin_maximisers(table: pd.DataFrame) -> Drawn:
    figure, (axes,) = style.panels(1, 2, 2.1, sharey=True)
    learners, datasets = sorted(table["learner"].unique()), sorted(table["dataset"].unique())
    for ax, margin, name in zip(
        axes, ["min_margin", "mean_margin"], ["least", "mean"], strict=True
    ):
        x, y = f"{margin}_change", "test_error_change"
        for (learner, dataset), rows in table.groupby(["learner", "dataset"]):
            ax.errorbar(
                rows[x],
                rows[y],
                style.reach(rows, y),
                style.reach(rows, x),
                fmt=MARKERS[datasets.index(dataset) % len(MARKERS)],
                color=SERIES[learners.index(learner) % len(SERIES)],
                markersize=4,
                linewidth=0.7,
                label=f"{learner}, {dataset}",
            )
        style.level(ax, 0)
        ax.axvline(0, color=GREY, linewidth=0.7, linestyle=":")
        ax.set_xlabel(f"Change in the {name} margin from AdaBoost's")
    axes[0].set_ylabel("Change in test error")
    return style.finish(figure, columns=len(datasets)), table


def svm(learners: pd.DataFrame) -> Drawn:
    shown = where(learners, question="svm")
    shown = where(shown, rounds=shown["rounds"].max(), noise=shown["noise"].min())
    shown = shown[shown["failure"].isna()]  # a mean over the seeds that happened to work misleads
    if shown.empty:
        return style.nothing_to_show()
    datasets, names = sorted(shown["dataset"].unique()), sorted(shown["learner"].unique())
    measures = {
        "min_margin": "Least ℓ1/ℓ∞ margin",
        "min_euclidean_margin": "Least ℓ2/ℓ2 margin",
        "test_error": "Test error",
        "rademacher_massart": "ℓ1 bound (Rademacher)",
        "svm_margin": "ℓ2 bound",
    }
    figure, (axes,) = style.panels(1, len(measures), 0.33 * len(datasets) + 0.9, sharey=True)
    for ax, (measure, label) in zip(axes, measures.items(), strict=True):
        for k, name in enumerate(names):
            rows = where(shown, learner=name)
            places = rows["dataset"].map(datasets.index) + 0.6 * ((k + 0.5) / len(names) - 0.5)
            options = {"fmt": MARKERS[k % len(MARKERS)], "color": SERIES[k % len(SERIES)]}
            reach = style.reach(rows, measure)
            ax.errorbar(rows[measure], places, xerr=reach, markersize=3.5, label=name, **options)
        ax.set_xlabel(label, fontsize=7)
        ax.set_yticks(range(len(datasets)), datasets)
        for between in np.arange(len(datasets) - 1) + 0.5:
            ax.axhline(between, color="#dddddd", linewidth=0.5)
    return style.finish(figure, columns=5), shown


def text(learners: pd.DataFrame, words: pd.DataFrame) -> Drawn:
    shown = where(learners, question="text")
    dataset = shown.sort_values(["synthetic", "dataset"])["dataset"].iloc[0]
    shown = where(shown, dataset=dataset, noise=shown["noise"].min())
    figure, (axes,) = style.panels(
        1, 2 if len(words) else 1, 2.4, width_ratios=[3, 2][: 1 + bool(len(words))]
    )
    for (learner, rows), line in zip(
        shown.groupby("learner"), ["-", "--", ":", "-."], strict=False
    ):
        for measure, (label, colour) in [
            ("test_error", ("Test error", BLACK)),
            ("certificate", BOUNDS["certificate"]),
        ]:
            style.curve(
                axes[0], rows, "rounds", measure, f"{label}, {learner}", colour, linestyle=line
            )
    axes[0].axhline(
        shown["constant_error"].mean(), color=GREY, linestyle="-.", label="Constant classifier"
    )
    style.level(axes[0], 0.5, "1/2")
    style.log_axis(axes[0])
    axes[0].set(title=dataset, xlabel="Rounds", ylabel="Error, or bound on it", ylim=(0, None))
    if len(words):
        top = where(
            words,
            dataset=words["dataset"].min(),
            learner=words["learner"].min(),
            noise=words["noise"].min(),
        )
        top = top.head(WORDS_SHOWN).sort_values("pull")
        axes[1].barh(range(len(top)), top["pull"], color=np.where(top["pull"] > 0, ORANGE, BLUE))
        axes[1].set_yticks(range(len(top)), top["word"])
        axes[1].set_xlabel("Pull towards the positive class")
        shown = pd.concat([shown, top])
    return style.finish(figure, columns=3), shown

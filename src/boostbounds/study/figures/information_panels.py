"""Figures of entropy, divergence, gambling and the update."""

from itertools import product

import pandas as pd

from boostbounds.study.figures import style
from boostbounds.study.figures.colours import BLACK, BLUE, GREY, NOISE
from boostbounds.study.figures.grid_panels import spread_of
from boostbounds.study.figures.style import ORANGE, SKY, Drawn
from boostbounds.study.tables.keys import (
    first_learner,
    information_case,
    nearest,
    richest_learner,
    showcase,
    where,
)
from boostbounds.study.tables.routes import counted

BETTORS = {
    "raw": ("Raw b", ORANGE),
    "calibrated": ("Calibrated b", BLUE),
    "knows p": ("Knows p", BLACK),
}


def training_bound(table: pd.DataFrame, summary: pd.DataFrame) -> Drawn:
    case = information_case(summary)
    shown = where(table, **case)
    checkpoints = spread_of(shown["rounds"])
    figure, (axes,) = style.panels(1, len(checkpoints), 2.05, sharey=True)
    for ax, rounds in zip(axes, checkpoints, strict=True):
        rows = where(shown, rounds=rounds)
        style.curve(ax, rows, "theta", "share_below", "Training margins at or below θ", BLACK)
        style.curve(ax, rows, "theta", "sample_bound", "Eq. 2, on the sample", BLUE)
        style.curve(ax, rows, "theta", "population_bound", "Theorem 7, with H + D", ORANGE)
        style.level(ax, 1, "Vacuous above")
        ax.set(title=counted(rounds, "round"), ylim=(0, 2), xlim=(0, 2))
    shown = shown[shown["rounds"].isin(checkpoints)]
    about = style.settings_of(shown, "dataset", "learner", "noise")
    return style.finish(figure, "Raw margin θ", "Share, or bound on it", about), shown


def loss_terms(summary: pd.DataFrame) -> Drawn:
    dataset = information_case(summary)["dataset"]
    rates = sorted(summary["noise"].unique())[:4]
    shown = where(summary, dataset=dataset)
    learners = sorted(shown["learner"].unique())[:3]
    shown = shown[shown["noise"].isin(rates) & shown["learner"].isin(learners)]
    height = 1.1 * len(learners) + 0.85
    figure, axes = style.panels(len(learners), len(rates), height, sharex=True, sharey="row")
    for row, learner in zip(axes, learners, strict=True):
        for ax, noise in zip(row, rates, strict=True):
            rows = where(shown, learner=learner, noise=noise)
            if rows["synthetic"].all():
                labels, colours = ["Entropy H", "Divergence D"], [SKY, ORANGE]
                terms = rows["entropy"], rows["divergence"]
                ax.stackplot(rows["rounds"], *terms, labels=labels, colors=colours, alpha=0.8)
            style.curve(ax, rows, "rounds", "log_loss", "Test log loss", BLACK)
            style.curve(
                ax,
                rows,
                "rounds",
                "train_error",
                "Training error",
                BLACK,
                linestyle="--",
                marker="",
            )
            style.level(ax, 1, "Vacuous above")
            style.log_axis(ax)
            ax.set_title(f"{learner}, noise {noise:g}")
    return style.finish(figure, style.LOG_ROUNDS, "Bits", str(dataset), 5), shown


def divergence(summary: pd.DataFrame) -> Drawn:
    """For each of two learners, a task whose posterior is known and a real dataset."""
    case = information_case(summary)
    learners = list(dict.fromkeys([case["learner"], richest_learner(summary)]))
    datasets = list(dict.fromkeys([case["dataset"], showcase(summary, 1)[0]]))
    shown = where(summary, noise=case["noise"])
    shown = shown[shown["dataset"].isin(datasets) & shown["learner"].isin(learners)]
    figure, (axes,) = style.panels(1, len(datasets) * len(learners), 2.15)
    for ax, (dataset, learner) in zip(axes, product(datasets, learners), strict=True):
        rows = where(shown, dataset=dataset, learner=learner)
        ends = rows["divergence_lower"], rows["divergence_upper"]
        ax.fill_between(
            rows["rounds"], *ends, facecolor="none", edgecolor=GREY, hatch="||||", label="D is here"
        )
        if rows["synthetic"].all():
            style.curve(ax, rows, "rounds", "divergence", "D, where p is known", BLACK)
        options = {"marker": "^", "linestyle": "--"}
        style.curve(ax, rows, "rounds", "overconfidence", "Of it, overconfidence", BLACK, **options)
        style.log_axis(ax)
        ax.set(title=f"{dataset}, {learner}", ylim=(0, None))
    about = style.settings_of(shown, "noise").capitalize()
    about += f".{style.left_out(shown, summary, 'learner', 'noise', 'dataset')}"
    return style.finish(figure, style.LOG_ROUNDS, "Bits", about), shown


def reliability(bins: pd.DataFrame, summary: pd.DataFrame) -> Drawn:
    case = information_case(summary)
    shown = where(bins, dataset=case["dataset"], noise=case["noise"])
    checkpoints = sorted({nearest(shown["rounds"], 100), shown["rounds"].max()})
    shown = shown[shown["rounds"].isin(checkpoints)]
    diagrams = list(shown.groupby(["learner", "rounds"]))[:4]
    figure, (axes,) = style.panels(1, len(diagrams), 2, sharey=True)
    for ax, ((learner, rounds), rows) in zip(axes, diagrams, strict=True):
        ax.plot([0, 1], [0, 1], ":", color=GREY, linewidth=0.7, label="Perfectly reliable")
        for bettor, its in rows.groupby("bettor"):
            share = its["positive_share"]
            reach = 1.96 * (share * (1 - share) / its["rows"]) ** 0.5
            label, colour = BETTORS[bettor]
            ax.errorbar(its["mean_b"], share, reach, marker="o", color=colour, label=label)
        ax.set_title(f"{learner}, {counted(rounds, 'round')}")
    x = f"b(+1|x), on {case['dataset']} at noise {case['noise']:g}"
    return style.finish(figure, x, "Share positive"), shown


def gambling(wealth: pd.DataFrame, summary: pd.DataFrame) -> Drawn:
    case = information_case(summary)
    rates = where(summary, dataset=case["dataset"], noise=case["noise"])
    rates = rates.assign(predicted_rate=1 - rates["entropy"] - rates["divergence"])
    learners = sorted(rates["learner"].unique())[:2]
    curves = where(
        wealth, dataset=case["dataset"], noise=case["noise"], rounds=rates["rounds"].max()
    )
    figure, (axes,) = style.panels(1, 2 * len(learners), 2.25)
    for (by_round, by_bet), learner in zip(axes.reshape(-1, 2), learners, strict=True):
        rows = where(rates, learner=learner)
        style.curve(by_round, rows, "rounds", "doubling_rate", *BETTORS["raw"])
        if rows["synthetic"].all():
            options = {"color": BLACK, "markersize": 5, "label": "1 − H − D"}
            by_round.plot(rows["rounds"], rows["predicted_rate"], "+", **options)
        style.log_axis(by_round)
        by_round.set(title=learner, xlabel=style.LOG_ROUNDS, ylabel="Doubling rate")
        for bettor, its in where(curves, learner=learner).groupby("bettor"):
            style.curve(by_bet, its, "bets", "log2_wealth", *BETTORS[bettor], marker="")
        by_bet.set(
            title=counted(rates["rounds"].max(), "round"), xlabel="Bets", ylabel="log₂ wealth"
        )
        style.level(by_round, 0)
        style.level(by_bet, 0)
    about = style.settings_of(rates, "dataset", "noise")
    return style.finish(figure, about=about), pd.concat([rates, curves])


def reweighting(steps: pd.DataFrame, summary: pd.DataFrame) -> Drawn:
    shown = where(
        steps,
        dataset=information_case(summary)["dataset"],
        learner=first_learner(summary.merge(steps[["learner"]].drop_duplicates())),
    )
    figure, (axes,) = style.panels(1, 3, 2.15)
    measures = {
        "step_divergence_nats": "Step, in nats (log scale)",
        "effective_share": "Effective share of the rows",
        "flipped_weight": "Weight on flipped labels",
    }
    rates = shown.groupby("noise")
    for (noise, rows), colour in zip(rates, style.shades(rates.ngroups, NOISE), strict=True):
        for ax, measure in zip(axes, measures, strict=True):
            style.curve(ax, rows, "round", measure, f"Noise {noise:g}", colour, marker="")
        axes[0].plot(
            rows["round"], rows["minus_log_z"], ".", color=BLACK, markersize=2, label="−ln Z"
        )
    for ax, title in zip(axes, measures.values(), strict=True):
        style.log_axis(ax)
        ax.set(title=title, xlim=(0.8, 1.2 * steps["round"].max()))
        ax.tick_params(axis="x", labelsize="small")
    if len(shown):
        style.log_axis(axes[0], "y")
    about = style.settings_of(shown, "dataset", "learner")
    about += f".{style.left_out(shown, steps, 'learner', 'dataset')}"
    return style.finish(figure, "Round (log scale)", about=about, columns=6), shown


def losses(table: pd.DataFrame) -> Drawn:
    datasets = sorted(table["dataset"].unique())[:4]
    shown = where(table, noise=table["noise"].max(), learner=table["learner"].min())
    figure, axes = style.panels(2, len(datasets), 2.85, sharex=True)
    for row, (measure, label) in zip(
        axes, [("test_error", "Test error"), ("log_loss", "H + D, bits")], strict=True
    ):
        style.label_row(row, label)
        for ax, top, dataset in zip(row, axes[0], datasets, strict=True):
            rows = where(shown, dataset=dataset)
            style.curve(ax, rows, "rounds", f"{measure}_baseline", "AdaBoost", ORANGE)
            style.curve(ax, rows, "rounds", measure, table["learner"].min(), BLUE, marker="s")
            style.log_axis(ax)
            top.set_title(dataset)
    about = f"Two losses over the same voters; {style.settings_of(shown, 'noise')}"
    return style.finish(figure, style.LOG_ROUNDS, about=about), shown

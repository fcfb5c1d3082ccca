"""Facts about the relative entropy term, gambling and the update."""

import math

import pandas as pd

from boostbounds.analysis.keys import information_case, where
from boostbounds.paper.text import Facts, Tables, count, number, percent, span

STANDARD_ERRORS = 3


def information(tables: Tables) -> Facts | None:
    runs, summary = tables["information"], tables["information_summary"]
    if runs.empty:
        return None
    case = information_case(summary)
    noisy, last = runs[runs["noise"] > 0], where(runs, rounds=runs["rounds"].max())
    bound = tables["training_bound"]
    return {
        "case": {
            "dataset": case["dataset"],
            "learner": case["learner"],
            "noise": f"{case['noise']:g}",
        },
        "checkpoints": count(len(runs)),
        "vacuous": percent((runs["log_loss"] >= 1).mean()),
        "theorem_7_broken": percent(bound["theorem_7_broken"].mean()),
        "naive_negative": percent((noisy["naive_divergence"] < 0).mean()) if len(noisy) else None,
        "last_log_loss": number(last["log_loss"].mean(), 2),
        "last_median": number(last["log_loss"].median(), 2),
        "last_calibrated": number(last["calibrated_log_loss"].mean(), 2),
        "known": _known(runs.dropna(subset="entropy")),
        "real": _real(summary[~summary["synthetic"]], str(case["learner"])),
        "gambling": _gambling(
            where(tables["gambling"], dataset=case["dataset"], noise=case["noise"])
        ),
        "losing_cells": int(tables["gambling"]["losing_from"].notna().sum()),
        "cells": len(tables["gambling"]),
    }


def _known(runs: pd.DataFrame) -> Facts | None:
    if runs.empty:
        return None
    misfit = (runs["log_loss"] - runs["entropy"] - runs["divergence"]).abs()
    low = runs["divergence_lower"] - STANDARD_ERRORS * runs["divergence_lower_se"]
    high = runs["divergence_upper"] + STANDARD_ERRORS * runs["divergence_upper_se"]
    exact, last = runs[runs["deterministic"]], where(runs, rounds=runs["rounds"].max())
    error = (exact["divergence_upper"] - exact["divergence"]).abs().mean()
    return {
        "checkpoints": count(len(runs)),
        "sum_agrees": count((misfit <= STANDARD_ERRORS * runs["split_se"] + 1e-9).sum()),
        "bracketed": count(runs["divergence"].between(low - 1e-9, high + 1e-9).sum()),
        "deterministic_error": number(error) if len(exact) else None,
        "last_divergence": number(last["divergence"].mean(), 2),
        "last_overconfidence": number(last["overconfidence"].mean(), 2),
    }


def _real(summary: pd.DataFrame, learner: str) -> Facts | None:
    rows = where(
        summary, learner=learner, noise=summary["noise"].min(), rounds=summary["rounds"].max()
    )
    if rows.empty:
        return None
    largest = rows.sort_values(["m", "dataset"]).iloc[-1]
    return {
        "dataset": largest["dataset"],
        "lower": number(largest["divergence_lower"], 2),
        "upper": number(largest["divergence_upper"], 2),
    }


def _gambling(tasks: pd.DataFrame) -> Facts | None:
    """A bettor who made money at first and later lost it."""
    ruined = tasks[tasks["losing_from"].notna() & (tasks["best_doubling_rate"] > 0)]
    if ruined.empty:
        return None
    row = ruined.iloc[0]
    return {
        "learner": row["learner"],
        "round": count(row["losing_from"]),
        "error": number(row["test_error_there"]),
        "best_error": number(row["best_test_error"]),
        "last_rate": number(row["last_doubling_rate"], 2),
        "calibrated_rate": number(row["last_calibrated_rate"], 2),
    }


def reweighting(tables: Tables) -> Facts | None:
    steps = tables["reweighting"]
    if steps.empty:
        return None
    case = information_case(tables["information_summary"])
    rows = where(steps, **case).dropna(subset="flipped_auc")
    flips = None
    if len(rows):
        peak = rows.loc[rows["flipped_auc"].idxmax()]
        flips = {
            "last_weight": number(rows["flipped_weight"].iloc[-1], 2),
            "last_round": count(rows["round"].iloc[-1]),
            "effective_share": percent(rows["effective_share"].iloc[-1]),
            "auc": number(peak["flipped_auc"], 2),
            "auc_round": count(peak["round"]),
        }
    mismatch = max(steps["largest_mismatch"].max(), 1e-12)  # less would only print rounding noise
    return {
        "mismatch_exponent": str(math.ceil(math.log10(mismatch) - 1e-9)).replace("-", "−"),
        "flips": flips,
    }


def losses(tables: Tables) -> Facts | None:
    table = tables["losses"]
    if table.empty:
        return None
    last = where(table, rounds=table["rounds"].max())
    noisy = last[last["noise"] > 0] if (last["noise"] > 0).any() else last
    return {
        "noisy": bool((noisy["noise"] > 0).all()),
        "rounds": count(last["rounds"].max()),
        "cells": len(noisy),
        "error_change": span(noisy["test_error_change"]),
        "loss_change": span(noisy["log_loss_change"]),
        "lower_error": int((noisy["test_error_change_high"] < 0).sum()),
        "lower_loss": int((noisy["log_loss_change_high"] < 0).sum()),
    }

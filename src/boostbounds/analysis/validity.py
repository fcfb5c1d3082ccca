"""Tables of whether the bounds hold."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from boostbounds.analysis.intervals import mean_with_interval
from boostbounds.analysis.keys import (
    CELL,
    CERTIFIED_ROUNDS,
    HEADLINE_BOUNDS,
    READINGS,
    RUN,
    at_last_checkpoint,
    side_by_side,
)
from boostbounds.analysis.refutation import judge_cells
from boostbounds.settings import MAIN

PLOTTED = ["lahaie", "lahaie_normalised", "schapire", "binomial", "certificate", "test_set"]


def experiments(bounds: pd.DataFrame) -> pd.DataFrame:
    return bounds[bounds["experiment"] != MAIN]


def points(bounds: pd.DataFrame) -> pd.DataFrame:
    """Each plotted bound beside the error that it is judged on."""
    rows = bounds[bounds["bound"].isin(PLOTTED) & bounds["value"].notna()]
    error = rows["test_error"].mask(rows["bound"] == "test_set", rows["audit_error"])
    columns = [*RUN, "bound", "status", "value", "violated"]
    return rows[columns].assign(error=error.fillna(rows["test_error"]))


def headline(bounds: pd.DataFrame) -> pd.DataFrame:
    """The means that `snakemake verify` compares with the repository's copy."""
    runs = side_by_side(bounds, HEADLINE_BOUNDS)
    kept = runs.index.isin(at_last_checkpoint(runs).index) | (runs["rounds"] == CERTIFIED_ROUNDS)
    columns = ["train_error", "test_error", *HEADLINE_BOUNDS]
    return runs[kept].groupby([*CELL, "rounds"])[columns].mean().round(5).reset_index()


def validity(bounds: pd.DataFrame) -> pd.DataFrame:
    return judge_cells(bounds)


def confirmation(bounds: pd.DataFrame) -> pd.DataFrame:
    """The three readings of equation 13, with Holm's correction over these cells alone."""
    return judge_cells(bounds[bounds["bound"].isin(READINGS)])


def counterexample(bounds: pd.DataFrame) -> pd.DataFrame:
    rows = bounds.assign(violation_rate=bounds["violated"].astype(float))
    columns = ["value", "violation_rate", "train_error", "test_error", "exact_error"]
    return mean_with_interval(rows, [*CELL, "m", "bound", "status", "rounds"], columns)


def proof_steps(steps: pd.DataFrame) -> pd.DataFrame:
    """A step holds in a run if it uses at most all that the proof allows."""
    used = steps["measured"] / steps["allowed"]
    rows = steps.assign(used=used, broken=(used > 1).mask(used.isna()).astype(float))
    rows["order"] = pd.factorize(rows["step"])[0]
    return mean_with_interval(
        rows, [*CELL, "order", "step"], ["used", "measured", "allowed", "broken"]
    )


def controls(bounds: pd.DataFrame) -> pd.DataFrame:
    """Checks of the study's own apparatus. One whose runs the config lacks is left out."""
    return pd.DataFrame(_controls(bounds), columns=["control", "measure", "value", "passed"])


def _controls(bounds: pd.DataFrame) -> Iterator[tuple[str, str, float, bool]]:
    cells = judge_cells(bounds).dropna(subset="refuted")
    fixed = cells["bound"].isin(READINGS) & (cells["fit_on"] == "design")
    for control, chosen in [
        ("Proved bounds cover the error", cells["status"] == "proved"),
        ("A classifier fixed in advance satisfies eq. 13", fixed),
    ]:
        if chosen.any():
            refuted = int(cells.loc[chosen, "refuted"].sum())
            yield control, f"refuted cells of {chosen.sum():,}", refuted, refuted == 0

    from_training = (bounds["status"] == "proved") & (bounds["bound"] != "test_set")
    on_coins = bounds.loc[from_training & (bounds["exact_error"] == 0.5), "value"].dropna()
    if len(on_coins):
        least = on_coins.min()
        yield (
            "No proved training-only bound is under 1/2 on coin flips",
            "least",
            least,
            least >= 0.5,
        )

    runs = at_last_checkpoint(bounds).drop_duplicates(RUN).dropna(subset="test_error")
    if len(halves := runs[runs["noise"] == 0.5]):
        errors = halves["test_error"]
        within = (errors - 0.5).abs() <= 4.5 * np.sqrt(0.25 / halves["n_test"])
        yield "Noise 1/2 gives error 1/2", "mean error", errors.mean(), bool(within.all())

    if len(copies := runs[runs["setting"].str.fullmatch(r"copies=\d+")]):
        paired = copies.groupby(["experiment", "dataset", "learner", "noise", "seed"])
        votes = paired[["test_error", "total_alpha", "mean_margin"]]
        change = (votes.max() - votes.min()).to_numpy().max()
        yield "Exact copies of features leave the vote unchanged", "change", change, change == 0

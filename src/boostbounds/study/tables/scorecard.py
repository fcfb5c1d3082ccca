"""One row for each bound: is it true, is it tight, and does it move with the error?"""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from boostbounds.study.runs.names import MAIN, RUN
from boostbounds.study.tables.keys import is_useful, stack, where

BASELINE = "training_error"


def scorecard(
    bounds: pd.DataFrame, hold_out: pd.DataFrame, chosen: pd.DataFrame, validity: pd.DataFrame
) -> pd.DataFrame:
    """`refuted` is from every tested cell. The rest is from the main grid, and from sweeps of m."""
    refuted = validity.groupby("bound")["refuted"].max()
    columns = [
        *RUN,
        "question",
        "m",
        "bound",
        "status",
        "h_dependent",
        "value",
        "train_error",
        "test_error",
        "constant_error",
    ]
    rows = stack(*(table.filter(columns) for table in (bounds, hold_out, chosen)))
    plain = bounds.drop_duplicates(RUN)[columns].assign(
        bound=BASELINE, status="baseline", h_dependent=False
    )
    rows = stack(rows, plain.assign(value=plain["train_error"]))
    main = where(rows, experiment=MAIN)
    valued = main.dropna(subset="value")
    ratios = valued["value"] / valued["test_error"].mask(valued["test_error"] == 0)
    table = rows.groupby("bound")[["status", "h_dependent"]].first()
    table = table.assign(
        refuted=refuted,
        applies_share=main["value"].notna().groupby(main["bound"]).mean(),
        median_ratio=ratios.groupby(valued["bound"]).median(),
        useful_share=is_useful(main["value"], main["constant_error"]).groupby(main["bound"]).mean(),
    )
    table["useful_share"] = table["useful_share"].where(table["applies_share"] > 0)
    for suffix, runs, knob in [
        ("", main, "rounds"),
        ("_m", where(rows, question="sample_size"), "m"),
    ]:
        wrong = sign_errors(runs, knob).groupby("bound")["wrong"]
        table[f"sign_error{suffix}"], table[f"pairs{suffix}"] = wrong.mean(), wrong.size()
    return table.reset_index()


def sign_errors(rows: pd.DataFrame, knob: str) -> pd.DataFrame:
    """A row for each pair of cells that differ in `knob` alone, and surely in their test errors.

    Surely means that Student's 95% interval of the differences, paired by seed, leaves out 0.
    """
    same = [
        key
        for key in ("bound", "experiment", "dataset", "learner", "noise", "rounds")
        if key != knob
    ]
    rows = rows[[*same, "seed", knob, "value", "test_error"]].dropna()
    return pd.concat(
        [_signs(own, same, knob) for _, own in rows.groupby("bound")] or [_signs(rows, same, knob)]
    )


def _signs(rows: pd.DataFrame, same: list[str], knob: str) -> pd.DataFrame:
    """Of one bound, since the pairs of all at once would take most of the memory."""
    pairs = rows.merge(rows, on=[*same, "seed"], suffixes=("", "_then"))
    pairs = pairs[pairs[knob] < pairs[f"{knob}_then"]]
    moves = pairs.assign(
        bound_move=pairs["value_then"] - pairs["value"],
        error_move=pairs["test_error_then"] - pairs["test_error"],
    ).groupby([*same, knob, f"{knob}_then"])
    error, seeds = moves["error_move"].mean(), moves.size()
    is_sure = error.abs() > stdtrit((seeds - 1).where(seeds > 1), 0.975) * moves["error_move"].sem()
    wrong = np.sign(moves["bound_move"].mean().round(12)) == -np.sign(error)
    return wrong[is_sure].rename("wrong").reset_index()

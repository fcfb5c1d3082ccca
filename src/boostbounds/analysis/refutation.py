"""Does a bound hold? One violation refutes nothing, since a bound may fail with chance delta."""

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from boostbounds.analysis.keys import CELL, at_last_checkpoint
from boostbounds.arrays import Array
from boostbounds.bounds.held_out import lower_limit

RUN_LEVEL = 1e-4
FAMILY_LEVEL = 0.01


def violations(bounds: pd.DataFrame) -> pd.Series:
    """Whether the true error is surely above the bound; empty where that cannot be judged.

    The test-set bound is judged on the audit rows, which it has not seen.
    """
    observed = bounds["test_error"].mask(bounds["bound"] == "test_set", bounds["audit_error"])
    least = lower_limit((observed * bounds["n_test"]).round(), bounds["n_test"], RUN_LEVEL)
    error = bounds["exact_error"].fillna(observed.mask(observed.notna(), least))
    return (error > bounds["value"]).astype("boolean").mask(error.isna() | bounds["value"].isna())


def holm(p_values: Array) -> Array:
    """Holm's step-down adjustment."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def judge_cells(bounds: pd.DataFrame) -> pd.DataFrame:
    """For each bound and cell, a binomial test of its violation rate at the last checkpoint.

    Splits of real data overlap and are no replicates, so their counts get no test.
    """
    last = at_last_checkpoint(bounds)
    means = ["m", "max_depth", "value", "train_error", "test_error"]
    cells = last.groupby(
        ["bound", "status", "question", *CELL, "synthetic", "fit_on", "rounds"]
    ).agg(
        **{name: (name, "mean") for name in means},
        seeds=("seed", "size"),
        judged=("violated", "count"),
        violations=("violated", "sum"),
    )
    cells = cells.reset_index().astype({"judged": int, "violations": int})
    tested = cells[cells["synthetic"] & (cells["judged"] > 0)]
    allowed = min(bounds["delta"].iloc[0] + RUN_LEVEL, 1)
    # A seed on which the bound does not apply is a seed on which it is not violated.
    p_values = pd.Series(bdtrc(tested["violations"] - 1, tested["seeds"], allowed), tested.index)
    cells["p_value"] = p_values
    cells["holm_p_value"] = p_values.groupby(tested["bound"]).transform(
        lambda p: holm(p.to_numpy())
    )
    cells["refuted"] = (cells["holm_p_value"] <= FAMILY_LEVEL).astype("boolean")
    return cells.assign(refuted=cells["refuted"].mask(cells["p_value"].isna()))

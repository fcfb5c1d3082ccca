"""Does a bound hold? One violation refutes nothing, since a bound may fail with chance delta."""

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from boostbounds._utils.arrays import Array
from boostbounds.bounds.held_out import lower_limit
from boostbounds.study.tables.keys import CELL
from boostbounds.study.tables.records import audited

RUN_LEVEL = 1e-4
FAMILY_LEVEL = 0.01


def violations(bounds: pd.DataFrame) -> pd.Series:
    """Whether the true error is surely above the bound; empty where that cannot be judged.

    A bound that has seen the test rows is judged on the audit rows.
    """
    observed = bounds["test_error"].mask(audited(bounds), bounds["audit_error"])
    error = _sure_error(bounds, observed)
    return (error > bounds["value"]).astype("boolean").mask(error.isna() | bounds["value"].isna())


def _sure_error(bounds: pd.DataFrame, observed: pd.Series) -> pd.Series:
    """The exact error where it is known, and otherwise a lower limit."""
    trials = pd.DataFrame(
        {"mistakes": (observed * bounds["n_test"]).round(), "n": bounds["n_test"]}
    )
    distinct = trials.dropna().drop_duplicates()  # a run's many bounds share one error
    limits = distinct.assign(least=lower_limit(distinct["mistakes"], distinct["n"], RUN_LEVEL))
    least = trials.join(limits.set_index(["mistakes", "n"]), on=["mistakes", "n"])["least"]
    return bounds["exact_error"].fillna(least)


def holm(p_values: Array) -> Array:
    """Holm's step-down adjustment."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def judge_cells(bounds: pd.DataFrame) -> pd.DataFrame:
    """For each bound, cell and checkpoint, a binomial test of its violation rate.

    Splits of real data overlap and are no replicates, so their counts get no test. A cell
    could refute a bound if an error of 1/2, or the exact one, on every seed would do so, whatever
    other cells show.
    """
    means = ["m", "max_depth", "value", "train_error", "test_error"]
    keys = ["bound", "status", "question", *CELL, "synthetic", "algorithm", "fit_on", "rounds"]
    half = _sure_error(bounds, pd.Series(0.5, bounds.index))
    runs = bounds[[*keys, *means, "seed", "violated"]]
    runs = runs.assign(exposed=runs["violated"].notna() & (runs["value"] < half))
    cells = runs.groupby(keys).agg(
        **{name: (name, "mean") for name in means},
        seeds=("seed", "size"),
        judged=("violated", "count"),
        violations=("violated", "sum"),
        exposed=("exposed", "sum"),
    )
    cells = cells.reset_index().astype({"judged": int, "violations": int, "exposed": int})
    tested = cells[cells["synthetic"] & (cells["judged"] > 0)]
    allowed = min(bounds["delta"].max() + RUN_LEVEL, 1)

    def chance_of(count: pd.Series) -> pd.Series:
        # A seed on which the bound does not apply is a seed on which it is not violated.
        return pd.Series(bdtrc(count - 1, tested["seeds"], allowed), tested.index)

    p_values = chance_of(tested["violations"])
    families = p_values.groupby(tested["bound"])
    adjusted = families.transform(lambda p: holm(p.to_numpy()))
    refuted = adjusted <= FAMILY_LEVEL
    at_best = chance_of(tested["exposed"]) * families.transform("size")
    return cells.assign(
        p_value=p_values,
        holm_p_value=adjusted,
        refuted=refuted.astype("boolean"),
        could_refute=(refuted | (at_best <= FAMILY_LEVEL)).astype("boolean"),
    )

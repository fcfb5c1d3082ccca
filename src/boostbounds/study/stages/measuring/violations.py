"""Whether a run violates a bound."""

import pandas as pd

from boostbounds.bounds.held_out import lower_limit
from boostbounds.bounds.registry import OF_OTHER_CLASSIFIERS, PLANTED, listed

RUN_LEVEL = 1e-4


def audited(rows: pd.DataFrame) -> pd.Series:
    """Whether the bound has seen the test rows, and so is judged on the audit sample."""
    return rows["bound"].isin(
        [bound.name for bound in (*listed(), *OF_OTHER_CLASSIFIERS, *PLANTED) if bound.audited]
    )


def violations(bounds: pd.DataFrame) -> pd.Series:
    """Whether the true error is surely above the bound; empty where that cannot be judged.

    A bound that has seen the test rows is judged on the audit rows.
    """
    observed = bounds["test_error"].mask(audited(bounds), bounds["audit_error"])
    error = sure_error(bounds, observed)
    return (error > bounds["value"]).astype("boolean").mask(error.isna() | bounds["value"].isna())


def sure_error(bounds: pd.DataFrame, observed: pd.Series) -> pd.Series:
    """The exact error where it is known, and otherwise a lower limit."""
    trials = pd.DataFrame(
        {"mistakes": (observed * bounds["n_test"]).round(), "n": bounds["n_test"]}
    )
    distinct = trials.dropna().drop_duplicates()  # a run's many bounds share one error
    limits = distinct.assign(least=lower_limit(distinct["mistakes"], distinct["n"], RUN_LEVEL))
    least = trials.join(limits.set_index(["mistakes", "n"]), on=["mistakes", "n"])["least"]
    return bounds["exact_error"].fillna(least)

"""Tables of the main grid."""

import pandas as pd

from boostbounds.analysis.intervals import mean_with_interval
from boostbounds.analysis.keys import CERTIFIED_ROUNDS, nearest, side_by_side

GRID = ["dataset", "learner", "noise", "rounds"]
LEARNER = ["synthetic", "algorithm", "max_depth"]
ERRORS = ["train_error", "test_error", "clean_test_error", "constant_error"]
CERTIFYING = [
    "certificate",
    "schapire",
    "binomial",
    "code_length",
    "gaussian",
    "whitened",
    "short_trees",
]


def summary(bounds: pd.DataFrame) -> pd.DataFrame:
    """`seeds` counts those on which the bound applies."""
    rows = bounds.assign(violation_rate=bounds["violated"].astype(float))
    by = [*GRID, *LEARNER, "m", "bound", "status"]
    return mean_with_interval(rows, by, ["value", "violation_rate", *ERRORS])


def margins(quantiles: pd.DataFrame) -> pd.DataFrame:
    return mean_with_interval(quantiles, [*GRID, "part", "share"], ["normalised", "raw"])


def certificates(bounds: pd.DataFrame) -> pd.DataFrame:
    """At the least noise, and at one checkpoint: the best of all is often a single stump's."""
    rounds = nearest(bounds["rounds"], CERTIFIED_ROUNDS)
    chosen = bounds[(bounds["noise"] == bounds["noise"].min()) & (bounds["rounds"] == rounds)]
    names = [*CERTIFYING, "lahaie", "test_set"]
    runs = side_by_side(chosen, names)
    runs = runs.assign(
        whitened_gain=runs["gaussian"] - runs["whitened"],
        short_trees_gain=runs["gaussian"] - runs["short_trees"],
    )
    columns = [*names, "whitened_gain", "short_trees_gain", "test_error", "constant_error", "log_h"]
    table = mean_with_interval(runs, [*GRID, *LEARNER, "m"], columns)
    return table.assign(ratio=table["certificate"] / table["test_error"].mask(lambda e: e == 0))


def ranking(bounds: pd.DataFrame) -> pd.DataFrame:
    """How well each bound orders runs, and chooses a round, within a dataset and noise rate.

    Tasks with an error of 1/2 have nothing to rank.
    """
    rows = bounds[bounds["exact_error"].isna()].dropna(subset=["value", "test_error"])
    if rows.empty:
        return pd.DataFrame()
    task = ["bound", "status", "dataset", "noise"]
    ranks = rows.groupby(task)[["value", "test_error"]].rank().join(rows[task])
    centred = ranks[["value", "test_error"]] - ranks.groupby(task).transform("mean")
    moments = pd.DataFrame({"product": centred.prod(axis=1)}).join(centred**2).join(rows[task])
    sums = moments.groupby(task).sum()
    spearman = sums["product"] / (sums["value"] * sums["test_error"]).mask(lambda s: s == 0) ** 0.5

    runs = rows.groupby([*task, "learner", "seed"])
    stops = rows.loc[runs["value"].idxmin()]
    everything = bounds.groupby(["dataset", "noise", "learner", "seed"])["test_error"]
    regret = stops["test_error"] - everything.transform("min").loc[stops.index]
    by_bound = stops.assign(regret=regret).groupby(["bound", "status"])
    return (
        by_bound.agg(
            runs=("rounds", "size"),
            median_stop=("rounds", "median"),
            error_at_stop=("test_error", "mean"),
            regret=("regret", "mean"),
        )
        .assign(spearman=spearman.groupby(["bound", "status"]).mean())
        .reset_index()
    )

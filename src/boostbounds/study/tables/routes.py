"""The comparison: routes to a guarantee, each given the same m labels."""

from collections.abc import Iterable

import pandas as pd

from boostbounds.bounds.registry import BOUNDS, ROUTES
from boostbounds.study.runs.names import CERTIFIED_ROUNDS, MAIN
from boostbounds.study.tables.intervals import mean_with_interval
from boostbounds.study.tables.keys import first_learner, is_useful, nearest, stack
from boostbounds.study.tables.records import OTHERS, has_rounds, own_bounds

CASE = ["dataset", "learner", "noise", "rounds"]
SIDES = [
    *("schapire", "lahaie", "certificate", "hold_out"),
    *("surrogate", "twin", "best_certificate", "best_hold_out", "best_twin"),
]


def comparison(bounds: pd.DataFrame, *others: pd.DataFrame) -> pd.DataFrame:
    """One row for each case and each route that applies to it.

    Means are over the `seeds` on which the route gave a value, of the `runs` that were made.
    """
    rows = _routes(bounds, *others)
    rows["runs"] = rows.groupby([*CASE, "route"])["seed"].transform("size")
    rows["order"] = rows["route"].map(in_order(rows["route"]).index)
    about = ["experiment", "synthetic", "algorithm", "max_depth", "noise_model", "m", "delta"]
    by = [*CASE, "order", "route", "status", "h_dependent", "listed", *about, "runs"]
    rows = rows.assign(excess=rows["value"] - rows["test_error"]).dropna(subset="value")
    table = mean_with_interval(rows, by, ["value", "test_error", "excess", "constant_error"])
    certified = rows.get("chosen_rounds", rows["rounds"]).fillna(rows["rounds"])
    medians = certified.groupby([rows[key] for key in (*CASE, "route")]).median()
    table = table.join(medians.rename("certified_rounds"), on=[*CASE, "route"])
    # A mean over only the seeds on which a route applies would flatter it.
    useful = is_useful(table["value"], table["constant_error"]) & (table["seeds"] == table["runs"])
    return table.assign(useful=useful).drop(columns="order")


def sides(comparison: pd.DataFrame) -> pd.DataFrame:
    """The main grid's compared cases, with a column for each route that all seeds have."""
    rows = featured(comparison[comparison["experiment"] == MAIN], every_noise=True)
    rows = rows[rows["seeds"] == rows["runs"]]
    own = rows[~rows["route"].isin(OTHERS)].drop_duplicates(CASE)
    about = ["synthetic", "algorithm", "max_depth", "m", "test_error", "constant_error"]
    values = rows.pivot(index=CASE, columns="route", values="value").reindex(columns=SIDES)
    return own[[*CASE, *about]].join(values, on=CASE)


def duels(bounds: pd.DataFrame, hold_out: pd.DataFrame) -> pd.DataFrame:
    """Each of the user's bounds against each route, on the runs in which both have a value."""
    rows = _routes(bounds, hold_out).dropna(subset="value")[[*CASE, "seed", "route", "value"]]
    own = rows[rows["route"].isin(own_bounds(bounds))].rename(columns={"route": "bound"})
    pairs = own.merge(rows, on=[*CASE, "seed"], suffixes=("", "_route"))
    pairs = pairs[pairs["bound"] != pairs["route"]]
    lead = pairs["value_route"] - pairs["value"]
    pairs = pairs.assign(pairs=1, wins=lead > 0, losses=lead < 0)
    return pairs.groupby(["bound", "route", *CASE])[["pairs", "wins", "losses"]].sum().reset_index()


def in_order(routes: Iterable[str]) -> list[str]:
    """The built-in routes as the square has them, and then any others by name."""
    present = set(routes)
    return [name for name in ROUTES if name in present] + sorted(present - set(ROUTES))


def _routes(bounds: pd.DataFrame, *others: pd.DataFrame) -> pd.DataFrame:
    """A bound is `listed` if it is the user's, or if its experiment names the bounds to compute."""
    own = bounds["bound"].isin(own_bounds(bounds))
    built_in = bounds["bound"].mask(own).groupby(bounds["experiment"]).transform("nunique")
    rows = bounds.assign(listed=own | (built_in < len(BOUNDS)))
    rows = rows[rows["listed"] | rows["bound"].isin(ROUTES)]
    rows = stack(rows, *(table.assign(listed=False) for table in others))
    return _one_experiment_for_each_learner(rows.rename(columns={"bound": "route"}))


def _one_experiment_for_each_learner(rows: pd.DataFrame) -> pd.DataFrame:
    """Where experiments share a learner's name, the main grid's stands, or else the largest."""
    ranked = rows.assign(aside=rows["experiment"] != MAIN)
    ranked = ranked.sort_values(["aside", "m", "experiment"], ascending=[True, False, True])
    first = ranked.groupby(["dataset", "learner"])["experiment"].transform("first")
    return ranked[ranked["experiment"] == first]


def featured(table: pd.DataFrame, every_noise: bool = False) -> pd.DataFrame:
    """The cases that the figure, the LaTeX table and the verdict show. No result decides them.

    Each learner is taken at its least noise and its last checkpoint, except that the study's
    first learner comes first, at the checkpoint nearest 100 rounds.
    """
    aside = table["experiment"] != MAIN
    first = table["learner"] == first_learner(table if aside.all() else table[~aside])
    least_noise = table.groupby(["dataset", "learner"])["noise"].transform("min")
    checkpoints = table.groupby(["dataset", "learner"])["rounds"]
    rounds = checkpoints.transform("max").mask(
        first, checkpoints.transform(nearest, CERTIFIED_ROUNDS)
    )
    order = pd.DataFrame({"later": ~first, "aside": aside, "learner": table["learner"]})
    order = order[(every_noise | (table["noise"] == least_noise)) & (table["rounds"] == rounds)]
    return table.loc[order.sort_values(list(order), kind="stable").index]


def describe_learner(rows: pd.DataFrame) -> str:
    """Such as "stumps, 100 rounds", from the rows of one learner at one checkpoint."""
    name, rounds = rows["learner"].iloc[0], rows["rounds"].iloc[0]
    return f"{name}, {counted(rounds, 'round')}" if has_rounds(rows).iloc[0] else name


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe_noise(rate: float) -> str:
    return f"label noise {rate:g}" if rate else "no added noise"

"""The floors of the main grid, and what |H| costs."""

import pandas as pd

from boostbounds.bounds.registry import BOUNDS
from boostbounds.study.runs.names import RUN
from boostbounds.study.tables.intervals import mean_with_interval
from boostbounds.study.tables.keys import beside, stack, where
from boostbounds.study.tables.routes import CASE, featured

FLOORS = ["floor", "floor_least_count", "floor_short"]
ABOVE_FLOOR = [bound.name for bound in BOUNDS if bound.above_floor]
ABOUT = [
    "m",
    "delta",
    "synthetic",
    "algorithm",
    "max_depth",
    "train_error",
    "test_error",
    "constant_error",
]


def floors(found: pd.DataFrame, bounds: pd.DataFrame) -> pd.DataFrame:
    above = (
        bounds.loc[bounds["bound"].isin(ABOVE_FLOOR), [*RUN, "bound", "value"]]
        .dropna()
        .sort_values("value")
    )
    least = above.drop_duplicates(RUN).set_index(RUN)[["value", "bound"]]
    least.columns = pd.Index(["least_margin_bound", "least_margin_bound_name"])
    table = found.join(bounds.drop_duplicates(RUN).set_index(RUN)[ABOUT], on=RUN).join(
        least, on=RUN
    )
    return table.drop(columns=["experiment", "setting", "question"])


def floor_summary(floors: pd.DataFrame) -> pd.DataFrame:
    runs = floors.dropna(subset="floor")
    by = ["dataset", "learner", "noise", "rounds", "synthetic", "algorithm", "max_depth", "m"]
    table = mean_with_interval(
        runs,
        by,
        [
            *FLOORS,
            "floor_log_h",
            "affordable_log_h",
            "least_margin_bound",
            "test_error",
            "constant_error",
        ],
    )
    return table.assign(ratio=table["least_margin_bound"] / table["floor"])


def floor_curves(curves: pd.DataFrame) -> pd.DataFrame:
    return curves[[*CASE, "seed", "log_h", "floor"]]


def price_of_h(prices: pd.DataFrame, bounds: pd.DataFrame, hold_out: pd.DataFrame) -> pd.DataFrame:
    """Each compared bound beside its value with |H| taken out, which is a diagnosis only."""
    named = bounds[bounds["bound"].isin(prices["bound"].unique())].dropna(subset="value")
    shown = _compared_cases(bounds)
    runs = named.merge(shown).merge(prices[[*RUN, "bound", "value_without_h"]])
    runs = beside(runs, hold_out, hold_out="value")
    by = [*CASE, "bound", "synthetic", "algorithm", "max_depth", "m"]
    columns = ["value", "value_without_h", "log_h", "hold_out", "test_error", "constant_error"]
    table = (
        mean_with_interval(runs, by, columns)
        if len(runs)
        else pd.DataFrame(columns=[*by, *columns])
    )
    price = table["value"] - table["value_without_h"]
    return table.assign(
        status="diagnosis", share_of_excess=price / (table["value"] - table["test_error"])
    )


def bound_terms(bounds: pd.DataFrame, hold_out: pd.DataFrame) -> pd.DataFrame:
    """The part of the thesis's and the hold-out bound that is counted on the sample."""
    shown = _compared_cases(bounds)
    runs = stack(where(bounds, bound="lahaie"), hold_out).merge(shown).dropna(subset="value")
    by = [*CASE, "bound", "status"]
    return mean_with_interval(runs, by, ["value", "empirical_term", "test_error"])


def _compared_cases(bounds: pd.DataFrame) -> pd.DataFrame:
    return featured(bounds.drop_duplicates(CASE), every_noise=True)[CASE]

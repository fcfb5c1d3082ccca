"""The floors of the main grid, beside the errors and the least bound that they lie under."""

import pandas as pd

from boostbounds.bounds.registry import BOUNDS
from boostbounds.study.runs.names import RUN
from boostbounds.study.tables.intervals import mean_with_interval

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
        runs, by, [*FLOORS, "least_margin_bound", "test_error", "constant_error"]
    )
    return table.assign(ratio=table["least_margin_bound"] / table["floor"])

"""The columns that identify rows, and the cuts of a table that several analyses share."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

CELL = ["experiment", "dataset", "learner", "setting", "noise"]
"""Runs of one cell differ in their seed alone."""
RUN = [*CELL, "seed", "rounds"]
READINGS = ["lahaie", "lahaie_normalised", "lahaie_quarter"]
HEADLINE_BOUNDS = [
    "lahaie",
    "schapire",
    "rademacher_massart",
    "binomial",
    "certificate",
    "test_set",
]
CERTIFIED_ROUNDS = 100
TEXT_COLUMNS = ["experiment", "dataset", "learner", "setting", "level", "word"]


def load_table(path: str | Path) -> pd.DataFrame:
    """Names stay text, even if they look like numbers or like 'NA'."""
    if not Path(path).read_bytes()[:2].strip():
        return pd.DataFrame()
    types = dict.fromkeys(TEXT_COLUMNS, str)
    table = pd.read_csv(path, dtype=types, keep_default_na=False, na_values=[""], low_memory=False)
    return table.fillna(dict.fromkeys(table.columns.intersection(TEXT_COLUMNS), ""))


def side_by_side(bounds: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """One row for each run and checkpoint, with a column for each named bound."""
    chosen = bounds[bounds["bound"].isin(names)]
    values = chosen.pivot(index=RUN, columns="bound", values="value")[list(names)]
    return chosen.drop_duplicates(RUN).join(values, on=RUN)


def at_last_checkpoint(table: pd.DataFrame) -> pd.DataFrame:
    return table[table["rounds"] == table.groupby("experiment")["rounds"].transform("max")]


def nearest(values: pd.Series, wanted: float) -> float:
    """The value closest to `wanted`, so that a config without it still has a stand-in."""
    return min(sorted(values.unique()), key=lambda value: abs(value - wanted))


def first_learner(table: pd.DataFrame) -> str:
    """The learner that stands for the study: AdaBoost with the shallowest voters, if it has one."""
    learners = table.drop_duplicates("learner")
    ranked = learners.assign(
        svm=learners["algorithm"] == "svm", other=learners["algorithm"] != "adaboost"
    )
    return ranked.sort_values(["svm", "other", "max_depth", "learner"])["learner"].iloc[0]


def where(table: pd.DataFrame, **wanted: object) -> pd.DataFrame:
    """The rows that have all these values."""
    for column, value in wanted.items():
        table = table[table[column] == value]
    return table


def showcase(table: pd.DataFrame, count: int) -> list[str]:
    """Datasets for a figure with room for only some: real before synthetic, and of all sizes."""
    ranked = table.sort_values(["synthetic", "m", "dataset"], ascending=[True, False, True])
    names = list(ranked["dataset"].unique())
    pool = names[: max(count, ranked.loc[~ranked["synthetic"], "dataset"].nunique())]
    return [pool[k * len(pool) // count] for k in range(count)] if len(pool) > count else pool


def information_case(summary: pd.DataFrame) -> dict[str, object]:
    """The cell that illustrates the information measures: a known posterior, and some noise."""
    synthetic = summary.loc[summary["synthetic"], "dataset"]
    return {
        "dataset": synthetic.max() if len(synthetic) else showcase(summary, 1)[0],
        "learner": first_learner(summary),
        "noise": nearest(summary["noise"], 0.1),
    }

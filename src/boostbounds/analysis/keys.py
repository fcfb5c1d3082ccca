"""The columns that identify rows, and the cuts of a table that several analyses share."""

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

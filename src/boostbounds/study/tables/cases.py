"""The table behind explore.html: every bound in every case, or why it has no value."""

import pandas as pd

from boostbounds.study.tables.intervals import mean_with_interval
from boostbounds.study.tables.keys import stack
from boostbounds.study.tables.routes import CASE

ROW = [*CASE, "bound"]
ABOUT = ["experiment", "synthetic", "algorithm", "max_depth", "m", "delta"]
ERRORS = ["test_error", "train_error", "constant_error"]


def cases(bounds: pd.DataFrame, *others: pd.DataFrame) -> pd.DataFrame:
    read = [*ROW, *ABOUT, *ERRORS, "value", "log_h", "chosen_rounds", "reason", "stop_reason"]
    rows = stack(*(table.filter(read) for table in (bounds, *others))).reindex(columns=read)
    has_value = rows["value"].notna()
    rows = rows.assign(certified_error=rows["test_error"].where(has_value))
    means = mean_with_interval(rows, ROW, ["value", "certified_error", *ERRORS])
    facts = rows.groupby(ROW).agg(
        **{name: (name, "first") for name in ABOUT},
        log_h=("log_h", "mean"),
        certified_rounds=("chosen_rounds", "median"),
        runs=("value", "size"),
        fitted=("test_error", "count"),
    )
    facts["reason"] = _listed(rows[~has_value], "reason")
    facts["failure"] = _listed(rows[rows["test_error"].isna()], "stop_reason")
    return means.join(facts, on=ROW)


def _listed(rows: pd.DataFrame, column: str) -> pd.Series:
    """The different texts that the seeds give."""
    texts = rows.drop_duplicates([*ROW, column]).set_index(ROW)[column]
    return (texts + "; ").groupby(ROW).sum().str.removesuffix("; ")

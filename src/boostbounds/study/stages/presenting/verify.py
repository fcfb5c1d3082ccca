"""Compare the headline table with the expected one: the published copy, or a user's own."""

import pandas as pd

from boostbounds._utils.errors import StudyError
from boostbounds.study.runs.names import CELL

TOLERANCE = 0.005
"""On means over seeds. Another processor or library may break a near-tie between two voters
the other way, which moves a run as a new seed would, but only from that round on."""
SAME_VOTES = 1e-4
"""Where a row's errors agree to the last digit, no tie was broken, so its bounds must too."""


def differences(expected: pd.DataFrame, found: pd.DataFrame) -> list[str]:
    """One line for each number that differs and each row that is missing. Extra rows are fine."""
    keys = [*CELL, "rounds"]
    if not set(keys) < set(expected) or expected.empty:
        raise StudyError("the reference is no copy of tables/headline.csv.")
    lines = [f"{name}: missing from this run" for name in expected if name not in found]
    expected = expected.filter(found.columns)
    rows = expected.merge(found, "left", on=keys, suffixes=("", "_found"), indicator=True)
    for row in rows.to_dict("records"):
        place = ", ".join(f"{key} {row[key]}" for key in keys if row[key] != "")
        if row["_merge"] == "left_only":
            lines.append(f"{place}: missing from this run")
            continue
        same = all(
            row.get(name) == row.get(f"{name}_found", 2) for name in ("train_error", "test_error")
        )
        for name in expected.columns.drop(keys):
            allowed = SAME_VOTES if same else TOLERANCE
            want, got = row[name], row[f"{name}_found"]
            if not (abs(want - got) <= allowed or (pd.isna(want) and pd.isna(got))):
                lines.append(f"{place}: {name} is {got:.4f}, expected {want:.4f}")
    return lines

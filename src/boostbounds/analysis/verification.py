"""Compare a run's headline table with the one that the repository keeps."""

import pandas as pd

from boostbounds.analysis.keys import CELL

TOLERANCE = 0.005
"""On means over seeds. Another processor or library may break a near-tie between two voters
the other way, which moves a run as a new seed would, but only from that round on."""


def differences(expected: pd.DataFrame, found: pd.DataFrame) -> list[str]:
    """One line for each number that differs and each row that is missing. Extra rows are fine."""
    keys = [*CELL, "rounds"]
    rows = expected.merge(found, "left", on=keys, suffixes=("", "_found"), indicator=True)
    lines = []
    for row in rows.to_dict("records"):
        place = ", ".join(f"{key} {row[key]}" for key in keys if row[key] != "")
        if row["_merge"] == "left_only":
            lines.append(f"{place}: missing from this run")
            continue
        for name in expected.columns.drop(keys):
            want, got = row[name], row[f"{name}_found"]
            if not (abs(want - got) <= TOLERANCE or (pd.isna(want) and pd.isna(got))):
                lines.append(f"{place}: {name} is {got:.4f}, expected {want:.4f}")
    return lines

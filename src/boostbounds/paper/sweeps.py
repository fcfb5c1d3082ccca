"""Facts about the size of the class and of the sample."""

import pandas as pd

from boostbounds.analysis.keys import where
from boostbounds.analysis.sweeps import SWEEP
from boostbounds.paper.text import ABSENT, Facts, Tables, count, interval, number, records, span

CROSSING = ["schapire", "rademacher_massart", "binomial", "certificate"]


def class_size(tables: Tables) -> Facts | None:
    table = tables["class_size"]
    if table.empty:
        return None
    ordered = table.sort_values("step").groupby([*SWEEP, "knob"])
    first, last = ordered.first(), ordered.last().reset_index()
    last = last.join(first[["log_h", "level"]].add_prefix("first_"), on=[*SWEEP, "knob"])
    stumps = table[(table["max_depth"] == 1) & (table["knob"] != "vocabulary")]
    return {
        "m": span(table["m"], 0),
        "rounds": span(table["rounds"], 0),
        "seeds": span(table["seeds"], 0),
        "noise": span(table["noise"], 2),
        "schapire": span(table["schapire"], 2),
        "all_vacuous": bool((table["schapire"] >= 1).all()),
        "contrast": _contrast(last),
        "correlations": _correlations(stumps) if stumps["knob"].nunique() > 1 else None,
        "rows": [
            [row["dataset"], f"{row['knob']}: {row['first_level']} to {row['level']}"]
            + [f"{number(row['first_log_h'], 1)} to {number(row['log_h'], 1)}"]
            + [interval(row, f"{name}_change") for name in ("gap", "margin_gap", "schapire")]
            for row in records(last.sort_values(["dataset", "knob"]))
        ],
    }


def _contrast(last: pd.DataFrame) -> Facts | None:
    """Irrelevant features against jittered copies, where they give the same ln|H|."""
    pairs = where(last, knob="irrelevant").merge(
        where(last, knob="jittered"),
        on=["dataset", "level", "first_level", "noise", "m", "rounds"],
        suffixes=("", "_jittered"),
    )
    pairs = pairs[(pairs["log_h"] - pairs["log_h_jittered"]).abs() < 0.1]
    if pairs.empty:
        return None
    return {
        "factor": pairs["level"].iloc[0],
        "irrelevant": span(pairs["gap_change"]),
        "jittered": span(pairs["gap_change_jittered"]),
        "differ": bool((pairs["gap_change_low"] > pairs["gap_change_high_jittered"]).all()),
    }


def _correlations(stumps: pd.DataFrame) -> Facts:
    by_dataset = stumps.groupby("dataset")[["gap", "log_h", "rademacher"]].corr(method="spearman")
    with_gap = by_dataset.xs("gap", level=1).mean()
    return {
        "log_h": number(with_gap["log_h"], 2),
        "rademacher": number(with_gap["rademacher"], 2),
        "rademacher_better": bool(with_gap["rademacher"] > with_gap["log_h"] + 0.005),
    }


def sample_size(tables: Tables) -> Facts | None:
    table = tables["sample_size"]
    if table.empty:
        return None
    curves = tables["sample_size_curves"]
    largest = where(curves, bound="schapire", m=curves["m"].max())
    return {
        "largest_m": count(curves["m"].max()),
        "schapire": span(largest["value"], 2),
        "class_term": span(largest["complexity_term"], 2),
        "certificate": span(where(table, bound="certificate")["value_at_largest_m"]),
        "error": span(largest["test_error"]),
        "bounds": CROSSING,
        "rows": [
            [dataset]
            + [
                " / ".join(
                    count(row[m]).replace(ABSENT, "never")
                    for m in ("m_under_one", "m_under_constant")
                )
                for row in records(rows.set_index("bound").loc[CROSSING])
            ]
            for (_, dataset, *_), rows in table.groupby(SWEEP)
        ],
    }

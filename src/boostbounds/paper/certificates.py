"""Facts about what can be certified, and about bounds as guides to model selection."""

from typing import Any

import pandas as pd

from boostbounds.analysis.keys import first_learner, where
from boostbounds.paper.text import Facts, Tables, count, interval, listing, number, records, span

LARGE_M = 10_000
RANKED = [
    "lahaie",
    "schapire",
    "rademacher_massart",
    "binomial",
    "second_order",
    "svm_margin",
    "certificate",
]


def certificates(tables: Tables) -> Facts | None:
    table = tables["certificates"].dropna(subset="certificate")
    if table.empty:
        return None
    if not table["synthetic"].all():
        table = table[~table["synthetic"]]
    own = where(table, learner=first_learner(table)).sort_values(["m", "dataset"], ascending=False)
    useful = own[own["certificate"] < own["constant_error"]]
    large = own[own["m"] >= LARGE_M]
    best = (useful if len(useful) else own).sort_values(["ratio", "dataset"]).iloc[0]
    return {
        "real": not own["synthetic"].any(),
        "learner": best["learner"],
        "rounds": count(best["rounds"]),
        "datasets": len(own),
        "useful": len(useful),
        "useful_names": listing(useful["dataset"]),
        "schapire_useful": int((own["schapire"] < own["constant_error"]).sum()),
        "schapire": span(own["schapire"], 2),
        "best": {"dataset": best["dataset"]}
        | {name: number(best[name]) for name in ("certificate", "test_error", "schapire")},
        "large_m": count(LARGE_M),
        "large_ratios": span(large["ratio"], 2) if len(large) else None,
        "whitened": _gain(own, "whitened"),
        "short_trees": _gain(table, "short_trees"),
        "rows": [_row(row) for row in records(own)],
    }


def _gain(table: pd.DataFrame, name: str) -> Facts | None:
    """How far a refinement gets under the plain Gaussian bound."""
    tried = table.dropna(subset=f"{name}_gain")
    if tried.empty:
        return None
    best = tried.sort_values([f"{name}_gain", "dataset"]).iloc[-1]
    return {
        "tried": len(tried),
        "wins": int((tried[f"{name}_gain"] > 5e-4).sum()),
        "dataset": best["dataset"],
        "from": number(best["gaussian"]),
        "to": number(best[name]),
    }


def _row(row: Any) -> list[str]:
    plain = ["constant_error", "test_error", "lahaie", "schapire", "binomial", "gaussian"]
    last = interval(row, "certificate"), number(row["test_set"])
    return [row["dataset"], count(row["m"]), *(number(row[name]) for name in plain), *last]


def ranking(tables: Tables) -> Facts | None:
    if tables["ranking"].empty:
        return None
    table = tables["ranking"].set_index("bound").drop("test_set").dropna(subset="spearman")
    proved = where(table, status="proved")
    if proved.empty:
        return None
    return {
        "proved": len(proved),
        "backwards": int((proved["spearman"] < 0).sum()),
        "stop_at_once": int((proved["median_stop"] == tables["summary"]["rounds"].min()).sum()),
        "thesis_best": bool(table["status"].loc[table["spearman"].idxmax()] == "claimed"),
        "rows": [
            [
                row["bound"],
                number(row["spearman"], 2),
                count(row["median_stop"]),
                number(row["error_at_stop"]),
                number(row["regret"]),
            ]
            for row in records(
                table.loc[table.index.intersection(RANKED)].reset_index(names="bound")
            )
        ],
    }

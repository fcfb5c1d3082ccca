"""The tables of the paper and of the report. Each is None where the study has no rows for it."""

from typing import Any

import pandas as pd

from boostbounds.bounds.registry import find
from boostbounds.study.paper.results import Results
from boostbounds.study.paper.text import Facts, count, number, sheet
from boostbounds.study.runs.names import MAIN
from boostbounds.study.tables.keys import by_size, last_clean_floors
from boostbounds.study.tables.labels import has_mathematics
from boostbounds.study.tables.records import OTHERS
from boostbounds.study.tables.routes import describe_learner, describe_noise, featured, in_order
from boostbounds.study.tables.scorecard import BASELINE

ROUTES_ACROSS = 8
WHERE = {"learner": "Learner", "dataset": "Dataset"}


def sheets(results: Results) -> Facts:
    shown = featured(results["comparison"]) if len(results["comparison"]) else pd.DataFrame()
    made = {
        name: make(results[table]) if len(results[table]) else None
        for name, (table, make) in PLAIN.items()
    }
    return made | {
        "datasets": _datasets(results.datasets),
        "routes": _routes(shown) if len(shown) else [],
    }


def _routes(shown: pd.DataFrame) -> list[Facts]:
    """The main grid and the further learners, each by the routes that keep or choose the round."""
    made = []
    for is_main, rows in reversed(list(shown.groupby(shown["experiment"] == MAIN))):
        for chooses, own in rows.groupby(rows["route"].map(lambda r: bool(find(r).chooses_by))):
            routes = in_order(own["route"])
            for first in range(0, len(routes), ROUTES_ACROSS):
                some = _side_by_side(rows, routes[first : first + ROUTES_ACROSS])
                made.append(some | {"is_main": bool(is_main), "chooses": bool(chooses)})
    return made


def _side_by_side(rows: pd.DataFrame, routes: list[str]) -> Facts:
    labels = {f"({name})": _label(name) for name in routes}
    headings = {"m": "m", "constant_error": "Constant", "test_error": "Error"} | labels
    lines = []
    for _, own in rows.groupby("learner", sort=False):
        trained = own[~own["route"].isin(OTHERS)].sort_values("seeds").groupby("dataset")
        cells = own.assign(
            route="(" + own["route"] + ")", cell=list(map(_route, own.to_dict("records")))
        )
        cases = (
            own.groupby("dataset")[["m", "constant_error"]]
            .first()
            .join(trained["test_error"].last())
        )
        cases = cases.join(cells.pivot(index="dataset", columns="route", values="cell"))
        block = sheet(
            cases.reindex(by_size(own), columns=list(headings)).reset_index(),
            {"dataset": "Dataset"},
            headings,
        )
        title = f"{describe_learner(own)}, {describe_noise(own['noise'].iloc[0])}"
        lines += [[{"heading": title}], *block["rows"]]
    return block | {"rows": lines}


def _label(bound: str) -> str:
    return bound if has_mathematics(label := find(bound).label) else label


def _route(row: Any) -> Any:
    text = number(row["value"]) + "*" * (row["seeds"] < row["runs"])
    text += f"\N{NO-BREAK SPACE}({number(row['test_error'])})" * (row["route"] in OTHERS)
    return {"strong": text} if row["useful"] and row["status"] == "proved" else text


def _floors(summary: pd.DataFrame) -> Facts:
    rows = last_clean_floors(summary).sort_values(
        ["learner", "synthetic", "m"], ascending=[True, True, False]
    )
    errors = {"test_error": "Error", "constant_error": "Constant"}
    floors = {"floor_short": "Short vote", "floor_least_count": "Least count", "floor": "Floor"}
    above = {"least_margin_bound": "Least bound", "ratio": "Ratio"}
    sizes = {"floor_log_h": "ln|H|", "affordable_log_h": "Affordable"}
    short = {name: [number(value, 1) for value in rows[name]] for name in ("ratio", *sizes)}
    return sheet(rows.assign(**short), WHERE, errors | floors | above | sizes)


def scorecard(table: pd.DataFrame) -> Facts:
    shares = {"useful_share": "Useful", "sign_error": "Against rounds", "sign_error_m": "Against m"}
    values = {"h_dependent": "Uses |H|", "refuted": "Refuted", "median_ratio": "Ratio"} | shares
    rounded = {
        name: [number(value, 2) for value in table[name]] for name in ("median_ratio", *shares)
    }
    names = ["Training error" if name == BASELINE else _label(name) for name in table["bound"]]
    return sheet(
        table.assign(**rounded, bound=names), {"bound": "Bound", "status": "Status"}, values
    )


def _sources(validity: pd.DataFrame) -> Facts:
    records = [vars(find(name)) for name in validity.dropna(subset="value")["bound"].unique()]
    names = {"name": "Bound", "source": "Source", "conditions": "Conditions"}
    return sheet(pd.DataFrame(records, columns=list(names)), names, {})


def _power(table: pd.DataFrame) -> Facts:
    cells = {
        "tested": "Cells tested",
        "able": "Could refute",
        "refuting": "Refute",
        "rigged_refuting": "Of them rigged",
    }
    rows = table.assign(label=[find(name).label for name in table["bound"]])
    return sheet(
        rows,
        {"label": "Planted error"},
        {f"{kind}_cells": heading for kind, heading in cells.items()},
    )


def _controls(table: pd.DataFrame) -> Facts:
    verdicts = table["passed"].map({True: "yes", False: "no"}).fillna("it could not fail")
    rows = table.assign(value=[f"{value:.3g}" for value in table["value"]], passed=verdicts)
    return sheet(
        rows, {"control": "Check", "measure": "Measure"}, {"value": "Value", "passed": "Passed"}
    )


def _crossings(table: pd.DataFrame) -> Facts:
    sizes = {"m_behind": "Behind at", "m_ahead": "Ahead from", "largest_m": "Largest m"}
    rows = table.assign(**{name: table[name].map(count) for name in sizes})
    return sheet(
        rows,
        WHERE | {"route": "Route", "rival": "Rival"},
        sizes | {"lead_at_largest_m": "Lead there"},
    )


def _replication(table: pd.DataFrame) -> Facts:
    causes = list(table.loc[table["verdict"] != "agrees", "likely_cause"].unique())
    verdicts = [
        "yes" if verdict == "agrees" else f"no ({causes.index(cause) + 1})"
        for verdict, cause in zip(table["verdict"], table["likely_cause"], strict=True)
    ]
    rows = table.assign(source=table["citation"].str.partition(" (")[0], verdict=verdicts)
    values = {
        "published": "Published",
        "ours": "Ours",
        "standard_error": "Standard error",
        "verdict": "Agrees",
    }
    return sheet(rows, {"source": "Source", "data": "Data", "measure": "Measure"}, values) | {
        "causes": causes
    }


def _datasets(datasets: Facts) -> Facts | None:
    real = [
        about | {"name": name} for name, about in datasets.items() if about["origin"] != "synthetic"
    ]
    for about in real:
        names = [name[:20] + "…" * (len(name) > 20) for name in about["positive"]]
        about["positive"] = ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)
    sizes = {
        "rows": "Rows",
        "numeric_columns": "Numeric",
        "categorical_columns": "Categorical",
        "terms": "Terms",
    }
    sizes |= {"missing_cells": "Missing", "duplicate_rows": "Repeats"}
    return (
        sheet(pd.DataFrame(real), {"name": "Dataset", "positive": "Positive classes"}, sizes)
        if real
        else None
    )


PLAIN = {
    "floors": ("floor_summary", _floors),
    "scorecard": ("scorecard", scorecard),
    "sources": ("validity", _sources),
    "power": ("power", _power),
    "controls": ("controls", _controls),
    "crossings": ("crossings", _crossings),
    "replication": ("replication", _replication),
}

"""The numbers of explore.html, case by case. Each one that is missing comes with its reason."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from boostbounds.study.learners.records import LEARNERS
from boostbounds.study.runs.names import MAIN
from boostbounds.study.stages.presenting.page_notation import readable
from boostbounds.study.tables.cases import ERRORS
from boostbounds.study.tables.records import OTHERS
from boostbounds.study.tables.routes import CASE

ENTRY = ["mean", "low", "high", "seeds", "reason", "certified_error", "certified_rounds"]
"""What the page holds of one quantity in one case, in the order in which study.js reads it."""


def packed_cases(tables: Mapping[str, pd.DataFrame]) -> list[dict[str, Any]]:
    bounds = tables["cases"]
    own = bounds[~bounds["bound"].isin(OTHERS)].drop_duplicates(CASE)
    facts = [*CASE, "synthetic", "m", "log_h", "runs"]
    cases: dict[tuple[Any, ...], dict[str, Any]] = {
        tuple(row[: len(CASE)]): dict(zip(facts, row, strict=True)) | {"values": {}, "margins": {}}
        for row in _plain(own[facts])
    }
    for name, rows in _quantities(bounds, own, tables):
        entries = _plain(rows.reindex(columns=ENTRY))
        for key, entry in zip(_plain(rows[CASE]), entries, strict=True):
            cases[tuple(key)]["values"][name] = entry
    for case, row in zip(cases.values(), own.to_dict("records"), strict=True):
        case["no_margins"] = _why_no_margins(row)
    if len(margins := tables["margins"]):
        quantiles = _plain(_within(margins, "normalised", least=-1)[ENTRY[:3]].round(4))
        for (*key, part), places in margins.groupby([*CASE, "part"]).indices.items():
            case = cases[tuple(key)]
            case["margins"][part] = [quantiles[place] for place in places]
            case["no_margins"] = ""
    return list(cases.values())


def _quantities(
    bounds: pd.DataFrame, own: pd.DataFrame, tables: Mapping[str, pd.DataFrame]
) -> Iterator[tuple[str, pd.DataFrame]]:
    """Brackets keep the names of the measures apart from those of users' bounds."""
    for error in ERRORS:
        means = _within(own.filter(regex=f"^{error}"), error).join(own[CASE])
        seeds = own["runs" if error == "constant_error" else "fitted"]  # it needs no classifier
        reason = own["failure"].where(seeds < own["runs"], "")
        yield f"({error})", means.assign(seeds=seeds, reason=reason)
    yield "(floor)", _within(_floors(own, tables["floor_summary"], tables["floors"]), "floor")
    reasons = bounds["reason"].map({text: readable(text) for text in bounds["reason"].unique()})
    for name, rows in bounds.assign(reason=reasons).groupby("bound"):
        yield name, _within(rows, "value")


def _within(rows: pd.DataFrame, column: str, least: float = 0) -> pd.DataFrame:
    """Student's interval knows no limits, so it is cut at each limit that all the means keep."""
    mean = rows[column]
    return rows.assign(
        mean=mean,
        low=rows[f"{column}_low"].clip(lower=least if mean.min() >= least else None),
        high=rows[f"{column}_high"].clip(upper=1 if mean.max() <= 1 else None),
    )


def _floors(own: pd.DataFrame, summary: pd.DataFrame, runs: pd.DataFrame) -> pd.DataFrame:
    means = ["floor", "floor_low", "floor_high", "seeds"]
    rows = own.set_index(CASE)
    reason = rows["failure"].replace("", "the classifier is not a vote")
    aside = (rows["experiment"] != MAIN) & rows["log_h"].notna()
    reason = reason.mask(aside, "floors are computed for the main grid only")
    if len(runs):
        stated = runs[runs["floor"].isna()].groupby(CASE)["floor_choices"].first()
        reason = stated.reindex(rows.index).fillna(reason)
    found = summary.set_index(CASE) if len(summary) else pd.DataFrame(index=rows.index)
    floors = found.reindex(index=rows.index, columns=means).fillna({"seeds": 0})
    return floors.assign(reason=reason.where(floors["seeds"] < rows["runs"], "")).reset_index()


def _why_no_margins(case: Mapping[Any, Any]) -> str:
    if LEARNERS[case["algorithm"]].search is None:
        return "the classifier has no margins"
    return "margins are kept for the main grid only" if case["fitted"] else case["failure"]


def _plain(table: pd.DataFrame) -> list[list[Any]]:
    """Rows of Python's own types, with None for what is missing."""
    return table.astype(object).where(table.notna(), None).to_numpy().tolist()

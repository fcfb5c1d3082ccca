"""Stage: one page, with its data and its plotting library inside, on which to browse the study."""

import json
import re
from collections.abc import Mapping
from typing import Any

import pandas as pd
from plotly.offline import get_plotlyjs

from boostbounds._utils.locations import PROJECT
from boostbounds.bounds.registry import find
from boostbounds.study.figures.colours import colour_of
from boostbounds.study.runs.names import MAIN
from boostbounds.study.tables.keys import by_size, where
from boostbounds.study.tables.records import OTHERS, own_bounds
from boostbounds.study.tables.routes import CASE, featured

SOURCES = PROJECT / "workflow" / "explore"
FIRST_SHOWN = ["certificate", "hold_out", "surrogate", "twin"]
MEASURES = {
    "summary": ["test_error", "train_error", "constant_error"],
    "comparison": ["test_error", "constant_error"],
    "floor_summary": ["floor"],
}


def page(tables: Mapping[str, pd.DataFrame]) -> str:
    data = json.dumps(_data(tables), allow_nan=False, separators=(",", ":"))
    parts = {
        "data": data.replace("<", r"\u003c"),  # so that no name can end the script
        "plotly": get_plotlyjs(),
        "script": (SOURCES / "explore.js").read_text("utf-8"),
    }
    template = (SOURCES / "explore.html").read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], template)


def _data(tables: Mapping[str, pd.DataFrame]) -> dict[str, Any]:
    summary, routes = tables["summary"], tables["comparison"].rename(columns={"route": "bound"})
    cases: dict[tuple[Any, ...], Any] = {}

    def note(rows: pd.DataFrame, name: str, column: str, *more: str) -> None:
        numbers = _plain(rows[[column, f"{column}_low", f"{column}_high", *more]])
        for key, own in zip(_plain(rows[CASE]), numbers, strict=True):
            case = cases.setdefault(tuple(key), dict(zip(CASE, key, strict=True)) | {"values": {}})
            case["values"].setdefault(name, own)

    sources = {**tables, "comparison": routes[~routes["bound"].isin(OTHERS)]}
    for table, measures in MEASURES.items():
        for measure in measures if len(sources[table]) else []:
            note(sources[table].sort_values("seeds", ascending=False), f"({measure})", measure)
    for rows in (summary, routes):
        for name, own in rows.dropna(subset="value").groupby("bound"):
            note(own, name, "value", "test_error", "seeds")
    for (*key, part), own in (
        tables["margins"].groupby([*CASE, "part"]) if len(tables["margins"]) else []
    ):
        cases[tuple(key)][part] = _plain(own[["normalised", "normalised_low", "normalised_high"]].T)

    names = sorted({name for case in cases.values() for name in case["values"] if name[0] != "("})
    cards = tables["scorecard"].set_index("bound").drop(columns=["status", "h_dependent"])
    opening = featured(summary.assign(experiment=MAIN))
    opening = where(opening, dataset=by_size(opening)[0])
    shown = [name for name in names if name in (*FIRST_SHOWN, *own_bounds(summary))]
    return {
        "cases": list(cases.values()),
        "datasets": by_size(pd.concat([summary, routes])),
        "bounds": {name: _about(name, cards) for name in names},
        "opening": dict(zip(CASE, _plain(opening[CASE])[0], strict=True)) | {"bounds": shown},
    }


def _about(name: str, cards: pd.DataFrame) -> dict[str, Any]:
    told = ("label", "statement", "source", "status", "conditions", "is_false")
    card = dict(zip(cards, _plain(cards.reindex([name]))[0], strict=True))
    return {key: getattr(find(name), key) for key in told} | {
        "card": card,
        "colour": colour_of(name),
    }


def _plain(table: pd.DataFrame) -> list[list[Any]]:
    """Rows of Python's own types, with None for what is missing."""
    return table.astype(object).where(table.notna(), None).to_numpy().tolist()

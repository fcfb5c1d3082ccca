"""Numbers, lists and tables as they are printed."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

Facts = dict[str, Any]
ABSENT = "–"


def number(value: Any, digits: int = 3) -> str:
    if pd.isna(value):
        return ABSENT
    return f"{round(value, digits) + 0.0:,.{digits}f}".replace("-", "−")


def count(value: Any) -> str:
    return number(value, 0)


def how_many(truths: pd.Series) -> str:
    return f"{int(truths.sum()):,} of {len(truths):,}"


def span(values: pd.Series, digits: int = 3) -> str:
    return " to ".join(dict.fromkeys(number(end, digits) for end in (values.min(), values.max())))


def listing(items: Iterable[str]) -> str:
    words = list(items)
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def sheet(table: pd.DataFrame, names: Mapping[str, str], values: Mapping[str, str]) -> Facts:
    """Columns of text, and then of numbers, each under its heading."""
    rows = table[[*names, *values]].astype(object).to_numpy()
    return {
        "header": [*names.values(), *values.values()],
        "text_columns": len(names),
        "rows": [list(map(_cell, row)) for row in rows],
    }


def _cell(value: Any) -> Any:
    if isinstance(value, str | dict):
        return value
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    return count(value) if isinstance(value, int | np.integer) else number(value)

"""Numbers and lists as the paper prints them."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

Facts = dict[str, Any]
Tables = Mapping[str, pd.DataFrame]
"""A table that the study does not build is empty."""

ABSENT = "–"


def number(value: Any, digits: int = 3) -> str:
    if pd.isna(value):
        return ABSENT
    return f"{round(value, digits) + 0.0:,.{digits}f}".replace("-", "−")


def count(value: Any) -> str:
    return number(value, 0)


def percent(share: Any) -> str:
    """Only none is 0%, and only all is 100%."""
    if pd.isna(share):
        return ABSENT
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "under 1%" if share < 0.5 else "over 99%"
    return f"{100 * share:.0f}%"


def span(values: pd.Series, digits: int = 3) -> str:
    low, high = number(values.min(), digits), number(values.max(), digits)
    return low if low == high else f"{low} to {high}"


def interval(row: Any, name: str) -> str:
    """A mean, with half the width of its interval if it has one."""
    reach = row[f"{name}_high"] - row[name]
    return number(row[name]) + ("" if pd.isna(reach) else f" ± {number(reach)}")


def listing(items: Iterable[Any], most: int = 8) -> str:
    words = [f"{item:,g}" if isinstance(item, float) else str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def records(table: pd.DataFrame) -> list[Any]:
    return table.to_dict("records")

"""Refuse a row of totals that was typed into a sheet or a text file, and would pass for data."""

import numpy as np
import pandas as pd

from boostbounds._utils.errors import StudyError
from boostbounds.data import cells
from boostbounds.data.dataset import Dataset

HEADING = (
    r"(?i)\s*((\S+ ){0,2}(sub-?)?tota(l|ls|le|al|ux)( ?\(.*\))?"
    r"|sum|summe|gesamt|gesamtergebnis|average|avg|mean|合计|合計)[\s:]*"
)
MOST_COLUMNS = 50
LAST_ROWS = 3  # an average and a count may follow the totals
LEAST_TERMS = 5  # fewer numbers may add up to a total by chance


def refuse_totals(table: pd.DataFrame, dataset: Dataset) -> None:
    """Refuse a row of totals. Columns with a declared type, as in Parquet, are not searched."""
    table = table.iloc[:, :MOST_COLUMNS]
    typed = [name for name, column in table.items() if not _is_undeclared(column)]
    if (k := _total_row(table.drop(columns=typed), dataset)) is not None:
        raise StudyError(
            f"{table.index.name} {table.index[k]} looks like a total of other rows. Remove it, "
            "and any others like it. If it is data, move it to the middle of the table."
        )


def _is_undeclared(column: pd.Series) -> bool:
    first = next(iter(column.dropna().head(1)), None)
    return column.dtype in ("str", object) and isinstance(first, str | int | float)


def _total_row(table: pd.DataFrame, dataset: Dataset) -> int | None:
    """The position of a row of totals, if there is one.

    Such a row is named like a total and adds up or stands at an end, or is last and adds up.
    """
    for name, column in table.items():
        text = column.astype("str").reset_index(drop=True)
        named = text[text.str.fullmatch(HEADING)]
        if named.empty or name == dataset.text:
            continue
        if _adds_up(table.iloc[: named.index[0] + 1], dataset):
            return named.index[0]
        for k in named.drop_duplicates(keep=False).index:  # a name that recurs may be a level
            if k == 0 or k >= len(table) - LAST_ROWS:
                return k
    return len(table) - 1 if _adds_up(table, dataset) else None


def _adds_up(table: pd.DataFrame, dataset: Dataset) -> bool:
    """Whether half of the last row's numbers are the sums of those above them."""
    are_sums = [
        _is_sum(total, column.iloc[:-1], dataset)
        for _, column in table.items()
        for total in _numbers(column.tail(1), dataset)
    ]
    return sum(are_sums) >= len(are_sums) / 2 > 0


def _is_sum(total: float, column: pd.Series, dataset: Dataset) -> bool:
    # Signed numbers add up by chance, but seldom to more than any of them.
    if not abs(total) > _numbers(column.head(1000), dataset).abs().max():
        return False
    terms = _numbers(column, dataset)
    return (terms != 0).sum() >= LEAST_TERMS and abs(terms.sum() - total) <= 1e-4 * abs(total)


def _numbers(column: pd.Series, dataset: Dataset) -> pd.Series:
    text = cells.without_unit_sign(cells.as_text(column, dataset))
    numbers = cells.parse_numbers(text, dataset.decimal, dataset.thousands)
    return numbers[np.isfinite(numbers)]

"""Decide what each column of a table is: numbers, categories, or no feature at all.

Where that is in doubt, the answer is an error that names the key which settles it.
"""

import re

import numpy as np
import pandas as pd
from pandas.api import types

from boostbounds.data.limits import MOST_LEVELS
from boostbounds.errors import StudyError
from boostbounds.settings import Dataset

MISSING_MARKS = ("", "?", "na", "n/a", "#n/a", "nan", "null")
NUMBER_LIKE = r"[^\w]*[0-9][0-9\W]*(?:[eE][+-]?[0-9]+|\s[^0-9]{1,4})?"
"""Digits amid signs and separators, or with a unit: 1,5 or $3 or 20% or 2024-01-31 or 5 kg."""
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|row([ _.-]?(id|no|num|number|names?))?"
    r"|unnamed: \d+)|.*[a-z](Id|ID)"
)
ID_DISTINCT_SHARE = 0.9


def tidy(text: pd.Series) -> pd.Series:
    """One spelling for each accent, and one plain space for any kind of gap."""
    return text.str.normalize("NFC").str.replace("[\\s\u00a0\u202f]+", " ", regex=True).str.strip()


def as_text(
    column: pd.Series, dataset: Dataset, marks: tuple[str, ...] = MISSING_MARKS
) -> pd.Series:
    """Stripped text, with NaN for missing cells. Declared categories keep names such as 'NA'."""
    text = tidy(column.astype("str"))
    marks = ("",) if isinstance(column.dtype, pd.CategoricalDtype) else marks
    return text.mask(text.str.lower().isin([*marks, *map(str.lower, dataset.missing)]))


def parse_numbers(text: pd.Series, dataset: Dataset) -> pd.Series:
    """NaN wherever a cell is not a number in the dataset's own notation."""
    if dataset.thousands:
        grouped = rf"[+-]?\d{{1,3}}({re.escape(dataset.thousands)}\d{{3}})+(\D.*)?"
        text = text.mask(text.str.fullmatch(grouped), text.str.replace(dataset.thousands, ""))
    if dataset.decimal != ".":
        text = text.mask(text.str.contains(".", regex=False)).str.replace(dataset.decimal, ".")
    # to_numeric finds the numbers; astype rounds them correctly, which to_numeric does not.
    return text.where(pd.to_numeric(text, errors="coerce").notna()).astype(float)


def interpret(column: pd.Series, dataset: Dataset) -> pd.Series:
    """The column as floats, or as categories whose levels are sorted."""
    name = column.name
    if name in dataset.categorical or isinstance(column.dtype, pd.CategoricalDtype):
        return _categories(as_text(column, dataset))
    if types.is_bool_dtype(column):
        return _categories(as_text(column, dataset).str.lower())
    if types.is_numeric_dtype(column):
        marks = pd.to_numeric(pd.Series(dataset.missing), errors="coerce")
        return _finite(column.astype(float).mask(column.isin(marks)))
    if types.infer_dtype(column) not in ("string", "empty", "boolean", "decimal"):
        raise StudyError(
            f"column {name!r} holds {types.infer_dtype(column)} values. "
            "Convert it to numbers, or list it under `drop`."
        )

    text = as_text(column, dataset)
    numbers = parse_numbers(text, dataset)
    unread = text[text.notna() & numbers.isna()]
    if unread.empty:
        return _finite(numbers)
    present = text.dropna()
    like = present.str.fullmatch(NUMBER_LIKE) | numbers[present.index].notna()
    if like.mean() >= 0.5 or like[~present.duplicated()].mean() > 0.5:
        raise StudyError(
            f"column {name!r} looks numeric, but holds {unread.iloc[0][:40]!r}. Set `decimal` or "
            "`thousands`, list that value under `missing`, or list the column under "
            "`categorical` or `drop`."
        )
    return _categories(text.str.casefold())


def is_identifier(column: pd.Series, dataset: Dataset) -> bool:
    """Whether the column, as it was read, only names its rows."""
    name = str(column.name)
    if name in dataset.keep:
        return False
    distinct = column.nunique() >= ID_DISTINCT_SHARE * len(column)
    if ID_NAME.fullmatch(name) and name not in dataset.categorical:
        if distinct:
            return True
        raise StudyError(
            f"column {name!r} is named like an id, but its values repeat, so rows may not be "
            "independent. List it under `drop`, or under `keep` if it is a feature."
        )
    return False


def refuse_unnamed_identifier(feature: pd.Series, dataset: Dataset) -> None:
    if feature.name in dataset.keep or feature.nunique() < ID_DISTINCT_SHARE * len(feature):
        return
    if isinstance(feature.dtype, pd.CategoricalDtype):
        raise StudyError(
            f"column {feature.name!r} differs in almost every row, like an id or free text. "
            "List it under `drop` or `keep`, or name it as `text`."
        )
    steps = np.diff(feature.to_numpy())
    in_order = (steps > 0).all() or (steps < 0).all()
    crowded = feature.max() - feature.min() < 1.25 * len(feature)
    if (feature % 1 == 0).all() and feature.is_unique and (in_order or crowded):
        raise StudyError(
            f"column {feature.name!r} counts the rows, like an id. "
            "List it under `drop`, or under `keep` if it is a feature."
        )


def _finite(numbers: pd.Series) -> pd.Series:
    if np.isinf(numbers).any():
        raise StudyError(
            f"column {numbers.name!r} holds an infinite value. "
            "Add `missing: [inf, -inf]` to treat those as missing."
        )
    return numbers


def _categories(text: pd.Series) -> pd.Series:
    levels = sorted(text.dropna().unique())
    if len(levels) > MOST_LEVELS:
        raise StudyError(
            f"column {text.name!r} has {len(levels):,} levels, and the limit is {MOST_LEVELS:,}. "
            "List it under `drop`, or name it as `text`."
        )
    return text.astype(pd.CategoricalDtype(levels))

"""Decide what each column of a table is: numbers, categories, or no feature at all.

Where that is in doubt, the answer is an error that names the key which settles it.
"""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

from boostbounds._utils.errors import StudyError
from boostbounds.data import cells
from boostbounds.data.dataset import Dataset
from boostbounds.data.limits import LEAST_ROWS, check_levels

ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|index|idx|row([ _.-]?(id|no|num|number|names?))?"
    r"|unnamed: \d+|__index_level_\d+__|level_0|\.\.\.1)|.*[a-z](Id|ID)"
)
NUMBERING = re.compile(
    r"(?i)[a-z]?\d*|#|column ?1|(.*[ _.-])?(no|nr|num|number|record|serial|case)\.?"
)
"""Headings that are uninformative, or that may be those of a record number."""
ID_DISTINCT_SHARE = 0.9
MOST_BANDS = 30
NOTATIONS = [(",", None), (".", ","), (",", "."), (".", " "), (",", " "), (".", "'"), (".", None)]
"""The pairs of marks for decimals and thousands that an error may advise."""
MOST_STRAY_VALUES = 5


@dataclass(frozen=True)
class Roles:
    """The roles that a file declares for its columns."""

    ids: tuple[str, ...] = ()  # pandas' named index, or LIBSVM's qid
    outputs: tuple[str, ...] = ()  # KEEL's labels
    not_inputs: tuple[str, ...] = ()  # the columns that KEEL does not list as features


def refuse_other_kinds(column: pd.Series, dataset: Dataset, advice: str) -> None:
    """Refuse lists, records and bytes, and dates unless they are listed as categories."""
    if types.is_numeric_dtype(column) or isinstance(column.dtype, pd.CategoricalDtype):
        return
    kind = types.infer_dtype(column.dropna().head(1))
    is_time = kind.startswith(("date", "time", "period", "interval"))
    if (
        kind in ("string", "empty", "boolean", "decimal", "integer", "floating")
        or column.isna().all()
    ):
        return
    if not (is_time and column.name in dataset.categorical):
        held = "dates or times" if is_time else "lists, records or bytes"
        raise StudyError(
            f"column {column.name!r} holds {held}, such as {cells.first_of(column.dropna())}. "
            f"{advice}",
            drop=[column.name],
        )


def interpret(column: pd.Series, dataset: Dataset) -> pd.Series:
    """The column as floats, or as categories whose levels are sorted."""
    if cells.is_declared(column, dataset):
        return _categories(cells.as_text(column, dataset))
    if types.is_bool_dtype(column):
        return _categories(cells.as_text(column, dataset).str.lower())
    if types.is_numeric_dtype(column):
        return _finite(column.astype(float), dataset)

    text = cells.as_text(column, dataset)
    bare = cells.without_unit_sign(text)
    numbers = cells.parse_numbers(bare, dataset.decimal, dataset.thousands)
    if numbers.count() == text.count():
        _refuse_merging_codes(text)
        return _finite(numbers, dataset)
    present = text.dropna()
    dates = present.str.fullmatch(cells.DATE_OR_TIME)
    if _mostly(dates, present):
        raise StudyError(
            f"column {column.name!r} holds dates or times, such as "
            f"{cells.first_of(present[dates])}. Convert it to numbers, or list it under `drop` "
            "or `categorical`.",
            drop=[column.name],
        )
    read = numbers[present.index].notna()
    are_bands = present[~read].str.fullmatch(cells.BAND).all() and present.nunique() <= MOST_BANDS
    if not are_bands and _mostly(read | present.str.fullmatch(cells.NUMBER_LIKE), present):
        advice, fix = _parsing_advice(bare[~cells.is_number(column)].dropna(), present, read)
        raise StudyError(
            f"column {column.name!r} looks numeric, but holds {cells.first_of(present[~read])}. "
            f"{advice}, or list the column under `categorical` or `drop`.",
            **fix,
        )
    return _categories(text.str.casefold())


def is_identifier(column: pd.Series, dataset: Dataset, roles: Roles) -> bool:
    """Whether the column is an id. Raises StudyError if it is named like one but repeats."""
    name = str(column.name)
    if not is_named_like_an_id(name, dataset, roles.ids):
        return False
    if column.nunique() >= ID_DISTINCT_SHARE * len(column):
        return True
    fix: dict[str, Any] = {"group": name} if can_group(column, dataset) else {"drop": [name]}
    sign = "is stored as" if name in roles.ids else "is named like"
    raise StudyError(
        f"column {name!r} {sign} an id, but its values repeat. Set `group` to it if rows "
        "that share a value belong together. Or list it under `keep` or `drop`.",
        **fix,
    )


def can_group(column: pd.Series, dataset: Dataset) -> bool:
    """Whether the column can serve as `group`: its values repeat, and are enough for a split."""
    names = cells.as_text(column, dataset)
    repeats = LEAST_ROWS <= names.nunique() < ID_DISTINCT_SHARE * len(names)
    return not dataset.group and repeats and bool(names.notna().all())


def is_named_like_an_id(name: str, dataset: Dataset, ids: tuple[str, ...] = ()) -> bool:
    """Whether the column counts as an id, by its name or by being among the file's `ids`."""
    is_id = name in ids or bool(ID_NAME.fullmatch(name))
    return is_id and name not in (*dataset.keep, *dataset.categorical)


def refuse_unnamed_identifier(
    column: pd.Series, feature: pd.Series, dataset: Dataset, is_first: bool
) -> None:
    """Refuse a column whose values look like ids. `feature` is the column as interpreted."""
    if feature.name in dataset.keep or feature.nunique() < ID_DISTINCT_SHARE * len(feature):
        return
    if isinstance(feature.dtype, pd.CategoricalDtype):
        raise StudyError(
            f"column {feature.name!r} differs in almost every row, like an id or free text. "
            "List it under `drop` or `keep`, or name it as `text`.",
            drop=[feature.name],
        )
    if set(cells.UNIT_SIGNS).intersection(str(column.iloc[0])):
        return
    steps = np.diff(feature.to_numpy())
    in_order = max((steps > 0).mean(), (steps < 0).mean()) >= ID_DISTINCT_SHARE
    crowded = feature.is_unique and feature.max() - feature.min() < 1.25 * len(feature)
    heads_the_row = is_first and NUMBERING.fullmatch(str(feature.name))
    if (feature % 1 == 0).all() and (in_order or crowded or heads_the_row):
        raise StudyError(
            f"column {feature.name!r} counts the rows, like an id. "
            "List it under `drop`, or under `keep` if it is a feature.",
            drop=[feature.name],
        )


def _refuse_merging_codes(text: pd.Series) -> None:
    """Refuse spellings such as 0450 and 450, which are one number but may be two codes."""
    digits = text[text.str.fullmatch("[0-9]+")].drop_duplicates()
    if len(alike := digits[digits.str.lstrip("0").duplicated(keep=False)]):
        pair = alike[alike.str.lstrip("0") == alike.iloc[0].lstrip("0")]
        raise StudyError(
            f"column {text.name!r} holds {cells.first_of(pair)} and {cells.first_of(pair[1:])}, "
            "which are one number. List it under `categorical` if they are codes, or mend it.",
            categorical=[text.name],
        )


def _mostly(holds: pd.Series, text: pd.Series) -> bool:
    """Whether `holds` is true for half of the cells, or for most of the distinct values."""
    return bool(holds.mean() >= 0.5 or holds[~text.duplicated()].mean() > 0.5)


def _parsing_advice(
    text: pd.Series, present: pd.Series, read: pd.Series
) -> tuple[str, dict[str, Any]]:
    """Advice for a column that is partly numbers, in words and as keys of the dataset.

    `present` is its filled cells, `read` marks those that parsed, and `text` is its text cells.
    """
    unread = present[~read]
    left = {marks: text[cells.parse_numbers(text, *marks).isna()].unique() for marks in NOTATIONS}
    fewest = min(map(len, left.values()))
    if fewest < unread.nunique() and fewest <= MOST_STRAY_VALUES:
        best = [marks for marks in NOTATIONS if len(left[marks]) == fewest]
        # A mark for thousands is advised only if its mark for decimals fails alone.
        needed = [marks for marks in best if not marks[1] or (marks[0], None) not in best]
        decimal, thousands = max(needed, key=lambda marks: marks[0] == ".")
        fix = {"decimal": decimal} | ({"thousands": thousands} if thousands else {})
        return "Set " + ", or ".join(
            f'`decimal: "{decimal}"`' + (f' and `thousands: "{thousands}"`' if thousands else "")
            for decimal, thousands in needed
        ), fix
    if unread.str.fullmatch(cells.LIKELY_MARK).all() and unread.nunique() <= MOST_STRAY_VALUES:
        marks = ", ".join(repr(value[:40]) for value in unread.unique())
        return f"Mend that, set `missing: [{marks}]`", {"missing": list(unread.unique())}
    advice = "Write its values as plain numbers, without words, units or signs of currency"
    if present.nunique() <= MOST_BANDS:
        return advice, {"categorical": [present.name]}
    if not unread.str.normalize("NFKC").str.contains("[0-9]").any():
        advice = "Mend that, list it under `missing` if it stands for no value"
    return advice, {"drop": [present.name]}


def _finite(numbers: pd.Series, dataset: Dataset) -> pd.Series:
    numbers = cells.mask_missing_numbers(numbers, dataset)
    if (infinite := np.isinf(numbers)).any():
        raise StudyError(
            f"column {numbers.name!r} holds {cells.first_of(numbers[infinite])}. "
            "Add `missing: [inf, -inf]` to treat infinite values as missing.",
            missing=["inf", "-inf"],
        )
    return numbers


def _categories(text: pd.Series) -> pd.Series:
    levels = text.dropna().unique()
    check_levels(text.name, len(levels))
    return text.astype(pd.CategoricalDtype(sorted(levels)))

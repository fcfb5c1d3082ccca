"""Turn a target column into labels of +1 and -1."""

import pandas as pd

from boostbounds.data.columns import as_text, parse_numbers
from boostbounds.errors import StudyError
from boostbounds.settings import Dataset

MOST_NUMBERED_CLASSES = 30
MOST_CLASSES = 200
STRAY_CLASS_ROWS = 2
TRUTH = {"true": ("true", "yes", "on"), "false": ("false", "no", "off")}


def class_names(column: pd.Series, dataset: Dataset) -> pd.Series:
    """Each row's class, spelt one way: 'Yes ' as 'yes', and '1.0' as '1'. NaN if it has none."""
    text = as_text(column, dataset).str.casefold()
    numbers = parse_numbers(text, dataset)
    return text.mask(numbers.notna(), numbers.map("{:.15g}".format))


def split_classes(names: pd.Series, dataset: Dataset) -> tuple[list[str], list[str]]:
    """The negative and the positive classes. By default the later half by name is positive."""
    counts = names.value_counts().sort_index()
    numbers = pd.to_numeric(counts.index, errors="coerce")
    numbered = not numbers.isna().any()
    classes = list(counts.index[numbers.argsort()] if numbered else counts.index)
    if len(classes) < 2:
        raise StudyError(f"the target {names.name!r} has one class only. Check `target`.")
    if dataset.positive:
        positive = _named_classes(classes, dataset)
    else:
        fractional = numbered and len(classes) > 2 and (numbers % 1 != 0).any()
        if fractional or len(classes) > (MOST_NUMBERED_CLASSES if numbered else MOST_CLASSES):
            raise StudyError(
                f"the target {names.name!r} has {len(classes):,} different values, like a "
                "measurement. The study needs classes: check `target`, or give `positive`."
            )
        if dataset.path and len(classes) > 2 and counts.min() <= STRAY_CLASS_ROWS:
            raise StudyError(
                f"the class {counts.idxmin()!r} of {names.name!r} has only {counts.min()} row(s), "
                "like a typing error. Mend it, check `target`, or give `positive`."
            )
        positive = classes[len(classes) // 2 :]
    return [name for name in classes if name not in positive], positive


def _named_classes(classes: list[str], dataset: Dataset) -> list[str]:
    wanted = class_names(pd.Series(dataset.positive, dtype="category"), dataset)
    positive: set[str] = set()
    for name in wanted:
        # YAML reads an unquoted yes as true.
        matches = {name} & set(classes) or set(TRUTH.get(name, ())) & set(classes)
        if not matches:
            raise StudyError(f"`positive` names {name!r}, but the classes are {classes[:30]}.")
        positive |= matches
    if len(positive) == len(classes):
        raise StudyError("`positive` names every class, which leaves none negative.")
    return [name for name in classes if name in positive]

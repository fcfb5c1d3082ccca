"""Read the study's tables back as they were written."""

from pathlib import Path

import pandas as pd

from boostbounds._utils.errors import StudyError
from boostbounds._utils.storage import FORMAT_VERSION, load_json, load_parquet, restore_text

TEXT_COLUMNS = [
    "bound",
    "choices",
    "dataset",
    "experiment",
    "failure",
    "learner",
    "least_margin_bound_name",
    "level",
    "likely_cause",
    "reason",
    "rival",
    "route",
    "setting",
    "stop_reason",
    "word",
]
VERDICT_COLUMNS = ["could_refute", "noticed", "passed", "refuted", "violated"]
"""True, false, or empty where nothing could be judged."""
TYPES = dict.fromkeys(TEXT_COLUMNS, "str") | dict.fromkeys(VERDICT_COLUMNS, "boolean")
PLACES = ("tables/*.csv", "runs/derived/*.parquet")
"""A CSV file is made from its Parquet file, which is therefore never the older."""
FIRST_FORMAT = 1
"""It wrote text as it was, with no guard against a spreadsheet's formulas."""


def load_table(results: str | Path, name: str) -> pd.DataFrame:
    """Load a table of a study's results, whether or not it has a CSV file.

    Parameters
    ----------
    results : str or pathlib.Path
        The study's results folder. Those of earlier releases can be read too.
    name : str
        The table's name, such as "bounds" or "comparison". docs/tables.md describes each.

    Returns
    -------
    pandas.DataFrame
        The table, ready to group and filter. Names stay text even if they look like numbers, empty
        text is "" and not a missing value, and verdicts such as ``violated`` are nullable booleans.

    Raises
    ------
    StudyError
        If the folder has no such table, or has a newer format than this release reads. The message
        for an unknown name lists the tables.

    Examples
    --------
    After a study, call ``load_table("results", "bounds")``. Here a folder is made by hand.

    >>> from pathlib import Path
    >>> from tempfile import TemporaryDirectory
    >>> import pandas as pd
    >>> from boostbounds import load_table
    >>> with TemporaryDirectory() as results:
    ...     file = Path(results, "tables", "bounds.csv")
    ...     file.parent.mkdir()
    ...     rows = pd.DataFrame({"dataset": ["007"], "setting": [""], "value": [0.25]})
    ...     rows.to_csv(file, index=False)
    ...     table = load_table(results, "bounds")
    >>> table.to_dict("records")
    [{'dataset': '007', 'setting': '', 'value': 0.25}]
    """
    results = Path(results).expanduser()
    manifest = results / "manifest.json"
    version = load_json(manifest)["format_version"] if manifest.is_file() else FORMAT_VERSION
    if version > FORMAT_VERSION:
        raise StudyError(
            f"{results} has format_version {version}, and this boostbounds reads up to "
            f"{FORMAT_VERSION}. Upgrade boostbounds."
        )
    files = {file.stem: file for place in PLACES for file in results.glob(place)}
    if not files:
        raise StudyError(f"There are no tables in {results / 'tables'}. Run the study first.")
    if name not in files:
        raise StudyError(f"{results} has no table {name!r}. It has {', '.join(sorted(files))}.")
    if files[name].suffix == ".parquet":
        return load_parquet(files[name])
    return _parse(files[name]) if version == FIRST_FORMAT else read_table(files[name])


def read_table(path: str | Path) -> pd.DataFrame:
    """A CSV file that `save_table` wrote."""
    return restore_text(_parse(Path(path)))


def typed(table: pd.DataFrame) -> pd.DataFrame:
    """The table with the types that its CSV file would give, so whole numbers become integers."""
    floats = table.select_dtypes("float")
    whole = floats.columns[((floats % 1 == 0) & (floats.abs() < 1e12)).all()]
    types = {name: kind for name, kind in TYPES.items() if name in table}
    return _without_missing_text(table.astype(dict.fromkeys(whole, int) | types).infer_objects())


def _without_missing_text(table: pd.DataFrame) -> pd.DataFrame:
    return table.fillna(dict.fromkeys(table.columns.intersection(TEXT_COLUMNS), ""))


def _parse(path: Path) -> pd.DataFrame:
    try:
        table = pd.read_csv(
            path, dtype=TYPES, keep_default_na=False, na_values=[""], low_memory=False
        )
    except pd.errors.EmptyDataError:
        return pd.DataFrame()
    return _without_missing_text(table)

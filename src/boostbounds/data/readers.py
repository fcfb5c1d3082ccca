"""Read a table from a file. Cells of delimited text stay text; `columns.py` interprets them."""

import csv
from itertools import islice
from pathlib import Path

import arff
import pandas as pd
import pyarrow
import pyarrow.parquet

from boostbounds.data.limits import check_size, most_rows
from boostbounds.errors import StudyError
from boostbounds.settings import Dataset

LAYOUT_HINT = "Set `separator`, or `skip_rows` if a title stands above the header."


def read_table(file: Path, dataset: Dataset) -> pd.DataFrame:
    suffix = file.suffix.lower()
    try:
        if suffix in (".parquet", ".pq"):
            return _read_parquet(file)
        if suffix == ".arff":
            return _read_arff(file, dataset.encoding)
        if suffix in (".csv", ".tsv", ".tab", ".txt", ".data"):
            return _read_delimited(file, dataset, "\t" if suffix in (".tsv", ".tab") else ",")
    except UnicodeError as error:
        raise StudyError(
            f"{file.name} is not {dataset.encoding} text. Set `encoding`, say to cp1252 or utf-16."
        ) from error
    except LookupError as error:
        raise StudyError(f"{error}. Check `encoding`.") from error
    except pd.errors.ParserError as error:
        raise StudyError(
            f"{file.name} has rows of different lengths or an open quote ({error}). {LAYOUT_HINT}"
        ) from error
    except (OSError, ValueError, csv.Error, arff.ArffException, pyarrow.ArrowException) as error:
        raise StudyError(f"{file.name} cannot be read: {error}") from error
    raise StudyError(
        f"{file.name} is of an unknown kind. Save it as .csv, .tsv, .parquet or .arff."
    )


def _read_parquet(file: Path) -> pd.DataFrame:
    metadata = pyarrow.parquet.read_metadata(file)
    check_size(metadata.num_rows, metadata.num_columns)
    return pd.read_parquet(file).reset_index(drop=True).rename(columns=str)


def _read_arff(file: Path, encoding: str) -> pd.DataFrame:
    with file.open(encoding="utf-8-sig" if encoding == "utf-8" else encoding) as lines:
        content = arff.load(lines, return_type=arff.DENSE_GEN)
        kinds = dict(content["attributes"])
        check_size(0, len(kinds))
        rows = list(islice(content["data"], most_rows(len(kinds)) + 1))
    check_size(len(rows), len(kinds))
    types = {
        name: "category" if isinstance(kind, list) else "str" if kind == "STRING" else float
        for name, kind in kinds.items()
    }
    return pd.DataFrame(rows, columns=list(kinds)).astype(types)


def _read_delimited(file: Path, dataset: Dataset, usual_separator: str) -> pd.DataFrame:
    def read(n_rows: int) -> pd.DataFrame:
        # With header=None, a row that is too long is an error and not a shifted index.
        return pd.read_csv(
            file,
            sep=dataset.separator or usual_separator,
            encoding=dataset.encoding,
            skiprows=dataset.skip_rows,
            skipinitialspace=True,
            header=None,
            dtype=str,
            na_filter=False,
            nrows=n_rows,
        )

    width = read(1).shape[1]
    check_size(0, width)
    cells = read(most_rows(width) + 2).apply(lambda column: column.str.strip())
    check_size(len(cells) - 1, width)
    filled = cells != ""
    cells = cells.loc[filled.any(axis=1), filled.any(axis=0)]
    if cells.shape[1] < 2:
        raise StudyError(f"{file.name} reads as a single column. {LAYOUT_HINT}")
    cells.index += dataset.skip_rows
    if not dataset.header:
        return cells.set_axis([str(k + 1) for k in range(cells.shape[1])], axis=1)
    return cells.iloc[1:].set_axis(_column_names(cells), axis=1)


def _column_names(cells: pd.DataFrame) -> list[str]:
    names = cells.iloc[0].tolist()
    names[0] = names[0] or "index"  # pandas and R save row names under an empty heading
    if "" in names:
        raise StudyError(
            f"column {names.index('') + 1} has no heading. Set `skip_rows` if a title stands "
            "above the header, or `header: false` if there is none."
        )
    body = cells.iloc[1:]
    recurs = (body == cells.iloc[0]).to_numpy()
    if recurs.all(axis=1).any() and recurs.sum() == recurs.all(axis=1).sum() * len(names):
        raise StudyError("the header row is repeated among the data. Remove the repeats.")
    all_numbers = pd.to_numeric(pd.Series(names[:-1]), errors="coerce").notna().all()
    if (all_numbers and recurs[:, -1].any()) or recurs.any(axis=0).mean() > 0.5:
        counts_up = names[:-1] in ([str(k + s) for k in range(len(names) - 1)] for s in (0, 1))
        if not counts_up:
            raise StudyError("the first row looks like data, not headings. Set `header: false`.")
    return names

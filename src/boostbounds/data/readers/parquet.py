"""Read a Parquet file, or a folder of parts as Spark, Dask and Arrow write them."""

import re
from pathlib import Path
from urllib.parse import unquote

import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from boostbounds.data import cells, limits
from boostbounds.data.columns import ID_NAME, Roles
from boostbounds.data.names import listed
from boostbounds.data.readers.text_table import check_shape
from boostbounds.data.sources import parts
from boostbounds.errors import StudyError
from boostbounds.settings import Dataset

UNNAMED_INDEX = r"__index_level_\d+__|__null_dask_index__"


def read_parquet(path: Path, dataset: Dataset) -> pd.DataFrame:
    try:
        stored, index = _read(path, dataset)
        table = stored.to_pandas(use_threads=False, ignore_metadata=True)
    except MemoryError:
        raise  # Arrow's own is also an ArrowException
    except (pa.ArrowException, OSError, ValueError) as error:
        raise StudyError(
            f"{path.name} cannot be read as Parquet ({error}). Save it again, as one file."
        ) from error
    table = table[sorted(table.columns, key=lambda name: name not in index)]
    table.index = pd.RangeIndex(1, len(table) + 1, name="row")
    table.attrs["roles"] = Roles(ids=index)
    return table


def _read(path: Path, dataset: Dataset) -> tuple[pa.Table, tuple[str, ...]]:
    """The table, and the names of the columns that were pandas' index."""
    files = _parts_of(path) if path.is_dir() else [path]
    schema, n_rows, categories, index = _survey(files)
    from_folders = _folder_columns(path, files, schema)
    if from_folders[0] and not dataset.target:
        raise StudyError(
            f"the folders of {path.name} hold {list(from_folders[0])}, so the table has no last "
            "column to take the labels from. Set `target`."
        )
    names = [*schema.names, *from_folders[0]]
    check_shape(n_rows, names)
    # An id is read even if it is dropped, since it may name groups.
    unread = {name for name in listed(dataset.drop, schema.names) if not ID_NAME.fullmatch(name)}
    unread -= index
    wanted, tables = pa.schema([field for field in schema if field.name not in unread]), []
    for file, constants in zip(files, from_folders, strict=True):
        with pyarrow.parquet.ParquetFile(file) as part:
            stored = part.read(wanted.names, use_threads=False).select(wanted.names).cast(wanted)
        n = stored.num_rows
        own = [pa.nulls(n) if name in unread else stored[name] for name in schema.names]
        tables.append(pa.table([*own, *(pa.repeat(text, n) for text in constants.values())], names))
    table, categories = pa.concat_tables(tables), categories | listed(dataset.categorical, names)
    typed = {
        name: table[name]
        if name in from_folders[0] and _are_numbers_or_dates(table[name])
        else _believed(table[name], name in categories)
        for name in names
    }
    ranges = {} if path.is_dir() else _named_range(path, n_rows, names)
    return pa.table(ranges | typed), (*ranges, *(name for name in names if name in index))


def _named_range(file: Path, n_rows: int, taken: list[str]) -> dict[str, range]:
    """pandas stores an index that counts in even steps by its ends, and as no column."""
    about = pyarrow.parquet.read_schema(file).pandas_metadata or {}
    for level in about.get("index_columns", []):
        if isinstance(level, dict) and level["name"] not in (None, *taken):
            values = range(level["start"], level["stop"], level["step"])
            return {str(level["name"]): values} if len(values) == n_rows else {}
    return {}


def _are_numbers_or_dates(folders: pa.ChunkedArray) -> bool:
    """A folder's name declares no type. Among words, NA is one more word."""
    return all(
        name.lower() in cells.MISSING_MARKS
        or re.fullmatch(cells.DATE_OR_TIME, name)
        or cells.looks_numeric(name)
        for name in folders.drop_null().unique().to_pylist()
    )


def _believed(column: pa.ChunkedArray, is_category: bool) -> pa.ChunkedArray:
    """Text is categories, as are the whole numbers that pandas or the config declares to be."""
    kind = column.type
    is_text = "string" in str(kind) and not pa.types.is_nested(kind)
    if is_text or (is_category and (pa.types.is_primitive(kind) or "binary" in str(kind))):
        return column.cast(pa.large_string()).dictionary_encode()
    return column


def _parts_of(folder: Path) -> list[Path]:
    files = parts(folder)
    marks = [
        folder / "_delta_log",
        folder / ".hoodie",
        *folder.parent.glob("metadata/*.metadata.json"),
    ]
    if any(map(Path.exists, marks)):
        raise StudyError(
            f"{folder.name} is a Delta, Hudi or Iceberg table, whose folder also keeps old rows. "
            "Export it as plain Parquet."
        )
    others = [file for file in files if file.suffix.lower() not in (".parquet", ".pq", ".parq", "")]
    if others or not files:
        held = others[0].name if others else "no file"
        raise StudyError(
            f"the folder {folder.name} holds {held}, but a folder must hold Parquet parts alone. "
            "Give one file as `path`, or save the parts as Parquet."
        )
    return files


def _survey(files: list[Path]) -> tuple[pa.Schema, int, set[str], set[str]]:
    """From the footers: the columns, the rows, and pandas' categories and named index."""
    schema, n_rows, categories, index = None, 0, set(), set()
    for file in files:
        with pyarrow.parquet.ParquetFile(file) as part:
            found, n_rows = part.schema_arrow, n_rows + part.metadata.num_rows
        about = found.pandas_metadata or {"index_columns": [], "columns": []}
        categories |= {
            c["field_name"] for c in about["columns"] if c["pandas_type"] == "categorical"
        }
        levels = {name for name in about["index_columns"] if isinstance(name, str)}
        unnamed = {name for name in levels if re.fullmatch(UNNAMED_INDEX, name)}
        index |= levels - unnamed
        kinds = {f.name: f.type for f in found if f.name not in unnamed}
        plain = {n: kind.value_type for n, kind in kinds.items() if pa.types.is_dictionary(kind)}
        own = pa.schema(kinds | plain)
        check_shape(1, found.names)
        limits.check_size(n_rows, len(own))
        if schema is None:
            schema = own
        elif differing := sorted(set(own.names) ^ set(schema.names)):
            raise StudyError(
                f"only one of the parts {files[0].name} and {file.name} has the column "
                f"{differing[0]!r}. Keep the parts of one table in a folder of their own."
            )
        else:
            schema = pa.unify_schemas([schema, own], promote_options="permissive")
    if not schema or index >= set(schema.names):
        raise StudyError(f"{files[0].name} has no columns. Save it again.")
    return schema, n_rows, categories, index


def _folder_columns(path: Path, files: list[Path], schema: pa.Schema) -> list[dict[str, str]]:
    """For each part, the columns that its folders' names hold, such as year=2024."""
    found = []
    for file in files:
        steps = [unquote(step).partition("=") for step in file.relative_to(path).parts[:-1]]
        found.append(
            {name: value for name, equals, value in steps if equals and name not in schema.names}
        )
    names = dict.fromkeys(name for columns in found for name in columns)
    # A missing value's folder is named __HIVE_DEFAULT_PARTITION__.
    return [
        {name: columns.get(name, "").removeprefix("__HIVE_DEFAULT_PARTITION__") for name in names}
        for columns in found
    ]

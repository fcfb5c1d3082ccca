"""Build a table of text from a file's rows, a block at a time."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from boostbounds.data import limits

BLOCK_CELLS = 500_000
Row = tuple[int, Sequence[str | None]]  # its line's number, and its cells


def table_of_rows(rows: Iterator[Row], n_rows: int, names: list[str]) -> pd.DataFrame:
    """The rows as a table of text, indexed by line. `n_rows` is checked before any is read."""
    limits.check_shape(n_rows, names)
    lines: list[int] = []
    tables = []
    while block := list(islice(rows, max(BLOCK_CELLS // len(names), 1))):
        lines += [line for line, _ in block]
        limits.check_size(len(lines), len(names))
        by_row = pa.array([cell for _, row in block for cell in row], pa.large_string())
        by_column = by_row.take(np.arange(len(by_row)).reshape(len(block), -1).T.ravel())
        starts = range(0, len(by_row), len(block))
        tables.append(pa.table([by_column.slice(start, len(block)) for start in starts], names))
    table = pa.concat_tables(tables).to_pandas(use_threads=False)
    return table.set_axis(pd.Index(lines, name="line"))

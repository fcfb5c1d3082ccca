"""A finished study, as the paper reads it."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from boostbounds._utils.storage import load_parquet
from boostbounds.study.config.catalogue import TABLES
from boostbounds.study.runs.names import RIGGED

TABLE_NAMES = {"replication", *(table.name for table in TABLES)}


class Results:
    """Each table is read on first use. One that this study does not build is empty."""

    def __init__(self, files: Mapping[str, str], manifest: Any, only: Sequence[str] = ()) -> None:
        """With `only`, the rows of other datasets are left out."""
        self._files, self._only = files, only
        self._tables: dict[str, pd.DataFrame] = {}
        self.config, self.datasets = manifest["config"], manifest["datasets"]

    def __getitem__(self, name: str) -> pd.DataFrame:
        _check(name)
        if name not in self._tables:
            table = load_parquet(self._files[name]) if name in self._files else pd.DataFrame()
            if self._only and "dataset" in table:
                table = table[table["dataset"].isin([*self._only, RIGGED])]
            self._tables[name] = table
        return self._tables[name]


def _check(name: str) -> None:
    if name not in TABLE_NAMES:
        known = ", ".join(sorted(TABLE_NAMES))
        raise ValueError(f"There is no table named {name!r}. The tables are {known}.")

import numpy as np
import pandas as pd
import pytest

from boostbounds._utils.storage import save_table
from boostbounds.study.runs.packing import pack, unpack
from boostbounds.study.stages.measuring.table_builder import TableBuilder
from boostbounds.study.tables.loading import read_table


def test_packed_arrays_come_back_exactly():
    rng = np.random.default_rng(0)
    arrays = {
        "floats": np.append(rng.normal(size=9), [np.inf, -0.0]),
        "rising": np.array([-3, 0, 0, 70_000]),
        "small": rng.integers(300, size=(4, 3), dtype=np.int32).T,
        "signs": np.array([1, -1, 1], np.int8),
        "flags": rng.random((2, 4)) < 0.5,
        "empty": np.empty((0, 7), np.int32),
        "no terms": np.empty(0, int),
    }
    for name, array in unpack(pack(arrays)).items():
        np.testing.assert_array_equal(array, arrays.pop(name), strict=True)
    assert not arrays


def test_no_cell_reaches_a_spreadsheet_as_a_formula(tmp_path):
    table = pd.DataFrame({"word": ["=1+1", "@x", "-a", "+b", "'=c", "a=b"], "pull": -0.5})
    save_table(table, tmp_path / "words.csv")
    written = pd.read_csv(tmp_path / "words.csv")
    assert written["word"].tolist() == ["'=1+1", "'@x", "'-a", "'+b", "''=c", "a=b"]
    assert read_table(tmp_path / "words.csv").equals(table)


def test_rows_refuse_a_column_that_earlier_rows_lack():
    rows = TableBuilder()
    rows.add({"seed": 0}, error=0.1)
    with pytest.raises(ValueError, match="margin"):
        rows.add({"seed": 1}, error=0.1, margin=0.2)

import numpy as np
import pandas as pd
import pytest

from boostbounds._utils.errors import StudyError
from boostbounds._utils.storage import FORMAT_VERSION, save_json, save_table
from boostbounds.study.stages.presenting.aggregate import rounded
from boostbounds.study.tables.loading import load_table


def test_a_table_comes_back_ready_to_group_and_filter(tmp_path):
    written = pd.DataFrame(
        {
            "dataset": ["007", "NA", "1e3"],
            "setting": ["", "", "m=3"],
            "word": ["=1+1", "'tis", "null"],
            "violated": pd.array([True, None, False]),
            "synthetic": [True, False, False],
            "value": [0.5, np.nan, 2],
        }
    )
    save_table(written, tmp_path / "tables" / "bounds.csv")
    table = load_table(tmp_path, "bounds")
    assert table.drop(columns="value").to_dict() == written.drop(columns="value").to_dict()
    assert table.groupby("setting").size().to_dict() == {"": 2, "m=3": 1}
    assert table[table["violated"]]["dataset"].tolist() == ["007"]
    assert table[~table["synthetic"]]["dataset"].tolist() == ["NA", "1e3"]


def test_the_first_format_keeps_its_apostrophes_and_a_newer_one_is_refused(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "words.csv").write_text("word,pull\n'-),1\n")
    save_json({"format_version": 1}, tmp_path / "manifest.json")
    assert load_table(tmp_path, "words")["word"].tolist() == ["'-)"]
    save_json({"format_version": FORMAT_VERSION + 1}, tmp_path / "manifest.json")
    with pytest.raises(StudyError, match=f"format_version {FORMAT_VERSION + 1}"):
        load_table(tmp_path, "words")


def test_an_unknown_table_lists_the_known(tmp_path):
    with pytest.raises(StudyError, match="no tables"):
        load_table(tmp_path, "bounds")
    save_table(pd.DataFrame(), tmp_path / "tables" / "power.csv")
    assert load_table(tmp_path, "power").empty
    with pytest.raises(StudyError, match=r"no table 'powr'\. It has power"):
        load_table(tmp_path, "powr")


def test_means_are_rounded_but_counts_and_rates_are_not():
    values = [0.123456789, -12.3456789, 1.23456789e-60, 12_345_678.0, 0, np.inf, np.nan]
    table = rounded(pd.DataFrame({"value": values, "noise": 1 / 3}))
    expected = [0.123457, -12.3457, 1.23457e-60, 12_345_678, 0, np.inf, np.nan]
    np.testing.assert_allclose(table["value"], expected, rtol=1e-14)
    assert (table["noise"] == 1 / 3).all()

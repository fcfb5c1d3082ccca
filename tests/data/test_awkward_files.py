"""Each file of tests/files shows one fault that real files have, and gives its right result."""

import re
from pathlib import Path

import pandas as pd
import pytest

from boostbounds._utils.errors import StudyError
from boostbounds.data.dataset import Dataset
from boostbounds.data.prepare import prepare
from boostbounds.data.sources import locate

FILES = Path(__file__).parents[1] / "files"


def read(file, **keys):
    dataset = Dataset(name="d", path=str(FILES / file), **keys)
    return prepare(locate(dataset, "", "", 1), dataset)


@pytest.mark.parametrize(
    ("file", "keys", "features"),
    [
        ("semicolons.csv", {}, ["age", "dose", "town"]),
        ("title.csv", {}, ["age", "dose", "town"]),
        ("trailing.csv", {}, ["a", "b"]),
        ("column-no.csv", {"drop": ["No"]}, ["a"]),
        ("rare-class.arff", {"positive": "rare"}, ["x"]),
        ("comment.arff", {}, ["x"]),
        ("folder.parquet", {}, ["a"]),
    ],
)
def test_files_that_are_read_whole(file, keys, features):
    data, about = read(file, **keys)
    assert (about["rows"], [*data.number_names, *data.levels]) == (60, features)


@pytest.mark.parametrize(
    ("file", "keys", "refusal", "advised"),
    [
        ("quote.tsv", {"target": "label", "text": "text"}, "line 12 .*`quoting: none`", "none"),
        ("headerless.csv", {}, "line 1 .*`header: false`", False),
        ("dates.csv", {}, "'01-Jan-2020' in line 2.*`drop`", "day"),
        ("date.arff", {}, "line 3 declares 'seen'.*`drop`", "seen"),
        ("lists.parquet", {}, "'tags' holds lists.*`drop`", "tags"),
        ("blank-headings.csv", {"target": "v1", "text": "v2"}, r"line 9.*`drop: \[3\]`", 3),
        ("money.csv", {}, 'in line 2.*`thousands: ","`', ","),
    ],
)
def test_files_that_are_read_whole_once_the_advice_is_taken(file, keys, refusal, advised):
    with pytest.raises(StudyError, match=refusal):
        read(file, **keys)
    key = re.findall(r"`(\w+)", refusal)[0]
    assert read(file, **keys, **{key: advised})[1]["rows"] == 60


@pytest.mark.parametrize(
    ("file", "keys", "line"), [("short-row.csv", {"target": "label"}, 22), ("bad-row.arff", {}, 46)]
)
def test_a_bad_row_is_refused_at_its_line_and_removing_it_helps(tmp_path, file, keys, line):
    with pytest.raises(StudyError, match=f"line {line} has .* remove that line"):
        read(file, **keys)
    lines = (FILES / file).read_text().splitlines(keepends=True)
    (tmp_path / file).write_text("".join(lines[: line - 1] + lines[line:]))
    assert read(tmp_path / file, **keys)[1]["rows"] == 59


def test_hindi_words_are_whole():
    terms = read("hindi.csv", text="text")[0].terms
    assert {term for term in terms if " " not in term} == {"यह", "मीठा", "तीखा", "खाना", "बहुत"}


def test_fractions_in_an_integer_attribute_stay():
    written = pd.read_csv(FILES / "integer.arff", skiprows=4, header=None)[0]
    assert read("integer.arff")[0].numbers[:, 0].tolist() == written.tolist()


def test_money_is_read_without_its_sign():
    assert read("money.csv", thousands=",")[0].numbers[:2, 1].tolist() == [20_108, 21_100]


def test_declared_classes_that_differ_in_case_stay_apart():
    _, about = read("cased.arff", positive=["hid"])
    assert (about["negative"], about["positive"]) == (["hEd", "hId", "hed"], ["hid"])
    assert about["positive_share"] == 0.25

"""A user's own file gives the clean file's result, or a message that names the cause."""

import arff
import numpy as np
import pandas as pd
import pytest

from boostbounds.data import limits
from boostbounds.data.prepare import prepare
from boostbounds.data.prepared import Encoder, Prepared
from boostbounds.data.sources import locate
from boostbounds.errors import StudyError
from boostbounds.settings import Dataset

RNG = np.random.default_rng(0)
TABLE = pd.DataFrame(
    {
        "weight": np.where(np.arange(60) % 9 == 4, np.nan, RNG.normal(1500, 400, 60).round(2)),
        "age": RNG.integers(20, 60, 60),
        "colour": RNG.choice(["red", "grün", "blue", None], 60),
        "sick": RNG.choice(["no", "yes"], 60),
    }
)
CLEAN = TABLE.to_csv(index=False)


@pytest.fixture
def read(tmp_path):
    def read(content, name="my data.csv", **keys):
        content = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        dataset = Dataset(name="mine", path=str(tmp_path / name), **keys)
        return prepare(locate(dataset, "", "", 1), dataset)

    return read


def assert_is_the_table(data):
    np.testing.assert_array_equal(data.numbers, TABLE[["weight", "age"]])
    assert list(data.levels.values()) == [["blue", "grün", "red"]]
    assert (
        data.codes[:, 0].tolist()
        == TABLE["colour"].map({"blue": 0, "grün": 1, "red": 2}).fillna(-1).tolist()
    )
    assert data.labels.tolist() == TABLE["sick"].map({"no": -1, "yes": 1}).tolist()


def with_cell(column, value, row=7):
    return TABLE.assign(**{column: TABLE[column].astype(object).mask(TABLE.index == row, value)})


def as_arff():
    kinds = [
        ("weight", "REAL"),
        ("age", "REAL"),
        ("colour", ["red", "grün", "blue"]),
        ("sick", ["yes", "no"]),
    ]
    rows = TABLE.astype(object).where(TABLE.notna(), None).to_numpy().tolist()
    return arff.dumps({"relation": "mine", "attributes": kinds, "data": rows})


SAME = {
    "clean": (CLEAN, {}),
    "bom": (b"\xef\xbb\xbf" + CLEAN.encode(), {"target": "sick", "keep": ["weight"]}),
    "crlf": (CLEAN.replace("\n", "\r\n"), {}),
    "empty rows": ("\n" + CLEAN.replace("\n", "\n,,,\n\n", 3), {}),
    "empty column": (CLEAN.replace("\n", ",\n"), {}),
    "spaces": (CLEAN.replace(",", " , "), {}),
    "mixed case": (CLEAN.replace("yes", "YES", 5).replace("red", "Red", 5), {}),
    "true and false": (CLEAN.replace("yes", "TRUE").replace(",no", ",False"), {"positive": [True]}),
    "yes, which YAML reads as true": (CLEAN, {"positive": True}),
    "numbered classes": (
        CLEAN.replace("yes", "1.0", 3).replace("yes", "1").replace(",no", ",0"),
        {},
    ),
    "heading in capitals": (CLEAN.replace("sick", "SICK"), {"target": "sick"}),
    "no-break spaces": (CLEAN.replace("red", "red\u00a0", 2).replace(",no", ",\u00a0no", 2), {}),
    "decomposed accents": (CLEAN.replace("ü", "u\u0308", 2), {}),
    "missing marks": (TABLE.to_csv(index=False, na_rep="N/A"), {}),
    "row names": (TABLE.to_csv(), {}),
    "id column": (TABLE.assign(patient_id=RNG.permutation(9000)[:60]), {"target": "sick"}),
    "tsv": (TABLE.to_csv(index=False, sep="\t"), {"name": "mine.tsv"}),
    "parquet": (TABLE.to_parquet(), {"name": "mine.parquet"}),
    "arff": (as_arff(), {"name": "mine.arff"}),
}
NEEDS_A_KEY = {
    "semicolons": (TABLE.to_csv(index=False, sep=";"), {"separator": ";"}),
    "decimal commas": (TABLE.to_csv(index=False, decimal=","), {"decimal": ","}),
    "thousands": (TABLE.to_csv(index=False, float_format="{:,.2f}".format), {"thousands": ","}),
    "title": ("My patients\n" + CLEAN, {"skip_rows": 1}),
    "padded title": ("My patients,,,\n" + CLEAN, {"skip_rows": 1}),
    "no header": (TABLE.to_csv(index=False, header=False), {"header": False}),
    "windows": (CLEAN.encode("cp1252"), {"encoding": "cp1252"}),
    "utf-16": (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
    "dashes": (TABLE.assign(weight=TABLE["weight"].astype(object).fillna("-")), {"missing": ["-"]}),
    "infinities": (TABLE.fillna({"weight": np.inf}), {"missing": ["inf"]}),
    "total row": (CLEAN + "99,99,,\n", {"unlabelled": "drop"}),
    "unnamed counter": (TABLE.rename_axis("nr").to_csv(), {"drop": ["nr"]}),
    "names": (
        TABLE.set_axis([f"patient {k}" for k in range(60)]).rename_axis("who").to_csv(),
        {"drop": ["who"]},
    ),
    "dates": (
        TABLE.set_axis(pd.date_range("2024", periods=60, name="day")).to_csv(),
        {"drop": ["day"]},
    ),
}


@pytest.mark.parametrize(("content", "keys"), SAME.values(), ids=SAME)
def test_files_that_read_as_the_clean_one(read, content, keys):
    assert_is_the_table(read(content, **keys)[0])


@pytest.mark.parametrize(("content", "keys"), NEEDS_A_KEY.values(), ids=NEEDS_A_KEY)
def test_the_message_names_the_key_that_mends_the_file(read, content, keys):
    with pytest.raises(StudyError, match=f"`{next(iter(keys))}"):
        read(content)
    assert_is_the_table(read(content, **keys)[0])


@pytest.mark.parametrize(
    ("content", "keys", "cause"),
    [
        (TABLE.assign(sick="yes"), {}, "one class"),
        (TABLE.assign(sick=RNG.random(60)), {}, "like a measurement"),
        (with_cell("sick", "yse"), {}, "'yse'.*typing error"),
        (with_cell("age", "4O"), {}, "'age' looks numeric, but holds '4O'"),
        (TABLE.assign(age=TABLE["age"].astype(str) + " yrs"), {}, "'age' looks numeric"),
        (TABLE.head(12), {}, "12 rows"),
        (TABLE.assign(weight=1, age=2, colour=None), {}, "no feature varies"),
        (CLEAN.replace("age", "weight"), {}, "two columns are named 'weight'"),
        (CLEAN + CLEAN, {}, "header row is repeated"),
        (CLEAN + "1,2,red,yes,extra\n", {}, "different lengths"),
        (CLEAN, {"target": "sik"}, "`target` names 'sik'.*'sick'"),
        (CLEAN, {"positive": ["ill"]}, "classes are"),
        (CLEAN, {"positive": ["yes", "no"]}, "every class"),
        (CLEAN, {"checksum": "a" * 64}, "not the pinned"),
        (CLEAN, {"encoding": "klingon"}, "`encoding`"),
        (CLEAN, {"name": "mine.xlsx"}, "unknown kind"),
        (CLEAN, {"name": "mine.parquet"}, "cannot be read"),
        (CLEAN, {"name": "mine.arff"}, "cannot be read"),
        ("", {}, "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_awkward_tables_are_refused_in_one_line(read, content, keys, cause):
    with pytest.raises(StudyError, match=cause) as refusal:
        read(content, **keys)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ROWS", 50), ("MOST_COLUMNS", 3), ("MOST_CELLS", 200)]
)
@pytest.mark.parametrize("kind", ["clean", "parquet", "arff"])
def test_limits_hold_for_every_kind_of_file(read, monkeypatch, limit, value, kind):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(StudyError, match="limit"):
        read(SAME[kind][0], **SAME[kind][1])


def test_the_default_grouping_of_many_classes_is_recorded(read):
    table = TABLE.assign(sick=[1, 2, 10, 20] * 15, nothing=None)
    _, about = read(table, target="sick")
    assert (about["negative"], about["positive"]) == (["1", "2"], ["10", "20"])
    assert about["dropped"] == {"nothing": "empty"}
    assert read(table, target="sick", positive=[2])[0].labels.tolist() == [-1, 1, -1, -1] * 15


def test_a_level_that_the_design_rows_lack_sets_no_indicator(read):
    data, _ = read(CLEAN)
    encode = Encoder(data, design=np.flatnonzero(TABLE["colour"] != "red"))
    assert encode.names == ["weight", "age", "colour = (missing)", "colour = blue", "colour = grün"]
    assert encode(np.arange(60))[:, 2:].sum(axis=1).tolist() == (TABLE["colour"] != "red").tolist()


def test_a_text_column_becomes_sparse_terms_chosen_on_the_design_rows(read, tmp_path):
    notes = ["Buy cheap pills"] * 20 + ["see you at lunch, cheap"] * 20 + ["late words only"] * 20
    read(TABLE.assign(note=notes), target="sick", text="note")[0].save(tmp_path / "saved.npz")
    data, design = Prepared.load(tmp_path / "saved.npz"), np.arange(17, 22)
    assert Encoder(data, design, 1).names[-1:] == ["cheap"]
    assert Encoder(data, design, "words").names[-3:] == ["buy", "cheap", "pills"]
    encode = Encoder(data, design, "phrases")
    column = encode(np.arange(60))[:, [encode.names.index("cheap pills")]]
    assert column.toarray()[:, 0].tolist() == [1] * 20 + [0] * 40


def test_any_kind_of_gap_within_a_category_is_one_space(read):
    data, _ = read(TABLE.assign(colour=["dark red", "dark\u00a0red", "dark  red", "blue"] * 15))
    assert data.levels == {"colour": ["blue", "dark red"]}

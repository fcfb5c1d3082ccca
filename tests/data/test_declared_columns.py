"""What a file declares of its columns is obeyed, and a real level is never called missing."""

import bz2
import gzip
import io
import lzma
import tarfile

import numpy as np
import pandas as pd
import pytest
import sklearn.datasets

from boostbounds._utils.errors import StudyError
from boostbounds.data import limits
from boostbounds.data.dataset import Dataset
from boostbounds.data.prepare import prepare
from boostbounds.data.sources import locate

RNG = np.random.default_rng(0)
X, Y = RNG.normal(size=(120, 3)).round(3), RNG.integers(0, 2, 120)
WHO = RNG.permutation(np.repeat(range(40), 3))
TABLE = pd.DataFrame(X, columns=list("uvw")).assign(sick=Y)
CSV = TABLE.to_csv(index=False).encode()


@pytest.fixture
def read(tmp_path):
    def read(content, name="mine.txt", **keys):
        content = content.to_csv(index=False) if isinstance(content, pd.DataFrame) else content
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        dataset = Dataset(name="mine", path=str(tmp_path / name), **keys)
        return prepare(locate(dataset, "", "", 1), dataset)

    return read


@pytest.fixture
def advice(read):
    def advice(content, cause, **keys):
        with pytest.raises(StudyError, match=cause) as refusal:
            read(content, **keys)
        return getattr(refusal.value, "errors", [refusal.value])[0].fix

    return advice


def libsvm(X=X, **options):
    sklearn.datasets.dump_svmlight_file(X, Y, written := io.BytesIO(), **options)
    return written.getvalue()


def arff(attributes, rows, lists=""):
    declared = "".join(f"@attribute {attribute}\n" for attribute in attributes)
    return f"@relation r\n{declared}{lists}\n@data\n" + "\n".join(rows)


def keel(lists):
    rows = TABLE.assign(ill=Y, patient_id=WHO).to_csv(index=False, header=False).split()
    kinds = ["u real", "v real", "w real", "sick {0,1}", "ill {0,1}", "patient_id integer"]
    return arff(kinds, rows, lists)


def are_the_groups(groups):
    return ((groups == groups[:, None]) == np.equal.outer(WHO, WHO)).all()


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (libsvm(query_id=WHO), "qid"),
        (TABLE.set_axis(pd.Index(WHO, name="who")).to_parquet(), "who"),
        (TABLE.assign(who=WHO, visit=range(120)).set_index(["visit", "who"]).to_parquet(), "who"),
        (TABLE.assign(who=WHO).set_index("who", append=True).to_parquet(), "who"),
    ],
    ids=["qid", "an index", "two levels", "one level without a name"],
)
def test_a_stored_id_that_repeats_names_the_groups(read, advice, content, name):
    assert advice(content, f"'{name}' is stored as an id") == {"group": name}
    for keys in {"group": name}, {"drop": [name]}:
        data, _ = read(content, **keys)
        assert are_the_groups(data.groups)
        assert (data.numbers.tolist(), (data.labels > 0).tolist()) == (X.tolist(), Y.tolist())
    assert read(content, drop=[name], independent=True)[0].groups is None
    assert name in read(content, keep=[name])[0].number_names


@pytest.mark.parametrize(
    "index",
    [pd.RangeIndex(120), pd.Index(RNG.permutation(120)), pd.date_range("2024", periods=120)],
)
def test_an_index_that_names_each_row_is_dropped_by_name(read, index):
    _, about = read(TABLE.set_axis(index.rename("key")).to_parquet())
    assert (about["target"], about["dropped"]) == ("sick", {"key": "an id"})


def test_an_index_without_a_name_is_no_column(read):
    data, about = read(TABLE.set_axis(WHO).to_parquet())
    assert (data.number_names, about["dropped"], data.groups) == (list("uvw"), {}, None)


@pytest.mark.parametrize(("zero_based", "names"), [(True, ["0", "2"]), (False, ["2", "3"])])
def test_libsvms_features_keep_their_numbers(read, zero_based, names):
    data, _ = read(libsvm(zero_based=zero_based), drop=[1])
    assert data.number_names == names
    assert data.numbers.tolist() == X[:, [int(not zero_based), 2]].tolist()


SPARSE = X * (np.arange(120)[:, None] % 4 > np.arange(3))


@pytest.mark.parametrize(
    "content",
    [
        libsvm(SPARSE),
        libsvm(SPARSE, comment="a, b, c"),
        libsvm(SPARSE).replace(b" ", b"\t"),
        libsvm(SPARSE, comment="a, b, c").replace(b" ", b"\t").replace(b"#\t", b"# "),
        b"\xef\xbb\xbf" + libsvm(SPARSE).replace(b"\n", b" # qid:7\r\n"),
    ],
    ids=["a label alone", "comments", "tabs", "tabs and comments", "Windows"],
)
def test_libsvm_is_known_whatever_its_first_line(read, content):
    assert read(content)[0].numbers.tolist() == SPARSE.tolist()


def test_a_bad_line_of_libsvm_is_named(advice):
    advice(b"# nothing yet\n", "no rows", name="mine.libsvm")
    advice(libsvm() + b"\n1 2:1 1:1\n" + libsvm(), "line 122 is no row of LIBSVM")
    advice(libsvm(query_id=WHO) + b"1 1:1\n", "line 121 has no qid")


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ROWS", 119), ("MOST_COLUMNS", 2), ("MOST_CELLS", 300)]
)
def test_libsvm_is_counted_before_it_is_parsed(advice, monkeypatch, limit, value):
    content = libsvm(zero_based=False)
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.delattr(sklearn.datasets, "load_svmlight_file")
    advice(content, "limit")


@pytest.mark.parametrize("name", ["mine.csv", "mine", "mine.gz"])
@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, bytes])
def test_packing_is_known_by_the_first_bytes(read, pack, name):
    assert read(pack(CSV), name)[0].numbers.tolist() == X.tolist()


def test_other_packing_is_named(advice):
    with tarfile.open(fileobj=(written := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("mine.csv"))
    for content in written.getvalue(), gzip.compress(gzip.compress(CSV)), b"\x28\xb5\x2f\xfd\0":
        advice(content, "is packed.*Unpack it")


@pytest.mark.parametrize(
    ("lists", "keys", "features"),
    [
        ("@inputs u, v\n@outputs sick", {}, ["u", "v"]),
        ("@INPUT U,v\n@output sick", {"keep": ["w"]}, ["u", "v", "w"]),
        ("@inputs u, v\n@outputs sick, ill", {"target": "sick"}, ["u", "v"]),
        ("@inputs u, v", {"target": "sick"}, ["u", "v"]),
    ],
)
def test_keels_inputs_are_the_features(read, lists, keys, features):
    data, about = read(keel(lists), **keys)
    assert (about["target"], [*data.number_names, *data.levels]) == ("sick", features)
    assert are_the_groups(data.groups)


def test_keels_lists_that_settle_nothing(advice):
    assert advice(keel("@outputs sick, ill"), "outputs.*`target`") == {"target": "ill"}
    advice(keel("@inputs u, z"), "line 8 lists 'z'")


def test_arffs_empty_level_and_omitted_string_are_values(read):
    rows = [
        f"{{0 {x}, {rest}3 {y}}}"
        for x, y, rest in zip(X[:, 0], Y, ["", "1 a, 2 b, ", "1 ?, 2 c, "] * 40, strict=True)
    ]
    data, _ = read(arff(["x real", "level {'',a}", "word string", "sick {0,1}"], rows))
    assert data.levels == {"level": ["''", "a"], "word": ["b", "c"]}
    assert data.codes[:3].tolist() == [[0, 0], [1, 0], [-1, 1]]


def test_a_folder_named_na_is_a_level_among_words_and_missing_among_numbers(read, tmp_path):
    table = TABLE.assign(region=["NA", "EU"] * 60, year=["2023", "2024", "NA"] * 40)
    table.to_parquet(tmp_path / "parts", partition_cols=["region", "year"])
    data, about = read(None, "parts", target="sick")
    assert (data.levels, about["missing_cells"]) == ({"region": ["EU", "NA"]}, 40)
    assert data.number_names[-1] == "year"


@pytest.mark.parametrize("level", ["4plus", "4 or more", "studio", "none", "X"])
def test_a_word_among_a_few_numbers_is_advised_as_a_level(read, advice, level):
    table = TABLE.assign(u=["1", "2", "3", level] * 30)
    assert advice(table, "^(?!.*missing)") == {"categorical": ["u"]}
    assert read(table, categorical=["u"])[0].levels == {"u": ["1", "2", "3", level]}


@pytest.mark.parametrize(
    ("value", "is_mark"),
    [(mark, True) for mark in ("--", "n.a.", "Unknown")]
    + [(level, False) for level in ("<0.5", "trace", "none")],
)
def test_only_a_mark_is_advised_as_missing(advice, value, is_mark):
    rows = [f"{x},{y}" for x, y in zip([*X[1:, 0], value], Y, strict=True)]
    for content in "\n".join(["x,sick", *rows]), arff(["x real", "sick {0,1}"], rows):
        assert advice(content, "holds").get("missing") == ([value] if is_mark else None)


@pytest.mark.parametrize("classes", [["$", "$$", "$$$"], ["-", "+", "++"], ["<", "=", ">"]])
def test_a_scale_of_signs_is_no_mark_of_a_missing_label(read, classes):
    _, about = read(TABLE.assign(sick=classes * 40), positive=classes[:1])
    assert about["classes"] == dict.fromkeys(classes, 40)


def test_a_total_in_delimited_text_is_refused_but_a_level_named_total_is_not(read, advice):
    advice(pd.concat([TABLE, TABLE.sum().to_frame().T]), "line 122 looks like a total")
    assert read(TABLE.assign(u=["partial", "total"] * 60))[1]["rows"] == 120


def test_parts_are_joined_in_order_and_in_their_widest_types(read, tmp_path):
    (folder := tmp_path / "year=2024" / "parts").mkdir(parents=True)
    table = TABLE.assign(u=np.where(np.arange(120) < 40, 7, X[:, 0]))
    for k in range(3):
        part = table[40 * k :][:40].set_axis(pd.RangeIndex(40, name="who"))
        part.astype({"u": float if k else int}).to_parquet(folder / f"{k}.parquet")
    data, _ = read(None, folder, group="who")
    assert data.numbers.tolist() == table[list("uvw")].to_numpy().tolist()
    assert data.groups.tolist() == data.groups[:40].tolist() * 3


def test_the_names_of_folders_stay_as_spelt(read, tmp_path, monkeypatch):
    codes = ["0450", "450", "a/b ü", None]
    TABLE.assign(**{"zip code": codes * 30}).to_parquet(tmp_path / "p", partition_cols="zip code")
    monkeypatch.chdir(tmp_path)
    dataset = Dataset(name="mine", path="p", target="sick")
    data, about = prepare(locate(dataset, "", "", 1), dataset)
    assert (data.levels, about["missing_cells"]) == ({"zip code": codes[:3]}, 30)

from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from boostbounds.data.dataset import Dataset
from boostbounds.data.prepare import prepare
from boostbounds.data.samples import Sample, Widening
from boostbounds.data.sources import locate
from boostbounds.data.splits import split_synthetic, split_table
from boostbounds.data.synthetic import draw

TWONORM = Dataset(name="t", synthetic="twonorm")


@pytest.mark.parametrize(
    ("identifier", "rows", "columns", "positives"),
    [
        (3, 3196, 36, 1669),
        (6, 20_000, 16, 10_060),
        (15, 699, 9, 241),
        (31, 1000, 20, 700),
        (40, 208, 60, 97),
        (44, 4601, 57, 1813),
        (54, 846, 18, 416),
        (56, 435, 16, 168),
        (59, 351, 34, 225),
        (1120, 19_020, 10, 6688),
        (1590, 48_842, 14, 11_687),
    ],
)
def test_bundled_datasets_have_their_published_sizes(identifier, rows, columns, positives):
    dataset = Dataset(name="d", openml=identifier)
    data, about = prepare(locate(dataset, "", "", 1), dataset)
    assert (about["origin"], about["rows"], (data.labels > 0).sum()) == ("bundle", rows, positives)
    assert about["numeric_columns"] + about["categorical_columns"] == columns


def test_the_bundled_corpus_holds_no_address_or_number():
    dataset = Dataset(name="d", bundled="spamassassin")
    data, _ = prepare(locate(dataset, "", "", 1), dataset)
    assert ((data.labels < 0).sum(), (data.labels > 0).sum()) == (4150, 1896)
    assert not set("".join(data.terms)) & set("@/.0123456789")


@pytest.mark.parametrize(("n", "sizes"), [(351, [35, 245, 71]), (48_842, [2000, 34_189, 12_653])])
def test_a_split_is_a_partition_of_the_stated_sizes(n, sizes):
    split = dict(split_table("d", 0, n))
    parts = [split[f"0/{part}/rows"] for part in ("design", "train", "test")]
    assert [len(part) for part in parts] == sizes
    assert sorted(np.concatenate(parts)) == list(range(n))


def test_noise_is_nested_and_flips_its_share():
    test = Sample(TWONORM, None, dict(split_synthetic("t", 0, 100)), 0).test
    some, more = (test.labels(noise) != test.clean_labels for noise in (0.1, 0.3))
    assert (more >= some).all()
    assert (some.mean(), more.mean()) == pytest.approx((0.1, 0.3), abs=0.01)
    assert (test.labels(0) == test.clean_labels).all()


@pytest.mark.parametrize(
    "kind",
    ["twonorm", "threenorm", "ringnorm", "hastie", "coin", "majority", "words", "long_servedio"],
)
def test_each_posterior_is_calibrated_and_small_samples_start_large_ones(kind):
    drawn, small = (draw(kind, n, ("test",), None, None) for n in (60_000, 50))
    bins = np.digitize(drawn.posterior, [0.02, 0.2, 0.4, 0.6, 0.8, 0.98])
    surprise = np.bincount(bins, (drawn.labels > 0) - drawn.posterior)
    assert (
        np.abs(surprise) <= 4 * np.sqrt(np.bincount(bins, drawn.posterior * (1 - drawn.posterior)))
    ).all()
    assert (sparse.csr_array(drawn.X[:50]) != sparse.csr_array(small.X)).nnz == 0
    assert drawn.labels[:50].tolist() == small.labels.tolist()


@pytest.mark.parametrize(
    ("kind", "error"), [("twonorm", 0.023), ("threenorm", 0.105), ("ringnorm", 0.015)]
)
def test_bayes_errors_are_near_breimans(kind, error):
    p = draw(kind, 100_000, ("test",), None, None).posterior
    assert np.minimum(p, 1 - p).mean() == pytest.approx(error, abs=0.004)


@pytest.mark.parametrize(
    ("kind", "correlation"), [("copies", 1), ("jittered", 0.99875), ("irrelevant", 0)]
)
def test_widening_keeps_the_features_and_adds_its_kind(kind, correlation):
    splits = dict(split_synthetic("t", 0, 20_000))
    narrow, wide = (
        Sample(TWONORM, None, splits, 0, w).train.X for w in (Widening(), Widening(**{kind: 3}))
    )
    np.testing.assert_array_equal(wide[:, :20], narrow)
    assert np.corrcoef(wide[:, 3], wide[:, 43])[0, 1] == pytest.approx(
        correlation, abs=2e-4 if correlation else 0.03
    )


@pytest.mark.parametrize("task", ["customers", "words"])
def test_grouped_and_sparse_rows_take_irrelevant_features(task):
    dataset = Dataset(name="t", synthetic=task, m=30, features=5)
    plain = Sample(dataset, None, dict(split_synthetic("t", 0, 30)), 0)
    wide = replace(plain, widening=Widening(irrelevant=3))
    assert wide.fitted.X.shape == (plain.fitted.X.shape[0], 15)
    assert (wide.fitted.X[:30] == wide.train.X).all()
    assert (wide.fitted.X[:, :5] == sparse.csr_array(plain.fitted.X).toarray()).all()

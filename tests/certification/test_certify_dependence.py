"""Near copies and time series get no bound from X, and independent rows keep theirs."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.signal import lfilter
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine
from sklearn.ensemble import RandomForestClassifier

from boostbounds import AdaBoost, certify
from boostbounds.certification.independence import likeness
from boostbounds.certification.rows import Rows


def found_in(X, y):
    return likeness(Rows.of("training", X, y, None)) or ""


def subjects(count, copies, jitter, d=5):
    """Repeated measurements in a random order, with a coin flip for each subject's label."""
    rng = np.random.default_rng(count)
    subject = rng.permutation(np.arange(count).repeat(copies))
    X = rng.normal(size=(count, d))[subject] + rng.normal(0, jitter, (len(subject), d))
    return X, rng.integers(2, size=count)[subject], subject


def series(memory, n=600):
    rng = np.random.default_rng(0)
    return lfilter([1], [1, -memory], rng.normal(size=(n, 4)), axis=0), rng.integers(2, size=n)


@pytest.mark.parametrize("model", [AdaBoost(5), RandomForestClassifier(5, random_state=0)])
def test_near_copies_get_no_value_without_groups_or_vouching(model):
    X, y, subject = subjects(100, 5, 0.01)
    table = certify(model.fit(X, y), X, y)
    assert table["value"].isna().all()
    assert table["reason"].str.contains("near copies.*groups=.*vouch=True").any()
    assert certify(model, X, y, vouch=True)["value"].notna().any()
    assert not certify(model, X, y, groups=subject)["reason"].str.contains("copies").any()


def test_a_time_series_gets_no_value_and_no_staged_certificate():
    model = AdaBoost(5).fit(*(sample := series(0.9)))
    assert certify(model, *sample)["value"].isna().all()
    with pytest.raises(ValueError, match="like the last"):
        model.staged_certificate(*sample)
    assert len(model.staged_certificate(*sample, vouch=True)) == 5


@pytest.mark.parametrize(
    "shape",
    [(300, 2, 1e-6), (300, 10, 1e-6, 1), (100, 20, 0.1), (25, 80, 0.05), (200, 3, 0.2, 50)],
    ids=str,
)
def test_near_copies_are_found_in_any_container(shape):
    X, y, _ = subjects(*shape)
    for rows in (X, sparse.csr_array(X), pd.DataFrame(X).assign(id=range(len(y)), ward="east")):
        assert "near copies" in found_in(rows, y)


def test_near_copies_are_found_in_one_class_and_in_text():
    rng = np.random.default_rng(0)
    rare = subjects(30, 8, 0.01)[0]
    assert found_in(np.vstack([rng.normal(size=(600, 5)), rare]), np.arange(840) >= 600)
    words = rng.integers(2000, size=(100, 20)).repeat(4, axis=0)
    words[:, 0] = range(400)
    texts = [" ".join(f"w{word}" for word in row) for row in words]
    assert "near copies" in found_in(texts, rng.integers(2, size=100).repeat(4))


@pytest.mark.parametrize("memory", [0.6, 0.95, 1])
def test_a_time_series_is_found_with_or_without_its_clock(memory):
    X, y = series(memory)
    uneven = np.random.default_rng(1).exponential(size=len(y)).cumsum()
    for rows in (X, np.column_stack([range(len(y)), X]), np.column_stack([uneven, X])):
        assert found_in(rows, y)


@pytest.mark.parametrize("n", [40, 300, 2000])
def test_sorting_alone_raises_no_doubt(n):
    rng = np.random.default_rng(n)
    shared = rng.normal(size=(n, 1))
    X, y = shared + rng.normal(0, 0.3, (n, 4)), shared[:, 0] + rng.normal(size=n) > 0
    for rows in (X, X.round(), shared ** [1, 2, 3], shared.clip(0.5) @ [[1, 1]] - 0.5):
        for keys in ([y], [rows[:, 0]], [-rows[:, 1], y], rows.T):
            order = np.lexsort(keys)
            assert not found_in(rows[order], y[order])


def test_names_that_count_the_rows_raise_no_doubt():
    X, y = series(0)
    assert not found_in(pd.DataFrame({"x": X[:, 0], "id": [f"row{k}" for k in range(len(y))]}), y)


@pytest.mark.parametrize("load", [load_iris, load_wine, load_breast_cancer, load_digits])
def test_familiar_tables_raise_no_doubt_as_they_come(load):
    assert not found_in(*load(return_X_y=True))

"""`certify` takes the training rows as training rows, and only others as fresh ones."""

from math import comb

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.ensemble import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from boostbounds import AdaBoost, certify
from boostbounds.certification.overlap import overlap, overlap_chance
from boostbounds.certification.rows import as_numbers

pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def draw(seed, n=300):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, 3))
    return X, np.where(X.sum(axis=1) + rng.standard_normal(n) > 0, "yes", "no")


X, y = draw(0)
SHUFFLE = np.random.default_rng(0).permutation(len(y))
OTHERS = {
    "fewer": (X[:200], y[:200]),
    "rows": draw(1),
    "labels": (X, y[SHUFFLE]),
}


def check_fresh(fresh, training, name):
    return overlap(*as_numbers(fresh, training), name)


@pytest.mark.parametrize("model", [AdaBoost(5), AdaBoostClassifier(n_estimators=5)])
def test_a_vote_refuses_other_rows_but_not_shuffled_ones(model):
    model.fit(X, y)
    shuffled = certify(model, X[SHUFFLE], y[SHUFFLE]).set_index("bound")["value"]
    assert shuffled["schapire"] == certify(model, X, y).set_index("bound")["value"]["schapire"]
    for kind in ("fewer", "rows", "labels"):
        with pytest.raises(ValueError, match="not the sample that the model was fitted on"):
            certify(model, *OTHERS[kind])


@pytest.mark.parametrize("model", [AdaBoost(30), AdaBoostClassifier(n_estimators=30)])
def test_a_vote_notices_two_labels_swapped_and_the_rows_it_gets_right(model):
    model.fit(X, y)
    right = model.predict(X) == y
    swapped = y.copy()
    pair = [np.flatnonzero((X > 0).all(axis=1) & (y == label))[0] for label in ("yes", "no")]
    swapped[pair] = swapped[pair[::-1]]
    for rows, labels in [(X[right], y[right]), (X, swapped)]:
        with pytest.raises(ValueError, match="not the sample"):
            certify(model, rows, labels)


def test_the_sample_is_known_in_any_container():
    rows = np.where(X > 1, np.nan, X.round())  # with zeros of both signs
    model = AdaBoost(3).fit(rows, y)
    for same in (sparse.coo_array(rows), rows.astype(np.float32), rows.tolist(), rows + 0):
        assert len(model.scored_vote(same, y).y) == len(y)
    with pytest.raises(ValueError, match="a row or a label differs"):
        certify(model, np.nan_to_num(rows), y)


def test_the_last_digit_matters_only_in_finding_the_reserved_rows():
    recomputed = np.nextafter(X, 9)
    assert len(AdaBoost(3).fit(X, y).scored_vote(recomputed, y).y) == len(y)
    with pytest.raises(ValueError, match="reserved for its grid"):
        certify(AdaBoost(3, thresholds="reserved").fit(X, y), recomputed, y)


@pytest.mark.parametrize(
    "model", [AdaBoostClassifier(n_estimators=3), GradientBoostingClassifier(n_estimators=3)]
)
@pytest.mark.parametrize("most", [2, 4])
def test_a_fit_with_weights_is_certified(model, most):
    with np.errstate(divide="ignore"):  # it takes the logarithm of each weight
        model.fit(X, y, sample_weight=np.random.default_rng(0).integers(0, most, len(y)))
    assert certify(model, X, y, held_out=draw(2)).set_index("bound")["value"]["test_set"] < 0.5


def test_a_model_that_is_not_the_vote_read_from_it_has_no_margin_bounds():
    class Contrary(AdaBoost):
        def predict(self, X):
            return super().predict(-X)

    theirs = AdaBoostClassifier(n_estimators=5).fit(X, y)
    last = theirs.estimators_[-1]
    last.predict = lambda rows: np.where(rows[:, 0].round() % 2, "yes", "no")  # as by category
    for model in (theirs, Contrary(5).fit(X, y)):
        with pytest.raises(ValueError, match="differs from its own decision_function"):
            certify(model, X, y)


def test_categorical_splits_are_not_read_as_thresholds():
    if "categorical_features" not in DecisionTreeClassifier().get_params():
        pytest.skip("scikit-learn's trees split by category from version 1.10")
    codes = np.random.default_rng(0).integers(6, size=(600, 2))
    odd = codes[:, 0] % 2
    voter = DecisionTreeClassifier(max_depth=1, categorical_features=[0, 1])
    model = AdaBoostClassifier(voter).fit(codes[:300], odd[:300])
    with pytest.raises(ValueError, match="categorical_features"):
        certify(model, codes[:300], odd[:300])
    table = certify(model, codes[:300], odd[:300], held_out=(codes[300:], odd[300:]))
    assert table.dropna(subset="value")["bound"].str.startswith("test_set").all()


def test_training_rows_are_refused_as_fresh_ones():
    model = LogisticRegression().fit(X, y)
    mixed = np.vstack([draw(1)[0], X[:40]])
    for fresh in ({"held_out": (X, y)}, {"unlabelled": X[:20]}, {"unlabelled": mixed}):
        with pytest.raises(ValueError, match="rows are also in X"):
            certify(model, X, y, **fresh)
    table = certify(model, X, y, unlabelled=np.vstack([draw(1, 50)[0], X[:6]])).set_index("bound")
    assert np.isnan(table.loc["twin", "value"])
    assert "6 of the 56 unlabelled rows are also in X" in table.loc["twin", "reason"]


def test_a_leak_is_seen_in_any_container():
    frame = pd.DataFrame({"n": np.arange(100), "word": ["a", "b", None, "d"] * 25})
    texts = [f"text {i}" for i in range(100)]
    for fresh, training in [
        (X.astype(np.float32), X),
        (sparse.csc_array(X), pd.DataFrame(X)),
        (X.reshape(-1, 3, 1), X.reshape(-1, 3, 1)),
        (frame.astype({"word": "category", "n": float}), frame),
        (1_750_000_000_000 + np.arange(50)[:, None], 1_750_000_000_000 + np.arange(200)[:, None]),
        (frame.to_numpy(), frame),
        (frame.to_dict("records"), frame.to_dict("records")),
        (pd.Series(texts, name="text"), texts),
        (np.array(texts), tuple(texts)),
    ]:
        with pytest.raises(ValueError, match="also in X"):
            check_fresh(fresh, training, "unlabelled")


@pytest.mark.parametrize("values", [1, 2, 30, 500, 20_000])
def test_repeats_in_discrete_data_are_ordinary(values):
    rng = np.random.default_rng(values)
    for n in (30, 500, 500, 5000):
        fresh, training = rng.integers(values, size=(n, 1)), rng.integers(values, size=(500, 1))
        assert check_fresh(fresh, training, "held-out") is None
    if values >= 30:
        with pytest.raises(ValueError, match="also in X"):
            check_fresh(training, training, "held-out")


@pytest.mark.parametrize("singles", [0, 10, 200])
def test_the_chance_of_an_overlap_is_no_less_than_the_exact_one(singles):
    """30 keys stand twice in the pool, and 30 of its rows are dealt to the fresh set."""

    def deals_that_split(split):
        both = range((30 - split) // 2 + 1)
        others = sum(comb(30 - split, k) * comb(singles, 30 - split - 2 * k) for k in both)
        return comb(30, split) * 2**split * others

    for split in range(10, 31, 2):
        whole = np.arange(split, split + (30 - split) // 2).repeat(2)
        fresh = np.append(np.arange(split), whole)
        rest = np.setdiff1d(np.arange(split, 30), whole).repeat(2)
        training = np.concatenate([np.arange(split), rest, 30 + np.arange(singles)])
        exact = sum(map(deals_that_split, range(split, 31))) / comb(60 + singles, 30)
        assert exact <= overlap_chance(fresh, training) * (1 + 1e-9)
    assert overlap_chance(fresh, training) < 1e-6  # with every pair split

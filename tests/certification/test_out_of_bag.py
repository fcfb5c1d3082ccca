"""The out-of-bag bound, against a loop over pairs, and with leaks that it must notice."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import brentq
from scipy.special import rel_entr
from sklearn import config_context
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import BaggingClassifier, ExtraTreesClassifier, RandomForestClassifier
from sklearn.svm import SVC
from sklearn.tree import ExtraTreeClassifier

from boostbounds import certify

X, Y = make_classification(400, 8, n_informative=5, n_classes=3, random_state=0)
SMALL = {"n_estimators": 6, "random_state": 0}
ALLOWED = [
    RandomForestClassifier(**SMALL, min_samples_leaf=3),
    ExtraTreesClassifier(**SMALL, bootstrap=True, max_samples=0.5),
    BaggingClassifier(**SMALL, max_features=0.6),
    BaggingClassifier(ExtraTreeClassifier(max_depth=4), **SMALL, bootstrap=False, max_samples=0.5),
]


def row_of(model, X=X, y=Y, **more):
    return certify(model, X, y, **more).set_index("bound").loc["out_of_bag"]


def member_chances(model, k, rows):
    columns = model.estimators_features_[k] if hasattr(model, "estimators_features_") else ...
    member, chances = model.estimators_[k], np.zeros((len(rows), len(model.classes_)))
    chances[:, member.classes_.astype(int)] = member.predict_proba(rows[:, columns])
    return chances


def by_hand(model, X, y, bags):
    losses = [1 - member_chances(model, k, X)[range(len(y)), y] for k in range(len(bags))]
    terms, counts = [], []
    for a, b in product(range(len(bags)), repeat=2):
        rows = sorted(set(range(len(y))) - {*bags[a], *bags[b]})
        terms.append(np.mean(losses[a][rows] * losses[b][rows]))
        counts.append(len(rows))
    t, n = np.mean(terms), min(counts)
    nats = np.log(2 * n**0.5 / 0.05) / n
    return 4 * brentq(lambda p: rel_entr(t, p) + rel_entr(1 - t, 1 - p) - nats, t, 1 - 1e-12)


@pytest.mark.parametrize("model", ALLOWED)
def test_the_value_is_that_of_a_loop_over_all_pairs(model):
    fitted = clone(model).fit(X, Y)
    expected = by_hand(fitted, X, Y, fitted.estimators_samples_)
    assert row_of(fitted)["value"] == pytest.approx(expected, abs=1e-7)
    assert row_of(fitted, sparse.csr_array(X))["value"] == pytest.approx(expected, abs=1e-7)


def changes_with_the_rows_outside_its_bag(model, gaps=False):
    first, rng = clone(model).fit(X, Y), np.random.default_rng(0)
    outside = np.setdiff1d(range(len(Y)), first.estimators_samples_[0])
    other, labels = X.copy(), Y.copy()
    other[outside] = 9 * rng.normal(size=(len(outside), X.shape[1]))
    other[outside[:20]] *= np.nan if gaps else 1
    labels[outside] = rng.permutation(Y[outside])
    members = (fit.estimators_[0] for fit in (first, clone(model).fit(other, labels)))
    return not np.array_equal(*(m.predict(X[:, : m.n_features_in_]) for m in members))


@pytest.mark.parametrize("gaps", [False, True])
@pytest.mark.parametrize("model", ALLOWED)
def test_an_allowed_member_is_blind_to_the_rows_outside_its_bag(model, gaps):
    assert not changes_with_the_rows_outside_its_bag(model, gaps)


def test_a_member_that_is_not_blind_is_found_out_and_gets_no_value():
    model = BaggingClassifier(SVC(), **SMALL)
    assert changes_with_the_rows_outside_its_bag(model)
    assert "bagged decision trees" in row_of(model.fit(X, Y))["reason"]


def test_on_coin_flips_it_holds_and_a_leak_of_the_bags_would_not():
    rng = np.random.default_rng(0)
    rows, coins = rng.normal(size=(2000, 3)), rng.integers(2, size=2000)
    forest = RandomForestClassifier(12, random_state=0).fit(rows, coins)
    assert by_hand(forest, rows, coins, [[]] * 12) < 0.5 < row_of(forest, rows, coins)["value"]
    order = rng.permutation(2000)  # which would turn rows of a bag into rows outside it
    assert "in this order" in row_of(forest, rows[order], coins[order])["reason"]


@pytest.mark.parametrize(
    ("options", "fit", "more", "reason"),
    [
        ({"class_weight": "balanced"}, {}, {}, "class_weight"),
        ({"warm_start": True}, {}, {}, "warm_start"),
        ({"bootstrap": False}, {}, {}, "no row outside"),
        ({}, {"sample_weight": 1 + (Y == 0)}, {}, "weight"),
        ({}, {}, {"groups": np.arange(400) // 2}, "groups"),
    ],
)
def test_bags_that_may_depend_on_a_row_give_no_value(options, fit, more, reason):
    row = row_of(RandomForestClassifier(**SMALL, **options).fit(X, Y, **fit), **more)
    assert np.isnan(row["value"])
    assert reason in row["reason"]


@pytest.mark.parametrize("model", ALLOWED)
def test_mild_weights_give_no_value_and_equal_ones_do(model):
    mild, equal = (clone(model).fit(X, Y, sample_weight=1 + step * Y) for step in (0.05, 0.0))
    before = mild.predict_proba(X), mild.get_params(), mild.estimators_samples_
    assert np.isnan(row_of(mild)["value"])
    assert "weight" in row_of(mild)["reason"]
    assert row_of(equal)["value"] > 0
    after = mild.predict_proba(X), mild.get_params(), mild.estimators_samples_
    np.testing.assert_equal(before, after)


def test_a_member_may_lack_a_class():
    """With metadata routing, a member is fitted on its bag's rows alone."""
    y = np.append(0, Y[1:] + 1)
    with config_context(enable_metadata_routing=True):
        model = BaggingClassifier(**SMALL, max_samples=0.3).fit(X, y)
        value = row_of(model, y=y)["value"]
    assert any(0 not in bag for bag in model.estimators_samples_)
    assert value == pytest.approx(by_hand(model, X, y, model.estimators_samples_), abs=1e-7)


def test_clipped_leaves_are_named_as_the_reason():
    model = RandomForestClassifier(10, random_state=0, monotonic_cst=[1] + [0] * 7).fit(X, Y > 0)
    assert "monotonic_cst" in row_of(model, y=Y > 0)["reason"]


@pytest.mark.parametrize("levels", [[3, 5, 8], ["a", "b", "c"]])
def test_a_forest_that_encodes_categories_keeps_its_other_values(levels):
    if "categorical_features" not in RandomForestClassifier().get_params():
        pytest.skip("scikit-learn's forests split by category from version 1.10")
    rows, y = pd.DataFrame({"x": X[:, 0], "level": np.take(levels, Y)}), X[:, 0] + X[:, 1] > 0
    model = RandomForestClassifier(**SMALL, categorical_features=["level"]).fit(rows[:300], y[:300])
    table = certify(model, rows[:300], y[:300], held_out=(rows[300:], y[300:])).set_index("bound")
    assert "categorical_features" in table["reason"]["out_of_bag"]
    assert table["value"]["test_set"] > 0

"""The public interface: `AdaBoost` and `certify`."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from boostbounds import AdaBoost, certify
from boostbounds.boosting.from_sklearn import read_sklearn
from boostbounds.boosting.voter_class import VoterClass
from boostbounds.bounds.registry import BOUNDS


@pytest.fixture(scope="module")
def sample():
    rng = np.random.default_rng(0)
    X = rng.standard_normal((600, 3))
    return X, np.where(X.sum(axis=1) + rng.standard_normal(600) / 2 > 0, "yes", "no")


@parametrize_with_checks([AdaBoost(10), AdaBoost(10, max_depth=2, thresholds=15)])
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


def test_votes_probabilities_and_margins_agree(sample):
    X, y = sample
    model = AdaBoost(30).fit(X, y)
    vote = model.decision_function(X)
    np.testing.assert_allclose(model.predict_proba(X)[:, 1], 1 / (1 + np.exp(-2 * vote)))
    np.testing.assert_allclose(
        model.margins(X, y), np.where(y == "yes", vote, -vote) / model.alphas_.sum()
    )
    with pytest.raises(ValueError, match="'maybe'"):
        model.margins(X[:1], ["maybe"])


@pytest.mark.parametrize(
    ("thresholds", "size"),
    [
        ([0, 1], 2 * 6 + 2),
        ([[0], [], [1, 2]], 2 * 3 + 2),
        (None, 2 * 3 * 2**64),
        (7, 2 * 3 * 2**64),
    ],
)
def test_only_a_fixed_grid_is_a_small_class(sample, thresholds, size):
    table = certify(AdaBoost(10, thresholds=thresholds).fit(*sample), *sample)
    assert table["log_h"].tolist() == pytest.approx([math.log(size)] * len(BOUNDS))


@pytest.mark.parametrize("thresholds", [0, 1.5, "many", [[0], [1]], [np.nan]])
def test_bad_thresholds_are_refused(sample, thresholds):
    with pytest.raises(ValueError, match="thresholds"):
        AdaBoost(thresholds=thresholds).fit(*sample)


def test_the_counts_of_a_class_cover_an_enumeration():
    points = np.array(list(itertools.product([0, 1, 2], repeat=2)))
    splits = [points[:, f] > t for f in range(2) for t in (0.5, 1.5)]
    stumps = {tuple(np.where(s, a, b)) for s in splits for a in (0, 1) for b in (0, 1)}
    trees = {tuple(np.where(s, a, b)) for s in splits for a in stumps for b in stumps}
    assert math.exp(VoterClass(1, 2, 4).log_size) == pytest.approx(len(stumps))
    assert math.exp(VoterClass(2, 2, 4).log_size) >= len(trees)
    assert VoterClass.on_all_floats(1, 1).vc_dimension == 2
    assert VoterClass.on_all_floats(20, 1).vc_dimension == 8  # 2^8 <= 40 * 7 + 2, but 2^9 > 322


def test_certify_lists_every_bound_with_a_value_or_a_reason(sample):
    X, y = sample
    frame = pd.DataFrame(X, columns=list("abc"))
    table = certify(AdaBoost(20, thresholds=[-1, 0, 1]).fit(frame, y), frame, y).set_index("bound")
    assert list(table.index) == [bound.name for bound in BOUNDS]
    assert (table["value"].isna() == (table["reason"] != "")).all()
    assert "no part in training" in table.loc["test_set", "reason"]
    assert table.loc["lahaie", "status"] == "claimed"
    assert table.loc["certificate", "train_error"] < table.loc["certificate", "value"] < 0.5


@pytest.mark.parametrize("depth", [1, 3])
def test_scikit_learns_vote_is_read_with_its_scaling_undone(sample, depth):
    X, y = sample
    model = AdaBoostClassifier(DecisionTreeClassifier(max_depth=depth), n_estimators=25).fit(X, y)
    vote, voter_class = read_sklearn(model)
    on_thresholds = np.tile(vote.thresholds[1:, None], 3)
    rows = np.vstack([X, on_thresholds]).astype(np.float32).astype(float)
    np.testing.assert_allclose(
        vote.scores(rows, [25])[0] / vote.total(25), model.decision_function(rows) / 2, atol=1e-12
    )
    errors = model.estimator_errors_
    assert vote.total(25) == pytest.approx(np.log((1 - errors) / errors).sum() / 2)
    assert voter_class.n_splits == 3 * 2**32
    assert certify(model, X, y)["train_error"][0] == pytest.approx(1 - model.score(X, y))


@pytest.mark.parametrize(
    ("model", "classes", "reason"),
    [
        (AdaBoostClassifier(), 3, "3 classes"),
        (AdaBoostClassifier(LogisticRegression()), 2, "LogisticRegression"),
        (AdaBoostClassifier(DecisionTreeClassifier()), 2, "max_depth=None"),
        (RandomForestClassifier(2), 2, "RandomForestClassifier"),
    ],
)
def test_certify_says_why_it_refuses(sample, model, classes, reason):
    X = sample[0]
    y = np.digitize(X[:, 0], [0, 1][: classes - 1])
    with pytest.raises((TypeError, ValueError), match=reason):
        certify(model.fit(X, y), X, y)


def test_certify_checks_its_arguments(sample):
    with pytest.raises(NotFittedError):
        certify(AdaBoost(), *sample)
    with pytest.raises(ValueError, match="delta"):
        certify(AdaBoost(2).fit(*sample), *sample, delta=5)

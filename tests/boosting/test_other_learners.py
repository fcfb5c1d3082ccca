import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit

from boostbounds.boosting import svm
from boostbounds.boosting.boost import as_discrete_votes, boost, boost_confidence_rated
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.guarantee import check_margin_product
from boostbounds.boosting.losses import ArcGvLoss, LogisticLoss
from boostbounds.boosting.max_margin import best_shares, maximise_least_margin
from boostbounds.boosting.search import SearchSpace
from boostbounds.data.synthetic import draw


def task(kind="twonorm", m=150, seed=0):
    drawn = draw(kind, m, ("test", seed), None, None)
    return drawn.X, drawn.labels


def least_margin(vote, X, y, rounds):
    return (y * vote.scores(X, [rounds])[0]).min() / vote.total(rounds)


def test_confidence_rated_stumps_equal_a_plain_implementation():
    X, y = task("hastie", 301)
    grid, votes = np.linspace(-2, 2, 7), np.zeros(301)
    for _ in range(30):
        w = np.exp(-y * votes) / np.exp(-y * votes).sum()
        sides = [x > t for x in X.T for t in grid]
        masses = np.array(
            [[[w[(s == b) & (y == c)].sum() for c in (-1, 1)] for b in (0, 1)] for s in sides]
        )
        best = np.sqrt(masses.prod(axis=2)).sum(axis=1).argmin()
        smoothed = masses[best] + 1 / 301
        votes += np.log(smoothed[:, 1] / smoothed[:, 0])[sides[best].astype(int)] / 2
    boosted = boost_confidence_rated(SearchSpace.of(X, Grid.of([grid] * 10), 1), y, 30)
    np.testing.assert_allclose(boosted.ensemble.scores(X, [30])[0], votes, atol=1e-9)
    assert boosted.log_normalisers.sum() == pytest.approx(np.log(np.exp(-y * votes).mean()))
    check_margin_product(boosted.ensemble, boosted.log_normalisers, X, y)


def test_a_real_valued_tree_is_a_vote_of_discrete_ones_of_the_same_total_weight():
    leaves = np.random.default_rng(0).standard_normal((50, 8)).round(1)
    signs, alphas = as_discrete_votes(leaves)
    rebuilt = (alphas[:, None] * np.where(signs, 1, -1)).reshape(50, 8, 8).sum(axis=1)
    np.testing.assert_allclose(rebuilt, leaves, atol=1e-12)
    np.testing.assert_allclose(alphas.reshape(50, 8).sum(axis=1), np.abs(leaves).max(axis=1))


def test_confidence_rated_stumps_reach_hasties_figure():
    X, y = task("hastie", 12_000)
    space = SearchSpace.of(X[:2000], None, 1, confident=True)
    vote = boost_confidence_rated(space, y[:2000], 400).ensemble
    assert np.mean(y[2000:] * vote.scores(X[2000:], [400])[0] <= 0) < 0.07


def test_each_logistic_step_zeroes_the_slope_of_the_deviance():
    X, y = task("threenorm")
    vote = boost(SearchSpace.of(X, None, 1), y, 60, LogisticLoss).ensemble
    margins = y * vote.scores(X, range(61))
    slopes = (expit(-2 * margins[1:]) * np.sign(np.diff(margins, axis=0))).sum(axis=1)
    np.testing.assert_allclose(slopes, 0, atol=1e-9)


def test_logistic_boosting_survives_margins_in_the_thousands():
    X, y = task(m=30)
    vote = boost(SearchSpace.of(X, None, 1), y, 3000, LogisticLoss).ensemble
    assert 1000 < (y * vote.scores(X, [3000])[0]).max() < np.inf


def test_arc_gv_takes_breimans_step():
    X, y = task(m=60)
    boosted = boost(SearchSpace.of(X, None, 1), y, 80, ArcGvLoss)
    least = [0, *(max(0, least_margin(boosted.ensemble, X, y, t)) for t in range(1, 80))]
    assert max(least) > 0.1
    expected = np.arctanh(1 - 2 * boosted.errors) - np.arctanh(least)
    np.testing.assert_allclose(np.abs(boosted.ensemble.alphas), expected, atol=1e-9)


@pytest.mark.parametrize("seed", range(4))
def test_the_programmes_least_margin_is_never_under_adaboosts(seed):
    X, y = task("threenorm", 400, seed)
    vote, checkpoints = boost(SearchSpace.of(X, None, 1), y, 80).ensemble, [1, 10, 80]
    solved = maximise_least_margin(vote, X, y, checkpoints)
    for rounds in checkpoints:
        assert least_margin(solved, X, y, rounds) >= least_margin(vote, X, y, rounds) - 1e-9


def test_adding_rows_on_demand_reaches_the_value_of_the_dual_programme():
    agreement = np.where(np.random.default_rng(0).random((30, 1500)) < 0.75, 1, -1)
    dual = linprog(
        np.append(np.zeros(1500), 1),
        A_ub=np.column_stack([agreement, -np.ones(30)]),
        b_ub=np.zeros(30),
        A_eq=[np.append(np.ones(1500), 0)],
        b_eq=[1],
        bounds=[(0, None)] * 1500 + [(None, None)],
    )
    assert (best_shares(agreement, np.eye(30)[0]) @ agreement).min() == pytest.approx(dual.fun)


@pytest.mark.parametrize("offset", [False, True])
@pytest.mark.parametrize("cost", [None, 2.0])
def test_the_svm_meets_its_optimality_conditions_and_rests_on_its_support_vectors(cost, offset):
    X, y = task(m=80)
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    solution = svm.solve(X, y, cost, offset)
    margins, a = y * (X @ solution.weights + solution.offset), solution.multipliers
    at_cap = a > (cost or np.inf) - 1e-6
    assert a.min() >= 0
    assert a.max() <= (cost or np.inf) + 1e-9
    assert (margins[~at_cap] > 1 - 1e-3).all()
    assert (margins[a > 0] < 1 + 1e-3).all()
    assert (a @ y if offset else solution.offset) == pytest.approx(0, abs=1e-6)
    refitted = svm.solve(X[a > 0], y[a > 0], cost, offset)
    assert 0 < (a > 0).sum() < 80
    np.testing.assert_allclose(refitted.weights, solution.weights, atol=2e-3)


def test_a_hard_margin_on_inseparable_rows_gives_a_reason():
    X, y = task("coin", 200)
    with pytest.raises(svm.NoSolution, match="not linearly separable"):
        svm.solve(X, y, None, True)


@pytest.mark.parametrize("offset", [False, True])
def test_both_kinds_of_svm_score_rows_as_their_solution_does(offset):
    X, y = task(m=60)
    grid = Grid.from_rows(X, 3)
    vote, _ = svm.fit_on_voters(X, y, grid, None, offset, rounds=1)
    assert (y * vote.scores(X, [1])[0]).min() == pytest.approx(1, abs=1e-3)
    plane, solution = svm.fit_on_features(X[:20], X, y, None, offset)
    assert np.linalg.norm(plane.examples(100 * X), axis=1) == pytest.approx(1)
    length = np.linalg.norm([*solution.weights, solution.offset]) * np.sqrt(1 + offset)
    assert (y * plane.scores(X, [1])[0]).min() == pytest.approx(1 / length, rel=1e-3)

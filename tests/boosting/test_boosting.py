"""The compiled booster against slow, plain ones."""

import numpy as np
import pytest
from scipy import sparse
from scipy.special import logsumexp
from sklearn.ensemble import AdaBoostClassifier
from sklearn.tree import DecisionTreeClassifier

from boostbounds import AdaBoost
from boostbounds.boosting.boost import boost
from boostbounds.boosting.ensemble import BLOCK_ROWS
from boostbounds.boosting.grid import Grid, midpoints, quantile_thresholds
from boostbounds.boosting.guarantee import check_margin_product
from boostbounds.boosting.kernels.bits import unpack
from boostbounds.boosting.kernels.histograms import CACHED_ENTRIES
from boostbounds.boosting.losses import ArcGvLoss, ExponentialLoss, LogisticLoss, UnclippedArcGvLoss
from boostbounds.boosting.search import SearchSpace


def noisy_task(seed, m=120, d=4, awkward=False):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((m, d))
    y = np.where(X[:, 0] + X[:, 1] ** 2 - 1 + rng.standard_normal(m) > 0, 1, -1)
    if awkward:
        X[:, 1] = X[:, 1].round()
        X[rng.random(m) < 0.7, 2] = 0
        X[rng.random(m) < 0.2, 0] = np.nan
    return X, y


def every_stump(X, thresholds):
    outputs = [np.where(x > t, 1, -1) for x, ts in zip(X.T, thresholds, strict=True) for t in ts]
    outputs.append(np.ones(len(X)))
    return np.vstack([outputs, np.negative(outputs)])


def all_cuts(X):
    return [np.append(-np.inf, np.unique(x[~np.isnan(x)])) for x in X.T]


def brute_force(outputs, y, rounds):
    votes, errors = np.zeros(len(y)), []
    for _ in range(rounds):
        weights = np.exp(-y * votes - logsumexp(-y * votes))
        eps = (outputs != y) @ weights
        errors.append(eps.min())
        votes += np.log(1 / eps.min() - 1) / 2 * outputs[eps.argmin()]
    return votes, np.array(errors)


def replay(model, X, y):
    """Before each round, the weights that the stored vote implies; and that round's mistakes."""
    margins = y * model._ensemble.scores(X, range(model.n_rounds_ + 1))
    weights = np.exp(-margins[:-1] - logsumexp(-margins[:-1], axis=1, keepdims=True))
    return weights, np.diff(margins, axis=0) < 0


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("grid", [None, [-np.inf, -1, -0.3, 0, 0.4, 1.2]])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_every_round_picks_a_stump_of_least_error(seed, grid, form):
    X, y = noisy_task(seed, awkward=True)
    model = AdaBoost(150, thresholds=grid).fit(form(X), y)
    wrong = every_stump(X, all_cuts(X) if grid is None else [grid] * 4) != y
    weights, mistakes = replay(model, form(X), y)
    least = (weights @ wrong.T).min(axis=1)
    np.testing.assert_allclose((weights * mistakes).sum(axis=1), least, atol=1e-12)
    np.testing.assert_allclose(model.errors_, least, atol=1e-12)


@pytest.mark.parametrize("m", [1, 2, 5, 40, 300, 2000])
def test_of_equally_good_stumps_the_first_is_picked(m):
    rng = np.random.default_rng(m)
    for _ in range(15):
        X = np.floor(rng.random((m, 4)) ** 3 * [m, 30, 3, 1])
        X[rng.random(m) < 0.2, 1] = np.nan
        y, weights = rng.choice([-1, 1], m), rng.integers(3, size=m)
        outputs = np.roll(np.split(every_stump(X, all_cuts(X)), 2)[0], 1, axis=0)
        edges = outputs @ (y * weights)
        first = np.abs(edges).argmax()
        search = SearchSpace.of(X, None, 1).search(y)
        search.best(weights.astype(float))
        wrong = unpack(search.mistakes, m)
        if edges[first]:
            np.testing.assert_array_equal(wrong, np.sign(edges[first]) * outputs[first] != y)
        else:
            assert 2 * weights @ wrong == weights.sum()


def test_the_vote_equals_the_brute_force_boosters():
    X, y = noisy_task(0, m=401)
    grid = np.linspace(-2, 2, 9)
    votes, errors = brute_force(every_stump(X, [grid] * 4), y, 200)
    model = AdaBoost(200, thresholds=grid).fit(X, y)
    np.testing.assert_allclose(model.errors_, errors, atol=1e-12)
    np.testing.assert_allclose(model.decision_function(X), votes, atol=1e-9)


@pytest.mark.parametrize("thresholds", [None, 255])
def test_it_stays_exact_over_ten_thousand_noisy_rounds(thresholds):
    X, y = noisy_task(1, m=60, d=6)
    model = AdaBoost(10_000, thresholds=thresholds).fit(X, y)
    weights, _ = replay(model, X, y)
    assert model.n_rounds_ == 10_000
    assert (weights == 0).any(), "some weights should have underflowed"
    least = (weights @ (every_stump(X, all_cuts(X)) != y).T).min(axis=1)
    np.testing.assert_allclose(model.errors_, least, atol=1e-9)


@pytest.mark.parametrize("depth", [2, 3])
def test_trees_agree_with_scikit_learns_which_also_split_by_gini(depth):
    X, y = noisy_task(2, m=2000)
    X = X.astype(np.float32)
    ours = AdaBoost(15, max_depth=depth).fit(X, y)
    theirs = AdaBoostClassifier(DecisionTreeClassifier(max_depth=depth), n_estimators=15).fit(X, y)
    np.testing.assert_allclose(ours.errors_, theirs.estimator_errors_, atol=1e-10)
    np.testing.assert_allclose(ours.margins(X, y), y * theirs.decision_function(X) / 2, atol=1e-9)


def test_sparse_and_dense_rows_give_the_same_trees():
    X, y = noisy_task(3, m=300, awkward=True)
    dense, thin = (AdaBoost(40, max_depth=3).fit(rows, y) for rows in (X, sparse.csr_array(X)))
    np.testing.assert_array_equal(dense.alphas_, thin.alphas_)
    np.testing.assert_array_equal(
        dense.decision_function(X), thin.decision_function(sparse.csc_array(X))
    )


@pytest.mark.parametrize("options", [{}, {"thresholds": 31}, {"thresholds": 31, "max_depth": 3}])
def test_copied_features_do_not_change_the_vote(options):
    X, y = noisy_task(4, m=20_000)
    vote = AdaBoost(12, **options).fit(X, y).decision_function(X)
    doubled = np.hstack([X, X])
    np.testing.assert_array_equal(
        AdaBoost(12, **options).fit(doubled, y).decision_function(doubled), vote
    )


@pytest.mark.parametrize("d", [1, 3, 4, 6, 9])
def test_sums_by_column_give_the_vote_of_sums_by_row(d):
    rng = np.random.default_rng(d)
    X = rng.standard_normal((500, d))
    y = X.sum(axis=1) + rng.standard_normal(500) > 0
    by_column, by_row = (AdaBoost(100, thresholds=15).fit(v, y) for v in (X, sparse.csr_array(X)))
    np.testing.assert_array_equal(by_column.decision_function(X), by_row.decision_function(X))


def test_a_table_large_enough_for_prefetching_gives_the_vote_of_a_small_one():
    X, y = noisy_task(4, m=20_000)
    wide = np.tile(X, CACHED_ENTRIES // X.size + 1)
    small, large = (AdaBoost(5, max_depth=2, thresholds=31).fit(rows, y) for rows in (X, wide))
    np.testing.assert_array_equal(large.decision_function(wide), small.decision_function(X))


def test_a_perfect_voter_ends_the_fit_with_a_finite_weight():
    X = np.arange(10.0)[:, None]
    model = AdaBoost().fit(X, X[:, 0] > 3)
    assert (model.stop_reason_, model.n_rounds_) == ("perfect voter", 1)
    assert model.alphas_ == pytest.approx([np.log(21) / 2])
    assert (model.margins(X, X[:, 0] > 3) == 1).all()


def test_a_late_perfect_voter_decides_alone():
    X, y = noisy_task(0, m=40)
    model = AdaBoost(500, max_depth=5).fit(X, y)
    assert model.stop_reason_ == "perfect voter"
    assert model.n_rounds_ > 1
    assert model.alphas_[-1] > model.alphas_[:-1].sum()


def test_xor_defeats_stumps_but_not_trees():
    X, y = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 5), np.array([0, 1, 1, 0] * 5)
    stumps = AdaBoost().fit(X, y)
    assert (stumps.stop_reason_, stumps.n_rounds_) == ("useless voter", 0)
    assert not stumps.margins(X, y).any()
    assert AdaBoost(max_depth=2).fit(X, y).score(X, y) == 1


def test_a_constant_voter_is_chosen_when_it_is_best():
    X, y = np.arange(9.0)[:, None], np.array([1, 1, 1, 1, -1, 1, 1, 1, 1])
    assert AdaBoost(1).fit(X, y).errors_ == pytest.approx([1 / 9])


def test_the_margin_product_is_asserted_and_can_fail():
    X, y = noisy_task(5)
    boosted = boost(SearchSpace.of(X, None, 1), y, 100)
    expected = np.log(2 * np.sqrt(boosted.errors * (1 - boosted.errors)))
    np.testing.assert_allclose(boosted.log_normalisers, expected, atol=1e-12)
    check_margin_product(boosted.ensemble, boosted.log_normalisers, X, y)
    with pytest.raises(AssertionError, match="round 1"):
        check_margin_product(boosted.ensemble, boosted.log_normalisers - 2, X, y)


def test_thresholds_separate_neighbouring_floats_and_missing_values():
    low = np.array([1.0, np.nextafter(1.0, 2), 1e308, -np.inf])
    high = np.array([np.nextafter(1.0, 2), np.nextafter(low[1], 2), 1.7e308, 0])
    assert ((low <= midpoints(low, high)) & (midpoints(low, high) < high)).all()
    assert quantile_thresholds(np.arange(100.0), 3).tolist() == [24.5, 49.5, 74.5]
    assert quantile_thresholds(np.array([1, np.nan, 2]), 3).tolist() == [-np.inf, 1.5]


def test_the_measured_rademacher_complexity_uses_the_exact_supremum():
    X, _ = noisy_task(6, m=50)
    grid = Grid.from_rows(X, 5)
    outputs = every_stump(X, np.split(grid.thresholds, grid.offsets[1:-1]))
    rng = np.random.default_rng(0)
    expected = np.mean(
        [(outputs @ (rng.integers(2, size=50) * 2 - 1)).max() / 50 for _ in range(20)]
    )
    measured = SearchSpace.of(X, grid, 1).rademacher(50, 20, np.random.default_rng(0))
    assert measured == pytest.approx(expected)


@pytest.mark.parametrize("loss", [ExponentialLoss, ArcGvLoss, LogisticLoss])
@pytest.mark.parametrize("depth", [1, 2])
def test_whole_starting_weights_act_as_copies_of_their_rows(loss, depth):
    X, y = noisy_task(7, m=400)
    grid, copies = Grid.from_rows(X, 7), np.random.default_rng(0).integers(4, size=400)
    space = SearchSpace.of(X, grid, depth)
    weighted = boost(space, y, 25, loss, sample_weight=copies / 7)
    copied = boost(
        SearchSpace.of(X.repeat(copies, axis=0), grid, depth), y.repeat(copies), 25, loss
    )
    np.testing.assert_allclose(weighted.ensemble.alphas, copied.ensemble.alphas, atol=1e-9)


def test_a_voter_that_errs_only_on_weightless_rows_is_perfect():
    X, y = np.arange(5.0)[:, None], np.array([1, -1, -1, 1, 1])
    boosted = boost(SearchSpace.of(X, None, 1), y, 9, sample_weight=np.array([0, 1, 2, 1, 1]))
    assert boosted.stop_reason == "perfect voter"
    assert np.abs(boosted.ensemble.alphas) == pytest.approx([np.log(11) / 2])


@pytest.mark.parametrize("count", [None, 7])
@pytest.mark.parametrize("depth", [1, 3])
@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_the_space_of_some_rows_is_the_one_built_from_them_alone(count, depth, form):
    X, y = noisy_task(8, m=200, awkward=True)
    grid, rows = count and Grid.from_rows(X, count), np.random.default_rng(0).permutation(200)[:150]
    shared = boost(SearchSpace.of(form(X), grid, depth).of_rows(rows), y[rows], 30).ensemble
    alone = boost(SearchSpace.of(form(X[rows]), grid, depth), y[rows], 30).ensemble
    np.testing.assert_equal(vars(shared), vars(alone))


def test_unfloored_arc_gv_takes_breimans_step_at_negative_margins_too():
    X, y = noisy_task(9)
    boosted = boost(SearchSpace.of(X, None, 1), y, 40, UnclippedArcGvLoss)
    alphas = np.abs(boosted.ensemble.alphas)
    least = (y * boosted.ensemble.scores(X, range(1, 40))).min(axis=1) / alphas.cumsum()[:-1]
    steps = alphas - np.log(1 / boosted.errors - 1) / 2
    assert steps[:2] == pytest.approx([0, np.log(2e12) / 2], abs=1e-3)
    above = least > -0.999
    assert (least[above] < 0).any()
    np.testing.assert_allclose(steps[1:][above], -np.arctanh(least[above]), atol=1e-8)


def greedy_splits(answers, masses, rows, depth, node=0):
    """Each node's first split of least Gini impurity, by the formula and with no short cut."""
    negative, positive = masses[:, rows].sum(axis=1)
    if not (depth and negative and positive):
        return {}
    n1, p1 = masses[:, rows] @ answers[rows]
    n0, p0, n1, p1 = np.array([negative - n1, positive - p1, n1, p1], float)
    sizes = (n0 + p0) * (n1 + p1)
    if not sizes.any():
        return {}
    impurities = (n0 * p0 * (n1 + p1) + n1 * p1 * (n0 + p0)) / np.maximum(sizes, 1)
    split = np.where(sizes > 0, impurities, np.inf).argmin()
    low, high = rows[~answers[rows, split]], rows[answers[rows, split]]
    return (
        {node: split}
        | greedy_splits(answers, masses, low, depth - 1, 2 * node + 1)
        | greedy_splits(answers, masses, high, depth - 1, 2 * node + 2)
    )


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("count", [3, 40, None])
@pytest.mark.parametrize(("least", "bits"), [(0, 1), (0, 20), (0, 55), (2**52, 4)])
def test_every_node_takes_the_first_of_its_purest_splits(form, count, least, bits):
    """Whether it has few rows or many, and however unequal, or nearly equal, their weights are."""
    for seed in range(8):
        (X, y), rng = noisy_task(seed, m=150, awkward=True), np.random.default_rng(seed)
        X = np.hstack([X, X[:, :1], rng.random((150, 30)) < 0.05])
        grid, weights = Grid.from_rows(X, count), least + np.floor(2 ** rng.uniform(-1, bits, 150))
        features, thresholds = grid.describe(np.arange(len(grid.thresholds)))
        masses = np.array([y < 0, y > 0]) * weights.astype(int)
        expected = greedy_splits(X[:, features] > thresholds, masses, np.arange(150), depth=7)
        (splits,) = SearchSpace.of(form(X), grid, 7).search(y).best(weights).splits
        assert {node: split for node, split in enumerate(splits) if split >= 0} == expected


@pytest.mark.parametrize("depth", [1, 6])
@pytest.mark.parametrize("n", [1, 63, 2049, BLOCK_ROWS + 65])
def test_a_replayed_vote_is_the_sum_of_its_trees_walked_row_by_row(depth, n):
    X, y = noisy_task(10, m=400, awkward=True)
    vote = boost(SearchSpace.of(X, Grid.from_rows(X, 15), depth), y, 20).ensemble
    rows, expected = noisy_task(11, m=n, awkward=True)[0], [np.zeros(n)]
    for voter, alpha in zip(vote.voters, vote.alphas, strict=True):
        node = np.zeros(n, int)
        for _ in range(depth):
            split = vote.splits[voter, node]
            node = (
                2 * node + 1 + (rows[np.arange(n), vote.features[split]] > vote.thresholds[split])
            )
        expected.append(
            expected[-1] + np.where(vote.leaves[voter, node + 1 - 2**depth], alpha, -alpha)
        )
    np.testing.assert_allclose(
        vote.scores(rows, [0, 3, 20]), np.array(expected)[[0, 3, 20]], atol=1e-12
    )


@pytest.mark.parametrize("count", [1, 7, 119, 120, None])
def test_columns_get_the_same_thresholds_together_as_one_by_one(count):
    X, _ = noisy_task(12, d=6, awkward=True)
    alone = Grid.of([quantile_thresholds(column, count) for column in X.T])
    for form in (np.asarray, sparse.csr_array):
        np.testing.assert_equal(vars(Grid.from_rows(form(X), count)), vars(alone))

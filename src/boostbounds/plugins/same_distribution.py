"""A test that a user's task draws its rows from the same distribution in every call.

One call chooses some events, such as "feature 3 is over its median and the label is +1". Other
calls count them. If all rows are independent and alike, each count is binomial, and for a count of
n rows at the true rate p, E exp(t n kl(count / n, p)) <= 1 / (1 - t) for t in [0, 1). So the sum of
n kl over k groups of rows exceeds s > k with a chance of at most exp(k - s) (s / k)^k. The pooled
rate in place of p only lowers that sum. A union bound covers all the events and groupings.

No simple event shows a hidden parity. So a forest is also fitted to half of one call, and its
mistakes on the other half are compared in the same way with those on other calls.
"""

import math
from collections.abc import Callable
from itertools import combinations

import numpy as np
from scipy import sparse
from scipy.special import rel_entr
from sklearn.ensemble import RandomForestClassifier

from boostbounds._utils.arrays import Array
from boostbounds._utils.randomness import named_rng
from boostbounds.data.synthetic import Draw
from boostbounds.plugins.faults import BadReturn

LEVEL = 1e-6
"""The level of the test: an upper limit on the chance of refusing a sound task."""
CALLS = {100: 50, 2_000: 25, 20_000: 1}
"""How many calls are made at each n. They span a small training sample and the test rows."""
PILOT_ROWS = 2_000
QUANTILES = np.array([0, 0.1, 0.3, 0.5, 0.7, 0.9])
MOST_COLUMNS = 500
PAIRED_COLUMNS = 12
MOST_PREDICTORS = 200
FOREST_ROWS, FOREST_CALLS, TREES = 8_000, 3, 15


class Events:
    """Events of a row, chosen on a pilot sample: splits of the features, alone and with the label.

    A split is a feature over a quantile, two features on the same side of their medians, or a
    fitted score over a quantile. The score shows a change of noise that no one feature would.
    """

    def __init__(self, pilot: Draw) -> None:
        self.width = pilot.X.shape[1]
        in_use = (pilot.X != 0).sum(axis=0)
        self.columns = np.sort(np.argsort(-in_use, kind="stable")[:MOST_COLUMNS])
        self.cuts = _quantiles(self.features(pilot))
        pairs = list(combinations(range(min(len(self.columns), PAIRED_COLUMNS)), 2))
        self.pairs = np.array(pairs, int).reshape(-1, 2).T
        splits = self._splits(pilot)
        centred = splits - splits.mean(axis=1, keepdims=True)
        self.predictors = np.argsort(-abs(centred @ pilot.labels), kind="stable")[:MOST_PREDICTORS]
        chosen = centred[self.predictors]
        ridge = chosen @ chosen.T + np.eye(len(chosen))
        self.weights = np.linalg.solve(ridge, chosen @ pilot.labels)
        self.score_cuts = _quantiles(self._score(splits)).T

    def count(self, drawn: Draw) -> Array:
        """How many of the rows have each event."""
        if drawn.X.shape[1] != self.width:
            raise BadReturn(
                f"{self.width} features in one call and {drawn.X.shape[1]} in another; "
                "return the same features in every call"
            )
        splits, positive = self._splits(drawn), drawn.labels > 0
        high = self._score(splits) > self.score_cuts
        # A score beyond a quantile, or its mirror image, that points to the other label.
        surprises = np.where(positive, ~high[1:], high[:0:-1]).sum(axis=1)
        splits = np.vstack([splits, high])
        over, positives = np.count_nonzero(splits, axis=1), positive.sum()
        over_positive = np.count_nonzero(splits & positive, axis=1)
        over_negative, under_positive = over - over_positive, positives - over_positive
        under_negative = len(positive) - over - under_positive
        cells = [over_positive, over_negative, under_positive, under_negative]
        return np.hstack([positives, surprises, over, over_positive + under_negative, *cells])

    def features(self, drawn: Draw) -> Array:
        """The chosen features, transposed. NaN becomes -inf, so the first cut tells it apart."""
        X = drawn.X[:, self.columns]
        return np.fmax((X.toarray() if sparse.issparse(X) else X).T, -np.inf, order="C")

    def _splits(self, drawn: Draw) -> Array:
        """Whether each row passes each split, with a row for each split."""
        over = self.features(drawn)[:, None, :] > self.cuts[:, :, None]
        first, second = over[:, QUANTILES.searchsorted(0.5)][self.pairs]
        return np.vstack([over.reshape(-1, len(drawn.labels)), first == second])

    def _score(self, splits: Array) -> Array:
        return (self.weights @ splits[self.predictors])[None, :]


def check_same_distribution(draw: Callable[[np.random.Generator, int], Draw]) -> None:
    between_calls, between_sizes = p_values(draw)
    if between_calls <= LEVEL:
        raise BadReturn(
            "rows from a different distribution in each call; draw every row independently, and "
            "fix parameters such as weights, means and rates outside the function"
        )
    if between_sizes <= LEVEL:
        raise BadReturn(
            "rows from a different distribution for each n; let n set only the number of rows"
        )


def p_values(
    draw: Callable[[np.random.Generator, int], Draw], seed: int = 0
) -> tuple[float, float]:
    """The p-values for differences between calls of one size, and between sizes.

    Both have Bonferroni's correction for all the tests.
    """
    events = Events(draw(named_rng("trial", seed, "pilot"), PILOT_ROWS))
    counts = {
        n: np.array([events.count(draw(named_rng("trial", seed, n, k), n)) for k in range(calls)])
        for n, calls in CALLS.items()
    }
    between_calls = min(
        _forest_p_value(draw, events, seed),
        *(_p_value(own, np.full(len(own), n)) for n, own in counts.items()),
    )
    between_sizes = _p_value(
        np.array([own.sum(axis=0) for own in counts.values()]),
        np.array([n * calls for n, calls in CALLS.items()]),
    )
    tests = len(CALLS) + 2
    return min(between_calls * tests, 1), min(between_sizes * tests, 1)


def _forest_p_value(
    draw: Callable[[np.random.Generator, int], Draw], events: Events, seed: int
) -> float:
    calls = (draw(named_rng("trial", seed, "forest", k), FOREST_ROWS) for k in range(FOREST_CALLS))
    # The forest takes only finite numbers, in single precision.
    (X, y), *others = [(events.features(c).T.clip(-1e30, 1e30), c.labels) for c in calls]
    forest = RandomForestClassifier(TREES, random_state=seed).fit(X[::2], y[::2])
    wrong = [forest.predict(rows) != labels for rows, labels in [(X[1::2], y[1::2]), *others]]
    return _p_value(np.array([[w.sum()] for w in wrong]), np.array([len(w) for w in wrong]))


def _p_value(counts: Array, rows: Array) -> float:
    """The p-value for each event having one rate in all groups. `counts` is groups by events."""
    (k, events), rows = counts.shape, rows[:, None]
    expected = rows * (counts.sum(axis=0) / rows.sum())
    divergences = rel_entr(counts, expected) + rel_entr(rows - counts, rows - expected)
    s = max(divergences.sum(axis=0).max(), k)
    return events * math.exp(k - s + k * math.log(s / k))


def _quantiles(values: Array) -> Array:
    """The QUANTILES of each row of `values`."""
    return np.sort(values, axis=1)[:, (QUANTILES * values.shape[1]).astype(int)]

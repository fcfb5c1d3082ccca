"""AdaBoost as a scikit-learn classifier."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_consistent_length, check_scalar, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from boostbounds.arrays import Array, Matrix
from boostbounds.boosting.boost import boost
from boostbounds.boosting.ensemble import normalise
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.search import SearchSpace
from boostbounds.boosting.voter_class import MAX_DEPTH, VoterClass

ACCEPTED_INPUT = {"accept_sparse": "csr", "dtype": np.float64, "ensure_all_finite": "allow-nan"}


class AdaBoost(ClassifierMixin, BaseEstimator):
    """Discrete AdaBoost for two classes (Freund and Schapire, 1997).

    Round t picks a voter h_t of weighted error eps_t and gives it the weight
    alpha_t = ln((1 - eps_t) / eps_t) / 2 in the vote F = sum_t alpha_t h_t.
    A missing value (NaN) counts as lower than every number.

    Parameters
    ----------
    n_rounds : int
        The most rounds to run. A perfect or a useless voter ends the fit sooner.
    max_depth : int
        1 gives the stump of least weighted error, the two constant voters included.
        Deeper trees are grown greedily by Gini impurity.
    thresholds : None, int or array-like
        None tries every midpoint of the training data, and a count that many quantiles of each
        feature. A list of numbers, or one list for each feature, is a grid fixed in advance.
        Only a grid makes the class of voters small; it must not depend on the training rows.
    n_jobs : int
        Threads for large fits. The result does not depend on it.

    Attributes
    ----------
    classes_ : the two labels; the second is the vote's +1.
    alphas_, errors_ : alpha_t and eps_t for each round.
    n_rounds_ : the rounds that were run.
    stop_reason_ : "completed", "perfect voter" or "useless voter".
    log_h_ : ln|H|, counted over all floats unless `thresholds` is a grid.
    """

    def __init__(
        self, n_rounds: int = 100, max_depth: int = 1, thresholds: Any = None, n_jobs: int = 1
    ) -> None:
        self.n_rounds = n_rounds
        self.max_depth = max_depth
        self.thresholds = thresholds
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any) -> Self:
        check_scalar(self.n_rounds, "n_rounds", Integral, min_val=1)
        check_scalar(self.max_depth, "max_depth", Integral, min_val=1, max_val=MAX_DEPTH)
        check_scalar(self.n_jobs, "n_jobs", Integral, min_val=1)
        X, y = validate_data(self, X, y, order="F", **ACCEPTED_INPUT)
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        if len(self.classes_) > 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} classes."
            )
        if len(self.classes_) < 2:
            raise ValueError("y has only one class; AdaBoost needs two.")

        depth = int(self.max_depth)
        self._fixed_grid = None
        self._voter_class = VoterClass.on_all_floats(X.shape[1], depth)
        if self.thresholds is None:
            grid = None
        elif isinstance(self.thresholds, Integral):
            check_scalar(self.thresholds, "thresholds", Integral, min_val=1)
            grid = Grid.from_rows(X, int(self.thresholds))
        else:
            grid = self._fixed_grid = _read_grid(self.thresholds, X.shape[1])
            self._voter_class = VoterClass.on_grid(grid, depth)

        space = SearchSpace.of(X, grid, depth, int(self.n_jobs))
        boosted = boost(space, signs(y, self.classes_), self.n_rounds)
        self._ensemble = boosted.ensemble
        self.alphas_ = np.abs(boosted.ensemble.alphas)
        self.errors_ = boosted.errors
        self.n_rounds_ = len(boosted.errors)
        self.stop_reason_ = boosted.stop_reason
        self.log_h_ = self._voter_class.log_size
        return self

    def decision_function(self, X: Any) -> Array:
        """The raw vote F, which is positive for `classes_[1]`."""
        check_is_fitted(self)
        rows: Matrix = validate_data(self, X, reset=False, **ACCEPTED_INPUT)
        return self._ensemble.scores(rows, [self.n_rounds_])[0]

    def predict(self, X: Any) -> Array:
        """The class that the vote favours; a tie gives `classes_[0]`."""
        favours_second = self.decision_function(X) > 0
        return self.classes_[favours_second.astype(int)]

    def predict_proba(self, X: Any) -> Array:
        """b = 1 / (1 + exp(-2 y F)) for each class y. After many rounds it is overconfident."""
        return expit(np.outer(self.decision_function(X), [-2, 2]))

    def margins(self, X: Any, y: Any) -> Array:
        """The normalised margins y F / sum(alpha), in [-1, 1]."""
        scores = self.decision_function(X)
        check_consistent_length(scores, y)
        return normalise(signs(y, self.classes_) * scores, float(self.alphas_.sum()))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.allow_nan = True
        tags.input_tags.sparse = True
        return tags


def signs(y: Any, classes: Array) -> Array:
    """Labels as -1 and +1."""
    y = column_or_1d(y)
    positive, negative = y == classes[1], y == classes[0]
    if not np.all(positive | negative):
        stranger = y[~(positive | negative)].tolist()[0]
        raise ValueError(f"y holds {stranger!r}, but the model's classes are {classes.tolist()}.")
    return np.where(positive, 1, -1).astype(np.int8)


def _read_grid(thresholds: Any, n_features: int) -> Grid:
    if not np.iterable(thresholds) or isinstance(thresholds, str):
        raise ValueError(f"thresholds must be None, a count or a grid, not {thresholds!r}.")
    shared = not any(np.iterable(entry) for entry in thresholds)
    lists = [thresholds] * n_features if shared else thresholds
    per_feature = [np.unique(np.asarray(entry, float)) for entry in lists]
    if len(per_feature) != n_features:
        raise ValueError(f"thresholds has {len(per_feature)} lists for {n_features} features.")
    grid = Grid.of(per_feature)
    if np.isnan(grid.thresholds).any():
        raise ValueError("thresholds holds NaN.")
    return grid

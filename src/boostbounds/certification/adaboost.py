"""AdaBoost as a scikit-learn classifier."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_consistent_length, check_scalar, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from boostbounds._utils.arrays import Array, Matrix
from boostbounds._utils.errors import OtherRows
from boostbounds.boosting.bagging import draw_bags, mean_vote
from boostbounds.boosting.boost import Boosted, boost
from boostbounds.boosting.ensemble import normalise
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.reserved_grid import reserved_grid, reserved_places
from boostbounds.boosting.row_keys import digest, row_keys
from boostbounds.boosting.search import SearchSpace
from boostbounds.boosting.voter_class import MAX_DEPTH, VoterClass
from boostbounds.bounds.certificate import certificate
from boostbounds.bounds.evidence import check_delta
from boostbounds.certification.adaboost_arguments import (
    read_groups,
    read_threads,
    read_thresholds,
    read_weights,
)
from boostbounds.certification.independence import copies, likeness
from boostbounds.certification.rows import Rows
from boostbounds.certification.scored_vote import STAGES_AT_ONCE, ScoredVote
from boostbounds.certification.shuffling import Shuffle, bag_names

ACCEPTED_INPUT = {"accept_sparse": "csr", "dtype": np.float64, "ensure_all_finite": "allow-nan"}


@dataclass(frozen=True)
class SeenSample:
    """What a fitted model remembers of its sample, for `certify`."""

    rows: int
    digest: int
    reserved_digest: int | None  # of the rows that the grid came from, to their last digit
    groups: int  # as many as the rows, unless `fit` was given groups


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
    thresholds : None, int, "reserved" or array-like
        None tries every midpoint of the training data, and a count that many quantiles of each
        feature. A list of numbers, or one list for each feature, is a grid fixed in advance.
        Only a grid makes the class of voters small; it must not depend on the training rows.
        "reserved" makes such a grid from a few of the rows, which `certify` leaves unscored.
    n_jobs : int or None
        Threads for large fits: None is 1, and -1 is all. The result does not depend on it.
    bags, bag_share : int and float
        With a share under 1, the vote is the mean of `bags` boosters, each fitted on a bag that
        holds every row with that chance. It is steadier, so its twin bound is tighter.

    Attributes
    ----------
    classes_ : the two labels; the second is the vote's +1.
    alphas_, errors_ : alpha_t and eps_t for each round, bag after bag.
    n_rounds_ : the rounds that were run.
    stop_reason_ : "completed", "perfect voter" or "useless voter".
    log_h_ : ln|H|, counted over all floats unless `thresholds` is a grid or "reserved".
    feature_importances_ : each feature's share of the alphas.
    """

    def __init__(
        self,
        n_rounds: int = 100,
        max_depth: int = 1,
        thresholds: Any = None,
        n_jobs: int | None = 1,
        bags: int = 1,
        bag_share: float = 1.0,
    ) -> None:
        self.n_rounds = n_rounds
        self.max_depth = max_depth
        self.thresholds = thresholds
        self.n_jobs = n_jobs
        self.bags = bags
        self.bag_share = bag_share

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Boost. `sample_weight` multiplies each row's loss; rows of weight 0 are left out.

        With `groups`, a "reserved" grid is made from whole groups, and so is each bag.
        """
        check_scalar(self.n_rounds, "n_rounds", Integral, min_val=1)
        check_scalar(self.max_depth, "max_depth", Integral, min_val=1, max_val=MAX_DEPTH)
        check_scalar(self.bags, "bags", Integral, min_val=1)
        check_scalar(
            self.bag_share, "bag_share", Real, min_val=0, max_val=1, include_boundaries="right"
        )
        if self.bags > 1 and self.bag_share == 1:
            raise ValueError("bags needs a bag_share under 1, or every bag is the whole sample.")
        threads = read_threads(self.n_jobs)
        X, y = validate_data(self, X, y, **ACCEPTED_INPUT)
        check_classification_targets(y)
        self.classes_ = np.unique(y)
        if len(self.classes_) > 2:
            raise ValueError(
                f"Only binary classification is supported. y has {len(self.classes_)} classes."
            )
        if len(self.classes_) < 2:
            raise ValueError("y has only one class; AdaBoost needs two.")

        y, weights = signs(y, self.classes_), read_weights(sample_weight, len(y))

        numbers, fixed, count, reserved_digest = read_groups(groups, len(y)), None, None, None
        if isinstance(self.thresholds, str) and self.thresholds == "reserved":
            keys = row_keys(X, y, float)
            if len(reserved := reserved_places(Shuffle.of(keys, numbers).groups)):
                fixed, reserved_digest = reserved_grid(X[reserved]), digest(keys[reserved])
        else:
            fixed, count = read_thresholds(self.thresholds, X.shape[1])
        sample = SeenSample(len(y), digest(row_keys(X, y)), reserved_digest, int(numbers.max()) + 1)
        names = bag_names(row_keys(X, y, float), numbers) if self.bag_share < 1 else numbers
        if weights is not None and not weights.all():
            X, y, names, weights = (part[weights > 0] for part in (X, y, names, weights))

        depth = int(self.max_depth)
        grid = fixed if count is None else Grid.from_rows(X, count)
        space = SearchSpace.of(X, grid, depth, threads)
        boosted = self._boost(space, y, weights, names)
        self._sample, self._fixed_grid = sample, fixed
        if fixed is None:
            self._voter_class = VoterClass.on_all_floats(X.shape[1], depth)
        else:
            self._voter_class = VoterClass.on_grid(fixed, depth)
        self._ensemble = boosted.ensemble
        self.alphas_ = np.abs(boosted.ensemble.alphas)
        self.errors_ = boosted.errors
        self.n_rounds_ = boosted.ensemble.last_round
        self.stop_reason_ = boosted.stop_reason
        self.log_h_ = self._voter_class.log_size
        return self

    def _boost(self, space: SearchSpace, y: Array, weights: Array | None, names: Array) -> Boosted:
        if self.bag_share == 1:
            return boost(space, y, self.n_rounds, sample_weight=weights)
        fits = [
            boost(
                space.of_rows(bag),
                y[bag],
                self.n_rounds,
                sample_weight=None if weights is None else weights[bag],
            )
            for bag in draw_bags(names, self.bags, self.bag_share)
        ]
        if not fits:
            raise ValueError("Every bag is empty. Raise bag_share.")
        longest = max(fits, key=lambda fit: len(fit.errors))
        vote, errors = mean_vote([fit.ensemble for fit in fits]), [fit.errors for fit in fits]
        return Boosted(vote, longest.stop_reason, np.hstack(errors), np.empty(0))

    def decision_function(self, X: Any) -> Array:
        """The raw vote F, which is positive for `classes_[1]`."""
        rows = self._checked_rows(X)
        return self._ensemble.scores(rows, [self.n_rounds_])[0]

    def predict(self, X: Any) -> Array:
        """The class that the vote favours; a tie gives `classes_[0]`."""
        return self._predicted_classes(self.decision_function(X))

    def predict_proba(self, X: Any) -> Array:
        """b = 1 / (1 + exp(-2 y F)) for each class y. After many rounds it is overconfident."""
        return expit(np.outer(self.decision_function(X), [-2, 2]))

    def margins(self, X: Any, y: Any) -> Array:
        """The normalised margins y F / sum(alpha), in [-1, 1]."""
        scores = self.decision_function(X)
        check_consistent_length(scores, y)
        return normalise(signs(y, self.classes_) * scores, float(self.alphas_.sum()))

    def staged_decision_function(self, X: Any) -> Iterator[Array]:
        """The raw vote F after each round."""
        rows = self._checked_rows(X)
        rounds = range(1, self.n_rounds_ + 1)
        for first in range(0, len(rounds), STAGES_AT_ONCE):
            yield from self._ensemble.scores(rows, rounds[first : first + STAGES_AT_ONCE])

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """The favoured class after each round."""
        for scores in self.staged_decision_function(X):
            yield self._predicted_classes(scores)

    def staged_certificate(
        self,
        X: Any,
        y: Any,
        delta: float = 0.05,
        rounds: Iterable[int] | None = None,
        groups: Any = None,
        vouch: bool = False,
    ) -> pd.Series:
        """The `certificate` of `certify` after each round, or after each of `rounds`.

        X and y must be the training sample. The values hold all at once with probability
        1 - delta, so the round at `.idxmin()` may be chosen at no cost. Rows that do not look
        independent are refused, unless you `vouch` that they are.
        """
        check_delta(delta)
        vote = self.scored_vote(X, y, groups)
        training = Rows.of("training", self._checked_rows(X), y, groups)
        if not vouch and (found := copies(training, training.X) or likeness(training)):
            raise ValueError(f"There is no certificate, since {found}.")
        stages = sorted(set(range(1, self.n_rounds_ + 1) if rounds is None else rounds))
        for stage in stages:
            check_scalar(stage, "rounds", Integral, min_val=1, max_val=self.n_rounds_)
        values = [certificate(evidence, delta).value for evidence in vote.evidence(stages)]
        return pd.Series(values, pd.Index(stages, int, name="rounds"), float, name="certificate")

    def scored_vote(self, X: Any, y: Any, groups: Any = None) -> ScoredVote:
        """The vote on one training row of each group that is not reserved. Others are refused."""
        rows = self._checked_rows(X)
        labels = signs(y, self.classes_)
        check_consistent_length(rows, labels)
        if len(labels) != self._sample.rows:
            raise OtherRows(f"it saw {self._sample.rows:,} rows, and these are {len(labels):,}")
        if digest(row_keys(rows, labels)) != self._sample.digest:
            raise OtherRows("a row or a label differs")
        if groups is None and self._sample.groups < len(labels):
            raise ValueError("The model was fitted with groups. Pass the same ones here.")
        keys = row_keys(rows, labels, float)
        shuffle = Shuffle.of(keys, read_groups(groups, len(labels)))
        voter_class, grid, scored = self._voter_class, self._fixed_grid, shuffle.drawn
        if self._sample.reserved_digest is not None:
            reserved = reserved_places(shuffle.groups)
            if digest(keys[reserved]) == self._sample.reserved_digest:
                scored = scored[~np.isin(scored, reserved)]
            elif groups is None:
                raise ValueError(
                    "The rows that the model reserved for its grid cannot be found in X and y. "
                    "Pass exactly the training rows, to their last digit."
                )
            else:  # `fit` had other groups, so the grid has seen the groups that count
                voter_class, grid = VoterClass.on_all_floats(rows.shape[1], voter_class.depth), None
        return ScoredVote(self._ensemble, voter_class, grid, rows[scored], labels[scored])

    @property
    def feature_importances_(self) -> Array:
        """Each round's alpha is shared equally among its voter's splits. All 0 without splits."""
        check_is_fitted(self)
        vote = self._ensemble
        is_split = vote.splits > 0
        voter_weights = np.add(*vote.weights(self.n_rounds_))
        voters = is_split.nonzero()[0]
        split_weights = voter_weights[voters] / is_split.sum(axis=1)[voters]
        features = vote.features[vote.splits[is_split]]
        totals = np.bincount(features, split_weights, self.n_features_in_)
        return totals / (totals.sum() or 1.0)

    def _checked_rows(self, X: Any) -> Matrix:
        check_is_fitted(self)
        return validate_data(self, X, reset=False, **ACCEPTED_INPUT)

    def _predicted_classes(self, scores: Array) -> Array:
        return self.classes_[(scores > 0).astype(int)]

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

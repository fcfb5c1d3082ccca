"""A trained vote, stored as its distinct voters and the terms that refer to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from boostbounds._utils.arrays import Array, Matrix, number_rows
from boostbounds.boosting.kernels import bits
from boostbounds.boosting.kernels.bits import accumulate, weight_changes

TIE = 1e-11
"""A normalised vote nearer to zero than this is rounding noise, and counts as a tie."""
BLOCK_ROWS = 2**13


@dataclass(frozen=True)
class Ensemble:
    """The vote F = sum over terms t of alphas[t] * voter number voters[t].

    A voter and its negation are one voter here, so alphas carry a sign.
    """

    features: Array  # with `thresholds`, the splits in use; no row is above split 0
    thresholds: Array
    splits: Array  # voters by inner nodes, in heap order
    leaves: Array  # voters by leaves; True votes +1
    voters: Array
    alphas: Array
    rounds: Array  # the round that each term belongs to
    cumulative: bool = True  # False where each round's terms replace the earlier ones

    @classmethod
    def of(
        cls,
        splits: Array,
        leaves: Array,
        alphas: Array,
        rounds: Array,
        describe: Callable[[Array], tuple[Array, Array]],
    ) -> Self:
        """Build a vote from one tree for each term, merging equal trees.

        `describe` gives the feature and the threshold of split numbers.
        """
        negated = leaves[:, 0]
        leaves = leaves != negated[:, None]
        used, splits = _renumber((splits + 1) * _affects_output(leaves))
        voters = number_rows(np.hstack([splits.view(np.uint8), leaves]))
        first_use = np.unique(voters, return_index=True)[1]
        features, thresholds = describe(used[1:] - 1)
        return cls(
            features=np.append(0, features),
            thresholds=np.append(np.inf, thresholds),
            splits=splits[first_use],
            leaves=leaves[first_use],
            voters=voters,
            alphas=np.where(negated, -alphas, alphas),
            rounds=rounds,
        )

    @property
    def last_round(self) -> int:
        return int(self.rounds.max(initial=0))

    def terms(self, rounds: int) -> Array:
        """Which terms make up the vote after so many rounds."""
        return self.rounds <= rounds if self.cumulative else self.rounds == rounds

    def weights(self, rounds: int) -> tuple[Array, Array]:
        """The weight on each voter, and the weight on its negation."""
        alphas = self.alphas * self.terms(rounds)
        plain, negated = (
            np.bincount(self.voters, np.maximum(sign * alphas, 0), len(self.splits)).astype(float)
            for sign in (1, -1)
        )
        return plain, negated

    def total(self, rounds: int) -> float:
        """The sum of the alphas, which normalises margins."""
        return float(np.abs(self.alphas[self.terms(rounds)]).sum())

    def outputs(self, X: Matrix) -> Array:
        """Each voter's output on each row, packed 64 to a word; a set bit is a vote of +1."""
        if sparse.issparse(X):
            X = sparse.csc_array(X, dtype=np.float64)
            X.sum_duplicates()
            answers = bits.sparse_answers(X, self.features, self.thresholds)
        else:
            answers = bits.dense_answers(X, self.features, self.thresholds)
        return bits.tree_outputs(answers, self.splits, self.leaves)

    def right(self, X: Matrix, y: Array) -> Array:
        """As `outputs`, with a bit set where the voter is right."""
        return self.outputs(X) ^ bits.pack(y < 0)

    def weighted_votes(self, X: Matrix, weights: Array) -> Array:
        """The raw votes on X, one for each row of signed `weights`, computed in blocks of rows."""
        votes = np.empty((len(weights), X.shape[0]))
        for first in range(0, X.shape[0], BLOCK_ROWS):
            rows = slice(first, first + BLOCK_ROWS)
            bits.weighted_sums(self.outputs(X[rows]), weights, votes, first)
        return votes

    def scores(self, X: Matrix, checkpoints: Sequence[int]) -> Array:
        """The raw vote F, as a matrix of ascending checkpoints by rows of X."""
        terms = np.array([self.terms(rounds) for rounds in checkpoints])
        changes = np.empty((len(terms), len(self.splits)))
        weight_changes(terms, self.voters, self.alphas, changes, np.zeros((3, len(self.splits))))
        scores, sizes = self.weighted_votes(X, changes), np.abs(self.alphas)
        ties = TIE * np.array([sizes[chosen].sum() for chosen in terms])
        accumulate(scores, ties, np.zeros(X.shape[0]))
        return scores


def normalise(margins: Array, total: float) -> Array:
    """Raw margins over the sum of the alphas. An empty vote has margin 0."""
    return np.clip(margins / total, -1, 1) if total else np.zeros_like(margins)


def _affects_output(leaves: Array) -> Array:
    """For each inner node, whether the leaves beneath it disagree."""
    levels = []
    some = every = leaves
    while some.shape[1] > 1:
        some, every = some[:, ::2] | some[:, 1::2], every[:, ::2] & every[:, 1::2]
        levels.append(some != every)
    return np.hstack(levels[::-1])


def _renumber(numbers: Array) -> tuple[Array, Array]:
    """The distinct numbers and 0, ascending, and each entry's index among them."""
    if numbers.max(initial=0) > numbers.size:
        used = np.union1d(0, numbers)
        return used, np.searchsorted(used, numbers).astype(np.int32)
    occurs = np.bincount(numbers.ravel(), minlength=1) > 0  # deep trees repeat few splits often
    occurs[0] = True
    return np.flatnonzero(occurs), (occurs.cumsum(dtype=np.int32) - 1)[numbers]

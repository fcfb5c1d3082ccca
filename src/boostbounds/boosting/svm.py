"""The support vector machine, on the outputs of all stumps or on the features themselves.

Every example is scaled to norm 1, which fixes the radius that the margin bound needs.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse

from boostbounds.arrays import Array, Matrix
from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.grid import Grid

HARD_MARGIN_COST = 1e8
MOST_ITERATIONS = 2_000_000
MOST_GRAM_ROWS = 5_000
MOST_CELLS = 30_000_000


class NoSolution(Exception):
    """The SVM has no answer here. The message is the reason recorded in the tables."""


@dataclass(frozen=True)
class Solution:
    weights: Array
    offset: float
    multipliers: Array  # one for each row; positive on the support vectors


def solve(examples: Array, y: Array, cost: float | None, offset: bool) -> Solution:
    """Minimise |w|^2 / 2 + cost * hinge losses, or demand margin 1 of every row for cost None."""
    from sklearn.exceptions import ConvergenceWarning  # slow imports that most jobs never need
    from sklearn.svm import SVC

    if cost is None and not _separable(examples, y, offset):
        raise NoSolution("the sample is not linearly separable")
    if offset and len(np.unique(y)) == 1:
        raise NoSolution("the sample has one class only")
    # The solver always fits an offset. Adding each row's mirror image makes the best one zero.
    copies = 1 if offset else 2
    points = np.vstack([examples, -examples][:copies])
    labels = np.concatenate([y, -y][:copies])
    use_gram = len(points) <= MOST_GRAM_ROWS
    machine = SVC(
        C=(cost or HARD_MARGIN_COST) / copies,
        kernel="precomputed" if use_gram else "linear",
        tol=1e-5,
        max_iter=MOST_ITERATIONS,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        machine.fit(points @ points.T if use_gram else points, labels)
    multipliers = np.bincount(machine.support_ % len(y), np.abs(machine.dual_coef_[0]), len(y))
    weights = (multipliers * y) @ examples
    intercept = float(machine.intercept_[0]) if offset else 0.0
    short_of_hard = cost is None and np.min(y * (examples @ weights + intercept)) < 0.99
    if machine.fit_status_ or short_of_hard:
        raise NoSolution("the solver did not converge")
    return Solution(weights, intercept, multipliers)


def _separable(examples: Array, y: Array, offset: bool) -> bool:
    from scipy.optimize import linprog

    signed = y[:, None] * (np.column_stack([examples, np.ones(len(y))]) if offset else examples)
    # Gordan's theorem: no separator exists exactly when 0 is an average of the signed rows.
    average = linprog(
        np.zeros(len(y)),
        A_eq=np.vstack([signed.T, np.ones(len(y))]),
        b_eq=np.append(np.zeros(signed.shape[1]), 1),
    )
    return not average.success


def _check_size(n_rows: int, n_inputs: int) -> None:
    if n_rows * n_inputs > MOST_CELLS:
        raise NoSolution(f"rows times inputs exceeds {MOST_CELLS:,}; lower m or thresholds")
    if n_inputs == 0:
        raise NoSolution("no feature varies in the design rows")


def fit_on_voters(
    X: Matrix, y: Array, grid: Grid, cost: float | None, offset: bool, rounds: int
) -> tuple[Ensemble, Solution]:
    """A hyperplane over all stumps is a vote of them, and its offset is the constant voter."""
    n = len(grid.thresholds)
    _check_size(len(y), n)
    splits, leaves = np.append(np.arange(n), -1)[:, None], np.tile([False, True], (n + 1, 1))
    leaves[n] = True
    stumps = Ensemble.of(splits, leaves, np.ones(n + 1), np.full(n + 1, rounds), grid.describe)
    flags = np.unpackbits(stumps.outputs(X)[:n].view(np.uint8), 1, len(y), bitorder="little")
    solution = solve((2.0 * flags.T - 1) / np.sqrt(n), y, cost, offset)
    alphas = stumps.alphas * np.append(solution.weights / np.sqrt(n), solution.offset)
    return replace(stumps, alphas=alphas), solution


@dataclass(frozen=True)
class Hyperplane:
    """A unit vector on examples that are standardised by the design rows, then normalised."""

    centre: Array
    scale: Array
    weights: Array
    offset: float = 0.0

    @classmethod
    def fit(
        cls, design: Matrix, X: Matrix, y: Array, cost: float | None, offset: bool
    ) -> tuple[Self, Solution]:
        _check_size(*X.shape)
        present = np.ma.masked_invalid(_dense(design))
        spread = present.std(axis=0).filled(0)
        blank = cls(present.mean(axis=0).filled(0), np.where(spread > 0, spread, 1), np.empty(0))
        solution = solve(blank.examples(X), y, cost, offset)
        # With an offset, x gains a constant 1 and is divided by sqrt(2) to keep its norm.
        norm = np.linalg.norm(np.append(solution.weights, solution.offset)) * np.sqrt(1 + offset)
        norm = norm or 1.0
        return replace(
            blank, weights=solution.weights / norm, offset=solution.offset / norm
        ), solution

    def examples(self, X: Matrix) -> Array:
        standard = np.nan_to_num((_dense(X) - self.centre) / self.scale)
        return standard / np.maximum(np.linalg.norm(standard, axis=1, keepdims=True), 1e-300)

    def scores(self, X: Matrix, checkpoints: Sequence[int]) -> Array:
        return np.tile(self.examples(X) @ self.weights + self.offset, (len(checkpoints), 1))


def _dense(X: Matrix) -> Array:
    return X.toarray() if sparse.issparse(X) else X

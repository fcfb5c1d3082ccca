"""The support vector machine, on the outputs of all stumps or on the features themselves.

Every example is scaled to norm 1, which fixes the radius that the margin bound needs.
"""

import warnings
from dataclasses import dataclass, replace

import numpy as np

from boostbounds._utils.arrays import Array, Matrix
from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.grid import Grid
from boostbounds.boosting.hyperplane import Hyperplane
from boostbounds.boosting.kernels.bits import unpack

HARD_MARGIN_COST = 1e8
MARGIN_TOLERANCE = 0.01
"""How far from 1 the solver may leave the functional margin of a support vector."""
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
    on_margin: Array  # the support vectors, and every other row within the tolerance of the margin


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
    margins = y * (examples @ weights + intercept)
    if machine.fit_status_ or (cost is None and margins.min() < 1 - MARGIN_TOLERANCE):
        raise NoSolution("the solver did not converge")
    on_margin = (multipliers > 0) | (margins <= 1 + MARGIN_TOLERANCE)
    return Solution(weights, intercept, multipliers, on_margin)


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
    """Fit the SVM on the outputs of all stumps, as a vote whose constant voter is the offset."""
    n = len(grid.thresholds)
    _check_size(len(y), n)
    splits, leaves = np.append(np.arange(n), -1)[:, None], np.tile([False, True], (n + 1, 1))
    leaves[n] = True
    stumps = Ensemble.of(splits, leaves, np.ones(n + 1), np.full(n + 1, rounds), grid.describe)
    flags = unpack(stumps.outputs(X)[:n], len(y))
    solution = solve((2.0 * flags.T - 1) / np.sqrt(n), y, cost, offset)
    alphas = stumps.alphas * np.append(solution.weights / np.sqrt(n), solution.offset)
    return replace(stumps, alphas=alphas), solution


def fit_on_features(
    design: Matrix, X: Matrix, y: Array, cost: float | None, offset: bool
) -> tuple[Hyperplane, Solution]:
    _check_size(*X.shape)
    plane = Hyperplane.unfitted(design)
    solution = solve(plane.examples(X), y, cost, offset)
    # With an offset, x gains a constant 1 and is divided by sqrt(2) to keep its norm.
    norm = np.linalg.norm(np.append(solution.weights, solution.offset)) * np.sqrt(1 + offset) or 1.0
    return replace(plane, weights=solution.weights / norm, offset=solution.offset / norm), solution

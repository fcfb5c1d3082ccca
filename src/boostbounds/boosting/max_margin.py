"""The linear programme for the largest minimum margin, over the voters that AdaBoost chose."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from boostbounds._utils.arrays import Array, Matrix
from boostbounds.boosting.ensemble import Ensemble
from boostbounds.boosting.kernels.bits import unpack

ROWS_PER_PASS = 200


def maximise_least_margin(
    ensemble: Ensemble, X: Matrix, y: Array, checkpoints: Sequence[int]
) -> Ensemble:
    """At each checkpoint, re-solve the weights of the voters so far. Their total is kept."""
    if not len(ensemble.alphas):
        return ensemble
    right = unpack(ensemble.right(X, y), len(y)).view(np.int8) * 2 - 1
    terms = []
    for rounds in checkpoints:
        weights = np.concatenate(ensemble.weights(rounds))
        in_use = np.flatnonzero(weights)
        negated, voters = np.divmod(in_use, len(right))
        signs = (1 - 2 * negated).astype(np.int8)
        shares = best_shares(right[voters] * signs[:, None], weights[in_use])
        alphas = signs * shares * weights.sum()
        terms.append((voters[shares > 0], alphas[shares > 0], np.full(sum(shares > 0), rounds)))
    voters, alphas, rounds_of_terms = map(np.concatenate, zip(*terms, strict=True))
    return replace(ensemble, voters=voters, alphas=alphas, rounds=rounds_of_terms, cumulative=False)


def best_shares(agreement: Array, guess: Array) -> Array:
    """The distribution a over voters that maximises min_i (a @ agreement)_i.

    Few constraints are active, so the programme starts from the rows with the lowest margins under
    `guess` and adds violated rows until there are none.
    """
    from scipy.optimize import linprog  # slow to import, and most training jobs never need it

    n_voters = len(agreement)
    rows = np.argsort(guess @ agreement, kind="stable")[: n_voters + ROWS_PER_PASS]
    while True:
        solution = linprog(
            c=np.append(np.zeros(n_voters), -1),
            A_ub=np.column_stack([-agreement[:, rows].T, np.ones(len(rows))]),
            b_ub=np.zeros(len(rows)),
            A_eq=[np.append(np.ones(n_voters), 0)],
            b_eq=[1],
            bounds=[(0, None)] * n_voters + [(None, None)],
        )
        if not solution.success:
            raise RuntimeError(f"The margin programme failed: {solution.message}")
        shares, least = np.maximum(solution.x[:-1], 0), solution.x[-1]
        margins = shares @ agreement
        margins[rows] = np.inf
        worst = np.argsort(margins, kind="stable")[:ROWS_PER_PASS]
        violated = worst[margins[worst] < least - 1e-9]
        if not len(violated):
            return shares / shares.sum()
        rows = np.append(rows, violated)

"""A run-time check of AdaBoost's bound on the training margins, which holds for every sample."""

import numpy as np

from boostbounds._utils.arrays import Array, Matrix
from boostbounds.boosting.ensemble import BLOCK_ROWS, Ensemble
from boostbounds.boosting.kernels.bits import count_low_margins

THETAS = np.array([0, 0.1, 0.3])


def check_margin_product(ensemble: Ensemble, log_normalisers: Array, X: Matrix, y: Array) -> None:
    """Assert P_S[y f <= theta] <= exp(theta sum alpha_t) prod Z_t after every round.

    Margins are replayed from the stored voters, and Z_t comes from training, so this also
    checks that the stored vote is the one that was trained.
    """
    limits = np.outer(np.abs(ensemble.alphas).cumsum(), THETAS)
    ends = np.searchsorted(ensemble.rounds, np.arange(len(log_normalisers)) + 1, "right") - 1
    log_bounds = limits[ends] + log_normalisers.cumsum()[:, None]
    can_fail = np.zeros(limits.shape, bool)
    can_fail[ends] = log_bounds < 0
    limits[~can_fail] = -np.inf
    counts = np.zeros(limits.shape, int)
    for first in range(0, len(y), BLOCK_ROWS):
        block = slice(first, first + BLOCK_ROWS)
        right = ensemble.right(X[block], y[block])
        counts += count_low_margins(right, len(y[block]), ensemble.voters, ensemble.alphas, limits)
    broken = counts[ends] / len(y) > np.exp(np.minimum(log_bounds, 0) + 1e-9)
    if broken.any():
        first_broken = broken.any(axis=1).argmax() + 1
        raise AssertionError(f"The training-margin product fails at round {first_broken}.")

"""Cross-fitted calibration: a logistic link is fitted on half of the rows to score the rest."""

import numpy as np
from scipy.special import expit

from boostbounds._utils.arrays import Array

RIDGE = 0.1
"""The L2 penalty, on standardised scores. It keeps a link finite when a half is separable."""


def cross_fitted_votes(scores: Array, y: Array) -> Array:
    """Half the log-odds from a logistic link on the columns of `scores`.

    One column gives temperature scaling. No row is scored by a link that saw its label.
    """
    votes = np.empty(len(y))
    for half in (0, 1):
        votes[half::2] = scores[half::2] @ _fit_link(scores[1 - half :: 2], y[1 - half :: 2]) / 2
    return votes


def _fit_link(scores: Array, y: Array) -> Array:
    scale = np.sqrt((scores**2).mean(axis=0)) + 1e-300
    signed = y[:, None] * scores / scale
    weights = np.zeros(scores.shape[1])
    for _ in range(50):
        doubt = expit(-signed @ weights)
        curvature = (signed.T * (doubt * (1 - doubt))) @ signed + RIDGE * np.eye(len(weights))
        step = np.linalg.solve(curvature, doubt @ signed - RIDGE * weights)
        weights += step
        if np.abs(step).max() < 1e-5:
            break
    return weights / scale

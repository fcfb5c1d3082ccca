"""Log loss, and its split into the entropy H(Y|X) and the divergence D(p || b).

Everything is computed from raw votes, never from b itself, which rounds to 0 or 1.
"""

import math

import numpy as np
from scipy.special import entr

from boostbounds.arrays import Array, Real

LN2 = math.log(2)


def log_loss(raw_margins: Real) -> Real:
    """-log2 b(y|x), for each row."""
    return (np.maximum(-2 * raw_margins, 0) + np.log1p(np.exp(-2 * np.abs(raw_margins)))) / LN2


def binary_entropy(p: Real) -> Real:
    return (entr(p) + entr(1 - p)) / LN2


def divergence(posterior: Array, scores: Array) -> Array:
    """D(p(.|x) || b(.|x)), for each row."""
    cross_entropy = posterior * log_loss(scores) + (1 - posterior) * log_loss(-scores)
    return np.maximum(cross_entropy - binary_entropy(posterior), 0)  # below 0 is rounding only


def standard_error(values: Array) -> float:
    return float(values.std(ddof=1) / math.sqrt(len(values)))


def bracket(losses: Array, reference_losses: Array, noise: float) -> dict[str, float]:
    """D from held-out losses alone, since H(noise) <= H(Y|X) <= any other model's log loss.

    With deterministic clean labels the upper end is D itself.
    """
    excess = losses - reference_losses
    return {
        "divergence_lower": max(float(excess.mean()), 0.0),
        "divergence_lower_se": standard_error(excess),
        "divergence_upper": float(losses.mean() - binary_entropy(noise)),
        "divergence_upper_se": standard_error(losses),
    }

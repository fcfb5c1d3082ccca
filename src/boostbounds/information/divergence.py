"""Log loss, and its split into the entropy H(Y|X) and the divergence D(p || b).

Everything is computed from raw votes, never from b itself, which rounds to 0 or 1.
"""

import math

import numpy as np
from scipy.special import entr

from boostbounds._utils.arrays import Array, Real

LN2 = math.log(2)


def log_loss(raw_margins: Real) -> Real:
    """-log2 b(y|x), for each row."""
    return (np.maximum(-2 * raw_margins, 0) + np.log1p(np.exp(-2 * np.abs(raw_margins)))) / LN2


def binary_entropy(p: Real) -> Real:
    return (entr(p) + entr(1 - p)) / LN2


def noise_entropy(if_negative: Real, if_positive: Real, clean_labels: Array) -> float:
    """H(Y | X, clean label), from each row's chances of flipping: H(eta) under uniform noise."""
    return float(binary_entropy(np.where(clean_labels > 0, if_positive, if_negative)).mean())


def divergence(posterior: Array, scores: Array, entropies: Array | None = None) -> Array:
    """D(p(.|x) || b(.|x)), for each row. `entropies` are those of the posterior, if at hand."""
    entropies = binary_entropy(posterior) if entropies is None else entropies
    wrong_side = np.where(scores > 0, 1 - posterior, posterior)
    cross_entropy = log_loss(np.abs(scores)) + wrong_side * 2 * np.abs(scores) / LN2
    return np.maximum(cross_entropy - entropies, 0)  # below 0 is rounding only


def standard_error(values: Array) -> float:
    return float(values.std(ddof=1) / math.sqrt(len(values)))


def bracket(losses: Array, reference_losses: Array, of_noise: float) -> dict[str, float]:
    """D from held-out losses alone, since the noise's entropy <= H(Y|X) <= any model's log loss.

    With deterministic clean labels the upper end is D itself.
    """
    excess = losses - reference_losses
    return {
        "divergence_lower": max(float(excess.mean()), 0.0),
        "divergence_lower_se": standard_error(excess),
        "divergence_upper": float(losses.mean() - of_noise),
        "divergence_upper_se": standard_error(losses),
    }

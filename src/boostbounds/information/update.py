"""AdaBoost's distribution over the rows, and one step of it as an entropy projection."""

import numpy as np
from scipy.special import log_softmax

from boostbounds._utils.arrays import Array
from boostbounds.information.divergence import LN2


def describe_step(before: Array, after: Array, flipped: Array) -> dict[str, float]:
    """Measures of AdaBoost's reweighting when the raw margins go from `before` to `after`."""
    old, new = log_softmax(-before), log_softmax(-after)
    weights = np.exp(new)
    return {
        "step_divergence_nats": float(weights @ (new - old)),
        "weight_entropy": float(-weights @ new / LN2),
        "effective_share": float(1 / (weights @ weights) / len(weights)),
        "flipped_weight": float(weights[flipped].sum()),
        "flipped_auc": area_under_curve(new[flipped], new[~flipped]),
    }


def area_under_curve(high: Array, low: Array) -> float:
    """The chance that a score of `high` exceeds one of `low`, with ties counting half."""
    if not len(high) or not len(low):
        return float("nan")
    low, high = np.sort(low), np.sort(high)
    beaten = np.searchsorted(low, high, "left") + np.searchsorted(low, high, "right")
    return float(beaten.mean() / (2 * len(low)))

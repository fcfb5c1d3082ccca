"""The thesis's Theorem 7, and the exact inequality on the sample that it starts from."""

import numpy as np

from boostbounds._utils.arrays import Array
from boostbounds.information.divergence import log_loss

RAW_THETAS = np.array([0, 0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3])


def training_margin_bounds(
    raw_margins: Array, population_loss: float, thetas: Array = RAW_THETAS
) -> dict[str, Array]:
    """P_S[yF <= theta] beside equation 2, and beside (H + D) log_{1/gamma} 2."""
    share = (raw_margins <= thetas[:, None]).mean(axis=1)
    sample_bound = log_loss(raw_margins).mean() / log_loss(thetas)
    if np.any(share > sample_bound * (1 + 1e-12)):
        raise AssertionError("Equation 2 holds for every sample, so the margins are corrupt.")
    return {
        "theta": thetas,
        "share_below": share,
        "sample_bound": sample_bound,
        "population_bound": population_loss / log_loss(thetas),
    }

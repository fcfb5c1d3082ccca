"""Betting a share b(y|x) of one's wealth on each label y, at fair odds of 2 for 1."""

import numpy as np

from boostbounds._utils.arrays import Array

MOST_BETS = 2_000


def wealth_curve(log_losses: Array, points: int = 50) -> dict[str, Array]:
    """log2 of the wealth after each of a spread of bets. A bet multiplies it by 2 b(y|x)."""
    wealth = np.append(0, np.cumsum(1 - log_losses[:MOST_BETS]))
    bets = np.unique(np.linspace(0, len(wealth) - 1, points + 1).round().astype(int))
    return {"bets": bets, "log2_wealth": wealth[bets]}

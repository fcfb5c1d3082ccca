"""Whether rows that should be fresh were in the training sample.

In discrete data, independent rows often coincide. So the overlap is compared with what it would be
if the two sets were pooled and dealt out again at random, which is how independent rows fall.
"""

import numpy as np
from scipy.special import logsumexp
from scipy.stats import binom

from boostbounds._utils.arrays import Array, Matrix
from boostbounds.boosting.row_keys import row_keys

DOUBTFUL_CHANCE = 1e-3
REFUSAL_CHANCE = 1e-6
TILTS = np.geomspace(1e-3, 30, 48)


def overlap(fresh: Matrix, training: Matrix, name: str) -> str | None:
    """Describe a doubtful overlap of the two sets, or raise ValueError for one beyond chance.

    Single precision overlooks a change in the last digits, and double tells large integers apart.
    """
    pairs = [[row_keys(X, None, kind) for X in (fresh, training)] for kind in (np.float32, float)]
    chance, shared = min((overlap_chance(new, old), np.isin(new, old).sum()) for new, old in pairs)
    finding = f"{shared:,} of the {fresh.shape[0]:,} {name} rows are also in X"
    if chance < REFUSAL_CHANCE:
        raise ValueError(
            f"{finding}. Independent rows match so closely with probability under "
            f"{REFUSAL_CHANCE:g}. Pass {name} rows that the model was not trained on."
        )
    return f"{finding}, which chance hardly explains" if chance < DOUBTFUL_CHANCE else None


def overlap_chance(fresh: Array, training: Array) -> float:
    """An upper limit on the chance of so many pairs of equal keys, one from each set.

    Deal each pooled row to the fresh set by its own coin. The pairs are then a sum of independent
    terms, one for each repeated key, and Chernoff's bound applies. The last factor pays for
    conditioning on the size of the fresh set, which the unrepeated rows have to make up.
    """
    n, pooled = len(fresh), len(fresh) + len(training)
    _, groups, sizes = np.unique(
        np.append(fresh, training), return_inverse=True, return_counts=True
    )
    in_fresh = np.bincount(groups[:n], minlength=len(sizes))
    pairs, coin = np.minimum(in_fresh, sizes - in_fresh).sum(), n / pooled
    log_chances = -TILTS * pairs
    for size, count in zip(*np.unique(sizes[sizes > 1], return_counts=True), strict=True):
        dealt = np.arange(size + 1)
        log_law, paired = binom.logpmf(dealt, size, coin), np.minimum(dealt, size - dealt)
        log_chances += count * logsumexp(log_law + TILTS[:, None] * paired, axis=1)
    singles = np.count_nonzero(sizes == 1)
    likeliest = binom.logpmf(int((singles + 1) * coin), singles, coin)
    return float(np.exp(min(log_chances.min() + likeliest - binom.logpmf(n, pooled, coin), 0)))

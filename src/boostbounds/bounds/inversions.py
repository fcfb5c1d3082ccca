"""The public inversions for users' own bounds: `kl_inverse` and `clopper_pearson`."""

import numpy as np

from boostbounds._utils.arrays import Real
from boostbounds.bounds import held_out, kl


def kl_inverse(q: Real, u: Real) -> Real:
    """The largest p in [q, 1] whose binary relative entropy kl(q, p) is at most u, in nats."""
    if not (np.all(np.asarray(q) >= 0) and np.all(np.asarray(u) >= 0)):
        raise ValueError("kl_inverse takes a share q and a number u that are at least 0.")
    return kl.kl_inverse(q, np.minimum(u, 1e6))[()]


def clopper_pearson(mistakes: Real, n: Real, delta: float) -> Real:
    """The error rate at which at most so many mistakes in n rows have probability delta."""
    counts = np.broadcast_arrays(mistakes, n)
    if not (
        np.allclose(counts, np.rint(counts), 0, 1e-6)
        and np.all((counts[0] >= 0) & (counts[0] <= counts[1]))
    ):
        raise ValueError("clopper_pearson takes a whole number of mistakes, from 0 to n.")
    if not 0 < delta < 1:
        raise ValueError(f"delta must lie strictly between 0 and 1, not {delta!r}.")
    return held_out.upper_limit(np.rint(counts[0]), np.rint(counts[1]), delta)

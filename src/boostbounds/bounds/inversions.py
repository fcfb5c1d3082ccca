"""The public inversions for users' own bounds: `kl_inverse` and `clopper_pearson`."""

import numpy as np

from boostbounds._utils.arrays import Real
from boostbounds.bounds import held_out, kl


def kl_inverse(q: Real, u: Real) -> Real:
    """Invert the binary relative entropy: find the largest p with kl(q, p) <= u.

    Parameters
    ----------
    q : float or array-like
        The observed rate, such as a training error, in [0, 1].
    u : float or array-like
        The limit on the relative entropy, in nats. It broadcasts against `q`.

    Returns
    -------
    float or ndarray
        The largest such p in [q, 1]. Rounding errs upward, so that a bound stays a bound.

    Raises
    ------
    ValueError
        If `q` or `u` is negative or NaN.

    See Also
    --------
    clopper_pearson : The exact limit, for a count of mistakes.

    Notes
    -----
    kl(q, p) = q ln(q / p) + (1 - q) ln((1 - q) / (1 - p)). By Chernoff's bound, a classifier with
    the error q on n fresh rows has a true error of at most ``kl_inverse(q, ln(1 / delta) / n)``,
    with probability at least 1 - delta.

    Examples
    --------
    >>> import math
    >>> from boostbounds import kl_inverse
    >>> print(kl_inverse(0.1, math.log(1 / 0.05) / 1000).round(4))
    0.1248
    >>> kl_inverse([0, 0.1, 0.5], 0.01).round(4)
    array([0.01  , 0.1477, 0.5704])
    """
    if not (np.all(np.asarray(q) >= 0) and np.all(np.asarray(u) >= 0)):
        raise ValueError("kl_inverse takes a share q and a number u that are at least 0.")
    return kl.kl_inverse(q, np.minimum(u, 1e6))[()]


def clopper_pearson(mistakes: Real, n: Real, delta: float) -> Real:
    """Compute Clopper and Pearson's one-sided upper confidence limit on an error rate.

    Parameters
    ----------
    mistakes : int or array-like of int
        The number of mistakes, from 0 to `n`.
    n : int or array-like of int
        The number of independent rows on which they were counted. It broadcasts against `mistakes`.
    delta : float
        The probability with which the limit may fail, strictly between 0 and 1.

    Returns
    -------
    float or ndarray
        The upper limit. Rounding errs upward, so that a bound stays a bound.

    Raises
    ------
    ValueError
        If a count is not whole, or if `mistakes` or `delta` is out of range.

    See Also
    --------
    kl_inverse : A looser limit, which also takes rates that are not counts.

    Notes
    -----
    The limit is the rate p at which P[Binomial(n, p) <= mistakes] = delta [1]_, or 1 if every row
    is a mistake.

    References
    ----------
    .. [1] C. J. Clopper and E. S. Pearson, "The use of confidence or fiducial limits illustrated
       in the case of the binomial", Biometrika 26, 1934.

    Examples
    --------
    >>> from boostbounds import clopper_pearson
    >>> print(clopper_pearson(100, 1000, delta=0.05).round(4))
    0.117
    >>> clopper_pearson(0, [10, 100, 1000], delta=0.05).round(4)
    array([0.2589, 0.0295, 0.003 ])
    """
    counts = np.broadcast_arrays(mistakes, n)
    if not (
        np.allclose(counts, np.rint(counts), 0, 1e-6)
        and np.all((counts[0] >= 0) & (counts[0] <= counts[1]))
    ):
        raise ValueError("clopper_pearson takes a whole number of mistakes, from 0 to n.")
    if not 0 < delta < 1:
        raise ValueError(f"delta must lie strictly between 0 and 1, not {delta!r}.")
    return held_out.upper_limit(np.rint(counts[0]), np.rint(counts[1]), delta)

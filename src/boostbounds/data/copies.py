"""Whether a table's rows repeat each other by chance, as discrete rows do, or were copied."""

import numpy as np
from scipy.special import chdtr, lambertw

from boostbounds._utils.arrays import Array, number_rows

LEAST_DISTINCT = 20
LEVEL = 1e-6


def are_mostly_copies(cells: Array, labels: Array) -> bool:
    """Whether most rows of the table, or of one class, were copied. `cells` holds numbers."""
    rows = np.column_stack([np.nan_to_num(cells, nan=-np.inf) + 0.0, labels])
    classes = np.unique(labels)
    return any(map(_were_copied, [rows, *(rows[labels == label] for label in classes)]))


def _were_copied(rows: Array) -> bool:
    _, firsts, counts = np.unique(number_rows(rows), return_index=True, return_counts=True)
    if len(counts) < LEAST_DISTINCT or counts[counts > 1].sum() <= len(rows) / 2:
        return False
    return _are_too_even(counts) or _lack_near_matches(rows[firsts, :-1])


def _are_too_even(counts: Array) -> bool:
    """Whether the rows' counts of repeats vary too little for chance, by a test of dispersion.

    Independent rows repeat at least as unevenly as positive Poisson counts of one mean.
    """
    mean = counts.mean()
    rate = mean + lambertw(-mean * np.exp(-mean)).real
    spread = ((counts - mean) ** 2).sum() / (mean * (1 + rate - mean))
    return bool(chdtr(len(counts) - 1, spread) < LEVEL)


def _lack_near_matches(distinct: Array) -> bool:
    """Whether hardly any distinct rows agree in half of their columns.

    Where chance makes many rows equal, it makes many more agree in half of their columns.
    """
    distinct = distinct[:, (distinct != distinct[0]).any(axis=0)]
    if distinct.shape[1] < 2:
        values = np.sort(distinct[np.isfinite(distinct)])
        return len(values) > 1 and 0 < 20 * len(values) * np.diff(values).min() < np.ptp(values)
    halves = distinct[:, ::2], distinct[:, 1::2]
    return any(number_rows(half).max() + 1 >= 0.97 * len(distinct) for half in halves)

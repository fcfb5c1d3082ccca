"""Detect serial correlation between rows, as in a time series, that sorting does not explain."""

import math

import numpy as np
import pandas as pd

from boostbounds._utils.arrays import Array

LIKE_THE_LAST = 0.3
"""The lag-1 rank autocorrelation, within classes, above which a column counts as correlated."""
MOST_ROWS, MOST_COLUMNS = 100_000, 200


def are_like_the_last(cells: Array, labels: Array) -> bool:
    """Whether at least a quarter of the unsorted columns are autocorrelated. `cells` is numeric."""
    cells, labels = cells[:MOST_ROWS], pd.factorize(labels[:MOST_ROWS])[0]
    *keys, by_label = _sort_keys(np.column_stack([cells, labels]))
    is_key = np.array(keys, bool)
    frame = pd.DataFrame(cells[:, np.flatnonzero(~is_key)[:MOST_COLUMNS]]).rank()
    steps = frame.diff()
    frame = frame.loc[:, (steps > 0).any() & (steps < 0).any()]
    centred = (frame - frame.groupby(labels).transform("mean")).fillna(0)
    spread = (centred**2).sum()
    correlations = ((centred * centred.shift()).sum() / spread)[spread > 0]
    alike = correlations.index[correlations > max(LIKE_THE_LAST, 4 / len(frame) ** 0.5)].tolist()
    if not all(map(_has_even_steps, cells.T[is_key])):
        # Sorting by a feature gives a trend to every column that is correlated with it.
        stretches = np.cumsum(by_label & (np.diff(labels, prepend=0) != 0))
        alike = [name for name in alike if _is_locally_correlated(frame[name].dropna(), stretches)]
    return len(alike) >= len(correlations) / 4 > 0


def _sort_keys(cells: Array) -> Array:
    """Which columns the rows are sorted by: the monotone ones, then those monotone within ties."""
    rises, falls = cells[1:] > cells[:-1], cells[1:] < cells[:-1]
    changes = rises | falls | np.diff(np.isnan(cells), axis=0)
    is_key, tied = np.zeros(cells.shape[1], bool), np.ones(len(cells) - 1, bool)
    while tied.sum() > len(cells) / 4:  # among a few ties, any column may look sorted
        if not (found := rises[tied].any(axis=0) != falls[tied].any(axis=0)).any():
            break
        is_key |= found
        tied &= ~changes[:, found].any(axis=1)
    return is_key


def _has_even_steps(key: Array) -> bool:
    """Whether most steps are equal, as in an index or a clock but not in a sorted feature."""
    steps = np.diff(key[np.isfinite(key)])
    step = np.median(steps) if len(steps) else 0
    return bool(step and np.isclose(steps, step, 1e-3, 0).mean() > 0.5)


def _is_locally_correlated(column: pd.Series, stretches: Array) -> bool:
    """Whether a value is nearer to the mean of its neighbours than of two rows further off.

    Around a mere trend it is as near to either. Where all five rise or fall together, the column
    may be a plain function of the key, so those places do not count. Nor do those that reach
    into another stretch of rows, where the sorting starts anew.
    """
    lag = max(round(len(column) ** (1 / 3)), 2)
    five = np.array([np.roll(column, k)[lag:-lag] for k in (lag, 1, 0, -1, -lag)])
    stretches = stretches[column.index]
    near, far = (np.abs(2 * five[2] - five[2 - k] - five[2 + k]) for k in (1, 2))
    steps = np.diff(five, axis=0)
    lead = np.sign(far - near) * ((steps > 0).any(axis=0) & (steps < 0).any(axis=0))
    lead *= stretches[: -2 * lag] == stretches[2 * lag :]
    return bool(lead.sum() > max(len(lead) / 10, 4 * math.sqrt(np.count_nonzero(lead))))

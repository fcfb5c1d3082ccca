"""A grid from a few reserved rows. For all the other rows it is a grid fixed in advance."""

import math

import numpy as np
from scipy import sparse

from boostbounds._utils.arrays import Array, Matrix
from boostbounds.boosting.grid import Grid

THRESHOLDS = 31
FEWEST_ROWS = 50
"""The smallest sample from which rows are reserved."""


def reserved_places(groups: Array) -> Array:
    """The indices of the reserved rows: a tenth of the m groups, or 3 sqrt(m) if that is fewer.

    They are the first by number, so the groups must be numbered in a random order.
    """
    m = int(groups.max()) + 1
    count = min(m // 10, 3 * math.isqrt(m)) if m >= FEWEST_ROWS else 0
    return np.flatnonzero(groups < count)


def reserved_grid(rows: Matrix) -> Grid:
    """Quantiles of each feature. One that is constant in these rows is split at its value."""
    grid = Grid.from_rows(rows, THRESHOLDS)
    first_row = rows[[0]].toarray()[0] if sparse.issparse(rows) else rows[0]
    constants = np.where(np.isnan(first_row), -np.inf, first_row)
    quantiles = np.split(grid.thresholds, grid.offsets[1:-1])
    return Grid.of([found if len(found) else constants[[f]] for f, found in enumerate(quantiles)])

"""Check and read the arguments of `AdaBoost` and of its `fit`."""

from numbers import Integral
from typing import Any

import numba
import numpy as np
from sklearn.utils import check_scalar
from sklearn.utils.validation import check_array

from boostbounds._utils.arrays import Array
from boostbounds._utils.folds import number_groups
from boostbounds.boosting.grid import Grid


def read_threads(n_jobs: int | None) -> int:
    """The number of threads. As in scikit-learn, -1 is every processor and -2 all but one."""
    if n_jobs is None:
        return 1
    check_scalar(n_jobs, "n_jobs", Integral)
    if n_jobs == 0:
        raise ValueError("n_jobs must not be 0: pass a count of threads, or -1 for all.")
    available = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    return int(n_jobs if n_jobs > 0 else max(available + 1 + n_jobs, 1))


def read_groups(groups: Any, m: int) -> Array:
    if groups is not None and len(groups) != m:
        raise ValueError(f"There are {m} rows, but {len(groups)} entries in groups.")
    return np.arange(m) if groups is None else number_groups(groups)


def read_weights(sample_weight: Any, m: int) -> Array | None:
    """The checked sample weights, or None if all rows weigh the same."""
    if sample_weight is None:
        return None
    weights = check_array(
        np.full(m, sample_weight) if np.isscalar(sample_weight) else sample_weight,
        dtype=np.float64,
        ensure_2d=False,
        ensure_non_negative=True,
        input_name="sample_weight",
    )
    if weights.shape != (m,):
        raise ValueError(f"sample_weight has the shape {weights.shape}, but there are {m} rows.")
    if not weights.any():
        raise ValueError("sample_weight is zero for every row; some weight must be positive.")
    return None if weights.min() == weights.max() else weights


def read_thresholds(thresholds: Any, n_features: int) -> tuple[Grid | None, int | None]:
    """`thresholds` as a fixed grid and a count of quantiles, of which at most one is given."""
    if thresholds is None:
        return None, None
    if isinstance(thresholds, Integral):
        return None, int(check_scalar(thresholds, "thresholds", Integral, min_val=1))
    return _read_grid(thresholds, n_features), None


def _read_grid(thresholds: Any, n_features: int) -> Grid:
    if not np.iterable(thresholds) or isinstance(thresholds, str):
        raise ValueError(
            f'thresholds must be None, a count, "reserved" or a grid, not {thresholds!r}.'
        )
    shared = not any(np.iterable(entry) for entry in thresholds)
    lists = [thresholds] * n_features if shared else thresholds
    per_feature = [np.unique(np.asarray(entry, float)) for entry in lists]
    if len(per_feature) != n_features:
        raise ValueError(f"thresholds has {len(per_feature)} lists for {n_features} features.")
    grid = Grid.of(per_feature)
    if np.isnan(grid.thresholds).any():
        raise ValueError("thresholds holds NaN.")
    return grid

"""Hashes of rows, by which a sample is recognised in any order without being stored."""

import numpy as np
from scipy import sparse

from boostbounds._utils.arrays import Array, Matrix

BLOCK_CELLS = 2**16


def row_keys(X: Matrix, labels: Array | None = None, precision: type = np.float32) -> Array:
    """A 64-bit hash of each row of numbers and its label, the same for dense and sparse rows.

    Single precision overlooks the last digits, in which two computations of a feature may differ.
    """
    n, d = X.shape
    factors = _scramble(np.arange(1, d + 2, dtype=np.uint64)) | np.uint64(1)
    if sparse.issparse(X):
        X = sparse.csr_array(X, dtype=np.float64, copy=True)
        X.sum_duplicates()
        totals = np.append(np.uint64(0), np.cumsum(_bits(X.data, precision) * factors[X.indices]))
        sums = np.diff(totals[X.indptr])
    else:
        step = max(BLOCK_CELLS // max(d, 1), 256)
        blocks = (_bits(X[first : first + step], precision) for first in range(0, n, step))
        sums = np.concatenate([(block * factors[:d]).sum(axis=1) for block in blocks])
    return _scramble(sums if labels is None else sums + _bits(labels, precision) * factors[d])


def digest(keys: Array) -> int:
    """A hash of a whole sample that does not depend on the order of its rows."""
    return int(keys.sum())


def _bits(values: Array, precision: type) -> Array:
    """Each value as a 64-bit word. Zero maps to zero, so a sparse row may leave it out."""
    with np.errstate(over="ignore"):
        numbers = np.add(values.astype(precision), 0.0, dtype=np.float64)  # turns -0 into 0
    numbers[np.isnan(numbers)] = np.nan
    bits = numbers.view(np.uint64)
    return bits ^ (bits >> 32)  # round numbers differ only in their high bits


def _scramble(words: Array) -> Array:
    """SplitMix64's finaliser."""
    words = (words ^ (words >> 30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ (words >> 27)) * np.uint64(0x94D049BB133111EB)
    return words ^ (words >> 31)

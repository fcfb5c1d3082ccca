"""Names for the array types that the package passes around, and the numbering of equal keys."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any
"""Rows by features: a NumPy array or a SciPy sparse array. NaN marks a missing value."""
Real: TypeAlias = Any
"""A number, or an array of numbers that broadcasts against the other arguments."""


def numbered(keys: Iterable[Hashable]) -> Array:
    """Number the distinct keys from 0 up, in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], int)


def number_rows(table: Array) -> Array:
    """Number the distinct rows from 0 up, in order of first appearance."""
    return numbered(row.tobytes() for row in table)

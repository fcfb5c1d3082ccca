"""Names for the array types that the package passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = Any
"""Rows by features: a NumPy array or a SciPy sparse array. NaN marks a missing value."""
Real: TypeAlias = Any
"""A number, or an array of numbers that broadcasts against the other arguments."""

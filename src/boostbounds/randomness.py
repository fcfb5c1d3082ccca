"""Random streams that depend on names alone, never on list positions or job order."""

import hashlib

import numpy as np


def named_rng(*names: str | int) -> np.random.Generator:
    digest = hashlib.sha256("\0".join(map(str, names)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest[:16], "little"))

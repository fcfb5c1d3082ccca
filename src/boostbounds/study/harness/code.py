"""One hash for each layer of the code. A layer includes those before it."""

import hashlib
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from boostbounds._utils.locations import PACKAGE

SOURCES = {
    "fitting": "algorithms arrays compiled errors folds locations randomness settings storage "
    "boosting/* data/**/* learners/* plugins/[!b]* study/runs/* information/reference "
    "information/calibration information/divergence "
    "study/stages/splitting study/stages/training study/stages/referencing",
    "measuring": "inversions vote_evidence bounds/* information/* plugins/* replication/* "
    "analysis/keys analysis/records analysis/refutation study/stages/measuring "
    "study/stages/bounding study/stages/informing study/stages/proof_steps study/stages/rigging "
    "study/stages/flooring study/stages/words",
    "presenting": "* [!_]*/**/*",
}
LIBRARIES = {
    "fitting": ["llvmlite", "numba", "numpy", "pandas", "pyarrow", "scikit-learn", "scipy"],
    "measuring": [],
    "presenting": ["matplotlib", "plotly", "typst"],
}


def source_files(layer: str) -> list[Path]:
    patterns = [pattern for name in _up_to(layer) for pattern in SOURCES[name].split()]
    return sorted({file for pattern in patterns for file in PACKAGE.glob(f"{pattern}.py")})


def layer_hash(layer: str) -> str:
    versions = [version(library) for name in _up_to(layer) for library in LIBRARIES[name]]
    return digest_files(source_files(layer), platform.python_version(), *versions)


def digest_files(files: Iterable[Path], *more: str) -> str:
    parts = [*(file.read_bytes() for file in files), *map(str.encode, more)]
    return hashlib.sha256(b"\0".join(parts)).hexdigest()[:16]


def _up_to(layer: str) -> list[str]:
    return list(SOURCES)[: list(SOURCES).index(layer) + 1]

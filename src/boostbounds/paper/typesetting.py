"""Typeset the paper, offline and to the same bytes every time."""

import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

import typst

from boostbounds.storage import replacing


def typeset(inputs: Iterable[str], paper: str) -> None:
    """Typst reads from one root, so the sources, facts and figures are gathered in one folder."""
    with tempfile.TemporaryDirectory() as folder, replacing(paper) as scratch:
        for file in inputs:
            shutil.copy(file, folder)
        typst.compile(
            Path(folder) / "main.typ", scratch, format="pdf", ignore_system_fonts=True, timestamp=0
        )

"""Fingerprint the plug-ins and the files that they read, so that a change reruns their jobs."""

import hashlib
import os
from collections.abc import Callable
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from boostbounds._utils.errors import StudyError
from boostbounds._utils.storage import sha256
from boostbounds.data.synthetic import TASKS
from boostbounds.plugins.loading import load_plugins
from boostbounds.plugins.tasks import DIGESTS
from boostbounds.plugins.watching import READ
from boostbounds.study.config.keys import Study


def fingerprint(study: Study) -> dict[str, Any]:
    """The plug-ins with hashes of their tasks, files and packages, as the param of a job."""
    tasks = {dataset.synthetic for dataset in study.datasets if dataset.synthetic}
    # A plug-in may import any installed package, and each one's RECORD hashes its files.
    records = sorted(package.read_text("RECORD") or package.version for package in distributions())
    return {
        "plugins": study.plugins,
        "estimators": study.own_estimators,
        "tasks": {name: trial() for name in sorted(tasks) if (trial := TASKS[name].trial)},
        "files": {os.path.relpath(file): _hash(file) for file in sorted(READ.files)},
        "packages": hashlib.sha256("".join(records).encode()).hexdigest()[:16],
    }


def load_as_planned(planned: dict[str, Any]) -> Callable[[], None]:
    """Load the plug-ins in a job. Returns the check to make before a result is saved."""

    def check() -> None:
        for file, expected in planned["files"].items():
            if _hash(Path(file)) != expected:
                raise StudyError(f"{file} changed during the run. Run again.", general=True)

    check()
    load_plugins(planned["plugins"], planned["estimators"])
    check()
    for name, expected in planned["tasks"].items():
        if DIGESTS[name]() != expected:
            raise StudyError(
                f"the task {name} draws other rows in another process. Give a seed to every "
                "generator that its file makes, as in np.random.default_rng(0).",
                general=True,
            )
    return check


def read_more_than(planned: dict[str, Any]) -> bool:
    """Whether the plug-ins may have read a file that `planned` lacks, whose edits go unseen."""
    return not (READ.is_whole and set(map(os.path.relpath, READ.files)) <= set(planned["files"]))


def _hash(file: Path) -> str | None:
    return sha256(file) if file.is_file() else None

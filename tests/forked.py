"""Snakemake's command line in a forked process, which has its slow imports behind it."""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

FORKS = multiprocessing.get_context("forkserver")
# Not boostbounds, which each project has its own copy of.
FORKS.set_forkserver_preload(
    ["snakemake.cli", "numba", "pydantic", "pytest", "scipy.linalg", "scipy.special"]
)


def snakemake(arguments, folder, environment):
    """The exit code, and all that was printed."""
    with tempfile.NamedTemporaryFile("r") as output:
        process = FORKS.Process(target=_main, args=(arguments, folder, environment, output.name))
        process.start()
        process.join()
        return process.exitcode, output.read()


def _main(arguments, folder, environment, output):
    from snakemake.cli import main

    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.path.insert(0, environment["PYTHONPATH"])
    sys.argv = ["snakemake", *arguments]
    with Path(output).open("a") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    try:
        main(arguments)
    except SystemExit as end:
        sys.stdout.flush()
        os._exit(end.code if isinstance(end.code, int) else print(end.code, flush=True) or 1)

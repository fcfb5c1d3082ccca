"""A throwaway copy of the project, run as a user runs it."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from functools import cache

import pandas as pd
import yaml
from in_process import plan_of, run_batch

from boostbounds.locations import PROJECT

TINY = {
    "datasets": [
        {"name": "ionosphere", "openml": 59},
        {"name": "twonorm", "synthetic": "twonorm", "m": 100},
    ],
    "learners": [{"name": "stumps"}],
    "noise": [0, 0.2],
    "seeds": 2,
    "rounds": [1, 20],
    "experiments": [],
    "replication": 0,
}
NO_LINGERING = ["--max-jobs-per-timespan", "100/1s"]  # Snakemake ends only after a timespan
BOUNDS = "results/tables/bounds.csv"


@cache
def compile_kernels():
    """Once, or else each copy of the project would."""
    coin = {"name": "coin", "synthetic": "coin", "m": 50}
    for batch in plan_of(datasets=[coin], seeds=1, rounds=[3]).batches.values():
        run_batch(batch, None)


class Project:
    def __init__(self, folder, **config):
        self.folder = folder
        compile_kernels()
        # Copied with their times, so that numba's cache stays valid.
        for name in ("src", "workflow", "profiles", "resources", "studies", "docs"):
            shutil.copytree(PROJECT / name, folder / name)
        shutil.copy(PROJECT / "Snakefile", folder)
        self.environment = os.environ | {"PYTHONPATH": str(folder / "src")}
        self.config = yaml.safe_load((PROJECT / "config.yaml").read_text())
        self.configure(**TINY | {"openml_server": "http://127.0.0.1:9/api/v1/xml"} | config)

    def configure(self, **changes):
        self.config |= changes
        (self.folder / "config.yaml").write_text(yaml.safe_dump(self.config))

    def start(self, *arguments, cores=2, stdout=subprocess.PIPE, **options):
        return subprocess.Popen(
            [sys.executable, "-m", "snakemake", *arguments, "--cores", str(cores), *NO_LINGERING],
            cwd=self.folder,
            env=self.environment,
            stdout=stdout,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def run(self, *arguments, succeeds=True, cores=2):
        process = self.start(*arguments, cores=cores)
        output, _ = process.communicate()
        assert (process.returncode == 0) == succeeds, output[-6000:]
        assert "Traceback" not in output, output[-6000:]
        return output

    def wait_for(self, path, process):
        while not (self.folder / path).exists():
            assert process.poll() is None, process.communicate()[0]
            time.sleep(0.02)

    def planned(self, *arguments):
        """How many jobs of each rule a run would start."""
        return Counter(
            re.findall(r"^(?:local)?rule (\w+):", self.run(*arguments, "--dry-run"), re.M)
        )

    def table(self, path=BOUNDS):
        return pd.read_csv(self.folder / path)

    def read(self, path=BOUNDS):
        return (self.folder / path).read_bytes()

"""The wheel carries the whole study."""

import os
import subprocess
import sys
import zipfile

import pandas as pd
import yaml
from project import TINY

from boostbounds.locations import PROJECT


def test_the_study_runs_from_a_wheel_in_an_empty_folder(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=PROJECT,
        check=True,
    )
    site, folder = tmp_path / "site", tmp_path / "empty"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    folder.mkdir()

    def boostbounds(*arguments):
        command = [sys.executable, "-c", "from boostbounds.cli import main; main()", *arguments]
        environment = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)

    assert boostbounds("init").returncode == 0
    assert (folder / "config.yaml").read_text() == (PROJECT / "config.yaml").read_text()
    assert "already here" in boostbounds("init").stderr

    (folder / "config.yaml").write_text(
        yaml.safe_dump({key: TINY[key] for key in ("seeds", "rounds", "learners")})
    )
    run = boostbounds("study", "--cores", "2", "results/datasets/vote/bounds.csv")
    assert run.returncode == 0, run.stderr
    assert str(site / "boostbounds/_project/profiles/default") in run.stderr
    assert str(site) in (folder / "results/datasets/vote/source.json").read_text()
    assert set(pd.read_csv(folder / "results/datasets/vote/bounds.csv")["rounds"]) == {1, 20}

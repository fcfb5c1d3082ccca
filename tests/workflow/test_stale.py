"""No date, copy, kill or upgrade may leave a number that belongs to other data or settings."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
import yaml
from in_process import plan_of, run_batch
from project import BOUNDS, Project
from pypdf import PdfReader

from boostbounds import load_table

pytestmark = pytest.mark.xdist_group("stale")
MODELS = "results/runs/main/mine/models.npz"
GROW = {
    "name": "grow",
    "question": "sample_size",
    "datasets": ["mine"],
    "learners": [{"name": "stumps"}],
    "vary": {"m": [20, 40]},
    "seeds": 1,
    "rounds": [5],
}
MINE = {"name": "mine", "path": "mine.csv"}


def write_table(folder, rows):
    y = np.arange(rows) % 2
    table = pd.DataFrame({"x": np.random.default_rng(0).normal(y, 1), "label": y})
    table.to_csv(folder / "mine.csv", index=False)


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("stale"), datasets=[MINE], noise=[0.1], rounds=[5])
    write_table(project.folder, 100)
    project.run(BOUNDS)
    return project


@pytest.fixture
def project(finished, tmp_path):
    """A copy with its dates and with Snakemake's records."""
    project = Project(tmp_path, **finished.config)
    for name in ("results", ".snakemake"):
        shutil.copytree(finished.folder / name, tmp_path / name)
    shutil.copy2(finished.folder / "mine.csv", tmp_path)
    return project


def swap_the_labels(folder):
    """Another table of the same size and date."""
    file = folder / "mine.csv"
    stamp, table = file.stat(), pd.read_csv(file, dtype=str)
    table.assign(label=table["label"].sample(frac=1, random_state=0).array).to_csv(
        file, index=False
    )
    os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert file.stat().st_size == stamp.st_size


def assert_is_fresh(project, folder="results"):
    """The bounds are those of the same stages, run here from nothing."""
    config = project.config | {"datasets": [MINE | {"path": str(project.folder / "mine.csv")}]}
    plan = plan_of(**config)
    (batch,) = plan.batches.values()
    fresh = run_batch(batch, project.folder, plan=plan)[0]["bounds"]["value"]
    np.testing.assert_allclose(project.table(f"{folder}/tables/bounds.csv")["value"], fresh, 1e-11)


def test_a_file_swapped_for_one_of_the_same_date_and_size(project, finished):
    (project.folder / "mine.csv").touch()
    assert not project.planned(BOUNDS)
    swap_the_labels(project.folder)
    project.run(BOUNDS)
    assert project.read() != finished.read()
    assert_is_fresh(project)


@pytest.mark.parametrize("lost", [".snakemake", ".snakemake/metadata"])
def test_lost_records(project, lost):
    shutil.rmtree(project.folder / lost)
    project.configure(delta=0.2)
    assert "compute_bounds" in project.planned(BOUNDS)


FAILING = """
import os, sys
if sys.orig_argv[-1].endswith(f".{os.environ['FAILING_SCRIPT']}.py"):
    os._exit(1)
"""
TO_BOUNDS = "fetch prepare inject_noise train measure_margins compute_bounds aggregate"
TO_PAPER = "measure_information derive_tables plot state_findings typeset_paper"


@pytest.mark.parametrize(
    ("target", "scripts"), [(BOUNDS, TO_BOUNDS), ("all", f"{TO_BOUNDS} {TO_PAPER}")]
)
def test_a_job_of_each_stage_fails_once_and_nothing_stale_is_left(project, target, scripts):
    """Each run must get as far as the next failure, though Snakemake has recorded the last one."""
    project.run(target)
    write_table(project.folder, 200)
    (project.folder / "src/sitecustomize.py").write_text(FAILING)
    for script in scripts.split():
        project.environment["FAILING_SCRIPT"] = script
        project.run(target, succeeds=False)
    project.environment["FAILING_SCRIPT"] = "none"
    output = project.run(target)
    assert_is_fresh(project)
    if target == "all":
        assert "mine: 140 training rows" in output
        assert (
            "140 training rows"
            in PdfReader(project.folder / "results/paper.pdf").pages[0].extract_text()
        )
        results, edited = project.folder / "results", (project.folder / "mine.csv").stat().st_mtime
        assert (
            min(file.stat().st_mtime for file in results.rglob("*.*") if file.name != ".lock")
            > edited
        )


def test_a_node_that_reads_an_edited_config_fails(project):
    """A cluster's node reads the Snakefile again, in the environment of the run that planned it."""
    (project.folder / "Snakefile").write_text(
        project.read("Snakefile").decode() + "\nrule environment:\n    shell: 'env > env.txt'\n"
    )
    project.run("environment")
    lines = project.read("env.txt").decode().splitlines()
    project.environment |= dict(line.split("=") for line in lines if line.startswith("BOOSTBOUNDS"))
    project.configure(delta=0.4)
    assert "changed during the run" in project.run(BOUNDS, succeeds=False).splitlines()[-1]


def test_a_copied_folder_follows_the_config_and_so_does_one_that_is_put_back(project, finished):
    shutil.copytree(project.folder / "results", project.folder / "copy")
    project.configure(results="copy", noise=[0.3])
    project.run("copy/tables/bounds.csv")
    assert_is_fresh(project, "copy")
    shutil.copytree(project.folder / "results", project.folder / "copy", dirs_exist_ok=True)
    assert "train" in project.planned("copy/tables/bounds.csv")


def test_touch_keeps_results_that_are_current_and_no_others(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.run(BOUNDS, "--touch")
    assert not project.planned(BOUNDS)
    project.configure(delta=0.2)
    assert "are of other settings" in project.run(BOUNDS, "--touch", succeeds=False)
    assert set(project.planned(BOUNDS)) == {"compute_bounds", "aggregate"}


def test_a_pinned_file_that_is_replaced_is_refused_every_time(project):
    pin = hashlib.sha256(project.read("mine.csv")).hexdigest()
    project.configure(datasets=[MINE | {"checksum": pin}])
    swap_the_labels(project.folder)
    for _ in range(2):
        assert "not the pinned" in project.run(BOUNDS, succeeds=False)


@pytest.mark.parametrize("file", [MODELS, "results/runs/main/mine/errors.parquet"])
def test_a_damaged_file_is_named_with_the_flag_that_remakes_it(project, file):
    stamp = (project.folder / file).stat()
    (project.folder / file).write_bytes(project.read(file)[:900])
    os.utime(project.folder / file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    project.configure(delta=0.1)
    last = project.run(BOUNDS, succeeds=False).splitlines()[-1]
    assert last == f"Error: {file} is damaged. Run again with `--forcerun {file}`."
    if file == MODELS:
        project.run(BOUNDS, "--forcerun", file)
        assert_is_fresh(project)


def test_a_job_that_outlives_its_run_changes_nothing(project, finished):
    project.configure(rounds=[20_000], noise=[0.3])
    shutil.rmtree(project.folder / "results/logs")
    first = project.start(BOUNDS, start_new_session=True)
    project.wait_for("results/logs/train/main/mine.log", first)
    os.killpg(first.pid, signal.SIGSTOP)
    orphans = psutil.Process(first.pid).children(recursive=True)
    first.kill()  # the job stays behind, held in its work
    first.wait()
    try:
        project.configure(**finished.config)
        project.run(BOUNDS, MODELS)
    finally:
        os.killpg(first.pid, signal.SIGCONT)
    first.communicate()  # its pipe closes once the job has ended
    assert orphans
    assert (project.read(MODELS), project.read()) == (finished.read(MODELS), finished.read())


def test_a_users_own_rule_under_module_follows_our_results(project):
    (project.folder / "profiles").rename(project.folder / "no-profiles")
    (project.folder / "Snakefile").unlink()
    (host := project.folder / "host").mkdir()
    (host / "config.yaml").write_text("of_the_host: true\n")

    def run(**changes):
        config = project.config | {"datasets": [MINE | {"path": "../mine.csv"}]} | changes
        (host / "Snakefile").write_text(
            f"module study:\n    snakefile: '../workflow/Snakefile'\n    config: {config}\n"
            "use rule * from study as study_*\n"
            f"rule own:\n    input: '{BOUNDS}'\n    output: 'own.csv'\n"
            "    shell: 'cp {input} {output}'\n"
        )
        command = [sys.executable, "-m", "snakemake", "--cores", "1", "own.csv"]
        options = {"capture_output": True, "text": True, "check": True}
        return subprocess.run(command, cwd=host, env=project.environment, **options).stderr

    assert "rule study_train" in run()
    assert (host / "own.csv").read_bytes() == project.read()
    assert "rule study_train" not in run(delta=0.2)
    assert set(pd.read_csv(host / "own.csv")["delta"]) == {0.2}
    assert "Nothing to be done" in run(delta=0.2)


@pytest.mark.parametrize(("library", "retrains"), [("numpy", True), ("matplotlib", False)])
def test_a_library_upgrade_reruns_what_uses_that_library(project, library, retrains):
    record = project.folder / "src" / f"{library}-99.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {library}\nVersion: 99.0\n")
    assert ("train" in project.planned("results/manifest.json")) == retrains


def test_a_newer_format_is_refused_by_name(project):
    (project.folder / "results/manifest.json").write_text('{"format_version": 99}')
    assert "format_version 99" in project.run(BOUNDS, succeeds=False).splitlines()[-1]


def test_a_removed_experiment_leaves_and_the_users_files_stay(project):
    project.configure(experiments=[GROW])
    results = project.folder / "results"
    (results / "tables/notes.csv").write_text("mine")
    project.run("results/tables/sample_size.csv")
    project.configure(experiments=[])
    project.run("results/manifest.json")
    assert {file.name for file in results.glob("tables/*")} == {"bounds.csv", "notes.csv"}
    assert "largest_m" in (results / "outdated/tables/sample_size.csv").read_text()


@pytest.mark.parametrize("file", ["paper.pdf", "logs/aggregate.log", "figures/failure_map.png"])
def test_anothers_folder_is_refused_if_a_file_stands_at_one_of_our_paths(tmp_path, file):
    project, results = Project(tmp_path), tmp_path / "results"
    for name in ("runs/mine.txt", "logs/mine.log", file):
        (results / name).parent.mkdir(parents=True, exist_ok=True)
        (results / name).write_text("my work")
    before = sorted(results.rglob("*"))
    assert f"results/{file} (1 in all)" in project.run(succeeds=False).splitlines()[-1]
    assert (sorted(results.rglob("*")), (results / file).read_text()) == (before, "my work")


@pytest.mark.parametrize("version", [1, 2])
def test_a_folder_of_an_earlier_format_opens_and_keeps_its_values(tmp_path, version):
    with tarfile.open(Path(__file__).parents[1] / "files" / f"format-{version}.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    project = Project(tmp_path, **yaml.safe_load((tmp_path / "config.yaml").read_text()))
    results = tmp_path / "results"
    before = load_table(results, "bounds").set_index("bound")
    assert len(load_table(results, "sample_size"))
    project.run(BOUNDS, "results/manifest.json", "--config", "experiments=[]")
    after = load_table(results, "bounds").set_index("bound")
    np.testing.assert_allclose(after.loc[before.index, "value"], before["value"], atol=1e-9)
    assert json.loads(project.read("results/manifest.json"))["format_version"] == 3
    assert (results / "outdated/tables/sample_size.csv").exists()

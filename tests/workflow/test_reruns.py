"""What a change reruns, and that results depend on nothing but the config's content."""

import os
import signal
import time

import pytest
from project import BOUNDS, TINY, Project

pytestmark = pytest.mark.xdist_group("reruns")
SUMMARY = "results/datasets/ionosphere/summary.pdf"
TARGETS = [BOUNDS, SUMMARY]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("reruns"))
    project.run(*TARGETS, cores=1)
    return project


@pytest.fixture
def project(finished):
    config = dict(finished.config)
    yield finished
    finished.configure(**config)


def test_no_change_reruns_nothing(project):
    project.configure(cache="elsewhere", noise=[0.2, 0])
    assert not project.planned(*TARGETS)


def test_a_new_dataset_runs_alone(project):
    project.configure(datasets=[{"name": "vote", "openml": 56}, *TINY["datasets"]])
    stages = [
        "fetch",
        "prepare",
        "inject_noise",
        "train",
        "measure_margins",
        "compute_bounds",
        "aggregate",
    ]
    assert project.planned(*TARGETS) == dict.fromkeys(stages, 1)


def test_a_new_delta_retrains_nothing(project):
    project.configure(delta=0.01)
    assert set(project.planned(*TARGETS)) == {"compute_bounds", "aggregate", "summarise_dataset"}


@pytest.mark.parametrize(
    ("module", "first_rerun", "untouched"),
    [
        ("bounds/gaussian.py", "compute_bounds", "measure_margins"),
        ("figures/style.py", "summarise_dataset", "compute_bounds"),
        ("boosting/histograms.py", "train", "inject_noise"),
    ],
)
def test_editing_a_module_reruns_what_uses_it(project, module, first_rerun, untouched):
    file = project.folder / "src" / "boostbounds" / module
    original, stamp = file.read_text(), file.stat()
    file.write_text(original + "EDITED = True\n")
    planned = project.planned(*TARGETS)
    file.write_text(original)
    os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert first_rerun in planned
    assert untouched not in planned
    assert ("train" in planned) == (first_rerun == "train")


def test_forcing_one_dataset_leaves_the_others(project):
    output = project.run(SUMMARY, "--forceall", "--dry-run")
    assert "rule train" in output
    assert "twonorm" not in output


def test_a_bad_key_is_one_line_before_any_job(project):
    output = project.run("--config", "sedes=3", succeeds=False)
    assert (
        output.splitlines()[-1] == "Error in the config: sedes: unknown key; did you mean 'seeds'?"
    )


def test_a_killed_run_resumes_to_the_same_table_whatever_the_cores_and_order(finished, tmp_path):
    backwards = {key: TINY[key][::-1] for key in ("datasets", "noise", "rounds")}
    project = Project(tmp_path, **backwards)
    first = project.start(BOUNDS, start_new_session=True)
    while not (tmp_path / "results/logs/train").exists():
        assert first.poll() is None
        time.sleep(0.05)
    os.killpg(first.pid, signal.SIGSTOP)  # holds the first run in mid-job
    try:
        assert "another run is writing" in project.run(BOUNDS, succeeds=False)
    finally:
        os.killpg(first.pid, signal.SIGKILL)
        first.communicate()
    project.run(BOUNDS)
    assert project.read() == finished.read()

    project.configure(datasets=TINY["datasets"][1:], seeds=1, noise=[0.2])
    project.run(BOUNDS)
    kept = finished.table().query("dataset == 'twonorm' and seed == 0 and noise == 0.2")
    assert project.table()["value"].equals(kept["value"].reset_index(drop=True))

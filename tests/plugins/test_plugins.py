"""Users' bounds and tasks, and the one line that a faulty one gets."""

import re

import numpy as np
import pytest
from in_process import plan_of, run_batch

from boostbounds._utils.errors import StudyError
from boostbounds.bounds import registry
from boostbounds.data import synthetic
from boostbounds.plugins import importing

HEAD = "import numpy as np\nfrom boostbounds import bound, task\n"
COIN = {"name": "c", "synthetic": "coin", "m": 60}
TASK = "@task\ndef t(rng, n): return {}.random((n, 2)), np.arange(n) % 2\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "_registered", [])
    monkeypatch.setattr(importing, "_folders", [])
    tasks = dict(synthetic.TASKS)

    def run(code, **config):
        (tmp_path / "mine.py").write_text(HEAD + code)
        small = {"datasets": [COIN], "learners": [{"name": "l"}], "noise": [0], "seeds": 1}
        plan = plan_of(**small | {"plugins": ["mine.py"], "rounds": [7]} | config)
        (batch,) = plan.batches.values()
        return run_batch(batch, tmp_path, plan=plan)[0]["bounds"].set_index("bound")

    yield run
    for name in set(synthetic.TASKS) - set(tasks):
        del synthetic.TASKS[name]


def test_the_evidence_is_the_runs_own_and_no_bound_can_spoil_it_for_another(run):
    seen = {
        "m": "e.m",
        "rounds": "e.rounds",
        "log_h": "e.log_h",
        "min_margin": "e.margins.min()",
        "train_error": "(e.raw_margins <= 0).mean()",
        "total_alpha": "np.abs(e.raw_margins).sum() / np.abs(e.margins).sum() / e.weights.sum()",
    }
    code = "@bound\ndef spoiler(e, delta):\n    e.raw_margins[:] = e.weights[:] = 0\n"
    code += "".join(f"@bound\ndef {name}(e, delta): return {seen[name]}\n" for name in seen)
    table = run(code)
    assert [table.loc[name, "value"] for name in seen] == pytest.approx(
        [table.loc[name, name] for name in seen]
    )
    assert table.loc["spoiler", "reason"] == "its conditions fail"


def test_a_bound_on_margins_is_empty_for_a_model_without_them(run):
    code = "@bound(status='proved', h_dependent=False)\ndef b(e, delta): return e.margins.min()\n"
    tree = {"name": "l", "estimator": "sklearn.tree.DecisionTreeClassifier"}
    (row,) = run(code, learners=[tree], bounds=["b"]).to_dict("records")
    assert (np.isnan(row["value"]), row["status"], row["h_dependent"]) == (True, "proved", False)
    assert "margins" in row["reason"]


def test_a_task_may_label_with_booleans(run):
    code = (
        "@task\ndef t(rng, n):\n    X = rng.integers(2, size=(n, 2))\n    return X, X[:, 1] == 1\n"
    )
    assert set(run(code, datasets=[COIN | {"synthetic": "t"}])["test_error"]) == {0}


def test_a_plugin_may_import_one_that_is_listed_after_it(run, tmp_path):
    (tmp_path / "later.py").write_text(HEAD + "@bound\ndef half(e, d): return 0.5\n")
    code = "from later import half\n@bound\ndef whole(e, d): return 2 * half(e, d)\n"
    table = run(code, plugins=["mine.py", "later.py"], bounds=["half", "whole"])
    assert table["value"].to_dict() == {"half": 0.5, "whole": 1}


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("x = (\n", "mine.py, line 3: SyntaxError"),
        ("\nimport nowhere\n", "mine.py, line 4: ModuleNotFoundError"),
        ("@bound\ndef twin(e, d): return 1\n", "line 3: ValueError: There is already a bound"),
        ("@task\ndef coin(rng, n): ...\n", "line 3: ValueError: There is already a task"),
        ("@bound(status='true')\ndef b(e, d): ...\n", "line 3: ValueError: status is"),
        ("@bound\ndef b(e, d):\n    return 1 / 0\n", "line 5: b raised ZeroDivisionError"),
        ("@bound\ndef b(e, d):\n    return e.size\n", "line 5: b raised AttributeError"),
        ("@bound\ndef b(e, d): return np.float32('nan')\n", "line 3: b returned"),
        ("@bound\ndef b(e, d): return e.margins\n", "line 3: b returned array("),
        ("@task\ndef t(rng, n): return np.ones(n), np.ones(n)\n", "t returned shapes"),
        ("@task\ndef t(rng, n): return np.ones((n, 1)), np.arange(n)\n", "t returned the labels"),
        (TASK.format("np.random"), "line 3: t returned other rows from the same `rng`"),
        (TASK.format("np.random.default_rng(0)"), "line 3: t returned the same rows from another"),
    ],
)
def test_a_fault_names_its_file_and_line(run, code, line):
    dataset = COIN | {"synthetic": "t" if "def t(" in code else "coin"}
    with pytest.raises(StudyError, match=re.escape(line)):
        run(code, datasets=[dataset])


def test_a_study_refuses_a_task_with_a_hidden_parameter(run):
    code = "@task\ndef t(rng, n): return rng.normal(rng.normal(), size=(n, 2)), np.ones(n)\n"
    with pytest.raises(StudyError, match="line 3: t returned rows from a different distribution"):
        run(code, datasets=[COIN | {"synthetic": "t"}])


@pytest.mark.parametrize("calls", [1, 50])
def test_a_task_that_keeps_state_between_calls_is_refused(run, calls):
    code = (
        "seen = []\n@task\ndef t(rng, n):\n    seen.append(n)\n"
        f"    return rng.random((n, 2)) + 1e-9 * (len(seen) > {calls}), np.ones(n)\n"
    )
    with pytest.raises(StudyError, match="keep nothing from one call to the next"):
        run(code, datasets=[COIN | {"synthetic": "t"}])

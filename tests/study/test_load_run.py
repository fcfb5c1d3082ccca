"""`load_run` and `margin_bounds` give the numbers of the study's own tables."""

import shutil
import tarfile

import numpy as np
import pytest
from in_process import plan_of, write_results

from boostbounds import load_run, margin_bounds
from boostbounds._utils.errors import StudyError
from boostbounds._utils.locations import PROJECT
from boostbounds._utils.storage import load_json, save_json

OURS = [
    {"name": "stumps"},
    {"name": "trees", "max_depth": 2},
    {"name": "bagged", "bags": 2, "bag_share": 0.6},
    {"name": "rated", "algorithm": "confidence_rated"},
    {"name": "svm", "algorithm": "svm", "cost": 1, "inputs": "features"},
]
OUTSIDE = {"name": "outside", "estimator": "sklearn.tree.DecisionTreeClassifier"}


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    results = tmp_path_factory.mktemp("results")
    datasets = [
        {"name": "vote", "openml": 56, "m": 100},
        {
            "name": "grouped",
            "path": str(PROJECT / "tests/files/customers.csv"),
            "group": "customer_id",
        },
    ]
    plan = plan_of(
        datasets=datasets, learners=[*OURS, OUTSIDE], noise=[0, 0.2], seeds=2, rounds=[2, 9]
    )
    return results, write_results(plan, results)


def test_a_loaded_run_has_the_errors_and_the_bounds_of_its_rows(study):
    results, bounds = study
    cases = bounds.query("learner != 'outside' and seed == 1").groupby(
        ["dataset", "learner", "noise", "rounds"]
    )
    for (dataset, learner, noise, rounds), rows in cases:
        run = load_run(results, dataset, learner, noise=noise, seed=1, rounds=rounds)
        first = rows.iloc[0]
        assert np.mean(run.model.predict(run.X_test) != run.y_test) == first["test_error"]
        assert len(run.margins) == run.X_train.shape[0] == first["m"]
        assert (np.sign(run.margins) == run.y_train * run.model.predict(run.X_train)).all()
        if learner != "svm":
            found = margin_bounds(run.margins, run.log_h, rounds=rounds).set_index("bound")["value"]
            assert found[rows["bound"]].tolist() == pytest.approx(rows["value"].tolist(), abs=1e-9)
    assert cases.ngroups == 2 * 2 * 9


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dataset": "iris"}, "no dataset 'iris'. It has grouped, vote"),
        ({"learner": "outside"}, "outside is sklearn.tree.DecisionTreeClassifier"),
        ({"noise": 0.1}, "no noise rate 0.1. It has 0.0, 0.2"),
        ({"seed": 2}, "no seed 2"),
        ({"rounds": 5}, "no checkpoint 5. It has 2, 9"),
        ({"results": "nowhere"}, "holds no finished study"),
    ],
)
def test_a_run_that_the_study_lacks_is_refused_by_name(study, change, message):
    with pytest.raises(StudyError, match=message):
        load_run(**{"results": study[0], "dataset": "vote", "learner": "stumps"} | change)


def test_files_of_other_settings_are_refused(study, tmp_path):
    shutil.copytree(study[0], tmp_path, dirs_exist_ok=True)
    manifest = load_json(tmp_path / "manifest.json")
    manifest["config"]["datasets"][1]["m"] = 60
    save_json(manifest, tmp_path / "manifest.json")
    with pytest.raises(StudyError, match="different settings"):
        load_run(tmp_path, "vote", "stumps")


def test_a_run_of_the_last_release_loads(tmp_path):
    with tarfile.open(PROJECT / "tests/files/format-3.tar.gz") as archive:
        archive.extractall(tmp_path, filter="data")
    assert load_run(tmp_path / "results", "mine", "stumps").model.rounds == 5


@pytest.mark.parametrize(
    ("margins", "log_h", "message"),
    [
        ([0.5, 1.2], 5, r"\[-1, 1\]"),
        ([0.5, np.nan], 5, "NaN"),
        ([[0.5, 0.2]], 5, "one number for each"),
        ([], 5, "0 sample"),
        ([0.5], 0.1, "log_h"),
        ([0.5], np.nan, "log_h"),
    ],
)
def test_margin_bounds_refuses_what_are_no_margins(margins, log_h, message):
    with pytest.raises(ValueError, match=message):
        margin_bounds(margins, log_h)


@pytest.mark.parametrize("log_h", [np.log(2), 6, 1e5])
@pytest.mark.parametrize("margins", [[1], np.linspace(-0.2, 1, 500)], ids=["one", "many"])
def test_margin_bounds_says_what_is_vouched_and_has_a_value_or_a_reason(margins, log_h):
    table = margin_bounds(margins, log_h)
    assert "You vouch" in repr(table)
    assert (table["value"].isna() == (table["reason"] != "")).all()
    assert set(table.query("status == 'floor'")["bound"]) == {"floor"}
    values = margin_bounds(margins, log_h, rounds=30).set_index("bound")["value"]
    assert values["floor_short"] <= values["floor"] <= values["margins_only"]

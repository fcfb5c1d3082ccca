"""Tables, figures and verdicts of small studies that really ran."""

import re
from dataclasses import replace
from importlib import import_module
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import yaml
from in_process import plan_of
from matplotlib import rcParams
from matplotlib.text import Text
from pypdf import PdfReader
from small_study import SmallStudy

from boostbounds._utils.locations import PROJECT
from boostbounds._utils.storage import load_json
from boostbounds.bounds import registry
from boostbounds.bounds.code_length import support_nats
from boostbounds.bounds.conjectures import bound
from boostbounds.study.config.catalogue import FIGURES, TABLES, figures_of
from boostbounds.study.config.keys import Figures
from boostbounds.study.figures import route_panels
from boostbounds.study.figures.saving import save_figure
from boostbounds.study.figures.style import styled
from boostbounds.study.replication import protocols
from boostbounds.study.stages.measuring.replicate import replicate
from boostbounds.study.stages.presenting.plot import draw_figures
from boostbounds.study.stages.presenting.summarise_dataset import summarise_dataset
from boostbounds.study.stages.presenting.write_latex import comparison_latex
from boostbounds.study.tables.loading import read_table
from boostbounds.study.tables.verdicts import bound_verdict

STUMPS = {"name": "stumps"}
TREE = {"name": "tree", "estimator": "sklearn.tree.DecisionTreeClassifier"}
SVM = {"name": "svm", "algorithm": "svm", "inputs": "features"}
COIN = {"name": "task", "synthetic": "coin", "features": 3, "m": 60}
VOTE = {"name": "vote", "openml": 56, "main_grid": False}
QUESTIONS = {
    "failure_map": {"vary": {"m": [40, 60], "max_depth": [1, 2]}},
    "confirmation": {},
    "counterexample": {},
    "class_size": {"vary": {"thresholds": [1, 3]}},
    "sample_size": {"vary": {"m": [40, 60]}},
    "noise_model": {"vary": {"noise_model": ["uniform", "positives"]}, "noise": [0.1]},
    "loss": {"learners": [{"name": "logistic", "algorithm": "logistic"}]},
    "text": {"datasets": ["vote"]},
    "margin": {"learners": [STUMPS, {"name": "arc-gv", "algorithm": "arc_gv"}]},
    "svm": {
        "datasets": ["vote"],
        "m": 30,
        "learners": [STUMPS, {"name": "svm", "algorithm": "svm"}],
    },
    "comparison": {"learners": [TREE]},
}


def config(**changes):
    runs = {"learners": [STUMPS], "seeds": 1, "rounds": [1, 3]}
    experiments = [
        {"name": question, "question": question, "datasets": ["task"]} | runs | keys
        for question, keys in QUESTIONS.items()
    ]
    return {"datasets": [COIN, VOTE], "noise": [0], "experiments": experiments} | runs | changes


@pytest.fixture(scope="module", autouse=True)
def conjecture():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "_registered", [])

        @bound(h_dependent=False, label="Mine")
        def gap(evidence, delta):  # its name is also that of a column
            return np.mean(evidence.margins <= 0) + 0.01

        yield


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    plan = plan_of(**config(datasets=[COIN | {"synthetic": "twonorm"}, VOTE]))
    return SmallStudy(plan, tmp_path_factory.mktemp("whole"))


def drawn(study, entry):
    with styled(Figures()):
        tables = [study[name] for name in entry.reads]
        return (
            getattr(import_module(entry.module), entry.name)(*tables)[0] if len(tables[0]) else None
        )


def summarised(study):
    names = {"comparison": "csv", "summary": "pdf", "verdict": "json"}
    outputs = {name: study.folder / f"{name}.{kind}" for name, kind in names.items()}
    files = {
        name: [file for file in study.runs[name] if file.parts[-4] in ("main", "comparison")]
        for name in ("bounds", "hold_out", "chosen", "margins")
    }
    summarise_dataset(files, outputs, list(study.plan.questions), Figures())
    return outputs


def documented_columns():
    """For each table, the columns that its section lists, and those of the sections it links."""
    page = (PROJECT / "docs" / "tables.md").read_text()
    listed, linked = {}, {}
    for heading, text in re.findall(r"^##+ (.*)\n((?:(?!##).*\n)*)", page, re.M):
        cells = " ".join(re.findall(r"^\| (`.*?) \|", text, re.M))
        for name in re.findall(r"`(\w+)`", heading) or [heading]:
            listed[name] = set(re.findall(r"`(\w+)`", cells))
            linked[name] = re.findall(r"\[`(\w+)`\]\(#", text)
    return listed, linked


def test_the_manual_describes_every_column_and_no_other(whole, monkeypatch):
    monkeypatch.setattr(protocols, "hastie", lambda _: [("hastie", "test error", 0.1)])
    tables = {name: set(whole[name]) for name in ["bounds", *(entry.name for entry in TABLES)]}
    published = pd.read_csv(PROJECT / "resources" / "published.csv")
    tables["replication"] = set(replicate("hastie", 1, published))
    listed, linked = documented_columns()
    shared = listed["Shared columns"] | listed["bounds"]
    for name, columns in tables.items():
        known = shared.union(listed[name], *(listed[other] for other in linked[name]))
        stems = {
            re.sub(r"(_baseline|_change)?(_low|_high)?$", "", column) for column in columns - known
        }
        assert columns, name
        assert stems - known - {"own_gap"} == set(), name
        assert listed[name] - columns == set(), name


def test_a_stored_table_has_the_types_that_its_csv_file_gives(whole):
    for name, file in whole.files.items():
        read = read_table(file.with_suffix(".csv"))
        pd.testing.assert_frame_equal(whole[name], read, check_dtype=len(read) > 0, obj=name)


@pytest.mark.parametrize(
    ("changes", "absent"),
    [
        ({"datasets": [{"name": "vote", "openml": 56}]}, {"headline", "power", "loss_terms"}),
        ({"learners": [TREE]}, {"floor", "margins", "divergence", "reweighting"}),
        ({"learners": [{"name": "exact", "thresholds": None}]}, {"floor"}),
    ],
)
def test_a_figure_that_would_be_empty_is_not_planned(changes, absent):
    usual, own = ({f.name for f in figures_of(plan_of(**keys))} for keys in ({}, changes))
    assert absent <= usual - own
    assert "comparison" in own


def test_planted_errors_reach_the_power_table_alone(whole):
    planted = {error.name for error in registry.PLANTED}
    assert set(whole["power"]["bound"]) == planted - {"certificate_groups_ignored"}
    for name in ("bounds", "experiments", "validity", "points", "summary"):
        assert not planted & set(whole[name]["bound"])
    assert {"hold_out", "gap"} <= set(whole["validity"]["bound"])


def test_the_nats_read_from_the_terms_are_those_of_the_formula(whole):
    (row,) = whole["certificates"].to_dict("records")
    (run,) = whole["bounds"].query("bound == 'gaussian' and rounds == 3").to_dict("records")
    s, mu = int(run["voters"]), float(re.search(r"mu=(\S+)", run["choices"])[1])
    naming = support_nats(s, run["log_h"])
    tuning = np.log(2 * run["m"] ** 0.5 * 40 * 12)  # the grid of (mu, c)
    assert row["gaussian_naming_nats"] == pytest.approx(naming, rel=1e-5)
    assert row["gaussian_nats"] == pytest.approx(
        naming + s / 2 * np.log1p(mu**2 / s) + tuning, rel=1e-5
    )
    first = whole["bounds"].query("bound == 'certificate' and rounds == 1")
    assert row["one_round_certificate"] == pytest.approx(first["value"].item(), rel=1e-5)


SHOW_EVERY_BOUND = ["rounds", "noise", "certificates", "headline", "counterexample", "class_size"]
SHOW_EVERY_BOUND += ["two_bounds", "sample_size", "noise_models", "svm", "text", "comparison"]


@pytest.mark.parametrize("entry", FIGURES, ids=lambda entry: entry.name)
def test_a_figure_can_be_read_on_its_own(whole, entry):
    figure = drawn(whole, entry)
    assert figure.axes
    texts = " ".join(text.get_text() for text in figure.findobj(Text))
    assert ("Mine" in texts) == (entry.name in SHOW_EVERY_BOUND)
    for axis in (axis for ax in figure.axes for axis in (ax.xaxis, ax.yaxis)):
        if axis.get_scale() != "linear":
            low, high = axis.get_view_interval()
            assert sum(low <= tick <= high for tick in axis.get_majorticklocs()) > 1
            assert re.search(r"\(log\b", texts)


@pytest.mark.filterwarnings("error:constrained_layout")
def test_the_figures_key_sets_formats_and_width_and_leaves_no_state(whole):
    before, look = dict(rcParams), Figures(formats=("eps", "svg"), width=4, font_size=6)
    draw_figures(["comparison"], whole.files, whole.folder / "figures", look)
    kinds = {file.suffix for file in whole.folder.glob("figures/*")}
    assert kinds == {".csv", ".eps", ".pdf", ".png", ".svg"}
    assert PdfReader(whole.folder / "figures/comparison.pdf").pages[0].mediabox.width == 4 * 72
    assert dict(rcParams) == before


@pytest.mark.filterwarnings("error:constrained_layout")
@pytest.mark.parametrize("entry", FIGURES, ids=lambda entry: entry.name)
def test_at_a_columns_width_no_title_or_legend_is_clipped_or_overprinted(whole, entry):
    with styled(Figures(width=3.25)):
        figure = getattr(import_module(entry.module), entry.name)(*(whole[n] for n in entry.reads))[
            0
        ]
        save_figure(figure)
        parts = [*figure.legends, *(ax.title for ax in figure.axes if ax.get_title())]
        boxes = [part.get_window_extent() for part in parts]
    assert all(box.x0 >= 0 and box.x1 <= figure.bbox.x1 for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("label", "is_drawn"), [(r"$\sqrt{m}$ bound", True), (r"$\input{x}$", False)]
)
def test_mathematics_in_a_label_is_drawn(whole, monkeypatch, label, is_drawn):
    monkeypatch.setattr(registry, "_registered", [replace(registry.find("gap"), label=label)])
    with styled(Figures()):
        save_figure(
            figure := route_panels.comparison(whole["comparison"])[0], whole.folder / "m.pdf"
        )
    assert [t.get_parse_math() for t in figure.legends[0].texts if t.get_text() == label] == [
        is_drawn
    ]


def test_a_datasets_files_agree_with_the_studys(whole):
    outputs = summarised(whole)
    assert (
        outputs["comparison"].read_text()
        == whole.files["comparison"].with_suffix(".csv").read_text()
    )
    page = " ".join(PdfReader(outputs["summary"]).pages[0].extract_text().split())
    assert page.startswith(" ".join(" ".join(load_json(outputs["verdict"])).split()))


@pytest.mark.parametrize(
    ("changes", "routes", "verdict"),
    [
        ({"bounds": ["gap"]}, {"gap", "hold_out", "best_hold_out"}, "no value for any of"),
        (
            {"learners": [TREE], "experiments": []},
            {"surrogate", "twin", "hold_out"},
            "(twin) does not beat",
        ),
        ({"learners": [SVM], "experiments": []}, set(), "no classifier on 1 of 1 sample"),
    ],
    ids=["one conjecture", "outside learner", "no solution"],
)
def test_a_study_that_lacks_most_bounds(changes, routes, verdict, tmp_path):
    names = [entry.name for entry in TABLES if entry.topic != "information"]
    study = SmallStudy(plan_of(**config(**changes)), tmp_path, names)
    for entry in study.figures:
        drawn(study, entry)
    (tmp_path / "comparison.tex").write_text(comparison_latex(study["comparison"]))
    assert set(study["comparison"]["route"]) == routes
    assert verdict in load_json(summarised(study)["verdict"])[1]
    coverage = study["controls"]["control"].str.contains("cover")
    assert study["controls"].loc[coverage, "passed"].isna().all()


def test_a_refutation_comes_with_a_config_that_repeats_it(tmp_path):
    sweep = {"name": "deep", "question": "failure_map", "datasets": ["task"], "first_seed": 7}
    sweep |= {"learners": [STUMPS], "seeds": 3, "rounds": [3], "noise": [0.1], "twin": False}
    sweep["vary"] = {"m": [30, 60], "max_depth": [1, 3]}
    plan = plan_of(**config(experiments=[sweep], bounds=["gap"]))
    first = SmallStudy(plan, tmp_path / "first", ["validity"])
    lines = bound_verdict("gap", first["validity"], plan.study.model_dump(mode="json"))
    assert lines[0] == "gap is REFUTED in 4 of 6 cells tested."
    repeat = yaml.safe_load(
        "\n".join(lines[lines.index("  This config repeats the worst case:") + 1 :])
    )
    again = SmallStudy(plan_of(**repeat), tmp_path / "again", ["validity"])
    columns = ["setting", "noise", "value", "test_error", "violations", "refuted"]
    worst = first["validity"].query("bound == 'gap'").nsmallest(1, "value")[columns]
    found = again["validity"].query("experiment == 'deep'")[columns]
    assert found.to_numpy().tolist() == worst.to_numpy().tolist()

"""The paper is for its own study alone. Any other gets a true report, a LaTeX table and a page."""

import re
import shutil
import subprocess
import unicodedata

import pytest
from in_process import DEFAULT, plan_of
from own_bound import own_bound
from pypdf import PdfReader, PdfWriter
from small_study import SmallStudy

from boostbounds._utils.errors import StudyError
from boostbounds._utils.locations import PROJECT
from boostbounds.study.config.keys import Study
from boostbounds.study.paper.claims import check_claims
from boostbounds.study.paper.identity import papers_datasets
from boostbounds.study.stages.presenting.state_findings import findings
from boostbounds.study.stages.presenting.typeset_paper import SOURCES, typeset
from boostbounds.study.stages.presenting.write_latex import comparison_latex

VOTE = {"name": "mine_", "openml": 56}
COIN = {"name": "coin", "synthetic": "coin", "m": 100, "features": 2}
SMALL = {
    "datasets": [VOTE],
    "learners": [{"name": "s"}],
    "seeds": 2,
    "noise": [0],
    "rounds": [1, 5],
}
LABEL = r"My $\sqrt{\beta/m}$ & <b> 50% é"


def text_of(file):
    pages = [page.extract_text() for page in PdfReader(file).pages]
    return " ".join(unicodedata.normalize("NFKC", " ".join(pages)).split())


def report_of(study, verdicts=()):
    """Figures are blank, since other tests draw them."""
    manifest = {"config": study.plan.study.model_dump(mode="json"), "datasets": study.datasets}
    blank, figures = PdfWriter(), [study.folder / f"{entry.name}.pdf" for entry in study.figures]
    blank.add_blank_page(400, 10)
    for figure in figures:
        blank.write(figure)
    typeset(findings(study.files, manifest, list(verdicts)), figures, study.folder / "paper.pdf")
    return text_of(study.folder / "paper.pdf")


@pytest.mark.parametrize(
    ("changes", "is_the_paper"),
    [
        ({}, True),
        ({"results": "elsewhere", "figures": {"formats": ["svg"]}}, True),
        ({"datasets": [*DEFAULT["datasets"], VOTE]}, True),
        ({"datasets": DEFAULT["datasets"][1:]}, False),
        ({"datasets": [{"name": "adult", "openml": 56}, *DEFAULT["datasets"][1:]]}, False),
        ({"seeds": 9}, False),
        ({"experiments": DEFAULT["experiments"][1:]}, False),
    ],
)
def test_only_the_papers_config_gets_the_paper(changes, is_the_paper):
    """If the first case fails, config.yaml has changed: run `make paper-config`."""
    names = sorted(dataset["name"] for dataset in DEFAULT["datasets"])
    assert papers_datasets(Study(**DEFAULT | changes)) == (names if is_the_paper else [])


def test_a_claim_that_the_results_do_not_support_fails_by_name():
    with pytest.raises(StudyError, match=r"claims floor\.closed, test\.fails\."):
        check_claims({"floor": {"open": True, "closed": False, "n": "0"}, "test": {"fails": False}})


def test_every_claim_that_is_checked_is_made_and_the_other_way_round():
    paper = PROJECT / "src/boostbounds/study/paper"
    code = "".join((paper / name).read_text() for name in ("argument.py", "on_h.py"))
    words = " ".join(file.read_text() for file in SOURCES.glob("*.typ"))
    checked = re.findall(r'"(\w+)": (?:bool|every|most)\(', code)
    assert set(checked) == set(re.findall(r"claim\(\w+\.(\w+)\)", words)) != set()


def test_the_published_paper_is_short_and_no_tally():
    pages = [page.extract_text() for page in PdfReader(PROJECT / "docs/paper.pdf").pages]
    assert any(re.search(r"^References$", page, re.M) for page in pages[:13])
    assert len(re.findall(r"useful\s+on\s+\d+\s+of", " ".join(pages))) <= 6


@pytest.mark.parametrize(
    "config",
    [
        {
            "learners": [{"name": "svm", "algorithm": "svm", "inputs": "features"}],
            "datasets": [COIN],
        },
        {
            "learners": [{"name": "forest", "estimator": "sklearn.ensemble.BaggingClassifier"}],
            "seeds": 1,
        },
        {
            "learners": [{"name": "bagged", "bags": 2, "bag_share": 0.5}],
            "bounds": ["growth"],
            "rounds": [3],
        },
    ],
    ids=["no classifier", "no margins", "one bound"],
)
def test_a_study_that_lacks_most_things_gets_a_report_that_argues_nothing(config, tmp_path):
    text = report_of(SmallStudy(plan_of(**SMALL | config), tmp_path))
    assert text.startswith("Report on a study")
    assert f"name: {config['learners'][0]['name']}" in text
    assert not re.search(r"\bnan\b|\bNone\b|Abstract|Proposition", text)


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    with own_bound(LABEL):
        listed = ["mine", "growth", "binomial", "entropy", "gaussian", "twin", "lahaie_quarter"]
        plan = plan_of(**SMALL | {"datasets": [VOTE, COIN], "noise": [0, 0.1], "bounds": listed})
        yield SmallStudy(plan, tmp_path_factory.mktemp("own"))


def test_each_listed_bound_is_a_route_and_the_users_meets_each_on_paired_runs(own):
    listed = set(own.plan.study.bounds)
    assert set(own["comparison"]["route"]) == listed | {"hold_out", "best_hold_out", "best_twin"}
    values = own["bounds"].pivot(
        index=["dataset", "noise", "seed", "rounds"], columns="bound", values="value"
    )
    duels = own["duels"].groupby("route")[["pairs", "wins"]].sum()
    assert duels.loc["twin"].tolist() == [16, (values["mine"] < values["twin"]).sum()]
    assert {"own_mine", "growth"} <= set(own["headline"])


def test_the_report_has_the_verdicts_the_numbers_and_any_script(own):
    own.datasets["mine_"]["positive"] = ["привет", "\U00013000#[*"]
    text = report_of(own, [["mine_: a *verdict*"]])
    value = own["comparison"].query("route == 'mine' and noise == 0 and rounds == 5")["value"]
    for words in (
        "mine_: a *verdict*",
        "growth: lower in 16",
        f"{value.iloc[0]:.3f}",
        "привет",
        "#[*",
    ):
        assert words in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_table_compiles_and_fits(own):
    tex = comparison_latex(own["comparison"])
    for part in (r"\label{tab:comparison}", r"$\sqrt{\beta/m}$", r"$\pm$", "label noise 0.1"):
        assert part in tex
    around = r"\documentclass{article}\usepackage{booktabs}\begin{document}x", r"\end{document}"
    (own.folder / "t.tex").write_text(f"\n{tex}".join(around), "utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "t.tex"]
    done = subprocess.run(command, cwd=own.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    assert "Overfull" not in done.stdout

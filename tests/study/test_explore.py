"""explore.html in a real browser."""

import shutil

import pandas as pd
import pytest
from in_process import plan_of
from own_bound import own_bound
from playwright.sync_api import expect, sync_playwright
from small_study import SmallStudy

from boostbounds.study.stages.presenting.explore import page as explore_page

pytestmark = [
    pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium"),
    pytest.mark.xdist_group("explore"),
]
TABLES = ["summary", "comparison", "floors", "floor_summary", "margins", "validity", "scorecard"]
LABEL = "</script><b>Mine</b> & <img src=x>"
DATASETS = [{"name": "vote", "openml": 56}, {"name": "010", "synthetic": "twonorm", "m": 100}]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    with own_bound(LABEL):
        plan = plan_of(datasets=DATASETS, seeds=3, noise=[0, 0.1], rounds=[1, 10])
        study = SmallStudy(plan, tmp_path_factory.mktemp("explore"), TABLES)
        study.page = study.folder / "explore.html"
        study.page.write_text(explore_page({name: study[name] for name in TABLES}), "utf-8")
    return study


@pytest.fixture
def page(study):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, faults = browser.new_page(offline=True, viewport={"width": 360, "height": 740}), []
        page.on(
            "request",
            lambda request: (
                request.url.startswith(("file:", "blob:")) or faults.append(request.url)
            ),
        )
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(study.page.as_uri())
        yield page
        assert faults == []


def shown(page):
    rows = [
        row.locator("th, td").all_inner_texts() for row in page.locator("#numbers tbody tr").all()
    ]
    return {label: numbers[:3] for label, *numbers in rows}


def due(table, column, **case):
    (row,) = table[(table[list(case)] == pd.Series(case)).all(axis=1)].to_dict("records")
    return pytest.approx([row[column + end] for end in ("", "_low", "_high")], abs=5.1e-5)


def test_a_view_has_the_tables_numbers_and_is_shared_by_its_address(page, study):
    expect(page.locator("#case")).to_have_text("vote: stumps, noise rate 0, round 10")
    for name, level in {"dataset": "010", "learner": "trees", "noise": "0.1"}.items():
        page.select_option(f"[name={name}]", level)
        expect(page.locator("#case")).to_contain_text(level)
    address = page.url
    page.goto("about:blank")
    page.goto(address)
    case = {"dataset": "010", "learner": "trees", "noise": 0.1, "rounds": 10}
    found = {label: list(map(float, numbers)) for label, numbers in shown(page).items()}
    assert found["Twin"] == due(study["summary"], "value", bound="twin", **case)
    assert found[LABEL] == due(study["summary"], "value", bound="mine", **case)
    assert found["Test error"] == due(study["summary"], "test_error", bound="twin", **case)
    assert found["Hold-out"] == due(study["comparison"], "value", route="hold_out", **case)
    assert found["Floor"] == due(study["floor_summary"], "floor", **case)
    drawn = page.evaluate("document.querySelector('#rounds').data.find(t => t.meta == 'twin').y[1]")
    assert drawn == pytest.approx(found["Twin"][0], abs=5.1e-5)

    with page.expect_download() as download:
        page.click("#download")
    saved = pd.read_csv(download.value.path(), dtype={"dataset": str})
    saved = saved.query("dataset == '010' and rounds == 10").set_index("quantity")
    assert saved.loc["twin", ["mean", "low", "high"]].tolist() == due(
        study["summary"], "value", bound="twin", **case
    )
    margins = study["margins"].query(
        "dataset == '010' and learner == 'trees' and noise > 0 and rounds == 10"
    )
    assert (
        saved.loc["test_margin", "mean"].tolist()
        == margins.query("part == 'test'")["normalised"].tolist()
    )


def test_it_works_by_keyboard_on_a_narrow_screen_and_names_stay_text(page):
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#case")).to_contain_text("010")
    page.get_by_role("button", name=LABEL).press("Enter")
    expect(page.locator("#about")).to_contain_text("and <i>a little</i> more")
    page.keyboard.press("Escape")
    expect(page.locator("#about")).to_be_hidden()
    assert LABEL in page.locator("#comparison .legendtext").all_text_contents()
    assert page.locator("img, b, i").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

import pandas as pd

from boostbounds._utils.locations import PROJECT
from boostbounds.study.replication.german import german_numeric
from boostbounds.study.stages.measuring.replicate import replicate

PUBLISHED = pd.read_csv(PROJECT / "resources" / "published.csv")


def test_the_german_coding_reproduces_the_first_rows_of_statlogs_file():
    statlog = [
        "1 6 4 12 5 5 3 4 1 67 3 2 1 2 1 0 0 1 0 0 1 0 0 1",
        "2 48 2 60 1 3 2 2 1 22 3 1 1 1 1 0 0 1 0 0 1 0 0 1",
        "4 12 4 21 1 4 3 3 1 49 3 1 2 1 1 0 0 1 0 0 1 0 1 0",
        "1 42 2 79 1 4 3 4 2 45 3 1 2 1 1 0 0 0 0 0 0 0 0 1",
        "1 24 3 49 1 3 3 4 4 53 3 2 2 1 1 1 0 1 0 0 0 0 0 1",
    ]
    their_order = [6, 1, 7, 0, 8, 9, 10, 2, 11, 3, 12, 4, 5, 13, 14, *range(15, 24)]
    ranked_from_one = [place in (6, 8, 9, 10, 11, 12, 13, 14) for place in their_order]
    ours = german_numeric()[0][:5, their_order] + ranked_from_one
    assert ours.tolist() == [[float(cell) for cell in row.split()] for row in statlog]


def test_only_the_unfloored_arc_gv_differs_from_adaboost_on_the_cancer_data():
    table = (
        replicate("reyzin_schapire", 5, PUBLISHED).query("data == 'cancer'").set_index("measure")
    )
    assert table["ours"].notna().all()
    assert table.loc["arc-gv mean margin", "ours"] == table.loc["mean margin", "ours"]
    assert table.loc["arc-gv mean margin", "verdict"] == "disagrees"
    assert table.loc["unfloored arc-gv mean margin", "verdict"] == "agrees"


def test_a_disagreement_stays_in_the_table_with_its_cause():
    table = replicate("hastie", 30, PUBLISHED).set_index("measure")
    assert table.loc["confidence-rated test error", "verdict"] == "agrees"
    assert table.loc["test error", "verdict"] == "disagrees"
    assert "discrete" in table.loc["test error", "likely_cause"]

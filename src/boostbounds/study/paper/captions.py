"""What to see in each figure of a report, worked out from the tables that the figure draws."""

import pandas as pd

from boostbounds.study.config.catalogue import FIGURES
from boostbounds.study.paper import answers
from boostbounds.study.paper.results import Results
from boostbounds.study.paper.text import count, how_many, number, span
from boostbounds.study.tables.keys import is_useful, last_clean_floors, where
from boostbounds.study.tables.routes import sides


def captions(results: Results) -> dict[str, str]:
    """Each figure's caption in the catalogue, followed by what this study found."""
    found = {
        figure.name: FINDINGS[figure.name](table)
        for figure in FIGURES
        if figure.name in FINDINGS and len(table := results[figure.reads[0]])
    }
    return {f.name: f"{f.caption} {found.get(f.name, '')}".strip() for f in FIGURES}


def _sure_changes(table: pd.DataFrame, column: str) -> str:
    falls, rises = table[f"{column}_change_high"] < 0, table[f"{column}_change_low"] > 0
    return f"surely lower in {falls.sum()} and surely higher in {how_many(rises)} cases"


def comparison(table: pd.DataFrame) -> str:
    return " ".join(answers.two_sides(sides(table)))


def two_bounds(summary: pd.DataFrame) -> str:
    rows = where(summary, bound="lahaie").dropna(subset="value")
    under = how_many(rows["value"] < rows["test_error"])
    return f"In the whole main grid, the thesis's mean is under the error in {under} cells." * bool(
        len(rows)
    )


def price_of_h(table: pd.DataFrame) -> str:
    return " ".join(answers.price_of_h(table))


def class_size(table: pd.DataFrame) -> str:
    return " ".join(answers.class_size(table))


def floor(summary: pd.DataFrame) -> str:
    rows = last_clean_floors(summary)
    return f"It leaves room in {how_many(is_useful(rows['floor'], rows['constant_error']))} cases."


def losses(table: pd.DataFrame) -> str:
    last = where(table, noise=table["noise"].max(), rounds=table["rounds"].max())
    return (
        f"At the last round and the most noise, the other loss changes the test error by "
        f"{span(last['test_error_change'])}, and the log loss by {span(last['log_loss_change'])} "
        "bits."
    )


def margin_maximisers(table: pd.DataFrame) -> str:
    larger = table[table["min_margin_change"] > 0]
    if larger.empty:
        return "No learner reaches a larger least margin than AdaBoost."
    changes = _sure_changes(larger, "test_error")
    return f"Where the least margin is larger than AdaBoost's, the test error is {changes}."


def noise_models(table: pd.DataFrame) -> str:
    last = where(table, noise=table["noise"].max(), rounds=table["rounds"].max())
    errors = last.groupby("noise_model")["clean_test_error"].mean().dropna().sort_values()
    told = ", ".join(f"{number(error)} under {model}" for model, error in errors.items())
    return f"At the highest rate, the mean error on clean labels is {told}." if told else ""


def svm(learners: pd.DataFrame) -> str:
    rows = where(learners, question="svm", failure="").sort_values("test_error")
    best = rows.drop_duplicates("dataset").sort_values("dataset")
    told = "; ".join(best["learner"] + " on " + best["dataset"])
    return f"The least mean test error is that of {told}." if told else ""


def text(learners: pd.DataFrame) -> str:
    rows = where(learners, question="text").dropna(subset="certificate")
    if rows.empty:
        return ""
    dataset = rows.sort_values(["synthetic", "dataset"])["dataset"].iloc[0]
    rows = where(rows, dataset=dataset, noise=rows["noise"].min())
    bound, error = (rows.loc[rows[name].idxmin()] for name in ("certificate", "test_error"))
    return (
        f"The certificate is least, at {number(bound['certificate'])}, at round "
        f"{count(bound['rounds'])}. The test error is least, at {number(error['test_error'])}, at "
        f"round {count(error['rounds'])}."
    )


FINDINGS = {
    finding.__name__: finding
    for finding in (
        two_bounds,
        class_size,
        price_of_h,
        floor,
        comparison,
        losses,
        margin_maximisers,
        noise_models,
        svm,
        text,
    )
}

"""All that the paper or the report prints, and the few lines that a run ends with."""

from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from boostbounds.study.config.keys import Study
from boostbounds.study.paper.answers import answers
from boostbounds.study.paper.argument import argument
from boostbounds.study.paper.captions import captions
from boostbounds.study.paper.identity import essentials, papers_datasets
from boostbounds.study.paper.results import Results
from boostbounds.study.paper.sheets import sheets
from boostbounds.study.paper.text import Facts, how_many, listing
from boostbounds.study.tables.keys import where
from boostbounds.study.tables.records import own_bounds
from boostbounds.study.tables.verdicts import bound_verdict, duel_verdict


def findings(files: Mapping[str, str], manifest: Any, verdicts: list[list[str]]) -> Facts:
    """`files` gives the path of each table by its name, and `verdicts` are the datasets'."""
    results, study = Results(files, manifest), Study.model_validate(manifest["config"])
    facts: Facts = {
        "sheets": sheets(results),
        "summary": list(_tests(results)),
        "answers": answers(results),
    }
    if ours := papers_datasets(study):
        added = listing(dataset.name for dataset in study.datasets if dataset.name not in ours)
        facts |= argument(Results(files, manifest, only=ours))
        return facts | {
            "kind": "paper",
            "added": added,
            "answers": facts["comparison"]["answer"],
        }
    cells, duels = results["validity"], results["duels"]
    own = [
        [*bound_verdict(n, cells, results.config), *duel_verdict(n, duels)]
        for n in own_bounds(cells)
    ]
    return facts | {
        "kind": "report",
        "settings": yaml.safe_dump(
            essentials(study), allow_unicode=True, default_flow_style=None, sort_keys=False
        ),
        "verdicts": [*verdicts, *own],
        "captions": captions(results),
    }


def _tests(results: Results) -> Iterator[str]:
    cells = results["validity"].dropna(subset="refuted")
    proved = where(cells[~cells["bound"].isin(own_bounds(cells))], status="proved")
    for subject, tested in [
        ("The thesis's bound is", where(cells, bound="lahaie")),
        ("The proved bounds are", proved),
    ]:
        if len(tested):
            yield (
                f"{subject} refuted in {how_many(tested['refuted'])} tests on synthetic cells, "
                f"of which {tested['could_refute'].sum():,} had the power to refute."
            )
    if len(power := results["power"]):
        yield f"The same test notices {how_many(power['noticed'])} planted errors."

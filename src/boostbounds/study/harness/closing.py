"""The last words of a run: what it found, and where the files are."""

from collections.abc import Iterator
from pathlib import Path

from boostbounds.bounds.registry import BOUNDS, listed
from boostbounds.data.sources import local_file
from boostbounds.locations import BUNDLE
from boostbounds.settings import Dataset, Study
from boostbounds.storage import load_json, load_parquet

MOST_VERDICTS = 3
"""A study of more datasets than this ends with verdicts on the user's own alone."""


def closing_lines(study: Study) -> Iterator[str]:
    """Only what this run has written is quoted, or what its paper is made from."""
    results = Path(study.results)
    paper, validity = results / "paper.pdf", results / "runs/tables/validity.parquet"
    began = (results / "format.json").stat().st_mtime_ns

    def is_current(file: Path) -> bool:
        return file.exists() and any(
            f.exists() and f.stat().st_mtime_ns >= began for f in (file, paper)
        )

    main = [dataset for dataset in study.datasets if dataset.main_grid]
    own = [dataset for dataset in main if _is_the_users(dataset, study.openml_server)]
    if is_current(paper):
        facts = load_json(results / "paper/findings.json")
        if len(own) < len(main) and facts["summary"]:
            yield from ("", "Findings", *(f"- {line}" for line in facts["summary"]))
        yield from (
            "",
            f"The {facts['kind']} is {paper}. Tables, figures and explore.html lie beside it.",
        )
    for dataset in own if is_current(paper) and len(main) > MOST_VERDICTS else main:
        if is_current(verdict := results / "datasets" / dataset.name / "verdict.json"):
            files = f"{verdict.parent}: summary.pdf, comparison.csv and bounds.csv"
            yield from ("", *load_json(verdict), f"  The files are in {files}.")
    if is_current(validity) and (conjectures := listed()[len(BOUNDS) :]):
        from boostbounds.analysis.verdicts import bound_verdict, duel_verdict  # slow to import

        cells, config = load_parquet(validity), study.model_dump(mode="json")
        for bound in conjectures:
            yield from ("", *bound_verdict(bound.name, cells, config))
            if is_current(duels := validity.with_stem("duels")):
                yield from duel_verdict(bound.name, load_parquet(duels))


def _is_the_users(dataset: Dataset, server: str) -> bool:
    file = local_file(dataset, server)
    return not dataset.synthetic and (file is None or file.parent != BUNDLE)

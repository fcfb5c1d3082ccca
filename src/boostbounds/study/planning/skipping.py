"""The levels of m that a dataset cannot supply."""

from collections.abc import Iterator

from boostbounds.data.sources import local_file, locate
from boostbounds.data.splits import training_rows
from boostbounds.errors import StudyError
from boostbounds.settings import Dataset
from boostbounds.study.planning.plan import Plan


def skipped_levels(plan: Plan) -> Iterator[str]:
    for (experiment, name), sampling in sorted(plan.samplings.items()):
        if sampling.dataset.synthetic or not (levels := sampling.vary.m):
            continue
        if (most := _training_rows(sampling.dataset, plan.study.openml_server)) is None:
            yield f"Experiment {experiment} will skip any m that {name} turns out not to supply."
        elif skipped := "; ".join(f"m = {m:,}" for m in levels if m > most):
            yield f"Experiment {experiment} skips {skipped}: {name} has {most:,} training rows."


def _training_rows(dataset: Dataset, server: str) -> int | None:
    """None for a download, or for a table whose fault its own job will report."""
    if local_file(dataset, server) is None:
        return None
    from boostbounds.data.prepare import prepare  # slow to import

    try:
        _, about = prepare(locate(dataset, "", server, 1), dataset)
    except StudyError:
        return None
    return training_rows(about.get("groups") or about["rows"])

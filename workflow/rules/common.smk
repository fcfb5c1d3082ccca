"""The plan, and the helpers that wire rules to it."""

import re
from pathlib import Path

from boostbounds.data.sources import local_file
from boostbounds.locations import PROJECT
from boostbounds.settings import MAIN
from boostbounds.study import needs
from boostbounds.study.digest import code_digest
from boostbounds.study.launch import Launch, plan_or_exit

plan = plan_or_exit(config)
study = plan.study
launch = Launch(plan)

RESULTS = str(Path(study.results))
DATASET = RESULTS + "/datasets/{dataset}"
SAMPLING = RESULTS + "/runs/{experiment}/{dataset}"
BATCH = SAMPLING + "/{learner}"
LOGS = RESULTS + "/logs"
ENVIRONMENT = str(PROJECT / "environment.yml")


wildcard_constraints:
    dataset="|".join(re.escape(name) for name in plan.datasets),
    experiment="[^/]+",
    learner="[^/]+",


def digest(script):
    """As a param, this reruns a rule when its script or a module that it uses is edited."""
    return code_digest(PROJECT / "workflow" / "scripts" / f"{script}.py")


def batch_of(wildcards):
    return plan.batches[wildcards.experiment, wildcards.dataset, wildcards.learner]


def dataset_json(wildcards):
    return plan.datasets[wildcards.dataset].model_dump_json(exclude_defaults=True)


def sampling_json(wildcards):
    sampling = plan.samplings[wildcards.experiment, wildcards.dataset]
    return sampling.model_dump_json(exclude_defaults=True)


def batch_json(wildcards):
    return batch_of(wildcards).model_dump_json(exclude_defaults=True)


def source_file(wildcards):
    return local_file(plan.datasets[wildcards.dataset]) or []


def prepared_table(wildcards):
    """A synthetic task has none: its rows are drawn from their names whenever they are needed."""
    if plan.datasets[wildcards.dataset].synthetic:
        return {}
    return {"prepared": f"{RESULTS}/datasets/{wildcards.dataset}/prepared.npz"}


def run_files(table, *questions, dataset=None):
    """One table of every batch that serves these questions."""
    keys = [batch.key for batch in plan.answering(*questions)]
    return [
        f"{RESULTS}/runs/{'/'.join(key)}/{table}.parquet" for key in keys if dataset in (None, key[1])
    ]


def batch_threads(wildcards):
    return needs.threads(batch_of(wildcards))


def stored_mb(input):
    return Path(input.prepared).stat().st_size / 1e6 if input.get("prepared") else 0


def batch_memory(wildcards, input, attempt):
    return attempt * needs.memory_mb(batch_of(wildcards), stored_mb(input))


def batch_runtime(wildcards, input, attempt):
    return attempt * needs.runtime_minutes(batch_of(wildcards), stored_mb(input))

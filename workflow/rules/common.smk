# The plan, and the helpers that wire rules to it.

import os
import re
import signal
import threading
from pathlib import Path
from urllib.parse import urlsplit

from boostbounds.bounds.registry import BOUNDS, listed
from boostbounds.data.sources import content_hash, local_file
from boostbounds._utils.errors import StudyError, ending_in_one_line
from boostbounds._utils.locations import BUNDLE, PROJECT
from boostbounds.study.paper.identity import essentials, papers_datasets
from boostbounds.study.harness.plugin_files import fingerprint
from boostbounds.study.runs.names import MAIN, RIGGED
from boostbounds._utils.storage import load_json
from boostbounds.study.harness.closing import closing_lines
from boostbounds.study.harness.code import layer_hash
from boostbounds.study.harness.folder import ResultsFolder
from boostbounds.study.harness.params import NOW, Params, digest
from boostbounds.study.config import resources as needs
from boostbounds.study.config.catalogue import FIGURES, TABLES, by_job, figures_of, questions_served_by, shown_figures, tables_of
from boostbounds.study.config.checks import read_study
from boostbounds.study.config.reading import merged_config
from boostbounds.study.config.plan import Plan
from boostbounds.study.stages.presenting.write_manifest import software

with ending_in_one_line("Error in the config"):
    study = read_study(merged_config(config, workflow.basedir, workflow.config_settings))
plan, folder = Plan(study), ResultsFolder(study.results)
PLUGINS = fingerprint(study) if study.plugins or study.own_estimators else None
MAIN_DATASETS = [dataset.name for dataset in study.datasets if dataset.main_grid]
STUDY_TABLES, STUDY_FIGURES = tables_of(plan), figures_of(plan)
READ_TABLES = [table for table in STUDY_TABLES if not table.on_request]
SHOWN_FIGURES = shown_figures(STUDY_FIGURES, is_paper=bool(papers_datasets(study)))
FORMATS = sorted({"pdf", "png", *study.figures.formats})
OF_EVERY_STUDY = [
    path
    for name in ("replication", *(table.name for table in TABLES))
    for path in (f"tables/{name}.csv", f"runs/derived/{name}.parquet")
] + [f"figures/{f.name}.{kind}" for f in FIGURES for kind in ("csv", "eps", "pdf", "png", "svg")]
OUR_PATHS = {"format.json", *OF_EVERY_STUDY}

# Otherwise glibc hands back each large array of a job, and the next pays for its pages again.
os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(2**25))
os.environ.setdefault("MALLOC_TOP_PAD_", str(2**26))


def one_of(names):
    return "|".join(map(re.escape, names))


wildcard_constraints:
    dataset=one_of(plan.datasets),
    lot="[^/]+",


# Paths


def result(path):
    """Every output is named here, so that no stranger's file is overwritten."""
    OUR_PATHS.add(re.sub(r"\{\w+\}", "*", path))
    return f"{study.results}/{path}"


def log_file(job):
    return result(f"logs/{job}.log")


def benchmark_file(job):
    return result(f"benchmarks/{job}.tsv")


def run_file(name):
    return result(f"runs/{{lot}}/{{dataset}}/{name}")


def table_file(name):
    return result(f"tables/{name}.csv")


def stored_table(name):
    return f"{study.results}/runs/derived/{name}.parquet"


def figure_file(figure, kind):
    return result(f"figures/{figure.name}.{kind}")


def reported_table(table):
    return report(
        table_file(table.name),
        caption="../report/table.rst",
        category="Tables",
        labels={"table": table.name},
    )


def reported_figure(figure):
    return report(
        figure_file(figure, "png"),
        caption="../report/figure.rst",
        category="Figures",
        subcategory=figure.topic,
        labels={"figure": figure.name, "shows": figure.caption},
    )


def files_of(tables, figures):
    names = [table.name for table in tables] + ["replication"] * bool(study.replication)
    return [
        *(file(name) for name in names for file in (table_file, stored_table)),
        *(figure_file(figure, kind) for figure in figures for kind in ("csv", *FORMATS)),
    ]


def every_product():
    """Each table and figure of this config, whether or not it is built unasked."""
    own_bounds = expand(result("datasets/{dataset}/bounds.csv"), dataset=MAIN_DATASETS)
    return [*files_of(STUDY_TABLES, STUDY_FIGURES), *own_bounds]


def no_longer_planned():
    return map(Path, sorted(set(map(result, OF_EVERY_STUDY)) - set(every_product())))


# Inputs


def prepared_table(wildcards):
    """A synthetic task has none: its rows are drawn from their names whenever they are needed."""
    if dataset_of(wildcards).synthetic:
        return {}
    return {"prepared": result(f"datasets/{wildcards.dataset}/prepared.npz")}


def run_files(table, *questions, dataset=None):
    """One table of every lot that serves these questions."""
    if table == "rigged":
        return [result("runs/rigged.parquet")] if "power" in plan.questions.values() else []
    lots = {(plan.lot_of(batch), batch.key[1]) for batch in plan.answering(*questions)}
    return [
        result(f"runs/{lot}/{name}/{table}.parquet")
        for lot, name in sorted(lots)
        if dataset in (None, name)
    ]


def files_read_by(tables):
    files = {name: set() for table in tables for name in table.reads}
    for table in tables:
        for name in table.reads:
            files[name].update(run_files(name, *table.scope))
    return {name: sorted(paths) for name, paths in files.items()}


def files_of_dataset(wildcards):
    names, dataset = ("bounds", "hold_out", "chosen", "margins"), wildcards.dataset
    files = {name: run_files(name, MAIN, "comparison", dataset=dataset) for name in names}
    about = {"about": result(f"datasets/{dataset}/about.json")}
    return files | (about if prepared_table(wildcards) else {})


# Params. `made_from` is a digest of all that a job's inputs were made from.


def origin(dataset):
    """A file is known by its content, and a download by its host, where its id has a meaning."""
    file = local_file(dataset, study.openml_server)
    try:
        return content_hash(file) if file else urlsplit(study.openml_server).hostname
    except StudyError as error:  # which the job will report
        return str(error)


ORIGINS = {d.name: origin(d) for d in study.datasets if not d.synthetic}
PUBLISHED = [content_hash(f) for f in (PROJECT / "resources/published.csv", BUNDLE / "index.json")]
EVERY_RUN = digest(essentials(study), ORIGINS, PUBLISHED)
WHOLE_STUDY = digest(study, EVERY_RUN, PLUGINS, software())
FITTING, MEASURING, PRESENTING = (
    {"layer": layer, "hash": layer_hash(layer)} for layer in ("fitting", "measuring", "presenting")
)
with ending_in_one_line():
    settings = Params(folder, WHOLE_STUDY)
# Scripts take from `config` only what changes no result. The rest reaches them as params.
config = study.model_dump(mode="json") | settings.guards()


envvars:
    settings.variable,


def origin_of(wildcards):
    return ORIGINS.get(wildcards.dataset)


def fits_of(wildcards):
    return digest(origin_of(wildcards), batches_of(wildcards))


def errors_of(wildcards):
    return digest(fits_of(wildcards), audited_experiments(wildcards), study.unlabelled_rows)


def runs_of_dataset(wildcards):
    batches = [b for b in plan.batches.values() if b.key[1] == wildcards.dataset]
    bounds = [[bound.name for bound in plan.bounds_of(batch)] for batch in batches]
    return digest(origin_of(wildcards), batches, bounds, study.delta, study.unlabelled_rows)


def plugins_of_fits(wildcards):
    return PLUGINS if any(batch.is_own for batch in batches_of(wildcards)) else None


def plugins_of_bounds(wildcards):
    names = {name for names in bounds_of(wildcards).values() for name in names}
    is_own = any(bound.name in names for bound in listed()[len(BOUNDS) :])
    return PLUGINS if is_own else plugins_of_fits(wildcards)


def dataset_of(wildcards):
    return plan.datasets[wildcards.dataset]


def batches_of(wildcards):
    return plan.lots[wildcards.lot, wildcards.dataset]


def batches_for(table):
    """A function that gives those of a lot's batches whose rows of this run table are read."""
    return lambda wildcards: [
        batch
        for batch in batches_of(wildcards)
        if plan.questions[batch.experiment] in questions_served_by(table)
    ]


def samplings(batches):
    return lambda wildcards: list(dict.fromkeys(batch.sampling for batch in batches(wildcards)))


def bounds_of(wildcards):
    return {
        b.experiment: [bound.name for bound in plan.bounds_of(b)] for b in batches_of(wildcards)
    }


def audited_experiments(wildcards):
    return sorted({batch.experiment for batch in batches_of(wildcards) if plan.is_audited(batch)})


def compared_experiments(wildcards):
    batches = plan.answering(MAIN, "comparison")
    return sorted({batch.experiment for batch in batches if batch.key[1] == wildcards.dataset})


def questions_read_by(tables):
    experiments = {batch.experiment for table in tables for batch in plan.answering(*table.scope)}
    return {name: plan.questions[name] for name in sorted(experiments)} | {RIGGED: "power"}


# Resources


def lot_threads(wildcards):
    return max(map(needs.threads, batches_of(wildcards)))


def stored_mb(input):
    prepared = Path(input.get("prepared") or "absent")
    return prepared.stat().st_size / 1e6 if prepared.is_file() else 0


def table_memory(wildcards, input, attempt):
    """The file is known once it has been fetched."""
    file = load_json(input.source)["file"] if Path(input.source).is_file() else None
    file = file or local_file(dataset_of(wildcards), study.openml_server)
    return attempt * needs.reading_mb(Path(file or "absent"))


def lot_memory(wildcards, input, attempt):
    return attempt * max(needs.memory_mb(b, stored_mb(input)) for b in batches_of(wildcards))


def lot_runtime(wildcards, input, attempt):
    return attempt * needs.runtime_minutes(batches_of(wildcards), stored_mb(input))


# Hooks


def take_sigterm_in_a_thread():
    """Snakemake's handler waits for a lock, for ever if it has interrupted that lock's holder."""
    if callable(handler := signal.getsignal(signal.SIGTERM)):
        signal.signal(signal.SIGTERM, lambda *a: threading.Thread(target=handler, args=a).start())


def say(lines):
    if text := "\n".join(lines):
        logger.info(text, extra={"boostbounds": True})  # which the progress bar lets through

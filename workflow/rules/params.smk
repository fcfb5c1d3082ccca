# What each job's result depends on, and what the job needs to run. In a rule's params,
# `made_from` is a digest of all that its inputs were made from.

from urllib.parse import urlsplit

from boostbounds._utils.errors import StudyError
from boostbounds._utils.locations import BUNDLE
from boostbounds._utils.storage import load_json
from boostbounds.bounds.registry import conjectures, listed
from boostbounds.data.sources import content_hash, local_file
from boostbounds.study.config import resources as estimates
from boostbounds.study.harness.code import layer_hash
from boostbounds.study.harness.params import NOW, Params, digest
from boostbounds.study.harness.plugin_files import fingerprint
from boostbounds.study.paper.identity import essentials
from boostbounds.study.runs.names import RIGGED
from boostbounds.study.stages.presenting.write_manifest import software


def origin(dataset):
    """A file is known by its content, and a download by its host, where its id has a meaning."""
    file = local_file(dataset, study.openml_server)
    try:
        return content_hash(file) if file else urlsplit(study.openml_server).hostname
    except StudyError as error:  # which the job will report
        return str(error)


PLUGINS = fingerprint(study) if study.plugins or study.own_estimators else None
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
    is_own = any(bound.name in names for bound in conjectures())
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
        if plan.questions[batch.experiment] in catalogue.questions_served_by(table)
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

# Otherwise glibc hands back each large array of a job, and the next pays for its pages again.
os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(2**25))
os.environ.setdefault("MALLOC_TOP_PAD_", str(2**26))


def lot_threads(wildcards):
    return max(map(estimates.threads, batches_of(wildcards)))


def stored_mb(input):
    prepared = Path(input.get("prepared") or "absent")
    return prepared.stat().st_size / 1e6 if prepared.is_file() else 0


def table_memory(wildcards, input, attempt):
    """The file is known once it has been fetched."""
    file = load_json(input.source)["file"] if Path(input.source).is_file() else None
    file = file or local_file(dataset_of(wildcards), study.openml_server)
    return attempt * estimates.reading_mb(Path(file or "absent"))


def lot_memory(wildcards, input, attempt):
    return attempt * max(estimates.memory_mb(b, stored_mb(input)) for b in batches_of(wildcards))


def lot_runtime(wildcards, input, attempt):
    return attempt * estimates.runtime_minutes(batches_of(wildcards), stored_mb(input))

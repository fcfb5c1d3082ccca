"""The error bounds of boosting. `snakemake --cores 8` builds the paper."""

from pathlib import Path


DEFAULT_CONFIG = Path(workflow.basedir).resolve() / "config.yaml"


configfile: str(DEFAULT_CONFIG)


# Away from the checkout, a config.yaml in the working folder overrides the default.
if Path("config.yaml").is_file() and not DEFAULT_CONFIG.samefile("config.yaml"):

    configfile: "config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/runs.smk"
include: "workflow/rules/information.smk"
include: "workflow/rules/results.smk"


rule all:
    default_target: True
    input:
        rules.aggregate.output,
        rules.write_manifest.output,
        rules.aggregate_replication.output,
        [table_file(t.name) for ts in TABLES_BY_TOPIC.values() for t in ts],
        [figure_file(t, "pdf") for ts in FIGURES_BY_TOPIC.values() for t in ts],
        expand(rules.summarise_dataset.output, dataset=MAIN_DATASETS),


onstart:
    launch.begin()


onsuccess:
    launch.report_findings()


onerror:
    launch.report_causes()

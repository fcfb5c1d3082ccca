# The error bounds of boosting. `snakemake --cores 8` builds the paper.

from pathlib import Path

DEFAULT_CONFIG = Path(workflow.basedir).resolve() / "config.yaml"


configfile: str(DEFAULT_CONFIG)


# Away from the checkout, a config.yaml in the working folder overrides the default.
if Path("config.yaml").is_file() and not DEFAULT_CONFIG.samefile("config.yaml"):

    configfile: "config.yaml"


report: "workflow/report/study.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"  # fetch, prepare, inject noise
include: "workflow/rules/runs.smk"  # train, margins, bounds
include: "workflow/rules/information.smk"
include: "workflow/rules/results.smk"  # aggregate, figures, replication
include: "workflow/rules/paper.smk"


rule all:
    default_target: True
    input:
        rules.typeset_paper.output,
        rules.aggregate.output,
        expand(rules.summarise_dataset.output, dataset=MAIN_DATASETS),


onstart:
    launch.begin()


onsuccess:
    launch.report_findings()


onerror:
    launch.report_causes()

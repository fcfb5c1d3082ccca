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


rule all:
    default_target: True
    input:
        run_files("bounds"),
        run_files("information", MAIN, "loss"),
        run_files("proof_steps", "confirmation"),
        run_files("words", "text"),


onstart:
    launch.begin()


onsuccess:
    launch.report_findings()


onerror:
    launch.report_causes()

# From tables and figures to the paper, and the check of a reproduction.

STUDY_TABLES = [table.name for tables in TABLES_BY_TOPIC.values() for table in tables]
STUDY_TABLES += ["replication"] if study.replication else []


rule state_findings:
    input:
        **{name: table_file(name) for name in STUDY_TABLES},
        manifest=rules.write_manifest.output[0],
    output:
        f"{RESULTS}/paper/findings.json",
    log:
        log_file("state_findings"),
    conda:
        ENVIRONMENT
    params:
        code=digest("state_findings"),
    script:
        "../scripts/state_findings.py"


rule typeset_paper:
    input:
        rules.state_findings.output,
        sorted((PROJECT / "workflow" / "paper").iterdir()),
        [figure_file(figure, "pdf") for group in FIGURES_BY_TOPIC.values() for figure in group],
    output:
        report(f"{RESULTS}/paper.pdf", category="Paper", labels={"file": "paper"}),
    log:
        log_file("typeset_paper"),
    conda:
        ENVIRONMENT
    params:
        code=digest("typeset_paper"),
    script:
        "../scripts/typeset_paper.py"


rule verify:
    input:
        expected=PROJECT / "docs" / "headline.csv",
        found=table_file("headline"),
    log:
        log_file("verify"),
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/verify.py"

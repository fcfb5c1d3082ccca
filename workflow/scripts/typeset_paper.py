"""Make paper.pdf, which is the paper or a report."""

from boostbounds.study.harness.job import job
from boostbounds._utils.storage import load_json
from boostbounds.study.stages.presenting.typeset_paper import typeset

with job(snakemake):
    typeset(load_json(snakemake.input.findings), snakemake.input.figures, snakemake.output.paper)

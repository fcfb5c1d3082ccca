"""Make explore.html."""

from boostbounds.study.harness.job import job
from boostbounds._utils.storage import load_parquet, save_text
from boostbounds.study.stages.presenting.explore import page

with job(snakemake):
    tables = {name: load_parquet(file) for name, file in snakemake.input.items()}
    save_text(page(tables), snakemake.output.page)

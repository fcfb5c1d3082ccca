"""Make the CSV file of a long table."""

from boostbounds.study.harness.job import job
from boostbounds._utils.storage import load_parquet, save_table

with job(snakemake):
    save_table(load_parquet(snakemake.input.stored), snakemake.output.table)

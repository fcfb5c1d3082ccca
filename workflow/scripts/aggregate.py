from boostbounds.storage import save_table
from boostbounds.study.aggregating import gather
from boostbounds.study.job import logged

with logged(snakemake):
    save_table(gather(snakemake.input), snakemake.output[0])

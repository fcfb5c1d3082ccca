from pathlib import Path

from boostbounds.study.job import logged
from boostbounds.study.plotting import draw_figures

with logged(snakemake):
    draw_figures(snakemake.params.figure, snakemake.input, Path(snakemake.output[0]).parent)

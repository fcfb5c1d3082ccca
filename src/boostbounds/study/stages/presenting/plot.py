"""Stage: draw the catalogue's figures from the derived tables."""

from collections.abc import Iterable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path

from boostbounds._utils.storage import load_parquet, save_table
from boostbounds.study.config.catalogue import FIGURES
from boostbounds.study.config.keys import Figures
from boostbounds.study.figures.saving import save_figure
from boostbounds.study.figures.style import nothing_to_show, styled


def draw_figures(
    names: Iterable[str], files: Mapping[str, str], folder: Path, look: Figures
) -> None:
    """Each figure is saved as PDF, PNG and any further formats, beside a CSV of its numbers."""
    wanted, formats = set(names), dict.fromkeys(["pdf", "png", *look.formats])
    entries = [entry for entry in FIGURES if entry.name in wanted]
    tables = {name: load_parquet(files[name]) for name in {n for e in entries for n in e.reads}}
    for entry in entries:
        draw = getattr(import_module(entry.module), entry.name)
        draw = partial(draw, look=look) if entry.chooses_cases else draw
        needed = [tables[name] for name in entry.reads]
        with styled(look):
            figure, numbers = draw(*needed) if len(needed[0]) else nothing_to_show()
            save_figure(figure, *(Path(folder, f"{entry.name}.{kind}") for kind in formats))
        save_table(numbers, Path(folder, f"{entry.name}.csv"))

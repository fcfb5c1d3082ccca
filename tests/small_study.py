"""A whole study in one process, from its config to its tables."""

from collections import defaultdict

from in_process import run_batch

from boostbounds._utils.storage import load_parquet, save_table
from boostbounds.study.config.catalogue import figures_of, tables_of
from boostbounds.study.stages.presenting.aggregate import derive_tables, gather
from boostbounds.study.tables.loading import typed


class SmallStudy:
    def __init__(self, plan, folder, only=None):
        self.plan, self.folder, self.runs = plan, folder, defaultdict(list)
        self.datasets = {}
        entries = [entry for entry in tables_of(plan) if not only or entry.name in only]
        for batch in plan.batches.values():
            question = plan.questions[batch.experiment]
            served = [entry for entry in entries if not entry.scope or question in entry.scope]
            wanted = {name for entry in served for name in entry.reads}
            made, self.datasets[batch.sampling.dataset.name] = run_batch(
                batch, folder, wanted, plan
            )
            for name, table in made.items():
                save_table(table, file := folder.joinpath("runs", *batch.key, f"{name}.parquet"))
                self.runs[name].append(file)
        tables = dict(derive_tables([entry.name for entry in entries], self.runs, plan.questions))
        tables["bounds"] = typed(gather(self.runs["bounds"], ["main"]))
        self.files = {name: folder / "tables" / f"{name}.parquet" for name in tables}
        for name, table in tables.items():
            save_table(table, self.files[name])
            save_table(table, self.files[name].with_suffix(".csv"))
        self.figures = [entry for entry in figures_of(plan) if set(entry.reads) <= set(tables)]

    def __getitem__(self, name):
        return load_parquet(self.files[name])

"""The names and columns that identify runs in every table."""

CERTIFIED_ROUNDS = 100
"""The first learner is compared at the checkpoint nearest this, and the others at their last."""

CELL = ["experiment", "dataset", "learner", "setting", "noise"]
"""The columns that identify a cell, whose runs differ in their seed alone."""
RUN = [*CELL, "seed", "rounds"]

MAIN = "main"
"""The name of the main grid among the experiments."""
RIGGED = "(rigged)"
"""The experiment, dataset and learner of the rigged tasks, which no name of a user's can equal."""

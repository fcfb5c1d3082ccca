"""Every derived table and figure, what it is made from, and when it is built.

A table named NAME is the function NAME in its `module`, and is handed the tables of runs that it
reads. A figure is the same, and is handed derived tables. If the first of those is empty, so is
the product. Its `topic` names the rule that makes it.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from boostbounds.study.config.plan import Plan
from boostbounds.study.runs.names import MAIN

EVERY_QUESTION: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    topic: str
    module: str
    name: str
    reads: tuple[str, ...]
    questions: tuple[str, ...] = (MAIN,)
    beside: tuple[str, ...] = ()  # further questions whose runs it reads, if they exist
    builds_on: tuple[str, ...] = ()  # earlier tables of its topic, which it is handed too
    long: bool = False  # so that its CSV is a target of its own, and not in the HTML report
    rounded: bool = True  # false for the rows of single runs, which keep every digit
    on_request: bool = False  # neither the paper nor the page reads it

    @property
    def scope(self) -> tuple[str, ...]:
        return self.questions + self.beside


@dataclass(frozen=True)
class Figure:
    topic: str
    module: str
    name: str
    reads: tuple[str, ...]
    caption: str
    questions: tuple[str, ...] = (MAIN,)
    needs: tuple[str, ...] = ()  # what one batch of those questions must have; see `Plan.traits`
    in_paper: bool = False
    chooses_cases: bool = False  # whether it shows the learner and datasets that `figures` names


BOUNDS, WITH_HOLD_OUT = ("bounds",), ("bounds", "hold_out")
EVERY_ROUTE = (*WITH_HOLD_OUT, "chosen")

_routes = partial(Table, "comparison", "boostbounds.study.tables.routes")
_cases = partial(Table, "comparison", "boostbounds.study.tables.cases")
_grid = partial(Table, "grid", "boostbounds.study.tables.grid_means")
_floors = partial(Table, "grid", "boostbounds.study.tables.floors")
_scorecard = partial(Table, "validity", "boostbounds.study.tables.scorecard")
_coverage = partial(Table, "validity", "boostbounds.study.tables.coverage")
_controls = partial(Table, "validity", "boostbounds.study.tables.controls")
_sweeps = partial(Table, "sweeps", "boostbounds.study.tables.sweeps")
_information = partial(Table, "information", "boostbounds.study.tables.information")
_rivals = partial(Table, "learners", "boostbounds.study.tables.rivals")

TABLES = (
    _routes("comparison", EVERY_ROUTE, beside=("comparison",)),
    _routes("sides", (), builds_on=("comparison",)),
    _routes("duels", WITH_HOLD_OUT, beside=("comparison",)),
    _cases("cases", EVERY_ROUTE, beside=("comparison",), long=True),
    _grid("summary", BOUNDS, long=True),
    _grid("margins", ("margins",), long=True),
    _grid("certificates", WITH_HOLD_OUT, on_request=True),
    _grid("ranking", BOUNDS, on_request=True),
    _floors("floors", ("floors", "bounds"), long=True, rounded=False),
    _floors("floor_summary", (), builds_on=("floors",)),
    _floors("floor_curves", ("floor_curves",)),
    _floors("bound_terms", WITH_HOLD_OUT),
    _floors("price_of_h", ("prices", *WITH_HOLD_OUT)),
    _coverage("experiments", BOUNDS, EVERY_QUESTION, long=True, rounded=False, on_request=True),
    _coverage("points", BOUNDS, EVERY_QUESTION, long=True, on_request=True),
    _coverage("headline", BOUNDS, beside=("confirmation", "counterexample")),
    _coverage("validity", (*EVERY_ROUTE, "rigged"), EVERY_QUESTION),
    _coverage("power", ("planted", "bounds", "rigged"), EVERY_QUESTION),
    _scorecard("scorecard", EVERY_ROUTE, EVERY_QUESTION, builds_on=("validity",)),
    _controls("controls", BOUNDS, EVERY_QUESTION, builds_on=("validity",)),
    _coverage("confirmation", BOUNDS, ("confirmation",)),
    _coverage("counterexample", BOUNDS, ("counterexample",)),
    _coverage("proof_steps", ("proof_steps",), ("confirmation",)),
    _sweeps("class_size", WITH_HOLD_OUT, ("class_size",)),
    _sweeps("sample_size_curves", WITH_HOLD_OUT, ("sample_size",)),
    _sweeps("sample_size", WITH_HOLD_OUT, ("sample_size",)),
    _sweeps("crossings", WITH_HOLD_OUT, ("sample_size",)),
    _sweeps("noise_models", WITH_HOLD_OUT, ("noise_model",)),
    _information("information", ("information",), long=True, rounded=False),
    _information("information_summary", ("information",)),
    _information("gambling", ("information",)),
    _information("training_bound", ("training_bound",), long=True, on_request=True),
    _information("reliability", ("reliability",), long=True, on_request=True),
    _information("wealth", ("wealth",), long=True, on_request=True),
    _information("reweighting", ("reweighting",)),
    _information("losses", ("information",), ("loss",), beside=(MAIN,)),
    _rivals("learners", BOUNDS, ("margin", "svm", "text")),
    _rivals("margin_maximisers", BOUNDS, ("margin",)),
    _rivals("margin_predictions", BOUNDS, ("margin",)),
    _rivals("words", ("words",), ("text",)),
)

_route_panels = partial(Figure, "comparison", "boostbounds.study.figures.route_panels")
_grid_panels = partial(Figure, "grid", "boostbounds.study.figures.grid_panels")
_floor_panels = partial(Figure, "grid", "boostbounds.study.figures.floor_panels")
_violations = partial(Figure, "validity", "boostbounds.study.figures.violations")
_sweep_panels = partial(Figure, "sweeps", "boostbounds.study.figures.sweep_panels")
_information_panels = partial(Figure, "information", "boostbounds.study.figures.information_panels")
_rival_panels = partial(Figure, "learners", "boostbounds.study.figures.rival_panels")

LANES = "Each line runs from a classifier's test error to a bound on it, as means over seeds."

FIGURES = (
    _grid_panels(
        "two_bounds",
        ("summary",),
        "Schapire et al.'s bound, which depends on |H|, and the thesis's, which does not. A bound "
        "says something only below the grey region, and is wrong where it is under the test error.",
        needs=("voters",),
        in_paper=True,
        chooses_cases=True,
    ),
    _grid_panels(
        "margins",
        ("margins", "summary"),
        "The training margins, as the rounds grow and as the noise grows. A curve further "
        "right means larger margins, and its height at 0 is the training error.",
        needs=("margins",),
        in_paper=True,
        chooses_cases=True,
    ),
    _sweep_panels(
        "class_size",
        ("class_size",),
        "The class of voters is enlarged. Above, see which bounds move with the error. Below, see "
        "whether the error depends on ln|H|, or on the way in which the class grew.",
        ("class_size",),
        needs=("voters",),
        in_paper=True,
    ),
    _floor_panels(
        "price_of_h",
        ("price_of_h", "bound_terms"),
        "What each bound is made of. For the two that pay for |H|, the light part is what would be "
        "left if the class were free. That is a diagnosis, and no bound.",
        needs=("voters", "schapire"),
        in_paper=True,
    ),
    _floor_panels(
        "floor_curves",
        ("floor_curves", "floor_summary"),
        "The floor, under which no bound on the margins and |H| alone can lie, if the same margins "
        "came from other classes. Where it enters the grey region, the class is too large.",
        needs=("grid",),
        in_paper=True,
        chooses_cases=True,
    ),
    _floor_panels(
        "floor",
        ("floor_summary",),
        "The floor at the real |H|. Where a bar ends in the grey region, no bound on the margins "
        "and |H| alone can beat a constant classifier.",
        needs=("grid",),
        in_paper=True,
    ),
    _route_panels(
        "comparison",
        ("comparison",),
        f"True bounds of both kinds, from the same labels. {LANES} Shorter is better.",
        in_paper=True,
    ),
    _route_panels(
        "across_datasets",
        ("sides",),
        "All datasets at once. Under the line, Schapire et al.'s bound is useful, the thesis's is "
        "wrong, and paying for |H| beats reserving labels.",
        needs=("voters", "many datasets"),
        in_paper=True,
    ),
    _route_panels(
        "other_learners",
        ("comparison",),
        f"The routes for further learners. {LANES}",
        ("comparison",),
        in_paper=True,
    ),
    _grid_panels("rounds", ("summary",), "The two bounds against rounds.", needs=("rounds",)),
    _grid_panels("noise", ("summary",), "The two bounds against label noise.", needs=("rates",)),
    _grid_panels("certificates", ("certificates",), "Certificates beside the test error."),
    _violations(
        "headline",
        ("points",),
        "Each bound against the error, over all runs.",
        EVERY_QUESTION,
        needs=("synthetic",),
    ),
    _violations(
        "power",
        ("power",),
        "The planted errors that the validity test notices.",
        EVERY_QUESTION,
        needs=("planted",),
    ),
    _violations(
        "failure_map",
        ("validity",),
        "Violations of equation 13, by m and depth.",
        ("failure_map",),
        needs=("lahaie", "voters"),
    ),
    _violations(
        "counterexample",
        ("counterexample",),
        "Equation 13 and the errors, as the rounds grow.",
        ("counterexample",),
    ),
    _violations(
        "proof_steps",
        ("proof_steps",),
        "Each step of the two proofs, measured against what it allows.",
        ("confirmation",),
        needs=("voters",),
    ),
    _sweep_panels(
        "sample_size",
        ("sample_size_curves",),
        "How far each bound lies above the error, as the sample grows. Where "
        "two lines cross, the better route changes.",
        ("sample_size",),
        in_paper=True,
    ),
    _sweep_panels(
        "noise_models",
        ("noise_models",),
        "Kinds of label noise, at the same rates. The spread of the lines shows how much it "
        "matters which labels are flipped.",
        ("noise_model",),
    ),
    _information_panels(
        "training_bound",
        ("training_bound", "information_summary"),
        "The training margin distribution against equation 2 and Theorem 7.",
        needs=("probabilities",),
    ),
    _information_panels(
        "loss_terms",
        ("information_summary",),
        "How entropy and divergence share the bound on the training error.",
        needs=("probabilities", "synthetic"),
    ),
    _information_panels(
        "divergence",
        ("information_summary",),
        "The relative entropy D from the true label probabilities to the vote's. Where those are "
        "unknown, D lies in the hatched band. See whether more rounds lower it or raise it.",
        needs=("probabilities",),
        in_paper=True,
    ),
    _information_panels(
        "reliability",
        ("reliability", "information_summary"),
        "Reliability of b, before and after one temperature.",
        needs=("probabilities",),
    ),
    _information_panels(
        "gambling",
        ("wealth", "information_summary"),
        "Doubling rates and wealth from betting b at fair odds.",
        needs=("probabilities",),
    ),
    _information_panels(
        "reweighting",
        ("reweighting", "information_summary"),
        "AdaBoost's weights on the rows, round by round. Each step has the size −ln Z. See how "
        "the weight gathers on a few rows, and on the flipped labels.",
        needs=("updates",),
        in_paper=True,
    ),
    _information_panels(
        "losses",
        ("losses",),
        "Another loss beside AdaBoost's exponential one, over the same voters. Where the two "
        "curves coincide, the choice of loss does not matter.",
        ("loss",),
        needs=("probabilities",),
    ),
    _rival_panels(
        "margin_maximisers",
        ("margin_maximisers",),
        "Learners that aim at the least margin, paired with AdaBoost on the same samples. If that "
        "margin explained the error, points on the right would lie under the dotted line.",
        ("margin",),
        needs=("margins",),
    ),
    _rival_panels(
        "svm",
        ("learners",),
        "Boosting and the SVM on the same voters. Each aims at its own kind of margin, so compare "
        "their order in the two margins with their order in test error.",
        ("svm",),
    ),
    _rival_panels(
        "text",
        ("learners", "words"),
        "Boosting on text. On the left, see whether the certificate follows the test error as the "
        "rounds grow. On the right are the words that move the vote most.",
        ("text",),
    ),
)

RETIRED = ("class_complexity", "schapire_terms")
"""Figures of earlier releases, which a run moves to `outdated`."""
PATHS = [
    *(f"tables/{name}.csv" for name in ("replication", *(table.name for table in TABLES))),
    *(
        f"runs/derived/{name}.parquet"
        for name in ("replication", *(table.name for table in TABLES))
    ),
    *(
        f"figures/{name}.{kind}"
        for name in (*(figure.name for figure in FIGURES), *RETIRED)
        for kind in ("csv", "eps", "pdf", "png", "svg")
    ),
]
"""Of every table and figure that some study builds, within the results folder."""

Product = TypeVar("Product", Table, Figure)


def tables_of(plan: Plan) -> list[Table]:
    return [table for table in TABLES if plan.answering(*table.questions)]


def figures_of(plan: Plan) -> list[Figure]:
    """The figures for which this study has something to show."""
    return [
        figure
        for figure in FIGURES
        if any(plan.traits(b).issuperset(figure.needs) for b in plan.answering(*figure.questions))
    ]


def shown_figures(figures: Iterable[Figure], is_paper: bool) -> list[Figure]:
    """Those in the document. A report adds one for each question that its experiments ask."""
    return [
        figure
        for figure in figures
        if figure.in_paper or not (is_paper or set(figure.questions) <= {MAIN})
    ]


def by_job(products: Iterable[Product], unasked: Collection[Product]) -> dict[str, list[Product]]:
    """A topic has one job for what every run builds, and another for the rest."""
    jobs: dict[str, list[Product]] = {}
    for product in products:
        name = product.topic if product in unasked else f"more_{product.topic}"
        jobs.setdefault(name, []).append(product)
    return jobs


def questions_served_by(run_table: str) -> set[str]:
    return {question for table in TABLES if run_table in table.reads for question in table.scope}

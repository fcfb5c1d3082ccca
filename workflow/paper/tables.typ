// The tables that the paper and the report share. Their captions are true of any study.
#import "common.typ": *
#let sheets = facts.sheets

#for (k, routes) in sheets.routes.enumerate() {
  sheet("routes-" + str(k), routes)[
    #if routes.chooses [The least bound up to each learner's checkpoint] else [Bounds from the same
    $m$ labels], for #if routes.is_main [the main grid] else [further learners], as means over seeds
    at the least noise. A proved bound is in bold if it is under both $1\/2$ and the constant
    classifier's error. A route that certifies another classifier has that one's error in brackets.
    #if routes.rows.flatten().any(cell => type(cell) == str and "*" in cell) [
      A star marks a mean over only those seeds that gave a value.
    ]
  ]
}

#sheet("floors", sheets.floors)[
  The floor under every bound on the margins, $m$ and $sizeH$ alone, at the least noise and the last
  checkpoint. The two lesser floors allow only a vote as short as the real one, and only the least
  count of the class. The ratio is that of the least such bound that we compute to the floor. The last column is
  the $lnH$ at which the floor of the same margins would stop being useful.
]

#sheet("crossings", sheets.crossings)[
  Sweeps of $m$. The mean of a route that pays in the class is not under its rival's at the first
  size given, and is under it from the second on. Its lead is the rival's bound less its own.
]

#sheet("scorecard", sheets.scorecard)[
  Every bound, and the training error as a baseline. “Ratio” is the median of its value over the
  test error in the main grid, and “useful” is the share of those runs and checkpoints in which it
  beats both $1\/2$ and the constant classifier. The last columns give the share of pairs of
  checkpoints, and of sample sizes, in which it moves against a sure change of the test error.
]

#sheet("sources", sheets.sources)[
  The bounds that have a value in this study. “Proved here” means that the project proves the exact
  form that it computes, and claims no novelty.
]

#sheet("power", sheets.power)[
  True bounds with an error planted in each, and what the validity test makes of them. A cell could
  refute a bound if an error of $1\/2$, or the exact error, on every seed would do so.
]

#sheet("controls", sheets.controls)[Checks of the study's own apparatus.]

#sheet("datasets", sheets.datasets)[
  The real datasets, with their numbers of rows, numeric and categorical columns, terms of text,
  missing values and repeated rows.
]

#if sheets.replication != none {
  sheet("replication", sheets.replication)[
    Published values and ours. They agree if they differ by at most 0.01 for a test error or 0.02
    for anything else, or by at most three of our standard errors.
    #for (k, cause) in sheets.replication.causes.enumerate(start: 1) [Likely cause #k: #cause. ]
  ]
}

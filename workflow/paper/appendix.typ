#import "common.typ": *
#let plot = plot.with(floating: false)
#let sheet = sheet.with(floating: false)

= Further tables

#sheet(
  "bounds",
  ([Bound], [Status], [Source], [Conditions]),
  study.bounds.map(row => (raw(row.at(0)), ..row.slice(1))),
  text-columns: 4,
)[The bounds, under their names in the result tables. “Proved here” refers to @sec-proofs.]

#if facts.validity.controls.len() > 0 {
  sheet("controls", ([Control], [Measured], [Passed]), facts.validity.controls, text-columns: 2)[
    Controls on the study's own apparatus.
  ]
}

#if facts.class_size != none {
  sheet(
    "class_size",
    ([Dataset], [Knob], lnH, [0/1 gap], [Margin gap], [Schapire et al.]),
    facts.class_size.rows,
    text-columns: 2,
  )[Changes from each knob's lowest level to its highest, paired by seed, with 95% intervals.]
}

#if facts.replication != none {
  let causes = facts.replication.causes.enumerate(start: 1).map(((k, cause)) => [(#k) #cause])
  sheet(
    "replication",
    ([Source], [Data], [Measure], [Published], [Ours], [Standard error], [Agrees]),
    facts.replication.rows,
    text-columns: 3,
  )[
    Published values and ours.
    #if causes.len() > 0 [Likely causes of disagreement: #causes.join[; ].]
  ]
}

#if study.datasets.len() > 0 {
  sheet(
    "datasets",
    ([Dataset], [Origin], [Rows], [Numeric], [Categorical], [Terms], [Missing], [Repeats], [Positive]),
    study.datasets,
    text-columns: 2,
  )[The real datasets: their columns, missing cells, repeated rows and positive classes.]
}

#sheet(
  "per_dataset",
  ([Dataset], [Learner], [Noise], [Train], [Test], [Clean test], [Eq. 13], [Schapire], [Binomial],
    [Certificate], [Test set]),
  facts.per_dataset,
  text-columns: 2,
)[Errors and bounds after #study.last_round rounds, at the least and the most noise. Means over seeds.]

= Further figures

#let trends = facts.trends

#plot("rounds")[
  From the first checkpoint to the last, Schapire et al.’s bound rises while the test error falls on
  #trends.opposed of #counted(trends.datasets, "dataset"). Shown for “#trends.learner” at noise
  #study.least_noise, on up to 16 datasets. The scale is logarithmic above $1\/2$.
]
#plot("margins")[
  Margin distributions as rounds grow, at noise #study.least_noise. Where a dashed line is hidden, the
  test margins follow the training margins.
]
#plot("noise")[
  The same errors and bounds against label noise, after #study.last_round rounds. At noise
  #trends.most_noise the mean of equation 13 is under the mean test error on #trends.under_error of
  #counted(trends.datasets, "dataset").
]

#if facts.certificates != none {
  plot("certificates")[
    A certificate is useful if it lies to the left of the constant classifier's mark, as it does on
    #counted(facts.certificates.useful, if facts.certificates.real { "real dataset" } else { "task" })
    after #facts.certificates.rounds rounds.
  ]
}
#if facts.class_size != none {
  let rho = facts.class_size.correlations
  plot("class_complexity")[
    #if rho != none and rho.rademacher_better [The gaps follow the Rademacher complexity more closely
      than they follow $lnH$.]
    These are the sweeps of @fig-class_size.
  ]
  plot("schapire_terms")[
    Schapire et al.’s bound, which runs from #facts.class_size.schapire, at its best $theta$ and $N$. The
    margin term is $L(theta) + 2 e^(-N theta^2 \/ 8)$; the other two share the root by their nats.
  ]
}
#if facts.information != none {
  let bits = facts.information
  plot("training_bound")[
    Equation 2 holds at every $theta$, here at noise #bits.case.noise. Its factor $log_(1\/gamma) 2$
    grows like $e^(2 theta)$, so both bounds soon become vacuous.
  ]
  plot("reliability")[
    Reliability of $b$ on held-out rows, pooled over seeds. Over the whole grid, one temperature takes
    the last checkpoint's mean log loss from #bits.last_log_loss to #bits.last_calibrated bits.
  ]
}
#if facts.reweighting != none and facts.losses != none {
  plot("losses")[
    On the same samples, boosting the deviance changes AdaBoost's final test error by
    #facts.losses.error_change#if facts.losses.noisy [ under noise].
  ]
}
#if facts.margin_maximisers != none {
  let maxed = facts.margin_maximisers
  plot("margin_maximisers")[
    Paired changes from AdaBoost. The least margin clearly rises in #counted(maxed.raised, "setting"), and
    the test error clearly falls in #maxed.raised_and_better of them.
  ]
}

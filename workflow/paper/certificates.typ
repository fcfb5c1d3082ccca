#import "common.typ": *

= Certificates

Margin bounds pay for every member of a committee at the full rate of $lnH$, and AdaBoost's margins
are small, so committees are large. It is usually cheaper to describe the vote itself. Say which $s$
distinct voters it uses, at $ln binom(sizeH \/ 2, s)$ nats, and give their weights only as precisely
as its margins require. Rounding the weights gives an Occam bound. Blurring them with Gaussian
noise, as Langford and Shawe-Taylor do for linear classifiers @langford2002, gives a PAC-Bayes bound.
Our _certificate_ is the least of five such bounds, each taken at $delta \/ 5$ (@sec-proofs). It uses
the training data alone, covers every round at once, and bounds the error of the booster's own vote,
not that of a randomised or rounded stand-in.

#if facts.certificates != none [
  #let certified = facts.certificates
  #let best = certified.best
  @tab-certificates gives it for “#certified.learner” after #certified.rounds rounds at noise
  #study.least_noise. We fix the checkpoint because the least value over rounds can be that of a
  single voter, which certifies nothing about boosting. The certificate is under the constant
  classifier's error on #certified.useful of
  #counted(certified.datasets, "dataset")#if certified.useful > 0 [ (#certified.useful_names)].
  Schapire et al.’s bound, at #certified.schapire, is under it on #certified.schapire_useful.
  #if certified.large_ratios != none [Where $m$ is at least #certified.large_m the certificate is
    #certified.large_ratios times the test error.]
  #sheet(
    "certificates",
    ([Dataset], [$m$], [Constant], [Test error], [Eq. 13], [Schapire], [Binomial], [Gaussian],
      [Certificate], [Test set]),
    certified.rows,
  )[
    On #best.dataset the training data alone certify #best.certificate, at a test error of
    #best.test_error. Means over seeds, after #certified.rounds rounds. Equation 13 is not a valid
    bound.
  ]

  #if certified.whitened != none [
    #let gain = certified.whitened
    We tried to improve on the Gaussian bound by shaping its noise to the voters' correlations, on a
    few rows that are then not scored. That wins on #gain.wins of
    #counted(gain.tried, "dataset")#if gain.wins > 0 [, at best from #gain.from to #gain.to on
    #gain.dataset].
  ]
  #if certified.short_trees != none [
    #let gain = certified.short_trees
    For trees, a prior that charges only for the splits that a tree needs wins in #gain.wins of
    #counted(gain.tried, "case")#if gain.wins > 0 [, at best from #gain.from to #gain.to on
    #gain.dataset].
  ]
]

#if facts.ranking != none [
  #let ranked = facts.ranking
  A bound might be loose and still be a good guide. @tab-ranking asks how well each one orders the
  runs of a dataset and noise rate by their test error, across learners, seeds and rounds, and how it
  would do as a stopping rule. Of #counted(ranked.proved, "proved training-only bound"),
  #ranked.backwards are negatively correlated with the error, and #ranked.stop_at_once would
  typically stop at the first checkpoint.
  #if ranked.thesis_best [The best guide is equation 13. It is the share of small margins plus a term
    that hardly depends on the vote: a fair heuristic here, though no guarantee.]
  #sheet(
    "ranking",
    ([Bound], [Rank correlation], [Median round chosen], [Test error there], [Regret]),
    ranked.rows.map(row => (raw(row.at(0)), ..row.slice(1))),
  )[
    Bounds as guides. Regret is the test error at the checkpoint where the bound is least, less that
    at the best checkpoint.
  ]
]

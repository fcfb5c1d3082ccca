#import "common.typ": *
#let held = facts.validity
#let certified = facts.certificates

#pad(x: 2.5em, y: 0.6em, text(size: 9.3pt)[
  *Abstract.* Lahaie's 2002 thesis states a margin bound on the error of boosting that does not
  depend on the size of the class $cal(H)$ of voters, and asks how it compares in practice with the
  bound of Schapire, Freund, Bartlett and Lee, which does. We make that comparison, against
  #study.proved proved bounds with explicit constants, on #study.runs trained classifiers.
  #if held.looks_best != none [The thesis's bound is lower than every proved training-only bound in
    #held.looks_best of our settings, but it] else [The thesis's bound]
  is false: its union bound counts the values that a function can take at one point, where it must
  count functions. We give a counterexample that AdaBoost itself finds.
  #if held.refuted > 0 [A calibrated test refutes the bound in #held.refuted of #held.tested synthetic
    settings#if held.proved_refuted == 0 [, and refutes no proved bound].]
  #if certified != none and certified.useful > 0 [Paying for the voters need not leave a bound empty:
    a certificate from the training data alone is under the error of the constant classifier on
    #certified.useful of #counted(certified.datasets, if certified.real { "real dataset" } else { "task" }),
    against #certified.schapire_useful for Schapire et al.’s bound.]
  #if facts.information != none [We also calculate the relative entropy term of the thesis's bound on
    the training error#if facts.reweighting != none [, and follow AdaBoost's update as an entropy
    projection].]
])

= Introduction

AdaBoost @freund1997 often goes on improving on fresh data long after it has fitted its sample.
The standard explanation is the margin bound of Schapire et al. @schapire1998: a vote that is right
with room to spare on its $m$ training examples generalises, however many terms it has, at a price
of about $sqrt(lnH \/ (m theta^2))$ for a margin of $theta$.

In an undergraduate thesis, Lahaie @lahaie2002 read the vote as a probability, and the learner as a
gambler who bets that probability on each label. This gave a bound on the training error in terms of
entropy and relative entropy, and, by the method of types, a bound on the true error with no
$sizeH$ in it. The thesis is careful not to claim that its bound is the better one. It closes with
three open questions:

+ How do the two bounds on the true error compare, and how much does $sizeH$ really matter?
+ How can the relative entropy term of the bound on the training error be calculated?
+ What does information theory say about AdaBoost's update?

The first has an unexpected answer. A study that only ranked bounds by their value would have no way
to notice that a small one is wrong, so we test each bound as a statistical hypothesis
(@sec-protocol). The thesis's bound does not survive inspection (@sec-refutation), and the step that
fails is exactly the one at which $sizeH$ dropped out. The rest of the thesis stands up well: its
inequality on the sample is exact, and its gambler is a sharp instrument for measuring
overconfidence. We claim no novelty for the techniques used here, which are those of
PAC-Bayes theory, Occam's razor and Rademacher complexity. What we add is their constants, side by
side, on the same votes. Every number, table and figure is produced by one workflow.

#plot("headline")[
  #if held.refuted > 0 [The thesis's bound falls under the error that it is meant to
    bound#if held.proved_violations == 0 [; at the last checkpoint no proved training-only bound
    significantly does].] else [Six bounds against the test error.]
  Each point is one classifier at one checkpoint. Crosses mark errors significantly above the bound.
  A valid bound may collect them at a rate of $delta = #study.delta$, and the exact test-set bound
  can be expected to. Values above 1 are drawn at 1.
]

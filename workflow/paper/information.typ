#import "common.typ": *
#let asides = facts.asides
#let bits = asides.bits

= The thesis's two other problems <sec-information>

== How can the relative entropy term be calculated?

The thesis bounds the training error by $H + D$, where $H$ is the entropy of the label given $x$, and $D$ is
the mean relative entropy from the true $p(y|x)$ to $b$. Their sum is the expected _log loss_
$-log_2 b(y|x)$. If $p$ is known, we average $D$ over fresh rows, and then $H + D$ is within three standard
errors of the test log loss in #asides.sum_agrees measurements. Otherwise we can only bracket $D$, since $H$
lies between the entropy of the added noise and the test log loss of any other model (@fig-divergence). On the
synthetic tasks, after 1,000 rounds, #claim(asides.trees_are_overconfident)[most of the trees' $D$ is
overconfidence]: dividing $F$ by one fitted number removes #bits.trees.overconfidence of its
#bits.trees.divergence bits. #claim(asides.stumps_are_less_so)[For stumps it removes only
#bits.stumps.overconfidence of #bits.stumps.divergence].

#plot("divergence")[
  *Where trees memorise the sample, the vote's probabilities drift from the true ones.* $D$ is the relative
  entropy from the true probabilities $p$ of the labels to the vote's. On real data $p$ is unknown, and $D$ can
  only be bracketed. _Overconfidence_ is the part that goes if the vote is scaled down. Each panel has its own scale.
]

== What does information theory say about the update?

Kivinen and Warmuth @kivinen1999 answered this. Among all distributions over the sample under which the
latest voter errs half the time, AdaBoost's next one is the closest to its last in relative entropy. That
distance is $-ln Z_t$, where $Z_t$ normalises the update. We replayed the identity from the stored votes, and
its sides differ by at most $10^#asides.mismatch$ (@fig-reweighting). The steps are small, but they add up.
With stumps on twonorm #claim(asides.weight_gathers_on_flips)[the weight gathers on the flipped labels], and a
tenth of the rows come to hold #asides.flips of it.

#plot("reweighting")[
  *AdaBoost's updates are small, but they move the weight on to the flipped labels.* On the left, each update's
  relative entropy (lines) equals $-ln Z_t$ (dots). The effective share is that of equally weighted rows that
  would be as spread out. Without noise the weight gathers on fewer rows.
]

#import "common.typ": *
#let (comparison, stopping, scale, bench) = (facts.comparison, facts.stopping, facts.scale, facts.bench)
#let noise = facts.noise
#let adult = comparison.adult

= Which price is least? <sec-comparison>

@fig-comparison shows the compared cases without added noise. They are the same for every dataset, but
were not registered in advance. @tab-useful counts where each route is useful.

#plot("comparison")[
  *Given the same rows, true bounds that reserve labels are lower than those that pay for $sizeH$.* Each
  line runs from a classifier's test error to a bound on that error, without added noise. The hold-out
  route spends a fifth of its labels on testing a refit. The twin bound carries that over to the full vote by
  their disagreement on unlabelled rows, and the surrogate bound does so for a short vote's certificate. In the last column each route certifies the round
  that it chooses, and paying for $sizeH$ comes close, mostly with a worse classifier.
]

== What can be proved of the classifier that I trained?

From its labels alone, only the certificate speaks of it. That does far better than
#claim(comparison.schapire_is_useless)[Schapire et al.’s bound] for stumps, but
#claim(comparison.certificate_fails_for_trees)[it too is never useful for the trees]. On adult they err
#adult.twin_error of the time, and their certificate is #adult.certificate. With unlabelled rows,
#claim(comparison.twin_is_under_certificate)[the twin bound is under it on every real dataset]. That is
unfair, since the certificate has no such rows. #claim(comparison.surrogate_helps_trees)[The surrogate
bound has them, and improves on the trees' certificate everywhere], on adult to #adult.surrogate. Yet the
twin bound there is #adult.twin, and #claim(comparison.labels_win_with_unlabelled)[it is under the
surrogate bound on every real dataset, for both learners].

A user who will accept another classifier needs no unlabelled rows. The hold-out bound certifies a refit,
on adult at #adult.hold_out, and #claim(comparison.labels_win_alone)[it is under the certificate on every
real dataset]. #claim(comparison.refit_costs_little)[With over 2,000 rows the refit errs less than 0.01
more].

The routes for special learners need neither a refit nor unlabelled rows.
#claim(comparison.compression_is_useful)[Pick-to-Learn's compression bound is useful on the three
datasets that we gave it], at #comparison.compression. A random forest on spambase errs
#comparison.forest.twin_error of the time, and its out-of-bag bound is
#comparison.forest.out_of_bag. #claim(comparison.special_routes_lose)[Both are above the hold-out
bound wherever we tried them] (@fig-other_learners).

== What is the least error that I can certify?

Reading the certificate after 1,000 rounds reads it where the vote costs most to describe. Free to
choose its round, #claim(stopping.makes_it_useful)[it is useful for trees on most real datasets],
and #claim(stopping.comes_closer)[on every one it comes closer to the hold-out bound]. On adult the
best certificate is #adult.best_certificate, against #adult.best_hold_out for the best hold-out
bound and #adult.best_twin for the best twin bound.

But it gets there by giving up boosting. #claim(stopping.stops_at_once)[On most datasets it chooses
a single tree], and #claim(stopping.certifies_worse)[it nearly always certifies a worse classifier
than the hold-out route does]. On letter it proves #stopping.letter.best_certificate of a vote that
errs #stopping.letter.best_certificate_error of the time, while the hold-out route proves
#stopping.letter.best_hold_out of one that errs #stopping.letter.best_hold_out_error. With the same
freedom, #claim(stopping.labels_still_win)[the hold-out bound is still lower in nearly every case].
The exception is #stopping.exceptions.

== Where the answer turns

*With noise.* In the compared cases #claim(noise.labels_win_at_every_rate)[reserved labels win at every
noise rate]. But noise makes two fits of trees disagree, so #claim(noise.hurts_the_twin)[the twin bound
moves further from the error], while one tree is as cheap to name as ever. With a free choice of round,
#claim(noise.turns_the_answer)[the certificate beats the twin bound on #noise.wins.clean datasets without
noise, and on #noise.wins.noisy at a rate of 0.2]. #claim(noise.hold_out_still_wins)[For trees it never
beats the hold-out bound], but for stumps at that rate it does on #noise.stumps.

*With more rows.* The price of the class is divided by $m$, so it vanishes as rows are added. The twin bound pays for
the disagreement between two fits, which need not. With stumps on the synthetic task hastie,
#claim(scale.turns_on_hastie)[the certificate overtakes the twin bound], between #scale.behind and
#scale.ahead rows (@fig-sample_size). #claim(scale.turns_nowhere_else)[It does not on our three
largest real datasets, whose sweeps end at #scale.largest_real rows, and in no sweep does it overtake the
hold-out bound].

*With a steadier learner.* The twin bound is loose where AdaBoost is unsteady. We
averaged 30 boosters of 300 trees, each fitted on a bag that holds every row with probability 0.2.
On the four datasets that we tried, #claim(scale.bagging_tightens)[this lowers the twin bound], and
#claim(scale.bagging_costs_little)[it raises no test error by as much as 0.015]. Where $m$ is over
10,000, the bound is #scale.bagged_ratio times the test error.
For one booster it is #scale.plain_ratio times.

== Can these bounds be trusted? <sec-bench>

Equation 13 shows that a low bound must be tested. #claim(bench.none_refuted)[No proved bound is
refuted], in #bench.tests tests. But passing means little where a bound is loose, and only
#bench.able of those tests could have refuted one. So we added _rigged tasks_, built like the
witness of @prop-floor, whose best voters fit the sample by luck and whose error is known exactly.
We then planted errors in true bounds, the mildest of which cuts a tenth off the price of naming the
voters. The test notices #bench.noticed of them, and #bench.only_rigged of those only on rigged
tasks (@tab-power).

A true bound may still be a poor guide. After Dziugaite et al. @dziugaite2020, take two checkpoints
whose test errors surely differ, and ask whether the bound moves the other way (@tab-scorecard).
Schapire et al.’s does so in #bench.against.schapire of such pairs, and the certificate in
#bench.against.certificate. The twin bound does so in #bench.against.twin, and the training error,
which is the baseline, in #bench.against.training_error.

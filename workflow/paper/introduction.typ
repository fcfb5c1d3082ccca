#import "common.typ": *
#let (two, price, floor, comparison, noise, asides) = (
  facts.two_bounds, facts.price, facts.floor, facts.comparison, facts.noise, facts.asides,
)

#pad(x: 2.5em, y: 0.6em, text(size: 9.3pt)[
  *Abstract.* The margin bound of Schapire, Freund, Bartlett and Lee pays for the number $sizeH$ of
  weak learners. Lahaie's 2002 thesis states a bound that does not, and asks how the two compare. On
  real data, #claim(two.schapire_fails_every_vote)[the first beats a constant guess for no vote of several terms]. The second
  is far lower, but it is false, and #claim(two.noise_breaks_the_thesis)[label noise takes it under
  the real error more often]. The size of the class is only part of the trouble, for
  #claim(price.schapire_stays_useless)[Schapire et al.’s bound stays above $1\/2$ with $sizeH$ taken
  out]. Yet no better proof can remove it. We compute a _floor_ that every bound on the margins and
  $sizeH$ must reach. For boosted trees #claim(floor.closed_for_trees)[it rules out a useful bound on
  nearly all our real datasets], and #claim(floor.length_is_no_escape)[on most even if the bound knows
  the number of rounds]. True bounds can leave $sizeH$ out if they pay in reserved labels, and
  #claim(comparison.labels_win_alone)[for a fully boosted vote these are the lower ones].
  #claim(noise.turns_the_answer)[With noise and a free choice of round, that can turn]. We also
  measure the thesis's relative entropy term, and check the information-theoretic reading of
  AdaBoost's update.
])

= Introduction

AdaBoost @freund1997 combines many simple classifiers, which we call _voters_, into a weighted vote.
It often goes on improving on fresh data long after it has fitted its training sample. The standard
explanation is the margin bound of Schapire et al. @schapire1998. It says that a vote which is right
with room to spare on its $m$ training rows will also be right on most new rows, however many terms
it has. If the room to spare, or _margin_, is $theta$, and the voters come from a class $cal(H)$,
then the bound adds about $sqrt(lnH \/ (m theta^2))$ to the share of rows with a smaller margin.

In an undergraduate thesis, Lahaie @lahaie2002 read the vote as a probability, and derived a bound
with no $sizeH$ in it. The thesis is careful not to call that bound the better one, and closes by
asking for an experiment: how much does $sizeH$ really matter? @fig-two_bounds is that experiment.
*One bound is true and says nothing, and the other looks tight and is false.*

We then ask what a true bound must pay. The thesis's proof fails at just the step where $sizeH$
dropped out (@sec-refutation). We measure what $sizeH$ does to the error and to the bounds
(@sec-price), and how much of that price no proof can avoid (@sec-floor). We set true bounds that
pay for the class against true bounds that pay in labels (@sec-routes and @sec-comparison), and we
take up the thesis's two other open problems (@sec-information).
#if facts.added != "" [This build adds #facts.added to the tables and figures. The text speaks of
the paper's own datasets, except in @sec-bench.]

#plot("two_bounds", placement: bottom)[
  *Schapire et al.’s bound is true but useless, and the thesis's bound is far lower but false.* The first
  pays for the number $sizeH$ of possible voters, and stays in the grey region, where a bound says
  less than a constant guess. It is least when it ignores the margins, so noise hardly moves it. The second
  does not pay, and on large samples it follows the test error. But where the trees memorise the sample it
  is blind to the error, and on credit-g it falls under it, the more so with noise. Lines are means over
  seeds, and the scale is logarithmic above $1\/2$.
]

#import "common.typ": *
#let (two, margins) = (facts.two_bounds, facts.margins)

= Margins, noise and the two bounds <sec-two>

Both bounds are computed from the training margins, which @fig-margins shows. As the rounds grow,
#claim(margins.least_rises)[the least margin of the trees rises on nearly every real dataset], which is
what margin theory relies on. But #claim(margins.median_falls)[the median falls on every one], and
ends at #margins.median. #claim(margins.noise_lowers_them)[Noise nearly always lowers it further].

#plot("margins")[
  *More rounds pull the margins together, and noise lowers them.* Each curve is the
  share of training rows whose margin is at most a given value, so its height at 0 is the training
  error. Schapire et al.’s bound needs curves that stay low until far to the right.
]

Such margins are too small for Schapire et al.’s bound.
On real data, #claim(two.schapire_fails_every_vote)[its mean is useful only for a single voter], whose
margins are $plus.minus 1$, and then only on #two.useful_for_one_voter. And #claim(two.schapire_rises)[it always ends higher than it starts]. For 1,000 trees it is
#two.schapire. There #claim(two.schapire_ignores_noise)[on most datasets noise does not move it at
all], since it is least where it counts every row as a loss and so ignores the margins.

#claim(two.thesis_is_lower)[Equation 13 is lower in every one of those cases]. It reads the raw
margins, which AdaBoost drives upward without limit once it fits the sample. So it stays low when the
vote memorises flipped labels, while the test error rises. For 1,000 trees,
#claim(two.noise_breaks_the_thesis)[its mean is under the test error on #two.under.clean real datasets
without noise, and on #two.under.noisy at a noise rate of 0.2].

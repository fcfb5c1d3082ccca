#import "common.typ": *
#let floor = facts.floor

= The floor under every margin bound <sec-floor>

Many bounds refine Schapire et al.’s @breiman1999 @wang2011 @gao2013 @biggs2022margins, and they too
are loose on real runs. Is that the fault of their proofs? Call $B$ a _margin bound_ if it is a function
of the sorted margins $z_1 <= dots.c <= z_m$, of $delta$ and of $sizeH$, which never rises when a margin
rises, and which holds for every distribution, every class of that size and every vote. Suppose that on
some task, with probability over $delta$, a vote has margins at least $z$ and yet has the error
$epsilon$. On one such sample $B$ must be at least $epsilon$, and so $B(z) >= epsilon$. We call that task
a _witness_.

*An example.* Let 60 rows all have the margin 0.1, and let $sizeH = 2^19$. In the witness, every voter is
right on the _easy_ rows. On the _hard_ rows, each of $2^18$ voters tosses a coin and is right 40% of the
time. Suppose that the sample has 30 hard rows. By luck, about #floor.example.lucky voters are right on
at least 20 of them. A vote of 201 lucky voters then usually has margins over 0.1 on all the
rows. On a new hard row they toss afresh, and the vote is nearly always wrong. Hard rows may be
#floor.example.floor of all rows and still be that few in enough samples. So no margin bound can give
those margins less than #floor.example.floor.

In general, a row with a smaller margin needs less luck, so we cut the hard rows into groups. Below,
$lambda$ is the expected number of lucky voters, $r_g$ is how often one is right in a group, and $gamma$
limits the chance that a margin falls short. Write $Bin(j\; n, p)$ for the chance of at most $j$
successes in $n$ trials, and $CP(k, n, delta)$ for the Clopper–Pearson upper limit, the $p$ with
$Bin(k\; n, p) = delta$.

#proposition[the floor][
  Let $M = ⌊sizeH \/ 2⌋$. Choose $k <= m$, a count $N$ and $q <= 1\/2$. Cut the first $k$ rows into
  groups $g$ of $n_g$ rows whose margins are at most $z_g$, and choose a count $a_g$ for each. With $X_g$
  binomial of $n_g$ trials at the rate $q$, put
  $ lambda = M product_g P[X_g >= a_g], quad r_g = (E[X_g | X_g >= a_g]) / n_g, quad
    gamma = sum_g n_g Bin(ceil(N (1 + z_g) \/ 2) - 1\; N, r_g). $
  If $lambda >= N$ and $gamma < 1 - 2 delta$, then every margin bound has
  $B(z) >= CP(k, m, 2 delta \/ (1 - gamma)) Bin(⌊N\/2⌋\; N, q)$.
] <prop-floor>

@sec-witnesses has the proof, a witness whose vote is no longer than the real one, and one for small
classes. The _floor_ is the largest value that we find among them. As a check,
#claim(floor.under_every_bound)[it is under every margin bound that we compute], in all #floor.runs
measurements of the main grid.

#plot("floor_curves")[
  *The class of trees is too large for any margin bound to be useful.* Keep a run's margins, and imagine
  that its voters came from a class of another size. No margin bound can then lie under the curve, however
  it is proved. The curve is no bound itself. It enters the grey region before it reaches the real size.
]

The floor rises with $lnH$ (@fig-floor_curves). On the three largest datasets, the margins of 1,000 trees
could afford a $lnH$ of at most #floor.affordable, and #claim(floor.class_is_too_large)[the real one is
#floor.real]. In all, #claim(floor.closed_for_trees)[the floor rules out a useful margin bound for trees
on #floor.closed.floor real datasets] (@fig-floor), or on #floor.closed.floor_least_count if we count only
the trees that surely differ. On adult the vote errs #floor.adult.test_error of the time and the constant
classifier #floor.adult.constant_error, yet no margin bound can be under #floor.adult.floor. Knowing the
number of rounds is no escape. The floor on adult is then #floor.adult.floor_short, and
#claim(floor.length_is_no_escape)[it still rules out #floor.closed.floor_short datasets].

#plot("floor")[
  *For trees, no better proof can make a margin bound useful on most datasets; for stumps, one might.* No
  margin bound can end short of the dark bar, nor short of the light bar if it also
  knows the number of rounds. The square is the least such bound that we have. @tab-floors has the numbers.
]

For 1,000 stumps #claim(floor.mostly_open_for_stumps)[the floor leaves room on nearly every dataset], but
not on #floor.closed_for_stumps. That does not show that a good bound exists. We narrowed the gap from above
with a bound of our own, #claim(floor.ours_leads_for_stumps)[which is mostly the least], but the least
margin bound is still #floor.stump_ratio times the floor, against #floor.tree_ratio for trees. The
witnesses are artificial. They say nothing of bounds that read the weights, the trees' structure, the data or
the algorithm, and so do not show that margins cannot explain boosting.

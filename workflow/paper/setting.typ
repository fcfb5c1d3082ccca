#import "common.typ": *

#let study = facts.protocol

= Setting <sec-setting>

A _row_ is a pair $(x, y)$ of features and a label $y = plus.minus 1$, and the _sample_ $S$ holds
$m$ rows that are drawn independently from one distribution. We write $P$ for probability under that
distribution, and $P_S$ for a share of the sample. Each voter $h$ answers $plus.minus 1$. The class
$cal(H)$ of voters is fixed before $S$ is seen, and it holds the negation of each of its members. A
_stump_ is a voter that compares one feature with one threshold, and a _tree_ of depth 3 makes up
to three such comparisons in turn. We count the two constant voters among the stumps.

In each _round_ $t$, boosting adds one voter $h_t$ with a weight $alpha_t > 0$. The result is the
_raw vote_ $F = sum_t alpha_t h_t$, and $f = F \/ sum_t alpha_t$ is the _normalised vote_. The
_margin_ of a row is $y f(x)$, which lies in $[-1, 1]$, and its _raw margin_ is $y F(x)$. The
_error_ is $err = P[y F(x) <= 0]$, so a tie counts against the vote. A _bound_ is a number, computed
from data, that is at least the error except with probability $delta$. We call a bound _proved_ if
it has a sound proof. It is _useful_ if it is under both $1\/2$ and the error of the _constant
classifier_, which always guesses the commoner label of the sample.

#together[
  Schapire et al. draw a _committee_ of $N$ voters at random, in proportion to their weights. They
  then take a union bound over the $sizeH^N$ committees that can result. With $L(theta)$ for the
  share of the sample whose margin is under $theta$, they obtain, for all votes, all $theta > 0$ and
  all $N$,
  $ err <= L(theta) + 2 e^(-N theta^2 \/ 8) + sqrt((N lnH + ln(N (N + 1)^2 \/ delta)) / (2 m)). $
]

#together[
  The thesis turns the raw vote into a probability $b(y|x) = 1 \/ (1 + e^(-2 y F(x)))$ for each
  label. In place of $N$ voters, it draws $n$ labels from $b$. Its Theorem 8 rests on its _equation
  13_, which is our name for its bound from here on. For all votes and all $0 < beta <= 1\/2$, with
  $n = ceil(ln m \/ beta^2)$, it claims that
  $ err <= P_S [b(y|x) <= 1\/2 + beta] + 2 e^(-n beta^2 \/ 2) + sqrt(ln((n + 1)^2 \/ delta) / (2 m)). $
]

Each is stated for all its parameters at once, so we search for the best, and come within 0.0001 of
brute force. In case that is unfair to equation 13, we also try two more _cautious readings_ of it. One puts the
normalised vote in place of the raw vote, and the other fixes $beta = 1\/4$ in advance.

*Experiments.* Our _main grid_ has #study.real real datasets, with $m$ from #study.m, and
#study.synthetic synthetic tasks (@sec-details). On each we run AdaBoost with stumps, and with trees
of depth 3, for #study.seeds seeds. We flip each label with the probabilities #study.noise, in the
test rows too, and we measure after #study.rounds rounds, which are the _checkpoints_. A seed splits
a real dataset into _design rows_ (10%, and at most 2,000), the sample (70%) and _test rows_. The
features of the design rows give each feature up to 31 thresholds, and so fix $cal(H)$ before the
sample is seen. A synthetic task draws all its rows afresh. Throughout, $delta = #study.delta$, and we
report means over seeds.

*Testing a bound.* One failure refutes nothing, because a bound may fail with probability $delta$. A
run _violates_ a bound if the Clopper–Pearson lower limit @clopper1934 of its error, at level
$10^(-4)$, is above the bound. We use the exact error where we know it, and a second test sample if
the bound has read the first. A _cell_ holds the runs that differ only in their seed, at one
checkpoint. It _refutes_ the bound if an exact binomial test puts its rate of violations above
$delta + 10^(-4)$, at the 1% level after Holm's correction over all that bound's cells. The splits of
a real dataset overlap, so only synthetic cells are tested.

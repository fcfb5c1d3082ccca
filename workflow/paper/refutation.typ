#import "common.typ": *
#let refutation = facts.refutation

= Equation 13 is false <sec-refutation>

Judged by its value, #claim(refutation.looks_best)[equation 13 wins easily]. At the last checkpoint it
is under every proved bound that sees only the class and the vote, in #refutation.lower cells of the
main grid. A study of large, clean benchmarks could easily miss that it is wrong.

The thesis's proof has three steps. Let $q(y|x)$ be the share of the $n$ labels drawn from $b$ that
equal $y$, which information theory calls their _type_. Two Chernoff bounds, the thesis's equations
8 and 12, show that $q$ is close to $b$ at any one point, and they are correct. Between them stands
a union bound, its equation 10. This must show that $P_S [q <= 1\/2 + beta\/2]$ is close to its true
value for every $q$ that might arise, and the thesis counts $n + 1$ choices of $q$. But that is the
number of values that $q$ can take _at one point_. The event concerns the whole function from points
to types, which depends on the sample because $b$ does, and there are $(n + 1)^m$ such functions on
the sample alone. Counting functions is what costs Schapire et al. their $N lnH$. For a vote that
was fixed in advance, no union is needed and equation 13 is true.

A gap in a proof might be mended. The next two propositions show that this one cannot be. The first
rules out every bound of the thesis's kind.

#proposition[margins alone bound nothing][
  Suppose that a bound depends only on the margins of the sample, on $m$ and on $delta < 1$, and
  that it holds for every distribution, every class and every vote. Then it is at least 1
  everywhere.
] <prop-margins>
#proof[
  Let $x$ be uniform on $[0, 1]$, and let $y$ always be $+1$. For each finite set, let $cal(H)$ hold
  the voter that is $+1$ on that set and $-1$ elsewhere, and its negation. Take any margins
  $z_1 <= dots.c <= z_m$ in $[-1, 1]$, and put $z_0 = -1$. Give the voter of ${x_j, ..., x_m}$ the
  weight $(z_j - z_(j - 1)) \/ 2$, and give the voter of the empty set the rest. This vote has
  exactly those margins on the sample, and it errs at every other point, so its error is 1. Scaling
  it gives any raw margins too.
]

That class is enormous, and one might hope that equation 13 holds for the simple classes of
practice. It fails even for stumps on a single feature.

#proposition[stumps break equation 13][
  Let $x$ be uniform on $[0, 1]$, let $y$ be a fair coin, and let $cal(H)$ hold the stumps. For any
  $delta$ and all large $m$, equation 13 fails with probability 1, at $beta = 1\/4$. AdaBoost, run
  for long enough, returns a vote for which it fails.
] <prop-stumps>
#proof[
  Since $y$ is independent of $x$, every vote has $err >= 1\/2$. Almost surely the points are
  distinct. Sort them, and let $h_i$ be the stump that is $+1$ to the right of the $i$-th. Then the
  vote $F = (y_1 + y_m) \/ 2 + sum_(i < m) h_i (y_(i + 1) - y_i) \/ 2$ has $y_i F(x_i) = 1$ for
  every $i$. So $b(y_i|x_i) > 3\/4$ on the whole sample, and the first term of equation 13 is 0. The
  second is at most $2 \/ sqrt(m)$ and the third is $O(sqrt(ln ln m \/ m))$, so their sum falls
  under $1\/2$. The weights of $F$ total at most $m$, so under any weighting of the sample some
  voter has a correlation of at least $1\/m$ with the labels. Each round of AdaBoost therefore
  multiplies the sample's mean of $e^(-y F)$ by at most $sqrt(1 - 1\/m^2)$, and all its raw margins
  grow without limit.
]

The last two terms tend to 0, so the asymptotic form of Theorem 8 fails too, whatever its constant.
Nor does normalising the vote save it. The vote in the proof has margins of at least $1\/m$, so the
first term is 0 at $beta = 1 \/ (4 m)$, and the last is still only $O(sqrt(ln m \/ m))$. Equation 13
charges for a small margin only through a logarithm, and that is too little.

Experiments agree. On coin flips with $m = #refutation.coins.m$, after #refutation.coins.rounds rounds
of stumps, equation 13 gives #refutation.coins.value against an error of $1\/2$, and
#claim(refutation.always_violated)[it is violated on every seed]. The test refutes it in
#refutation.refuted synthetic cells. That count is no estimate of how often it fails in practice,
since we designed #refutation.aimed of the cells to break it. But
#claim(refutation.fails_in_the_main_grid)[it also fails in the main grid], and
#claim(refutation.every_reading_fails)[on fresh seeds each cautious reading fails too, even without
noise]. When we measure each step of both proofs on those votes,
#claim(refutation.only_the_union_breaks)[only the thesis's union bound breaks]. Once all raw margins
are large, equation 13 depends on $m$ and $delta$ alone, and cannot tell learning from memorising.

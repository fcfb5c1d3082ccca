#import "common.typ": *
#let held = facts.validity

= The thesis's bound is false <sec-refutation>

== The faulty step

The proof of Theorem 8 follows Schapire et al.’s in three steps. Let $q(y|x)$ be the share of $n$
labels drawn from $b$ that equal $y$: their _type_. Two Chernoff bounds (the thesis's
equations 8 and 12) show that $q$ is close to $b$ at any one point, and these are correct. Between
them stands a union bound (equation 10), which must show that $P_S [q <= 1\/2 + beta\/2]$ is close to
its true value for every $q$ that might arise. The thesis counts $n + 1$ choices of $q$. But that is
the number of values that $q$ can take _at one point_. The event concerns the whole function
from points to types, which inherits its dependence on the sample from $b$, and of those functions there
are $(n + 1)^m$ on the sample alone. Counting them is what costs Schapire et al. $N lnH$. For a $b$
that was fixed in advance no union is needed, and equation 13 is true.

#proposition[a counterexample][
  Let $x$ be uniform on $[0, 1]$, let $y$ be a fair coin, and let $cal(H)$ hold the stumps and the
  two constants. For any $delta$ and all large $m$, equation 13 fails with probability 1, at
  $beta = 1\/4$. AdaBoost, run for long enough, returns a vote for which it fails.
]
#proof[
  Since $y$ is independent of $x$, every vote has $err >= 1\/2$. Almost surely the points are
  distinct; sort them, and let $h_i$ be the stump that is $+1$ to the right of the $i$-th. Then
  $F = (y_1 + y_m) \/ 2 + sum_(i < m) h_i (y_(i + 1) - y_i) \/ 2$ has $y_i F(x_i) = 1$ for every
  $i$. So $b(y_i|x_i) > 3\/4$ on the whole sample, and the first term of equation 13 is 0. The
  second is at most $2 \/ sqrt(m)$ and the third is $O(sqrt(ln ln m \/ m))$, so their sum falls
  under $1\/2$. As the weights of $F$ total at most $m$, under any distribution on the sample some
  voter has correlation at least $1\/m$ with the labels. Each round of AdaBoost therefore multiplies
  the mean of $e^(-y F)$ by at most $sqrt(1 - 1\/m^2)$, and all its raw margins grow without limit.
]

The two terms tend to 0, so the theorem's asymptotic form fails too, whatever its constant.
Normalising the vote does not save it: the theorem allows any $cal(H)$, and a single voter that
memorises the sample has margin 1.
#if facts.counterexample != none [
  #let run = facts.counterexample
  @fig-counterexample runs the counterexample. With $m = #run.m$, after #run.rounds rounds, the
  training error is #run.train_error and equation 13 gives #run.value, against an error of exactly
  $1\/2$. It is violated on #run.violations of #run.seeds seeds.
  #plot("counterexample")[
    On coin flips, where every classifier errs half the time, equation 13 ends at #run.value.
  ]
]

== How it fails in practice

#if held.clean_runs > 0 [
  On real data without added noise, equation 13 is never significantly violated for
  #held.clean_unviolated of the #counted(held.clean_cells, "pair") of dataset and learner.
  #if held.clean_unviolated >= 0.9 * held.clean_cells [So a comparison on clean benchmarks could easily
    find nothing wrong with it.]
  #if held.clean_failures != "" [It is violated on #held.clean_failures.]
]
#if held.real_runs > held.clean_runs [
  Over all noise rates, real data violate it in #held.real_violations of #held.real_runs runs.
]
#if held.tested > 0 [
  The validity test refutes it in #held.refuted of #counted(held.tested, "synthetic setting"),
  #held.refuted_without_noise of them without label noise. The proved bounds are refuted in
  #held.proved_refuted of #held.proved_tested such tests.
] else [
  This study has no synthetic task on which the bound applies, and so no test of it.
]
#if facts.failure_map != none [
  #let map = facts.failure_map
  @fig-failure_map maps the failure over sample size, depth and noise.
  #if map.mixed [The mean training error is #map.train_error in the cells that refute the bound, and
    #map.other_train_error in the others.]
  Once the raw margins are large, the bound is a function of $m$ and $delta$ alone, and cannot tell
  learning from memorising.
  #plot("failure_map")[
    Equation 13 is refuted (\*) in #map.refuted of these #map.cells settings. Each cell gives its
    violations and its seeds.
  ]
]

#if facts.confirmation != none [
  #let fresh = facts.confirmation
  @tab-confirmation repeats the test on #fresh.seeds seeds, under the cautious readings as well. All
  three readings are refuted in #fresh.all_three of its #counted(fresh.settings, "setting"),
  #fresh.all_three_clean of them without noise.
  #sheet(
    "confirmation",
    ([Task], [Depth], [$m$], [Noise], [Test error], [Raw vote], [Normalised], [$beta = 1\/4$]),
    fresh.rows,
  )[
    The three readings of equation 13: the mean bound, and its violations in #fresh.seeds seeds. A
    star marks a refutation.
  ]
]
#if facts.proof_steps != none [
  #let steps = facts.proof_steps
  The proof can be tested as well as the theorem. From each of these votes we drew the types $q$ (at
  $beta = 1\/4$) and the committees of Schapire et al.’s proof (at $theta = 0.2$, split into four
  steps, as is usual in lecture notes), and measured every step (@fig-proof_steps). The thesis's union bound
  breaks in #steps.union_breaks of #counted(steps.settings, "setting")#if steps.union_breaks > 0 [,
  where the deviation reaches #steps.worst times what it allows].
  #if steps.others_hold [Every other step of both proofs holds.]
  #plot("proof_steps")[
    #if steps.others_hold and steps.union_breaks > 0 [The Chernoff steps hold; the thesis's union
      bound is the step that breaks.] else [The steps of the two proofs, measured.]
    A step holds to the left of the line. The count of types at one point can reach the line, but
    not cross it.
  ]
]

== Two repairs

One repair is to _pay for the voters_. Draw voters and not labels, as Schapire et al. do, but keep
the thesis's taste for exact distributions. If $a$ is the vector of normalised weights on distinct
voters, then for all $N$ and $j < N$, with $"Bin"$ the binomial distribution function,
$
  err <= 1 / ("Bin"(j; N, 1\/2)) klinv(1/m sum_i "Bin"(j; N, (1 + y_i f(x_i)) / 2),
    (N (lnH - H(a)) + ln(2 sqrt(m) N^2 (N + 1) \/ delta)) / m).
$
This _binomial_ bound is as information-theoretic as the thesis hoped: the class enters only as
$lnH$ less the entropy $H(a)$ of the weights. The other repair is to _pay in data_. The
Clopper–Pearson limit on held-out rows is valid and free of $cal(H)$, and costs those rows. Among
bounds that see only $m$, $sizeH$ and the margins, a term in $lnH \/ theta^2$ is necessary in the worst
case @gronlund2019.

#import "common.typ": *

= Protocol <sec-protocol>

The main grid crosses
#(
  if study.real > 0 { counted(study.real, "real dataset") },
  if study.synthetic > 0 { counted(study.synthetic, "synthetic task") },
).filter(part => part != none).join[ and ]
with label noise at #study.noise, #counted(study.seeds, "seed"), and the learners #study.learners.
That makes #study.grid_runs runs, each inspected after #study.rounds rounds, with
$delta = #study.delta$. Discrete stumps have the least weighted error, and include the two constant voters.

Each seed splits a real dataset into design rows (10%, at most 2,000), training rows (70%) and test
rows. Thresholds, category levels and vocabulary come from the design rows alone, so that $cal(H)$
is fixed before the sample is seen; a learner that takes its thresholds from the sample pays for
every floating-point number. Synthetic tasks draw all parts afresh, with 20,000 test points and a
known posterior. A label flips when its row's uniform draw is under the noise rate, so rates are
nested and learners are paired. A bound speaks of the distribution that its sample came from, so we
judge it against the test error under the same noise. Intervals are Student's, at 95%, over seeds.

*The validity test.* One violation refutes nothing, because a bound may fail with probability
$delta$. A run _violates_ a bound if the Clopper–Pearson lower limit @clopper1934 of its error, at
level $10^(-4)$, is above the bound; where labels are coin flips we use the exact error of $1\/2$.
A setting _refutes_ the bound if, at the last checkpoint, an exact binomial test finds its violation
rate above $delta + 10^(-4)$, at 1% after Holm's correction over that bound's settings. The test-set
bound is judged on a second, independent sample. Only independent samples are replicates, so the
test applies to synthetic tasks; on real data we only count violations.
#if facts.validity.controls.len() > 0 [@tab-controls lists the controls.]

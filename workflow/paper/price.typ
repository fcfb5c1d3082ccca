#import "common.typ": *
#let (growth, price) = (facts.growth, facts.price)

= How much does $sizeH$ matter? <sec-price>

*To the classifier.* We enlarged the class on three datasets, with 1,000 rows and a noise rate of 0.1
(@fig-class_size). Irrelevant features that add #growth.added to $lnH$
#claim(growth.error_rises)[raise the error on clean labels] by #growth.irrelevant.
#claim(growth.true_bounds_rise)[The true bounds rise with it], but
#claim(growth.thesis_falls)[equation 13 _falls_, by #growth.fall, and ends under the error]. A larger
class fits the sample better, and that is all that equation 13 sees.

Yet the count is a poor guide to the harm. Slightly jittered copies of the features give a class of the
same size, and #claim(growth.size_is_not_all)[raise the error far less], by #growth.jittered.
#claim(growth.copies_change_nothing)[Exact copies change nothing], and
#claim(growth.thresholds_can_help)[finer thresholds can lower it]. Trees of depth 4 take $lnH$ to
#growth.deep_log_h, and #claim(growth.depth_matters_little)[move it by less than 0.025].

#plot("class_size")[
  *Irrelevant features raise the error, and the thesis's bound falls as they do.* The voters are stumps.
  Above, the two bounds that pay for $sizeH$, of which the certificate is our best, are useless throughout.
  The twin bound never reads $sizeH$. It tests a refit on labels that were kept from it, and so follows the
  error. Below, other ways to enlarge the class do little harm or none, so $sizeH$ alone does not predict
  the error.
]

*To the bounds.* We can take $sizeH$ out of a bound and keep the vote. The result is a diagnosis, and no
bound. Here and below, the _compared cases_ are 100 rounds of stumps and 1,000 rounds of trees. With
$sizeH = 2$, Schapire et al.’s formula is still #price.without, and
#claim(price.schapire_stays_useless)[above $1\/2$ in every compared case on real data]
(@fig-price_of_h). So $sizeH$ makes up a median #price.shares.schapire.stumps of its excess over the
test error for stumps, and #price.shares.schapire.trees for trees. The rest is the price of small
margins.

Our _certificate_ (@sec-routes) pays for the class only to name the voters that the vote uses. Naming
is a median #price.shares.certificate.stumps of its excess for stumps, and
#claim(price.trees_pay_more)[#price.shares.certificate.trees for trees]. Even with the names free,
#claim(price.certificate_still_loses)[it would lose to a plain hold-out in every compared case].

#plot("price_of_h")[
  *$sizeH$ is a large part of the bounds that pay for it, but Schapire et al.’s is loose without it too.* In
  the certificate, our best such bound, it is a median #price.shares.certificate.stumps of the excess over the
  error for stumps, and #price.shares.certificate.trees for trees. The two bounds on the right are free of $sizeH$. The thesis's adds
  a term that depends on $m$ alone. The hold-out bound, which is true, pays with a fifth of the labels.
]

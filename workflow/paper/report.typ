// What any config but the paper's gets: its settings, verdicts, tables and figures, and no argument.
#import "common.typ": *
#show: layout-of.with("Report on a study of error bounds")

#align(center, text(size: 15pt, weight: "bold")[Report on a study of error bounds])

This report lists what the study measured, and argues nothing. The manual of boostbounds defines
its terms and bounds. A proved bound holds on its own, except with the probability `delta`, if the
rows are independent. Only synthetic tasks can refute a bound, and passing a test proves nothing.

= Verdicts

#for line in facts.answers + facts.summary [- #line]

#for (first, ..rest) in facts.verdicts {
  block(above: 1.2em, sticky: true, strong(first))
  set par(justify: false)
  for line in rest {
    let depth = line.len() - line.trim(at: start).len()
    block(spacing: 0.6em, inset: (left: depth * 0.5em), line.trim())
  }
}

= Figures

Bands and bars are 95% intervals over seeds. Each figure's numbers are in a CSV file of its name.

#for name in facts.figures {
  plot(name, placement: none)[#facts.captions.at(name) (#raw(name))]
}

= Settings

A key that is not listed is empty, off, or at the default that the manual gives it.

#text(size: 8pt, raw(facts.settings, block: true))

= Tables

#include "tables.typ"

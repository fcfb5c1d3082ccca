#import "common.typ": *

#let title = [The Price of the Voters: \ Testing a Generalisation Bound for Boosting That Omits It]
#set document(title: "The Price of the Voters", author: "The boostbounds project")
#set page(paper: "us-letter", margin: (x: 1in, y: 0.9in), numbering: "1")
#set text(size: 10.5pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.58em, spacing: 0.95em)
#set heading(numbering: "1.1")
#show heading: set text(size: 12pt)
#show heading.where(level: 2): set text(size: 10.5pt)
#show figure.caption: it => align(left, text(size: 8.8pt, it))
#show figure.where(kind: table): set figure.caption(position: top)
#show raw: set text(size: 0.98em)
#set place(clearance: 1.1em)

#align(center)[
  #text(size: 15pt, weight: "bold", title)

  The boostbounds project
]

#include "introduction.typ"
#include "bounds.typ"
#include "protocol.typ"
#include "refutation.typ"
#include "class_size.typ"
#include "certificates.typ"
#include "information.typ"
#include "learners.typ"
#include "limits.typ"

#place.flush()
#[
  #set text(size: 8.8pt)
  #bibliography("references.bib", title: "References", style: "association-for-computing-machinery")
]

#pagebreak()
#counter(heading).update(0)
#set heading(numbering: "A.1", supplement: [Appendix])
#include "proofs.typ"
#include "appendix.typ"

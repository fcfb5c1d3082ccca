// Every number in the paper comes from findings.json, and each qualitative claim is guarded by
// a truth value in it. A topic that the study did not run is `none`, and its text is left out.
#let facts = json("findings.json")
#let study = facts.protocol

#let err = math.op("err")
#let kl = math.op("kl")
#let klinv = math.op($"kl"^(-1)$)
#let KL = math.op("KL")
#let lnH = $ln abs(cal(H))$
#let sizeH = $abs(cal(H))$

#let counted(n, word) = [#n #word#if n != 1 [s]]

#let plot(name, caption, floating: true) = [
  #figure(image(name + ".pdf", width: 100%), caption: caption, placement: if floating { auto })
  #label("fig-" + name)
]

#let sheet(name, header, rows, caption, text-columns: 1, floating: true) = [
  #show figure: set block(breakable: rows.len() > 45)
  #figure(
    {
      set text(size: 8.3pt)
      set par(justify: false)
      table(
        columns: header.len(),
        align: (x, _) => if x < text-columns { left } else { right },
        stroke: none,
        inset: (x: 5pt, y: 2.3pt),
        table.hline(stroke: 0.7pt),
        table.header(..header, table.hline(stroke: 0.4pt)),
        ..rows.flatten(),
        table.hline(stroke: 0.7pt),
      )
    },
    kind: table,
    caption: caption,
    placement: if floating and rows.len() <= 45 { auto },
  )
  #label("tab-" + name)
]

#let propositions = counter("proposition")
#let proposition(name, body) = block(above: 1em, {
  propositions.step()
  [*Proposition #context propositions.display()* (#name)*.* #body]
})
#let proof(body) = block(below: 1em)[_Proof._ #body #h(1fr) $square$]

// Lays out a report, given as JSON by pdf.py.
#let report = json(bytes(sys.inputs.data))
#let soft = luma(90)
#let rule = 0.4pt + luma(200)

#set document(title: report.title, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt, number-type: "lining")
#set par(spacing: 0.9em, leading: 0.55em)
#set page(
  paper: "a4",
  margin: (x: 2cm, y: 2.1cm),
  footer: context text(8.5pt, soft)[Warlab · #report.title #h(1fr) #counter(page).display()],
)
#show heading.where(level: 1): set text(15pt)
#show heading.where(level: 1): set block(above: 1.5em, below: 0.7em)
#show heading.where(level: 2): set text(12pt)
#show heading.where(level: 2): set block(above: 1.3em, below: 0.7em)

// A name may be one very long word, which must still fit its column.
#let fitted(words) = {
  show regex("\S{16,}"): word => word.text.clusters().map(box).join()
  words
}
#let note(words) = text(9pt, soft, fitted(words))
#let dot(colour) = box(circle(radius: 0.3em, fill: rgb(colour))) + h(0.35em)

#let entry(of, stacked) = {
  if of.colour != none { dot(of.colour) }
  fitted(of.text)
  let gap = if stacked { linebreak() } else { [ ] }
  if of.detail != "" { gap + box(text(7.5pt, soft, weight: "regular", of.detail)) }
  if of.change != "" {
    let look = if of.strong { (weight: "bold") } else { (fill: soft) }
    gap + box(text(8pt, ..look, of.change))
  }
}

#let data-table(of) = {
  let width = of.header.len()
  let cells(row) = if row.len() == 1 {
    (table.cell(colspan: width, text(8.5pt, soft, smallcaps(row.first().text))),)
  } else { row.map(each => entry(each, width > 5)) }
  let columns = if of.prose { (auto,) * (width - 1) + (1fr,) } else if width == 2 and of.rows.len() < 9 {
    (3fr, 2fr)
  } else { (auto,) + (1fr,) * (width - 1) }
  set text(9.5pt)
  block(breakable: of.prose, {
    table(
      columns: columns,
      inset: (left: 0pt, right: 7pt, y: 4pt),
      stroke: (_, y) => (bottom: if y == 0 { 0.7pt + soft } else { rule }),
      table.header(..of.header.map(each => strong(entry(each, true)))),
      ..of.rows.map(cells).flatten(),
    )
    if of.caption != "" { block(above: 0.7em, note(of.caption)) }
  })
}

#let legend-entry(of) = {
  let dash = if of.dash.len() > 0 { of.dash.map(length => length * 1.3pt) }
  let sample = line(length: 20pt, stroke: (paint: rgb(of.colour), thickness: 1.3pt, dash: dash))
  let letters = of.name.clusters()
  let name = if letters.len() > 36 { letters.slice(0, 35).join() + "…" } else { of.name }
  box(box(baseline: -0.25em, sample) + h(0.3em) + text(8.5pt, name))
}

#let chart(of) = block(breakable: false, {
  set par(spacing: 0.55em)
  par(strong(of.title))
  par(note(of.caption))
  block(spacing: 0.5em, image(bytes(of.svg), format: "svg", width: 100%, alt: of.title))
  par(of.legend.map(legend-entry).join(h(0.9em, weak: true)))
})

// An argument too long for a line starts one, and breaks between its settings where it can.
#let command(words) = {
  let columns = 100
  let whole(part) = if part.clusters().len() > columns { fitted(part) } else { box(part) }
  let argument(word) = if word.clusters().len() <= columns { box(word) } else {
    let settings = word.matches(regex("&?[^&]+|&")).map(found => whole(found.text))
    block(spacing: 0.55em, settings.join())
  }
  block(fill: luma(243), inset: 8pt, width: 100%, breakable: words.len() > 20 * columns, {
    set text(7.5pt, font: "DejaVu Sans Mono")
    set par(spacing: 0.55em)
    words.split(" ").map(argument).join([ ])
  })
}

#let draw(of) = {
  let kind = of.kind
  if kind == "pair" { grid(columns: (1fr, 1fr), gutter: 1.6em, ..of.blocks.map(draw)) }
  else if kind == "chart" { chart(of) }
  else if kind == "table" { data-table(of) }
  else if kind == "bullets" { list(spacing: 0.75em, tight: false, ..of.items.map(fitted)) }
  else if kind == "terms" { for (title, words) in of.items { par(strong(title + ". ") + fitted(words)) } }
  else if kind == "heading" { heading(level: 2, fitted(of.text)) }
  else if kind == "lead" { par(text(13pt, fitted(of.text))) }
  else if kind == "aside" { block(sticky: true, emph(of.text)) }
  else if kind == "note" { block(sticky: true, note(of.text)) }
  else if kind == "code" { command(of.text) }
  else { block(sticky: true, fitted(of.text)) }
}

#block(below: 0.9em, text(26pt, weight: "bold", report.title))
#text(13pt, soft, fitted(report.subtitle))

#for section in report.sections {
  heading(fitted(section.title))
  section.blocks.map(draw).join()
}

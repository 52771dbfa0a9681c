// Lays out a rule sheet, given as JSON by formats.py, in black and greys.
#let sheet = json(bytes(sys.inputs.data))
#let soft = luma(80)
#let hairline = 0.4pt + luma(170)

// A name may be one very long word, which must still fit its column.
#show regex("\S{24,}"): word => word.text.clusters().map(box).join()
#let shortened(words) = {
  let letters = words.clusters()
  if letters.len() > 70 { letters.slice(0, 69).join() + "…" } else { words }
}

#set document(title: sheet.title, date: none)
#set text(font: ("Libertinus Serif", "DejaVu Sans"), size: 10.5pt, number-type: "lining")
#set par(spacing: 0.6em, leading: 0.5em)
// Letter is 18 mm shorter than A4, so these margins let it print on either at full size.
#let margin = (x: 1.7cm, top: 1.7cm, bottom: 2.4cm)
#set page(
  paper: "a4",
  margin: margin,
  footer-descent: 0.5cm,
  footer: context text(8pt, soft)[
    #shortened(sheet.title) #h(1fr) #counter(page).display("1 of 1", both: true)
  ],
)
#show heading.where(level: 1): it => block(
  above: 12pt, below: 4pt, width: 100%, sticky: true,
  stroke: (bottom: 1pt), inset: (bottom: 0.35em), text(13pt, it.body),
)
#show heading.where(level: 2): set text(11pt)
#show heading.where(level: 2): set block(above: 1.1em, below: 0.5em)

#let only(sizes) = if sizes != "" {
  box(fill: luma(225), radius: 2pt, inset: (x: 3pt), outset: (y: 2pt), text(0.85em, weight: "bold", sizes))
  [ ]
}

// A clause for some tables only has a line to itself, so that it is clear where it ends.
#let clauses(all) = for each in all {
  if each.only == "" { each.text + " " } else { block(spacing: 0.6em, only(each.only) + each.text) }
}

#let entry(of) = {
  of.text
  if of.detail != "" or of.change != "" {
    linebreak()
    box(text(7.5pt, soft, of.detail))
    [ ]
    box(text(8pt, ..if of.strong { (weight: "bold") } else { (fill: soft) }, of.change))
  }
}

#let grid-of(of, size) = {
  set text(size)
  set par(leading: 0.4em)
  table(
    columns: (auto,) + (1fr,) * (of.header.len() - 1),
    align: (x, _) => horizon + if x == 0 { left } else { center },
    inset: (x: 4pt, y: 0.34em),
    stroke: (_, _) => (bottom: hairline),
    fill: (_, y) => if y == 0 { luma(232) },
    table.header(..of.header.map(each => strong(each.text))),
    ..of.rows.flatten().map(entry),
  )
}

#let badge(number) = box(
  baseline: 0.3em,
  circle(radius: 0.62em, fill: black, inset: 0pt, align(center + horizon, text(0.85em, white, weight: "bold", str(number)))),
)

#let part(of) = {
  heading(of.title)
  let row((place, step)) = (
    grid(
      columns: (auto, 1fr),
      if of.is_numbered { box(width: 1.7em, height: 0.6em, move(dy: -0.3em, badge(place + 1))) },
      strong(step.title),
    ),
    clauses(step.clauses),
  )
  set table.cell(breakable: false)
  table(
    columns: (8.2em, 1fr),
    inset: (x, _) => (left: 0pt, right: if x == 0 { 0.6em } else { 0pt }, y: 0.5em),
    stroke: (_, y) => if y > 0 { (top: hairline) },
    ..of.steps.enumerate().map(row).flatten(),
  )
}

#let ticks(of) = block(above: 0.5em, {
  let tick = box(width: 1.15em, height: 1.15em, radius: 1.5pt, stroke: 0.7pt, baseline: 0.25em)
  only(of.only)
  strong(of.label)
  h(0.6em)
  range(of.boxes).map(_ => tick).join([ ])
})

#let card(of) = {
  set text(9.5pt)
  set par(leading: 0.45em)
  block(below: 0.7em, width: 100%, stroke: (bottom: 1pt), inset: (bottom: 0.45em), {
    text(15pt, weight: "bold", of.name)
    h(1fr)
    text(soft, of.played_by)
  })
  block(below: 0.8em, text(10pt, weight: "bold", clauses(of.power)))
  block(below: 0.8em, clauses(of.fine_print))
  of.ticks.map(ticks).join()
}

#let cards(all) = {
  heading[The countries]
  block(sticky: true, below: 0.9em, text(9pt, soft)[
    Cut along the dashed lines. A card's rules come before the general ones. Tick a box for each use.
  ])
  let cut = (paint: soft, thickness: 0.5pt, dash: "dashed")
  let least = v(4.3cm)
  let cell(of) = grid.cell(stroke: cut, inset: 0.35cm, grid(columns: (0pt, 1fr), least, card(of)))
  // A row at a time, so that each has its own lines wherever the page ends.
  for pair in all.chunks(2) {
    block(breakable: false, spacing: 0pt, grid(columns: (1fr, 1fr), ..pair.map(cell)))
  }
}

#let changes(of) = {
  heading(of.title)
  list(spacing: 0.65em, ..of.rules.map(each => only(each.only) + each.text))
  for each in of.tables {
    heading(level: 2, each.title)
    block(breakable: false, grid-of(each, 9pt))
  }
  set text(8.5pt, soft)
  block(above: 1.2em, of.method)
  par(of.meanings.map(((term, meaning)) => strong(term + ". ") + meaning).join([ ]))
}

#let rules(size) = {
  set text(size)
  let is-long = sheet.title.clusters().len() > 40
  block(below: 0.8em, text(if is-long { 16pt } else { 24pt }, weight: "bold", sheet.title))
  text(1.15em, soft, sheet.subtitle)
  heading(sheet.set_up.title)
  grid-of(sheet.set_up, 0.95em)
  if sheet.set_up.caption != "" { par(emph(sheet.set_up.caption)) }
  sheet.parts.map(part).join()
}

// On one page, in the largest type that fits, unless that would be too small to read.
#context {
  let room = (width: page.width - 2 * margin.x, height: page.height - margin.top - margin.bottom)
  let fits(size) = measure(rules(size), width: room.width).height <= room.height
  let size = range(48, 35, step: -1).map(quarters => quarters * 0.25pt).find(fits)
  rules(if size == none { 11pt } else { size })
}
#if sheet.cards.len() > 0 {
  pagebreak(weak: true)
  cards(sheet.cards)
}
#if sheet.changes != none {
  if sheet.cards.len() > 0 { pagebreak(weak: true) }
  changes(sheet.changes)
}

// Lays out the documents of document.py, given as JSON by pdf.py.
#let documents = json(bytes(sys.inputs.documents))
#let (soft, red, blue) = (luma(85), rgb("#b23a2e"), rgb("#2a7ab8"))
#let hairline = 0.4pt + luma(185)
#let usual-size = 10.5pt
#let label-width = 6.4em
// Letter is 18 mm shorter than A4, so these margins let a page print on either at full size.
#let with-footer = (x: 1.7cm, top: 1.7cm, bottom: 2.4cm)
// `sizes` are those of type to try, largest first. `spacing` is between paragraphs.
#let layouts = (
  report: (sizes: range(44, 23, step: -1).map(n => n * 0.25pt), spacing: 0.9em, title: 2.45em, margin: with-footer),
  sheet: (sizes: range(48, 35, step: -1).map(n => n * 0.25pt), spacing: 0.6em, title: 2.4em, margin: with-footer),
  card: (sizes: range(30, 9, step: -1).map(n => n * 0.5pt), spacing: 1em, title: 2em, margin: (x: 1.6cm, top: 1.6cm, bottom: 1.6cm)),
)

// Words

// A name may be one very long word, which must still fit its column.
#let fitted(words) = {
  show regex("\S{16,}"): word => word.text.clusters().map(box).join()
  words
}
#let note(words) = text(0.85em, soft, fitted(words))

#let only(sizes) = if sizes != "" {
  box(fill: luma(225), radius: 2pt, inset: (x: 3pt), outset: (y: 2pt), text(0.85em, weight: "bold", sizes))
  [ ]
}
#let words(of) = if type(of) == str { fitted(of) } else { only(of.only) + fitted(of.text) }

// An argument too long for a line starts one, and breaks between its settings where it can.
#let command(line) = {
  let columns = 100
  let whole(part) = if part.clusters().len() > columns { fitted(part) } else { box(part) }
  let argument(word) = if word.clusters().len() <= columns { box(word) } else {
    let settings = word.matches(regex("&?[^&]+|&")).map(found => whole(found.text))
    block(spacing: 0.55em, settings.join())
  }
  block(fill: luma(243), inset: 8pt, width: 100%, breakable: line.len() > 20 * columns, {
    set text(7.5pt, font: "DejaVu Sans Mono")
    set par(spacing: 0.55em)
    line.split().map(argument).join([ ])
  })
}

#let ruled(body) = block(width: 100%, sticky: true, stroke: (bottom: 1pt), inset: (bottom: 0.35em), body)

#let paragraph(of) = (
  plain: block,
  lead: body => par(text(1.25em, body)),
  strong: body => block(below: 0.85em, strong(body)),
  section: heading,
  heading: heading.with(level: 2),
  aside: body => block(sticky: true, emph(body)),
  note: body => block(note(body)),
  footnote: body => block(above: 1em, text(0.85em, note(body))),
  code: _ => command(of.text),
).at(of.style)(words(of))

#let terms(of) = {
  let each = of.items.map(((title, said)) => strong(title + ". ") + fitted(said))
  if of.small_print { par(note(each.join([ ]))) } else { each.map(par).join() }
}

#let steps(of, label-width) = {
  let badge(number) = circle(
    radius: 0.62em, fill: black, inset: 0pt,
    align(center + horizon, text(0.85em, white, weight: "bold", str(number))),
  )
  let row((place, (title, texts))) = (
    grid(
      columns: (auto, 1fr),
      if of.numbered { box(width: 1.7em, height: 0.6em, move(dy: -0.3em, badge(place + 1))) },
      strong(title),
    ),
    texts.map(each => block(spacing: 0.6em, words(each))).join(),
  )
  set table.cell(breakable: false)
  table(
    columns: (label-width, 1fr),
    inset: (x, _) => (left: 0pt, right: if x == 0 { 0.6em } else { 0pt }, y: 0.5em),
    stroke: (_, y) => if y > 0 { (top: hairline) },
    ..of.items.enumerate().map(row).flatten(),
  )
}

// Tables and charts

#let entry(of, stacked) = {
  if of.colour != none { box(circle(radius: 0.3em, fill: rgb(of.colour))) + h(0.35em) }
  fitted(of.text)
  if of.detail + of.change != "" {
    if stacked { linebreak() } else { [ ] }
    box(text(0.8em, soft, weight: "regular", of.detail))
    [ ]
    box(text(0.85em, ..if of.strong { (weight: "bold") } else { (fill: soft) }, of.change))
  }
}

#let data-table(of) = {
  let width = of.header.len()
  // Intervals go under their figures where a line hasn't room for them all.
  let lengths = of.rows.map(row => row.slice(1)).flatten().map(e => (e.text + e.detail + e.change).clusters().len())
  let stacked = width > 5 or calc.max(2, width - 1) * calc.max(0, ..lengths) > 90
  let cells(row) = if row.len() == 1 {
    (table.cell(colspan: width, note(smallcaps(row.first().text))),)
  } else { row.map(each => entry(each, stacked)) }
  let columns = if of.prose { (auto,) * (width - 1) + (1fr,) } else if width == 2 and of.rows.len() < 9 {
    (3fr, 2fr)
  } else { (auto,) + (1fr,) * (width - 1) }
  // A short table is kept whole. A long one might be taller than a page.
  block(breakable: of.prose or of.rows.len() > if stacked { 12 } else { 24 }, below: 1.1em, {
    set table.cell(breakable: false)
    set par(leading: 0.4em)
    text(0.92em, table(
      columns: columns,
      inset: (x, _) => (left: 4pt, right: if x == 0 { 1.2em } else { 4pt }, y: 0.36em),
      stroke: (bottom: hairline, rest: none),
      fill: (_, y) => if y == 0 { luma(234) },
      table.header(..of.header.map(each => strong(entry(each, true)))),
      ..of.rows.map(cells).flatten(),
    ))
    if of.caption != "" { block(above: 0.7em, note(of.caption)) }
  })
}

// Questions with room for their answers, or empty rows. A strong heading's column is wider.
#let form(of) = {
  let is-asked = of.rows.first().first().text != ""
  if of.caption != "" { block(sticky: true, note(of.caption)) }
  table(
    columns: if is-asked { (2fr, 3fr) } else { of.header.map(each => if each.strong { 1.9fr } else { 1fr }) },
    stroke: 0.5pt + luma(130),
    fill: (_, y) => if y == 0 { luma(234) },
    table.header(..of.header.map(each => strong(each.text) + if each.detail != "" [\ #note(emph(each.detail))])),
    ..of.rows.flatten().map(each => if each.text == "" { v(if is-asked { 4.5em } else { 1.5em }) } else { fitted(each.text) }),
  )
}

#let finding(of) = block(breakable: false, width: 100%, stroke: (bottom: hairline), inset: (bottom: 0.8em), {
  let bar(each) = {
    text(0.85em, each.label + h(1fr) + strong(each.text))
    block(above: 0.35em, width: 100%, height: 0.55em, fill: luma(228), {
      place(rect(width: each.length * 100%, height: 100%, fill: if each.is_good { blue } else { red }))
      place(dx: of.limit * 100%, dy: -0.15em, line(angle: 90deg, length: 0.85em, stroke: 0.9pt))
    })
  }
  let callout = block.with(width: 100%, fill: blue.lighten(90%), stroke: (left: 1.5pt + blue), inset: 0.5em)
  let said(each) = if each.style == "strong" { callout(words(each)) } else { paragraph(each) }
  set par(spacing: 0.65em)
  grid(
    columns: (1fr, 13em),
    gutter: 1.6em,
    { par(text(1.1em, strong(fitted(of.title))) + h(0.6em) + note(of.remark)); of.texts.map(said).join() },
    { par(note(of.measure)); of.bars.map(bar).join() },
  )
})

#let chart(of) = block(breakable: false, {
  let key((name, colour, dashes)) = {
    let dash = if dashes.len() > 0 { dashes.map(length => length * 1.3pt) }
    let sample = line(length: 20pt, stroke: (paint: rgb(colour), thickness: 1.3pt, dash: dash))
    box(box(baseline: -0.25em, sample) + h(0.3em) + text(0.8em, name))
  }
  set par(spacing: 0.55em)
  par(strong(fitted(of.title)))
  par(note(of.caption))
  block(spacing: 0.5em, image(bytes(of.svg), format: "svg", width: 100%, alt: of.title))
  par(of.legend.map(key).join(h(0.9em, weak: true)))
})

// Pictures

#let card(of, width: auto, height: 2.2em) = {
  let is-up = of.kind == "up"
  let suit = (S: "♠", H: "♥", C: "♣", D: "♦").at(of.label.at(-1, default: ""), default: none)
  let rank = if suit == none { of.label } else { of.label.slice(0, -1) }
  let label = if rank == "JK" and width != auto { text(8pt)[Joker] } else if is-up { strong(rank) } else { text(0.8em, rank) }
  if suit != none {
    let pip = text(0.8em, font: "DejaVu Sans", if suit in "♥♦" { red } else { black }, suit)
    label = stack(spacing: 0.25em, label, pip)
  }
  box(
    width: if width == auto { (up: 1.6em, staked: 1.3em, down: 0.9em).at(of.kind) } else { width },
    height: height, radius: 2pt, clip: true,
    stroke: if is-up { 0.9pt } else { 0.6pt + luma(130) },
    fill: (up: white, down: red).at(of.kind, default: luma(232)),
    {
      place(center + horizon, text(if is-up { black } else { soft }, label))
      if of.kind == "out" { place(line(start: (0%, 100%), end: (100%, 0%), stroke: 1.2pt + red)) }
    },
  )
}

#let deck(of) = {
  text(1.3em, grid(columns: (1fr,) * of.cards.len(), gutter: 3pt, ..of.cards.map(card.with(width: 100%, height: 2.3em))))
  if of.caption != "" { block(above: 0.6em, note(of.caption)) }
}

#let in-a-row(boxes) = {
  set par(leading: 2pt)
  boxes.join(h(2pt, weak: true))
}

#let scene(of) = {
  let row(stack) = (text(0.85em, fitted(stack.player)), in-a-row(stack.cards.map(card)), text(0.85em, red, stack.remark))
  block(below: 0.5em, strong(of.title))
  grid(columns: 3, gutter: 0.4em, align: horizon, ..of.stacks.map(row).flatten())
}

#let ticks(of) = block({
  let side = if of.title == "" or of.boxes * of.rows.len() > 60 { 1.45em } else { 1.8em }
  let tick(number) = box(
    width: side, height: side, radius: 2pt, stroke: 0.6pt,
    align(center + horizon, text(0.6em, soft, str(number))),
  )
  let row(name) = (only(of.only) + fitted(name), in-a-row(range(1, of.boxes + 1).map(tick)))
  let across = if of.boxes <= 7 and of.rows.len() > 2 { 2 } else { 1 }
  let columns = if of.title == "" { (auto, 1fr) } else { (label-width - 0.6em, 1fr) * across }
  if of.title != "" { block(below: 0.5em, strong(of.title)) }
  grid(columns: columns, column-gutter: 0.6em, row-gutter: 3pt, align: horizon, ..of.rows.map(row).flatten())
})

// Pages

#let draw(of, layout) = {
  let inside() = of.blocks.map(each => draw(each, layout))
  let pair() = if of.blocks.any(each => each.type == "CutOut") {
    // A row at a time, so that each has its own lines wherever the page ends.
    let cell = grid.cell.with(stroke: (paint: soft, thickness: 0.5pt, dash: "dashed"), inset: 0.35cm)
    let row(cards) = block(breakable: false, spacing: 0pt, grid(columns: (1fr, 1fr), ..cards.map(cell)))
    block(inside().chunks(2).map(row).join())
  } else if of.blocks.any(each => each.type == "Scene") {
    grid(columns: 2, column-gutter: 1.6em, row-gutter: 0.9em, ..inside())
  } else { grid(columns: (1fr, 1fr), gutter: 1.6em, ..inside()) }
  let cut-out() = grid(columns: (0pt, 1fr), v(4.3cm), text(0.88em, {
    ruled(text(1.55em, strong(fitted(of.title))) + h(1fr) + text(soft, fitted(of.remark)))
    inside().join()
  }))
  (
    Text: () => paragraph(of),
    Bullets: () => list(spacing: 0.75em, tight: false, ..of.items.map(words)),
    Terms: () => terms(of),
    Steps: () => steps(of, if layout == "card" { label-width } else { 8.2em }),
    Ticks: () => ticks(of),
    Table: () => if of.is_form { form(of) } else { data-table(of) },
    Finding: () => finding(of),
    Chart: () => chart(of),
    Deck: () => deck(of),
    Scene: () => scene(of),
    CutOut: cut-out,
    Pair: pair,
    PageBreak: () => none,
  ).at(of.type)()
}

// In the largest of the sizes that fits one page. Failing that, it flows on to more.
#let on-a-page(body, sizes, margin) = context {
  let height = page.height - margin.top - margin.bottom
  let fits(size) = measure(text(size, body), width: page.width - 2 * margin.x).height <= height
  text((sizes.find(fits), usual-size).find(size => size != none), body)
}

#set document(title: documents.first().title, date: none)
#set page(paper: "a4", footer-descent: 0.5cm)
#set text(usual-size, font: ("Libertinus Serif", "DejaVu Sans"), number-type: "lining")
#show heading.where(level: 1): set text(0.95em)
#show heading.where(level: 2): set text(0.95em)
#show heading.where(level: 2): set block(above: 1.2em, below: 0.6em)

#for each in documents {
  let (sizes, spacing, title, margin) = layouts.at(each.layout)
  let letters = each.title.clusters()
  let short-title = if letters.len() > 50 { letters.slice(0, 49).join() + "…" } else { each.title }
  let footer = context text(8pt, soft)[Warlab · #short-title #h(1fr) #counter(page).display("1 of 1", both: true)]
  let top = {
    block(below: 0.8em, text(if letters.len() > 40 { 1.5em } else { title }, strong(fitted(each.title))))
    block(below: 1em, text(1.15em, if each.layout == "card" { red } else { soft }, fitted(each.subtitle)))
  }
  let (pages, is-under-a-title) = ((top,), false)
  for part in each.blocks {
    // A title's first paragraph stays with what it introduces.
    let body = { set block(sticky: true) if is-under-a-title and part.type == "Text"; draw(part, each.layout) }
    // A chart is drawn for half a page's width, so alone it mustn't stretch to all of it.
    if part.type == "Chart" { body = block(width: 60%, body) }
    if part.type == "PageBreak" { pages.push(none) } else { pages.last() += body }
    is-under-a-title = part.at("style", default: "") in ("section", "heading")
  }
  set par(spacing: spacing, leading: 0.5em)
  set page(margin: margin, footer: if margin == with-footer { footer })
  show heading.where(level: 1): it => block(sticky: true, above: 0.4em + spacing, below: 0.7 * spacing, ruled(it.body))
  for (place, body) in pages.enumerate() {
    let flows = each.layout == "report" and place == pages.len() - 1
    page(on-a-page(body, if flows { () } else { sizes }, margin))
  }
}

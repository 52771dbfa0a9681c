// Lays out rule cards, given as JSON by card.py, each in the largest type that fits one page.
#let cards = json(bytes(sys.inputs.data))
#let red = rgb("#b23a2e")
#let soft = luma(95)

#set document(title: cards.first().title, date: none)
#set page(paper: "a4", margin: 1.6cm)
#set text(font: ("Libertinus Serif", "DejaVu Sans"))
#set par(leading: 0.5em)

#let face(of) = box(
  width: 100%, height: 3em, radius: 3pt, clip: true,
  stroke: if of.is_kept { 0.9pt } else { 0.6pt + luma(160) },
  fill: if not of.is_kept { luma(238) },
  {
    let label = if of.label == "JK" { text(8pt, [Joker]) } else { text(1.3em, weight: "bold", of.label) }
    place(center + horizon, text(if of.is_kept { black } else { soft }, label))
    if not of.is_kept { place(line(start: (0%, 100%), end: (100%, 0%), stroke: 1.2pt + red)) }
  },
)

#let laid(card) = box(
  width: (up: 1.6em, staked: 1.3em, down: 0.9em).at(card.kind), height: 2.2em, radius: 2pt,
  stroke: if card.kind == "up" { 0.9pt } else { 0.6pt + soft },
  fill: (up: white, staked: luma(228), down: red).at(card.kind),
  align(center + horizon, if card.kind == "up" { strong(card.label) } else { text(0.8em, soft, card.label) }),
)

#let scene(of) = {
  block(below: 0.5em, strong(of.title))
  grid(
    columns: 3, gutter: 0.4em, align: horizon,
    ..of.stacks.map(each => (
      text(0.85em, each.player),
      { set par(leading: 2pt); each.cards.map(laid).join(h(2pt, weak: true)) },
      text(0.85em, red, each.remark),
    )).flatten(),
  )
}

#let track(of) = block(above: 0.9em, {
  let side = if of.boxes * of.rows.len() > 60 { 1.45em } else { 1.8em }
  let tick(number) = box(
    width: side, height: side, radius: 2pt, stroke: 0.6pt,
    align(center + horizon, text(0.6em, soft, str(number))),
  )
  let across = if of.boxes <= 7 and of.rows.len() > 2 { 2 } else { 1 }
  set par(leading: 2pt)
  block(below: 0.5em, strong(of.title))
  grid(
    columns: (6.4em, 1fr) * across, row-gutter: 3pt, align: horizon,
    ..of.rows.map(name => (name, range(1, of.boxes + 1).map(tick).join(h(2pt, weak: true)))).flatten(),
  )
})

#let body(card, size) = {
  set text(size)
  block(below: 0.75em, text(2em, weight: "bold", card.title))
  block(below: 1em, text(1.1em, red, card.promise))
  if card.faces != () { grid(columns: (1fr,) * card.faces.len(), gutter: 3pt, ..card.faces.map(face)) }
  if not card.faces.all(each => each.is_kept) {
    block(above: 0.6em, text(0.8em, soft)[Take out the cards that are crossed through.])
  }
  table(
    columns: (6.4em, 1fr),
    inset: (x: 0pt, y: 0.5em),
    stroke: (_, _) => (top: 0.4pt + luma(200)),
    ..card.sections.map(each => (strong(each.title), each.sentences.join(" "))).flatten(),
  )
  grid(columns: 2, column-gutter: 1.6em, row-gutter: 0.9em, ..card.scenes.map(scene))
  card.tracks.map(track).join()
  block(above: 1em, text(0.7em, soft, card.footnote))
}

#for card in cards {
  pagebreak(weak: true)
  layout(page => {
    let fits(size) = measure(body(card, size), width: page.width).height <= page.height
    let sizes = range(30, 9, step: -1).map(half => half * 0.5pt)
    let size = sizes.find(fits)
    body(card, if size == none { sizes.last() } else { size })
  })
}

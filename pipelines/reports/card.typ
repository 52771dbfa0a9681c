// Lays out a rule card, given as JSON by card.py, in the largest type that fits one page.
#let card = json(bytes(sys.inputs.data))
#let red = rgb("#b23a2e")
#let soft = luma(95)

#set document(title: card.title, date: none)
#set page(paper: "a4", margin: 1.9cm)
#set text(font: ("Libertinus Serif", "DejaVu Sans"))
#set par(leading: 0.5em)

#let face(of) = box(
  width: 100%, height: 1.55cm, radius: 3pt, clip: true,
  stroke: if of.is_kept { 0.9pt } else { 0.6pt + luma(160) },
  fill: if not of.is_kept { luma(238) },
  {
    let label = if of.label == "JK" { text(8pt, [Joker]) } else { text(16pt, weight: "bold", of.label) }
    place(center + horizon, text(if of.is_kept { black } else { soft }, label))
    if not of.is_kept { place(line(start: (0%, 100%), end: (100%, 0%), stroke: 1.2pt + red)) }
  },
)

#let body(size) = {
  set text(size)
  block(below: 0.75em, text(2.2em, weight: "bold", card.title))
  block(below: 1.2em, text(1.15em, red, card.promise))
  grid(columns: (1fr,) * card.faces.len(), gutter: 3pt, ..card.faces.map(face))
  if not card.faces.all(each => each.is_kept) {
    block(above: 0.6em, text(0.8em, soft)[Take out the cards that are crossed through.])
  }
  table(
    columns: (6.4em, 1fr),
    inset: (x: 0pt, y: 0.65em),
    stroke: (_, _) => (top: 0.4pt + luma(200)),
    ..card.sections.map(each => (strong(each.title), each.sentences.join(" "))).flatten(),
  )
  text(0.75em, soft, card.footnote)
}

#layout(page => {
  let fits(size) = measure(body(size), width: page.width).height <= page.height
  body(range(34, 12, step: -1).map(half => half * 0.5pt).find(fits))
})

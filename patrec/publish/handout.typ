// The layout of a handout or a worksheet. A cell that is `none` is a blank to fill in.
#let content = json(bytes(sys.inputs.content))
#let words = content.words
#let (muted, faint, accent) = (rgb("#59636f"), rgb("#c9cfd6"), rgb("#0072b2"))

#set document(title: content.title, date: none)
#set text(font: ("Libertinus Serif", "Noto Sans CJK SC", "New Computer Modern Math"), size: 10.5pt, lang: content.lang)
#set page(paper: "a4", margin: (x: 17mm, top: 18mm, bottom: 20mm), footer: context {
  set text(8.5pt, muted)
  grid(columns: (1fr, auto), gutter: 1em, content.title, counter(page).display("1 / 1", both: true))
})
#show heading: set text(weight: "regular")
#show heading.where(level: 1): set text(22pt)
#show heading.where(level: 2): set text(15pt, accent)
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)

#let blank = box(width: 1fr, height: 1em, stroke: (bottom: 0.5pt + muted))

#let picture(entry) = block(breakable: false, {
  block(stroke: 0.5pt + faint, radius: 3pt, clip: true, below: 0.6em, image(entry.file, width: 100%, alt: entry.says))
  set text(9.5pt)
  [#text(accent, entry.chapter)#h(0.6em)#entry.says]
})

#let steps(entry) = {
  block(sticky: true, above: 1.5em, text(11.5pt, entry.title))
  set text(if entry.header.len() > 8 { 8pt } else { 9.5pt })
  let is-blank(column) = entry.rows.any(row => row.at(column) == none)
  table(
    columns: range(entry.header.len()).map(column => if is-blank(column) { 1fr } else { auto }),
    align: left + horizon,
    inset: (x: 6pt, y: if content.worksheet { 7.5pt } else { 4pt }),
    stroke: if content.worksheet { 0.4pt + faint } else { (bottom: 0.3pt + faint) },
    fill: (_, row) => if row == 0 { luma(243) },
    table.header(..entry.header),
    ..entry.rows.flatten(),
  )
  set text(10.5pt)
  if content.worksheet {
    block(above: 1.8em, breakable: false)[#words.result #blank #v(0.8em) #blank]
  } else {
    entry.footer.join(linebreak())
  }
}

#if content.worksheet {
  block(below: 1.4em)[#text(accent, words.worksheet)#h(1fr)#words.name #blank#h(1.5em)#words.date #blank]
}
#heading(level: 1, content.title)
#line(length: 100%, stroke: 0.8pt + accent)
#if content.worksheet { words.task }

#for part in content.parts {
  if part.title != content.title { heading(level: 2, part.title) }
  if part.pictures.len() == 1 {
    align(center, block(width: 72%, align(left, picture(part.pictures.first()))))
  } else {
    grid(columns: (1fr, 1fr), column-gutter: 5mm, row-gutter: 4mm, ..part.pictures.map(picture))
  }
  if part.table != none { steps(part.table) }
}

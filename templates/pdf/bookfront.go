package pdf

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/question/paper"
	"gametree/templates/face"
	"gametree/templates/layout"
)

// This file has the pages before a book's first chapter.

const (
	keysTitle      = "Answer key"
	solutionsTitle = "Worked solutions"
)

// volumeName returns a name such as "Volume 2 of 3", or "" for a book of one volume.
func (book Book) volumeName() string {
	if book.Volumes <= 1 {
		return ""
	}
	return fmt.Sprintf("Volume %d of %d", book.Volume, book.Volumes)
}

func (b *bookLayout) titlePage() {
	in := b.body().from(30).upTo(30)
	font := shrunk(layout.Font{Size: 34, Weight: face.Bold}, 10, b.Heading.Title, in.width, 3)
	plain := layout.Font{Size: 14}
	size := question.Count(paper.QuestionsIn(b.Chapters), "question", "questions") + " with keys and worked solutions"
	blocks := slices.Concat(
		b.paragraph(in, b.Heading.Title, font),
		one(block{height: 30, draw: func(y float64) { b.rule(in, y+14, layout.Pen{Width: 3}) }}),
		b.paragraph(in, size, plain), one(gap(6)),
		b.paragraph(in, b.volumeName(), titleFont), one(gap(70)), b.coverPicture(in))
	b.newPage()
	drawAll(blocks, 0.2*b.height)
	b.text(in.x, b.height-90, shorten(b.Heading.Course, plain, in.width), plain)
}

// coverPicture returns the book's first tree of three or more plies that fits on the title page, if there is one.
func (b *bookLayout) coverPicture(in span) []block {
	viewport := layout.Viewport{Width: in.width, Height: 0.25 * b.height, Zoom: 1.6, UprightOnly: true}
	for _, chapter := range b.Chapters {
		for _, q := range chapter.Questions {
			if q.Tree == nil || q.Tree.Depth < 3 {
				continue
			}
			if plan, err := layout.Fit(layout.Plain(q.Tree), viewport); err == nil {
				return one(b.planned(layout.Plain(q.Tree), plan, in))
			}
		}
	}
	return nil
}

// contents returns the table of contents, and the notes on using the book.
func (b *bookLayout) contents() []block {
	blocks := append(one(b.bookmark(anchor{}, "Contents", 0)), b.opener("", "Contents")...)
	solutions := []block{gap(6), b.contentsLine(0, solutionsTitle, bold(bodyFont), anchor{part: inSolutions})}
	for _, c := range b.Chapters {
		entries := []block{gap(6), b.contentsLine(0, chapterName(c), bold(bodyFont), chapterAnchor(inQuestions, c))}
		for _, l := range levelsOf(c) {
			entries = append(entries, b.contentsLine(16, l.title+", "+l.numbers, bodyFont, anchor{inLevels, l.numbers}))
		}
		blocks = append(blocks, together(entries, one(b.contentsLine(16, keysTitle, bodyFont, chapterAnchor(inKeys, c))))...)
		solutions = append(solutions, b.contentsLine(16, chapterName(c), bodyFont, chapterAnchor(inSolutions, c)))
	}
	const order = "Each chapter goes from easy to hard, and ends with its keys. The worked solutions are at the back. " +
		"On a screen, click a page number to go there."
	forms := sentences(sentences(formMeanings[:]...), "The key of a NAT is the range of numbers that are accepted.")
	use := b.band("How to use this book", "", anchor{})
	return slices.Concat(blocks, together(solutions), one(gap(14)), together(use, one(gap(5)),
		b.note("Order", order), b.note("Answers", forms), b.note("Marking", b.Heading.Scheme.Describe()),
		b.note("Note", b.Heading.Instructions)))
}

// contentsLine returns a title, a dotted line and a page number, which all lead to an anchor.
func (b *bookLayout) contentsLine(indent float64, title string, font layout.Font, to anchor) block {
	in := b.body().from(indent)
	title = shorten(title, font, in.width-60)
	return block{height: leading(font) + 2, draw: func(y float64) {
		b.text(in.x, y+font.Size, title, font)
		dots := in.from(textWidth(title, font) + 5).upTo(28)
		b.rule(span{dots.end(), -dots.width}, y+font.Size, layout.Pen{Width: 0.6, Grey: layout.Faint, Dash: 1.2})
		b.link(in, y, to, "", font)
	}}
}

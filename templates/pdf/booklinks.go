package pdf

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"gametree/question/paper"
	"gametree/templates/layout"
)

// This file has a book's links and bookmarks. A link may lead to a page that is not laid out yet, so links are
// collected, and are drawn with their page numbers after all the pages.

// bookPart is a part of a book. Its value starts the text of a link to that part, as in "Key p. 12".
type bookPart string

const (
	inQuestions bookPart = "Question"
	inKeys      bookPart = "Key"
	inSolutions bookPart = "Solution"
	inLevels    bookPart = "Level"
)

// anchor names what a link leads to: a chapter's or a question's number in a part of the book.
type anchor struct {
	part   bookPart
	number string
}

func chapterAnchor(part bookPart, c paper.Chapter) anchor {
	return anchor{part, strconv.Itoa(c.Number)}
}

// place is a page's number, and a distance in points from the top of that page.
type place struct {
	page int
	y    float64
}

// link is a line of a page that leads to an anchor.
type link struct {
	place
	in     span
	to     anchor
	prefix string
	font   layout.Font
}

// mark records that an anchor is at y on the current page. It does nothing if the anchor has a place already.
func (b *bookLayout) mark(at anchor, y float64) {
	if _, marked := b.places[at]; !marked {
		b.places[at] = place{b.file.PageNo(), y - 6}
	}
}

// link makes the line at y on the current page lead to an anchor. Unless font is zero, the line also gets prefix and
// the anchor's page number at its right end.
func (b *bookLayout) link(in span, y float64, to anchor, prefix string, font layout.Font) {
	b.links = append(b.links, link{place{b.file.PageNo(), y}, in, to, prefix, font})
}

// bookmark returns a block of no height that marks an anchor, and adds title to the PDF's outline. Level 0 is the top.
func (b *bookLayout) bookmark(at anchor, title string, level int) block {
	text := []byte{0xFE, 0xFF} // PDF's mark of UTF-16
	for _, unit := range utf16.Encode([]rune(strings.Join(strings.Fields(title), " "))) {
		text = binary.BigEndian.AppendUint16(text, unit)
	}
	return block{keep: true, draw: func(y float64) {
		b.mark(at, y)
		b.file.Bookmark(string(text), level, y-6)
	}}
}

// drawLinks goes back over the pages to add their links.
func (b *bookLayout) drawLinks() {
	turnTo := func(page int) {
		b.flush()
		b.file.SetPage(page)
		b.ops, b.state = append(b.ops, "0 g\n"...), state{}
	}
	for _, l := range b.links {
		if l.page != b.file.PageNo() {
			turnTo(l.page)
		}
		id, to := b.file.AddLink(), b.places[l.to]
		b.file.SetLink(id, to.y, to.page)
		b.file.Link(l.in.x, l.y, l.in.width, leading(noteFont), id)
		if l.font.Size > 0 {
			b.textRight(l.in.end(), l.y+l.font.Size, fmt.Sprint(l.prefix, to.page), l.font)
		}
	}
	turnTo(b.file.PageCount()) // gofpdf writes pages only up to the current one
}

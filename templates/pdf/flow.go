package pdf

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gametree/templates/face"
	"gametree/templates/layout"
)

// The page's margins, in points. The running head and foot lie within them.
const (
	margin       = 40.0
	topMargin    = 50.0
	bottomMargin = 46.0
)

var (
	titleFont   = layout.Font{Size: 17, Weight: face.Bold}
	headingFont = layout.Font{Size: 11, Weight: face.Bold}
	bodyFont    = layout.Font{Size: 10}
	strongFont  = layout.Font{Size: 10, Weight: face.Bold}
	noteFont    = layout.Font{Size: 8.5}
	labelFont   = layout.Font{Size: 8.5, Weight: face.Bold}
	marginFont  = layout.Font{Size: 8, Grey: layout.Dim}

	thinPen  = layout.Pen{Width: 0.5}
	faintPen = layout.Pen{Width: 0.4, Grey: layout.Faint}
)

func leading(font layout.Font) float64 { return 1.32 * font.Size }

func (d *document) bodyWidth() float64  { return d.width - 2*margin }
func (d *document) bodyHeight() float64 { return d.height - topMargin - bottomMargin }

// fits reports whether a height fits on a page. A figure that was scaled to the room may be over by a rounding error.
func (d *document) fits(height float64) bool { return height <= d.bodyHeight()+0.01 }

// block is a strip of a page that is never split.
type block struct {
	height  float64
	draw    func(y float64) // nil for a gap, which vanishes at the top of a page
	keep    bool            // stay on the same page as the next block, if they fit on one
	stretch float64         // how much of the page's spare height the block may take
}

func gap(height float64) block { return block{height: height} }

func heightOf(blocks []block) float64 {
	height := 0.0
	for _, b := range blocks {
		height += b.height
	}
	return height
}

// together keeps blocks on one page.
func together(blocks ...[]block) []block {
	all := slices.Concat(blocks...)
	for i := range all {
		all[i].keep = i+1 < len(all)
	}
	return all
}

// one makes a single block a list.
func one(b block) []block { return []block{b} }

// drawAll draws blocks one under another.
func drawAll(blocks []block, y float64) {
	for _, b := range blocks {
		if b.draw != nil {
			b.draw(y)
		}
		y += b.height
	}
}

// beside sets two lists of blocks level with each other.
func beside(left, right []block) block {
	return block{height: max(heightOf(left), heightOf(right)), draw: func(y float64) {
		drawAll(left, y)
		drawAll(right, y)
	}}
}

// paginate deals blocks out to pages.
func (d *document) paginate(blocks []block) [][]block {
	pages, used := [][]block{nil}, 0.0
	for i, b := range blocks {
		need := b.height
		if i == 0 || !blocks[i-1].keep {
			end := i
			for blocks[end].keep && end+1 < len(blocks) {
				end++
			}
			if run := heightOf(blocks[i : end+1]); d.fits(run) {
				need = run
			}
		}
		if !d.fits(used+need) && used > 0 {
			if b.draw == nil && !b.keep {
				continue
			}
			pages, used = append(pages, nil), 0
		}
		if used > 0 || b.draw != nil {
			pages[len(pages)-1], used = append(pages[len(pages)-1], b), used+b.height
		}
	}
	return pages
}

// running is what every page says in its margins.
type running struct{ head, tag, foot string }

// print draws the pages, numbered among themselves.
func (d *document) print(pages [][]block, r running) {
	head := shorten(r.head, marginFont, d.bodyWidth()-textWidth(r.tag, labelFont)-20)
	foot := shorten(r.foot, marginFont, d.bodyWidth()-90)
	for i, page := range pages {
		d.newPage()
		d.text(margin, topMargin-18, head, marginFont)
		d.textRight(d.width-margin, topMargin-18, r.tag, labelFont)
		wanted := 0.0
		for _, b := range page {
			wanted += b.stretch
		}
		share := min(1, (d.bodyHeight()-heightOf(page))/max(wanted, 1))
		for j := range page {
			page[j].height += share * page[j].stretch
		}
		drawAll(page, topMargin)
		d.text(margin, d.height-bottomMargin+20, foot, marginFont)
		d.textRight(d.width-margin, d.height-bottomMargin+20, fmt.Sprintf("Page %d of %d", i+1, len(pages)), marginFont)
	}
}

// shorten cuts text down to a width.
func shorten(text string, font layout.Font, width float64) string {
	if lines := wrap(text, font, width-font.Size); len(lines) > 1 {
		return lines[0] + "…"
	} else if len(lines) == 1 {
		return lines[0]
	}
	return ""
}

// wrap makes text printable and breaks it into lines. It keeps "α = 3" and the like on one line.
func wrap(text string, font layout.Font, width float64) []string {
	text, _ = Printable(text)
	plain := encodable(text)
	var lines []string
	for text != "" {
		end, used := 0, 0.0
		for end < len(text) {
			next := nextBreak(text, end)
			if plain {
				used += font.Width(text[end:next])
			} else {
				used = textWidth(text[:next], font)
			}
			if used > width {
				break
			}
			end = next
		}
		if end == 0 {
			end = breakWord(text, font, width)
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return lines
}

// nextBreak returns the first place after from at which a line may end.
func nextBreak(text string, from int) int {
	for at := from + 1; at < len(text); at++ {
		if text[at] != ' ' {
			continue
		}
		if !slices.ContainsFunc([]string{"=", "≤", "≥"}, func(sign string) bool {
			return strings.HasSuffix(text[:at], sign) || strings.HasPrefix(text[at+1:], sign)
		}) {
			return at
		}
	}
	return len(text)
}

// breakWord returns how much of a word that is longer than a line fits on one.
func breakWord(text string, font layout.Font, width float64) int {
	end := 0
	for at, r := range text {
		if at == 0 || unicode.Is(unicode.M, r) {
			continue
		}
		if end > 0 && textWidth(text[:at], font) > width {
			return end
		}
		end = at
	}
	if end == 0 {
		return len(text)
	}
	return end
}

// paragraph returns wrapped text, a block a line.
func (d *document) paragraph(x, width float64, text string, font layout.Font) []block {
	lines := wrap(text, font, width)
	blocks := make([]block, len(lines))
	for i, line := range lines {
		blocks[i] = block{height: leading(font), draw: func(y float64) { d.text(x, y+font.Size, line, font) }}
	}
	return blocks
}

// full returns a paragraph as wide as the page's body.
func (d *document) full(text string, font layout.Font) []block {
	return d.paragraph(margin, d.bodyWidth(), text, font)
}

// labelled returns a paragraph with a label hanging to its left.
func (d *document) labelled(x, indent, width float64, label string, labelIn layout.Font, text string, font layout.Font) []block {
	blocks := d.paragraph(x+indent, width-indent, text, font)
	if len(blocks) == 0 {
		blocks = one(block{height: leading(font), draw: func(float64) {}})
	}
	line := blocks[0].draw
	blocks[0].draw = func(y float64) {
		d.text(x, y+font.Size, label, labelIn)
		line(y)
	}
	return blocks
}

// divider returns a faint line across the page, with space around it.
func (d *document) divider() block {
	return block{height: 12, draw: func(y float64) {
		if y > topMargin {
			d.rule(margin, y+4, d.bodyWidth(), faintPen)
		}
	}}
}

// title returns a document's title, in smaller type if it is long, and a line under it.
func (d *document) title(title, under string) []block {
	font := titleFont
	for font.Size > 11 && len(wrap(title, font, d.bodyWidth())) > 2 {
		font.Size -= 2
	}
	return together(d.full(title, font), d.full(under, layout.Font{Size: 11}), one(gap(8)))
}

// column is one column of a table.
type column struct {
	head  string
	width float64
}

// row returns one row of a table whose left edge is at x. With no cells it is the row of heads.
func (d *document) row(x float64, columns []column, cells ...string) block {
	const pad = 3.0
	font, fill := noteFont, layout.White
	if len(cells) == 0 {
		font, fill = labelFont, layout.Shade
		for _, c := range columns {
			cells = append(cells, c.head)
		}
	}
	texts, height, left := make([][]block, len(columns)), leading(font), x
	for i, c := range columns {
		texts[i] = d.paragraph(left+pad, c.width-2*pad, cells[i], font)
		height, left = max(height, heightOf(texts[i])), left+c.width
	}
	return block{height: height + pad, keep: fill == layout.Shade, draw: func(y float64) {
		left := x
		for i, c := range columns {
			d.box(layout.Box{X: left, Y: y, Width: c.width, Height: height + pad}, faintPen, fill)
			drawAll(texts[i], y+pad/2)
			left += c.width
		}
	}}
}

// joined joins the parts that are not empty.
func joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}

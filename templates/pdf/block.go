package pdf

import (
	"math"
	"slices"
)

// span is the horizontal extent of a column of the page.
type span struct{ x, width float64 }

func (s span) end() float64 { return s.x + s.width }

// from returns the span with indent points taken off its left.
func (s span) from(indent float64) span { return span{s.x + indent, s.width - indent} }

// upTo returns the span with margin points taken off its right.
func (s span) upTo(margin float64) span { return span{s.x, s.width - margin} }

// gutter is the space between two columns, in points.
const gutter = 14.0

// column divides the span into equal columns with gutters between them, and returns column i, counted from 0.
func (s span) column(i, columns int) span {
	each := (s.width + gutter) / float64(columns)
	return span{s.x + each*float64(i), each - gutter}
}

// holds returns how many columns of the given width fit in the span, with gutters between them, but at least 1.
func (s span) holds(width float64) int { return max(1, int((s.width+gutter)/(width+gutter))) }

// block is a horizontal strip of a page. A page break never falls within a block.
type block struct {
	height  float64
	width   float64         // of the text, in a line of prose
	draw    func(y float64) // nil for a gap, which vanishes at the top of a page
	keep    bool            // stay on the same page as the next block, if they fit on one
	stretch float64         // the most points of the page's spare height that may be added below the block
	// grow, if set, returns the block with its figure enlarged, at most extra points taller.
	grow func(extra float64) block
}

// tooWide is returned in place of content that does not fit a narrow column. Its infinite height fails fitsAbreast, so
// the caller sets the content again in a wider column.
var tooWide = block{height: math.Inf(1)}

func gap(height float64) block { return block{height: height} }

// one returns a list of one block.
func one(b block) []block { return []block{b} }

func heightOf(blocks []block) float64 {
	height := 0.0
	for _, b := range blocks {
		height += b.height
	}
	return height
}

// drawAll draws blocks one under another.
func drawAll(blocks []block, y float64) {
	for _, b := range blocks {
		if b.draw != nil {
			b.draw(y)
		}
		y += b.height
	}
}

// together joins lists of blocks into one list, marked to stay on one page.
func together(blocks ...[]block) []block {
	all := slices.Concat(blocks...)
	for i := range len(all) - 1 {
		all[i].keep = true
	}
	return all
}

// keptRun returns the first block, and the following blocks that must share its page.
func keptRun(blocks []block) []block {
	if end := slices.IndexFunc(blocks, func(b block) bool { return !b.keep }); end >= 0 {
		return blocks[:end+1]
	}
	return blocks
}

// withHeading returns a heading and then blocks. The heading stays on a page with the blocks' first keptRun,
// if both fit on one page.
func (d *document) withHeading(heading, blocks []block) []block {
	start := keptRun(blocks)
	if !d.fits(heightOf(heading) + heightOf(start)) {
		start = nil
	}
	return append(together(heading, start), blocks[len(start):]...)
}

// wholeIfItFits is withHeading, but keeps all the blocks on one page if they fit on one.
func (d *document) wholeIfItFits(heading, blocks []block) []block {
	if d.fits(heightOf(heading) + heightOf(blocks)) {
		return together(heading, blocks)
	}
	return d.withHeading(heading, blocks)
}

// beside makes one block of columns that stand side by side, or of layers that are drawn over one another.
func beside(columns ...[]block) block {
	b := block{draw: func(y float64) {
		for _, column := range columns {
			drawAll(column, y)
		}
	}}
	for _, column := range columns {
		b.height = max(b.height, heightOf(column))
		if len(column) > 0 {
			b.stretch = max(b.stretch, column[len(column)-1].stretch)
		}
	}
	return b
}

// fitsAbreast reports whether a column is short enough to stand beside another: at most 0.6 of a page's body. No page
// break can split columns that stand side by side.
func (d *document) fitsAbreast(column []block) bool { return heightOf(column) <= 0.6*d.bodyHeight() }

// tile lays out count cells in rows of the given number of columns. cell returns the blocks of cell i for a column. A
// row has fewer columns if a cell fails fitsAbreast, and a cell that is alone in its row has the whole span.
func (d *document) tile(in span, columns, count int, cell func(i int, in span) []block) (blocks []block) {
	for first, abreast := 0, columns; first < count; {
		if abreast <= 1 || first+1 == count {
			blocks, first, abreast = append(blocks, cell(first, in)...), first+1, columns
			continue
		}
		row, wanted := [][]block{}, min(abreast, count-first)
		for i := range wanted {
			column := cell(first+i, in.column(i, abreast))
			if !d.fitsAbreast(column) {
				break
			}
			row = append(row, column)
		}
		if len(row) < wanted {
			abreast--
		} else {
			blocks, first, abreast = append(blocks, beside(row...)), first+wanted, columns
		}
	}
	return blocks
}

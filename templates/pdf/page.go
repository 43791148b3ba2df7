package pdf

import (
	"fmt"
	"slices"
)

// The page's margins, in points. The running head and foot lie within them.
const (
	margin       = 40.0
	topMargin    = 46.0
	bottomMargin = 44.0
)

func (d *document) body() span          { return span{margin, d.width - 2*margin} }
func (d *document) bodyHeight() float64 { return d.height - topMargin - bottomMargin }

// fits reports whether a height fits on a page, give or take a rounding error.
func (d *document) fits(height float64) bool { return height <= d.bodyHeight()+0.01 }

// paginate divides blocks into pages. It leaves at least spare points empty at the foot of each page, if it can without
// splitting blocks that are kept together.
func (d *document) paginate(blocks []block, spare float64) [][]block {
	var pages [][]block
	var page []block
	used := 0.0
	for _, run := range d.keptRuns(blocks) {
		isGap := len(run) == 1 && run[0].draw == nil
		if !isGap && used > 0 && !d.fits(used+heightOf(run)+spare) {
			pages, page, used = append(pages, page), nil, 0
		}
		for _, b := range run {
			if b.draw == nil { // a gap takes no more than what is left of the page
				b.height = min(b.height, d.bodyHeight()-used)
			}
			if used > 0 || b.draw != nil {
				page, used = append(page, b), used+b.height
			}
		}
	}
	return append(pages, page)
}

// keptRuns divides blocks into the runs that no page break splits. A run taller than a page becomes single blocks.
func (d *document) keptRuns(blocks []block) (runs [][]block) {
	for len(blocks) > 0 {
		run := keptRun(blocks)
		if blocks = blocks[len(run):]; d.fits(heightOf(run)) {
			runs = append(runs, run)
		} else {
			runs = slices.AppendSeq(runs, slices.Chunk(run, 1))
		}
	}
	return runs
}

// fill divides a worksheet's blocks into pages that are about equally full, and enlarges each page's figures into most
// of the room that is left. The remaining room is for rough work. To keep the questions from being cramped, it may use
// more pages than the blocks need, up to allowed pages in all.
func (d *document) fill(blocks []block, allowed int) [][]block {
	const comfortable, step, figuresShare = 160, 30.0, 0.8
	pages := d.paginate(blocks, 0)
	most := max(len(pages), min(allowed, len(d.paginate(blocks, comfortable))))
	for spare := step; spare < d.bodyHeight()/2; spare += step {
		looser := d.paginate(blocks, spare)
		if len(looser) > most {
			break
		}
		pages = looser
	}
	for _, page := range pages {
		enlarge(page, figuresShare*(d.bodyHeight()-heightOf(page)))
	}
	return pages
}

// enlarge grows a page's figures by up to room points in all. Height that a figure cannot use goes to later figures.
func enlarge(page []block, room float64) {
	const leastWorthwhile = 4
	var figures []*block
	for i := range page {
		if page[i].grow != nil {
			figures = append(figures, &page[i])
		}
	}
	for i, figure := range figures {
		if share := room / float64(len(figures)-i); share > leastWorthwhile {
			larger := figure.grow(share)
			room, *figure = room-(larger.height-figure.height), larger
		}
	}
}

// drawPage starts a page and draws its blocks. The page's spare height is shared among the blocks that have a stretch.
func (d *document) drawPage(page []block) {
	wanted := 1.0
	for _, b := range page {
		wanted += b.stretch
	}
	share := min(1, (d.bodyHeight()-heightOf(page))/wanted)
	for i := range page {
		page[i].height += share * page[i].stretch
	}
	d.newPage()
	drawAll(page, topMargin)
}

// marginText is the text in every page's margins: head at the top left, tag at the top right, and foot at the bottom.
type marginText struct{ head, tag, foot string }

// print draws the pages, and numbers them from 1.
func (d *document) print(pages [][]block, m marginText) {
	head := shorten(m.head, smallFont, d.body().width-textWidth(m.tag, labelFont)-20)
	foot := shorten(m.foot, smallFont, d.body().width-90)
	for i, page := range pages {
		d.drawPage(page)
		d.text(margin, topMargin-14, head, smallFont)
		d.textRight(d.body().end(), topMargin-14, m.tag, labelFont)
		d.text(margin, d.height-bottomMargin+18, foot, smallFont)
		d.textRight(d.body().end(), d.height-bottomMargin+18, fmt.Sprintf("Page %d of %d", i+1, len(pages)), smallFont)
	}
}

// fitPages calls layOut at each spacing in turn, and returns the first result that takes no more than the given
// pages. If none does, it returns the result of spacings[0]. A paper of over ten questions is tried only at
// spacings[0], to save time.
func (d *document) fitPages(pages, questions int, spacings []spacing, layOut func() []block) []block {
	const shortPaper = 10
	d.spacing = spacings[0]
	first := layOut()
	if questions > shortPaper || len(d.paginate(first, 0)) <= pages {
		return first
	}
	for _, d.spacing = range spacings[1:] {
		if blocks := layOut(); len(d.paginate(blocks, 0)) <= pages {
			return blocks
		}
	}
	return first
}

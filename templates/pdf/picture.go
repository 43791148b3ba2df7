package pdf

import (
	"cmp"
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// figureGap is the space above and below a figure, in points.
const figureGap = 4.0

// picture returns a figure fitted to a column. textHeights are the heights of text to leave room for on the figure's
// page, best first: it takes the first with which the figure keeps its α–β boxes. Only at the page's full width may
// the figure turn sideways or lose those boxes. A figure that does not fit gives tooWide in a narrower column, and
// sets d.err at full width.
func (d *document) picture(f layout.Figure, in span, textHeights ...float64) block {
	const headingHeight = 34.0
	zoom := [...]float64{single: 1.8, roomy: 1.35, usual: 1.15, tight: 1, crowded: 1}[d.spacing]
	viewport := layout.Viewport{Width: in.width, Zoom: zoom, Compact: d.spacing > roomy, UprightOnly: in != d.body()}
	switch {
	case plainlyTooWide(f, in) && viewport.UprightOnly:
		return tooWide
	case plainlyTooWide(f, in):
		viewport.Zoom = 1.1 // a sideways tree is not blown up to fill the page
	case hasBlanks(f):
		viewport.Zoom *= 1.2 // for handwriting
	case d.spacing >= tight:
		low := viewport
		low.Height, low.UprightOnly = 27*float64(f.Tree.Depth)+36, true // brings the levels closer
		if plan, err := layout.Fit(f, low); err == nil {
			return d.planned(f, plan, in)
		}
	}
	var plan *layout.Plan
	var err error
	for _, text := range append(textHeights, headingHeight-2*figureGap) {
		viewport.Height = d.bodyHeight() - text - 2*figureGap
		if plan, err = layout.Fit(f, viewport); err == nil && plan.Windows {
			break
		}
	}
	if err != nil && viewport.UprightOnly {
		return tooWide
	} else if err != nil {
		d.err = cmp.Or(d.err, fmt.Errorf("%s%w", d.place, err))
		return block{}
	}
	d.sideways = d.sideways || plan.Sideways
	return d.planned(f, plan, in)
}

// plainlyTooWide reports whether a figure has too many leaves to stand upright in a column. It measures no node, so a
// result of false does not mean that the figure fits.
func plainlyTooWide(f layout.Figure, in span) bool {
	return 11.8*float64(len(f.Tree.Leaves)) > in.width
}

func hasBlanks(f layout.Figure) bool {
	return slices.ContainsFunc(f.Styles, func(style layout.NodeStyle) bool { return style.Blank != 0 })
}

// planned returns a figure centred in a column, with a note under it if boxes or values had to be left out.
func (d *document) planned(f layout.Figure, plan *layout.Plan, in span) block {
	const mostZoom = 1.45 // a figure's leaves are then a little larger than the text
	var lost string
	switch {
	case !plan.Values && slices.ContainsFunc(f.Styles, func(style layout.NodeStyle) bool { return style.Value != "" }):
		lost = "This tree is too large to show the boxes and values of its inner nodes."
	case !plan.Windows && slices.ContainsFunc(f.Styles, func(style layout.NodeStyle) bool { return style.Box[0] != "" }):
		lost = "This tree is too large to show the boxes at its nodes."
	}
	note := d.paragraph(in, lost, boxFont)
	b := block{height: plan.Height + 2*figureGap + heightOf(note), draw: func(y float64) {
		d.drawFigure(f, plan, in, y+figureGap)
		drawAll(note, y+plan.Height+figureGap)
	}}
	b.grow = func(extra float64) block {
		larger, err := layout.Fit(f, layout.Viewport{
			Width: in.width, Height: plan.Height + extra, Zoom: mostZoom, UprightOnly: true, Compact: hasBlanks(f),
		})
		if err != nil || larger.Height < plan.Height || larger.Width < 0.9*plan.Width {
			return b
		}
		return d.planned(f, larger, in)
	}
	return b
}

// figure returns a figure's picture and, unless search is nil, the search's table or steps: beside a small figure, and
// under any other. It returns nothing for a figure with no tree. textHeights are as for picture.
func (d *document) figure(f layout.Figure, search *solver.Trace, in span, textHeights ...float64) []block {
	switch {
	case f.Tree == nil:
		return nil
	case search == nil:
		return one(d.picture(f, in, textHeights...))
	}
	if in == d.body() && d.spacing != roomy {
		if picture := one(d.picture(f, in.column(0, 2))); d.fitsAbreast(picture) {
			if table := append(one(gap(figureGap)), d.search(search, in.column(1, 2))...); d.fitsAbreast(table) {
				return one(beside(picture, table))
			}
		}
	}
	return append(one(d.picture(f, in, textHeights...)), d.search(search, textColumn(in))...)
}

// furtherFigures returns the trees that a question shows besides its own, captioned "Tree 1" and so
// on, up to three to a row.
func (d *document) furtherFigures(trees []*tree.Tree, in span) []block {
	return d.tile(in, min(len(trees), 3), len(trees), func(i int, in span) []block {
		caption := block{height: leading(labelFont) + 2, draw: func(y float64) {
			d.Label(layout.Point{X: in.x + in.width/2, Y: y + labelFont.Size}, question.FigureCaption(i), labelFont)
		}}
		return together([]block{d.picture(layout.Plain(trees[i]), in), caption})
	})
}

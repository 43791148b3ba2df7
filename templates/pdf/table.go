package pdf

import (
	"slices"

	"gametree/solver"
	"gametree/templates/layout"
)

// cellGap is the space between the columns of a table, in points.
const cellGap = 6.0

// table returns a table as wide as the span, with a block for each row.
func (d *document) table(t layout.Table, in span, font layout.Font) []block {
	widths := fitted(naturalWidths(t, font), in.width)
	rows := one(d.headRow(in.x, widths, t.Heads, font))
	for _, cells := range t.Rows {
		rows = append(rows, d.row(in.x, widths, cells, font))
	}
	return rows
}

// naturalWidths returns the width at which each column has every cell on one line.
func naturalWidths(t layout.Table, font layout.Font) []float64 {
	widths := make([]float64, len(t.Heads))
	for i, head := range t.Heads {
		widths[i] = bold(font).Width(head) + cellGap
		for _, cells := range t.Rows {
			widths[i] = max(widths[i], font.Width(cells[i])+cellGap)
		}
	}
	return widths
}

// fitted changes widths in place to add up to width, and returns them. Spare width is shared equally. If the columns
// are too wide, only the widest are narrowed.
func fitted(widths []float64, width float64) []float64 {
	left, widest := width, 0.0
	for i, natural := range slices.Sorted(slices.Values(widths)) {
		widest = min(natural, left/float64(len(widths)-i))
		left -= widest
	}
	for i, natural := range widths {
		widths[i] = min(natural, widest) + left/float64(len(widths))
	}
	return widths
}

func sum(widths []float64) (total float64) {
	for _, width := range widths {
		total += width
	}
	return total
}

// row returns one row of a table whose left edge is at x, with a line under it.
func (d *document) row(x float64, widths []float64, cells []string, font layout.Font) block {
	texts, height := make([][]string, len(cells)), 0.0
	for i, cell := range cells {
		texts[i] = wrap(cell, font, widths[i]-cellGap/2)
		height = max(height, float64(len(texts[i]))*leading(font)+1)
	}
	return block{height: height, draw: func(y float64) {
		d.rule(span{x, sum(widths)}, y+height, layout.Pen{Width: 0.25, Grey: layout.Faint})
		for i, lines := range texts {
			for n, line := range lines {
				d.text(x+2+sum(widths[:i]), y+0.3+font.Size+float64(n)*leading(font), line, font)
			}
		}
	}}
}

// headRow returns the shaded row of a table's heads.
func (d *document) headRow(x float64, widths []float64, heads []string, font layout.Font) block {
	row := d.row(x, widths, heads, bold(font))
	return block{height: row.height, keep: true, draw: func(y float64) {
		d.box(span{x, sum(widths)}, y, row.height, layout.Pen{}, layout.Shade)
		row.draw(y)
	}}
}

// search returns a search as a table or, if layout.TableOf gives none, step by step. A long, narrow table is cut into
// pieces that stand side by side. At crowded spacing, a table has only the nodes that cut, and minimax gets no table.
func (d *document) search(tr *solver.Trace, in span) []block {
	const leastRows, leastLastColumn = 3, 78 // the last column's text may take more lines
	t, font := layout.TableOf(tr), layout.Font{Size: 7.5}
	if t == nil {
		return d.stepList(tr.Working(), in)
	}
	if d.spacing == crowded && !tr.Windowed() { // its figure has every value
		return nil
	} else if d.spacing == crowded {
		t.Rows = slices.DeleteFunc(t.Rows, func(cells []string) bool { return cells[len(cells)-1] == "" })
	}
	widths := naturalWidths(*t, font)
	widths[len(widths)-1] = min(widths[len(widths)-1], leastLastColumn)
	abreast := max(1, min(in.holds(sum(widths)), len(t.Rows)/leastRows))
	pieces := slices.Collect(slices.Chunk(t.Rows, max(1, (len(t.Rows)+abreast-1)/abreast)))
	return append(d.tile(in, len(pieces), len(pieces), func(i int, in span) []block {
		return d.table(layout.Table{Heads: t.Heads, Rows: pieces[i]}, in, font)
	}), gap(3))
}

// stepList returns a search step by step, as a bulleted list. It leaves out the steps that the figure shows if the
// spacing is tight or crowded, or if it is usual and the list is long.
func (d *document) stepList(lines []solver.Line, in span) (blocks []block) {
	const longestWhole, step, deepest = 12, 7.0, 8
	brief := d.spacing >= tight || d.spacing == usual && len(lines) > longestWhole
	for _, line := range lines {
		at := in.from(step * float64(min(line.Depth, deepest)))
		if brief && line.Shown {
			continue
		} else if brief {
			at = in
		}
		text := d.paragraph(at.from(6), line.Text, smallFont)
		blocks = append(blocks, together(d.withLabel(at.x, "•", smallFont, text))...)
	}
	return blocks
}

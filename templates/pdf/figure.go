package pdf

import (
	"fmt"
	"io"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
)

// Figure renders one page with a solved tree, and lines of text under it.
func Figure(w io.Writer, tr *solver.Trace, size question.PageSize, lines []string) error {
	width, height := pageSize(size)
	d := newDocument(width, height, "Solved game tree")
	var text []block
	for _, line := range lines {
		text = append(text, d.full(line, noteFont)...)
	}
	text = slices.Concat(one(gap(10)), text, one(gap(4)), d.full(layout.LegendFor(tr), marginFont))
	// The text runs overleaf if the tree needs the whole page.
	figure, err := d.figure(layout.Solved(tr), layout.Room{Width: d.bodyWidth(), Height: d.bodyHeight() - heightOf(text), Zoom: 1.8})
	if err != nil {
		figure, err = d.figure(layout.Solved(tr), layout.Room{Width: d.bodyWidth(), Height: d.bodyHeight(), Zoom: 1})
	}
	if err != nil {
		return err
	}
	d.print(d.paginate(append(one(figure), text...)), running{head: tr.Rules.Brief(tr.Tree.Top)})
	return d.write(w)
}

// Slides renders a search for a lecture, one step to a 16:9 page.
func Slides(w io.Writer, tr *solver.Trace) error {
	const width, height, top, captionHeight = 960.0, 540.0, 44.0, 70.0
	// A large tree gets a larger page, and so looks smaller on the screen but prints the same.
	steady := layout.Solved(tr)
	steady.Steady = true
	scale, room := 1.0, layout.Room{Width: width - 2*margin, Height: height - top - captionHeight, Zoom: 2.4}
	plan, err := layout.Fit(steady, room)
	if err != nil || plan.Sideways {
		scale, room = 1.7, layout.Room{Width: 1.7 * room.Width, Height: 1.7 * room.Height, Zoom: room.Zoom}
		if plan, err = layout.Fit(steady, room); err != nil {
			return err
		}
	}
	d := newDocument(scale*width, scale*height, "Alpha-beta search, step by step")
	steps := slices.Collect(tr.Steps())
	caption, head := layout.Font{Size: 17 * scale}, layout.Font{Size: 12 * scale, Grey: layout.Dim}
	for i, step := range steps {
		read := tr.LeavesRead(steps[:i+1])
		d.newPage()
		d.text(scale*margin, scale*28, tr.Rules.Brief(tr.Tree.Top), head)
		d.textRight(d.width-scale*margin, scale*28, fmt.Sprintf("Leaves read: %d of %d  ·  Step %d of %d", read, len(tr.Tree.Leaves), i+1, len(steps)), head)
		plan.Draw(layout.After(tr, steps[:i+1]), canvas{d, layout.Point{X: (d.width - plan.Width) / 2, Y: scale*top + (room.Height-plan.Height)/2}})
		text := d.paragraph(scale*margin, room.Width, tr.Narrate(step), caption)
		if len(text) > 2 {
			text = d.paragraph(scale*margin, room.Width, tr.Narrate(step), head)
		}
		drawAll(text, d.height-scale*(captionHeight-10))
	}
	return d.write(w)
}

package pdf

import (
	"io"
	"slices"

	"gametree/question/paper"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// Figure renders one page with a solved tree, and lines of text under it.
func Figure(w io.Writer, tr *solver.Trace, size paper.PageSize, lines []string) error {
	page := figurePage{"Solved game tree", tr.Rules.Brief(tr.Tree.Top), lines, tr.Legend()}
	return page.write(w, layout.Solved(tr), size)
}

// Tree renders one page with a tree as a question would show it.
func Tree(w io.Writer, t *tree.Tree, size paper.PageSize) error {
	return figurePage{title: "Game tree"}.write(w, layout.Plain(t), size)
}

// figurePage is the text on a page that has one figure.
type figurePage struct {
	title, head string
	lines       []string
	legend      string
}

func (p figurePage) write(w io.Writer, f layout.Figure, size paper.PageSize) error {
	d := newDocument(sizeOf(size), p.title)
	text := one(gap(6))
	if rules := f.Tree.GameRules(); rules != "" {
		text = append(append(text, d.fullWidth(rules, noteFont)...), gap(4))
	}
	for _, line := range p.lines {
		text = append(text, d.fullWidth(line, noteFont)...)
	}
	text = slices.Concat(text, one(gap(4)), d.fullWidth(p.legend, smallFont))
	whole := d.bodyHeight() - 2*figureGap
	plan, err := layout.Fit(f, layout.Viewport{Width: d.body().width, Height: whole - heightOf(text), Zoom: 1.8})
	if err != nil || !plan.Windows { // the text runs overleaf if the tree needs the whole page
		plan, err = layout.Fit(f, layout.Viewport{Width: d.body().width, Height: whole, Zoom: 1})
	}
	if err != nil {
		return err
	}
	d.print(d.paginate(append(one(d.planned(f, plan, d.body())), text...), 0), marginText{head: p.head})
	return d.write(w)
}

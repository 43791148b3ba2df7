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
	return figurePage(w, layout.Solved(tr), size, tr.Rules.Brief(tr.Tree.Top), append(lines, tr.Legend()))
}

// Tree renders one page with a tree as a question would show it.
func Tree(w io.Writer, t *tree.Tree, size paper.PageSize) error {
	return figurePage(w, layout.Plain(t), size, "", nil)
}

// figurePage renders a figure, with head in the top margin and lines of text below. The lines run on to the next page
// if the figure needs the whole of the first.
func figurePage(w io.Writer, f layout.Figure, size paper.PageSize, head string, lines []string) error {
	d := newDocument(sizeOf(size), "Game tree")
	d.spacing = single
	var text []block
	for _, line := range stated(append([]string{f.Tree.GameRules()}, lines...)) {
		text = slices.Concat(text, one(gap(2)), d.fullWidth(line, noteFont))
	}
	d.print(d.paginate(append(one(d.picture(f, d.body(), heightOf(text), 0)), text...), 0), marginText{head: head})
	return d.write(w)
}

package terminal

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gametree/templates/layout"
	"gametree/tree"
)

// MaxLeaves is the most leaves that a tree may have to be drawn. A larger tree gets a line that says so.
const MaxLeaves = 500

// Tree draws a figure: upright if it fits the screen, with its leaves in two rows if need be, and otherwise sideways as
// an indented list. A pruned node has a cross, and the best path is marked with a star.
func (s Screen) Tree(f layout.Figure) { s.draw(f, false) }

// Windowed is Tree, with each node's box of α and β above it.
func (s Screen) Windowed(f layout.Figure) { s.draw(f, true) }

func (s Screen) draw(f layout.Figure, boxes bool) {
	t := f.Tree
	if len(t.Leaves) > MaxLeaves || len(t.Nodes) > 4*MaxLeaves {
		s.Say(fmt.Sprintf("(The tree has %d leaves and %d nodes, too many to draw.)", len(t.Leaves), len(t.Nodes)))
		return
	}
	d := drawing{Figure: f, gutter: 4}
	if t.HasChance {
		d.gutter = 7
	}
	for id := range tree.NodeID(len(t.Nodes)) {
		d.captions = append(d.captions, captionOf(f, id, boxes))
	}
	if d.fit(s.Width) {
		s.print(d.upright())
		return
	}
	s.Line(s.Paint(Dim, "(sideways: left is at the top)"))
	s.outline(&d, tree.Root, "", "")
}

// The lines of a node, from the top. A line that is empty all across a level is left out.
const (
	tagLine = iota
	crossLine
	alphaLine
	betaLine
	headLine                  // an inner node's glyph and name, or a leaf's value
	boardLine                 // the first of three lines for a game's position
	footLine  = boardLine + 3 // an inner node's estimate, or a leaf's label
	valueLine = footLine + 1
	lineCount = valueLine + 1
)

type caption [lineCount]string

func (c *caption) width() int {
	widest := 0
	for _, line := range c {
		widest = max(widest, columns(line))
	}
	return widest
}

func captionOf(f layout.Figure, id tree.NodeID, boxes bool) (c caption) {
	t, n, style := f.Tree, &f.Tree.Nodes[id], &f.Styles[id]
	c[headLine] = [...]string{"▲", "▼", "●", "■"}[f.Glyph(id)] + f.Name(id)
	c[valueLine] = strings.ReplaceAll(style.Value, " ", "")
	if n.Type == tree.Leaf {
		c[headLine], c[footLine] = t.LeafText(n.FirstLeaf), f.Name(id)
	} else if estimate, has := t.Estimate(id); has {
		c[footLine] = "≈" + estimate.Display()
	}
	if tag := f.Tag(id); tag != "" {
		c[tagLine] = "(" + tag + ")"
	}
	if boxes {
		c[alphaLine], c[betaLine] = style.Box[0], style.Box[1]
	}
	if t.HasPositions() {
		position := t.Position(id)
		c[boardLine] = "{" + position.String() + "}"
		copy(c[boardLine:footLine], position.Board)
	}
	c.mark(style)
	return c
}

// mark adds symbols for the node's style, so that nothing is shown by colour alone.
func (c *caption) mark(style *layout.NodeStyle) {
	if style.Pruned {
		c[crossLine] = "✕"
	}
	if style.Best {
		c[headLine] += "*"
	}
	if style.Focus {
		c[headLine] = "[" + c[headLine] + "]"
	}
	lines := map[layout.Spot]int{layout.AtBox: alphaLine, layout.AtValue: valueLine, layout.AtNode: headLine}
	for spot, line := range lines {
		if style.Wrong&spot != 0 {
			c[line] += "!"
		}
	}
}

func ink(style *layout.NodeStyle) Ink {
	switch {
	case style.Focus, style.Wrong != 0:
		return Yellow
	case style.Pruned:
		return Red
	case style.Pending:
		return Dim
	case style.Best:
		return Green
	}
	return Plain
}

// drawing is a figure being set in characters.
type drawing struct {
	layout.Figure
	captions  []caption
	gutter    int       // the columns at the left that hold the levels' names, such as MAX
	centres   []float64 // each node's centre, in columns from the end of the gutter
	staggered bool      // every other leaf is on a lower row, which halves the width
}

// fit sets d.centres and d.staggered to the roomiest layout within width columns, and reports false if none fits.
func (d *drawing) fit(width int) bool {
	widths := make([]float64, len(d.captions))
	for _, staggered := range []bool{false, true} {
		for space := 3; space >= 1; space-- {
			for id := range widths {
				widths[id] = d.nodeWidth(tree.NodeID(id), space, staggered)
			}
			var extent float64
			d.centres, extent = layout.Spread(d.Tree.Shape, widths, 1)
			d.staggered = staggered
			if staggered { // the last leaf's text is wider than its share
				extent += widths[d.Tree.Leaves[len(d.Tree.Leaves)-1]] / 2
			}
			if d.gutter+int(math.Ceil(extent)) <= width {
				return true
			}
		}
	}
	return false
}

// nodeWidth returns the columns that a node takes, with a gap of space columns. A staggered leaf takes about half,
// since its text may overlap the columns of its neighbours on the other row.
func (d *drawing) nodeWidth(id tree.NodeID, space int, staggered bool) float64 {
	n, leaves := &d.Tree.Nodes[id], d.Tree.Leaves
	if !staggered {
		return float64(d.captions[id].width() + space)
	} else if n.Type != tree.Leaf {
		return float64(d.captions[id].width() + 1)
	}
	widest := 0
	for _, near := range leaves[max(0, n.FirstLeaf-1):min(len(leaves), int(n.FirstLeaf)+2)] {
		widest = max(widest, d.captions[near].width())
	}
	return float64(widest|1+space) / 2
}

func (d *drawing) column(id tree.NodeID) int { return d.gutter + int(d.centres[id]-0.25) }

// start returns the column at which a node's text begins.
func (d *drawing) start(id tree.NodeID, text string) int {
	if d.staggered {
		return max(0, d.column(id)-columns(text)/2)
	}
	return int(float64(d.gutter) + d.centres[id] - float64(columns(text))/2 + 0.3)
}

// upright draws the tree from the top down.
func (d *drawing) upright() grid {
	const rowsPerLevel = 2*lineCount + 1 // a second set for staggered leaves, and the branches
	t := d.Tree
	var g grid
	var hanging []tree.NodeID
	for id := range tree.NodeID(len(t.Nodes)) {
		n := &t.Nodes[id]
		top, drop := rowsPerLevel*int(n.Depth), 0
		if d.staggered && n.Type == tree.Leaf && n.FirstLeaf%2 == 1 {
			drop, hanging = lineCount, append(hanging, id)
		}
		for line, text := range d.captions[id] {
			if text != "" && line == crossLine {
				g.put(top+line, d.column(id), text, ink(&d.Styles[id]))
			} else if text != "" {
				g.put(top+drop+line, d.start(id, text), text, ink(&d.Styles[id]))
			}
		}
		if n.Type != tree.Leaf {
			g.branches(top+rowsPerLevel-1, d.column(id), n, d.column)
		}
	}
	for depth := range t.Depth {
		g.put(rowsPerLevel*depth+headLine, 0, d.LevelName(depth), Dim)
	}
	// Join each node to its branch with a vertical line, through the rows that only other nodes have text in.
	for id := range tree.NodeID(len(t.Nodes)) {
		top, rows := rowsPerLevel*int(t.Nodes[id].Depth), headLine
		if slices.Contains(hanging, id) {
			rows += lineCount
		}
		for row := top + crossLine; row < top+rows; row++ {
			g.stem(row, d.column(id))
		}
	}
	return g
}

// outline draws a subtree sideways. lead starts the line of node id, and below starts the lines of its descendants. A
// node whose children are all leaves has them on its own line, if they fit.
func (s Screen) outline(d *drawing, id tree.NodeID, lead, below string) {
	n := &d.Tree.Nodes[id]
	line := lead + s.outlineText(d, id)
	var leaves []string
	for i := 0; i < int(n.Children) && d.Tree.Nodes[n.Child(i)].Type == tree.Leaf; i++ {
		leaves = append(leaves, s.outlineText(d, n.Child(i)))
	}
	whole := line + " ─ " + strings.Join(leaves, "  ")
	if n.Type != tree.Leaf && len(leaves) == int(n.Children) && columns(whole) <= s.Width {
		s.Line(whole)
		return
	}
	s.Line(line)
	for i := range int(n.Children) {
		if i+1 < int(n.Children) {
			s.outline(d, n.Child(i), below+"├─ ", below+"│  ")
		} else {
			s.outline(d, n.Child(i), below+"└─ ", below+"   ")
		}
	}
}

func (s Screen) outlineText(d *drawing, id tree.NodeID) string {
	n, c := &d.Tree.Nodes[id], &d.captions[id]
	head, player, estimate := c[headLine], n.Type.Display(), c[footLine]
	if n.Type == tree.Leaf {
		head, player, estimate = strings.TrimPrefix(c[footLine]+"="+head, "="), "", ""
	} else if d.Tree.Payoffs != nil {
		player = d.LevelName(int(n.Depth))
	}
	position := strings.Trim(strings.Join(c[boardLine:footLine], "/"), "/")
	words := []string{c[tagLine], c[crossLine] + head, player, position, estimate, c[alphaLine], c[betaLine], c[valueLine]}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	return s.Paint(ink(&d.Styles[id]), strings.Join(words, " "))
}

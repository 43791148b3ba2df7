package terminal

import (
	"fmt"
	"math"
	"strings"

	"gametree/templates/layout"
	"gametree/tree"
)

// MaxLeaves is the most leaves of a tree that is drawn.
const MaxLeaves = 500

// Tree draws a figure: upright if it fits the screen, and else sideways. A
// pruned node has a cross, and the best path is marked with a star.
func (s Screen) Tree(f layout.Figure) {
	t := f.Tree
	if len(t.Leaves) > MaxLeaves || len(t.Nodes) > 4*MaxLeaves {
		s.Say(fmt.Sprintf("(The tree has %d leaves and %d nodes, too many to draw.)", len(t.Leaves), len(t.Nodes)))
		return
	}
	if !s.upright(f) {
		s.Line(s.Paint(Dim, "(sideways: left is at the top)"))
		s.sideways(f, tree.Root, "", "")
	}
}

// captions returns a node's lines, top to bottom: the edge's tag, then two of its own.
func captions(f layout.Figure, id tree.NodeID) [3]string {
	n, look := &f.Tree.Nodes[id], &f.Looks[id]
	lines := [3]string{f.Tag(id), [...]string{"▲", "▼", "●", ""}[n.Type] + f.Name(id), strings.ReplaceAll(look.Value, " ", "")}
	if lines[0] != "" {
		lines[0] = "(" + lines[0] + ")"
	}
	if n.Type == tree.Leaf {
		lines[1], lines[2] = f.Tree.LeafText(n.FirstLeaf), lines[1]
	}
	if look.Best {
		lines[1] += "*"
	}
	if look.Focus {
		lines[1] = "[" + lines[1] + "]"
	}
	return lines
}

func ink(look *layout.Look) Ink {
	switch {
	case look.Focus:
		return Yellow
	case look.Pruned:
		return Red
	case look.Pending:
		return Dim
	case look.Best:
		return Green
	}
	return Plain
}

type cell struct {
	r   rune
	ink Ink
}

// grid is a picture in characters, which grows as it is written to.
type grid [][]cell

func (g *grid) put(row, column int, text string, ink Ink) {
	for len(*g) <= row {
		*g = append(*g, nil)
	}
	for _, r := range text {
		for len((*g)[row]) <= column {
			(*g)[row] = append((*g)[row], cell{r: ' '})
		}
		(*g)[row][column] = cell{r, ink}
		column++
	}
}

// upright draws the tree from the top down, and reports false if it is too wide for that.
func (s Screen) upright(f layout.Figure) bool {
	const rowsPerLevel = 5 // branches, tag, cross, and the node's two lines; empty ones are dropped
	t, gutter := f.Tree, 4
	if t.HasChance {
		gutter = 7
	}
	room := make([]float64, len(t.Nodes))
	var centres []float64
	fits := false
	for space := 3; space >= 1 && !fits; space-- {
		for id := range room {
			lines := captions(f, tree.NodeID(id))
			room[id] = float64(max(columns(lines[0]), columns(lines[1]), columns(lines[2])) + space)
		}
		var extent float64
		centres, extent = layout.Spread(t.Shape, room, 1)
		fits = gutter+int(math.Ceil(extent)) <= s.Width
	}
	if !fits {
		return false
	}
	column := func(id tree.NodeID) int { return gutter + int(centres[id]-0.25) }
	var g grid
	for id := range tree.NodeID(len(t.Nodes)) {
		n, look, lines := &t.Nodes[id], &f.Looks[id], captions(f, id)
		top, cross := rowsPerLevel*int(n.Depth), ""
		if look.Pruned {
			cross = "✕"
		}
		for i, text := range [...]string{lines[0], cross, lines[1], lines[2]} {
			if text != "" {
				g.put(top+1+i, int(float64(gutter)+centres[id]-float64(columns(text))/2+0.3), text, ink(look))
			}
		}
		if n.Type != tree.Leaf {
			g.branches(top+rowsPerLevel, column(id), n, column)
		}
	}
	for depth := range t.Depth {
		if player := t.LevelType(depth); player != tree.Leaf {
			g.put(rowsPerLevel*depth+3, 0, player.Display(), Dim)
		}
	}
	// Where a level has crosses, its other nodes get a stem in that row.
	for id := range tree.NodeID(len(t.Nodes)) {
		if row := rowsPerLevel*int(t.Nodes[id].Depth) + 2; len(g[row]) > 0 && !f.Looks[id].Pruned {
			g.put(row, column(id), "│", Plain)
		}
	}
	s.print(g)
	return true
}

// branches draws the line from a node to its children.
func (g *grid) branches(row, parent int, n *tree.Node, column func(tree.NodeID) int) {
	first, last := column(n.First), column(n.Child(int(n.Children)-1))
	g.put(row, first, strings.Repeat("─", last-first+1), Plain)
	g.put(row, parent, "┴", Plain)
	for i := range int(n.Children) {
		at, joint := column(n.Child(i)), "┬"
		switch {
		case first == last:
			joint = "│"
		case at == first:
			joint = "┌"
		case at == last:
			joint = "┐"
		case at == parent:
			joint = "┼"
		}
		g.put(row, at, joint, Plain)
	}
}

func (s Screen) print(g grid) {
	for _, row := range g {
		var line strings.Builder
		for start := 0; start < len(row); {
			var run []rune
			ink := row[start].ink
			for ; start < len(row) && row[start].ink == ink; start++ {
				run = append(run, row[start].r)
			}
			line.WriteString(s.Paint(ink, string(run)))
		}
		if len(row) > 0 {
			s.Line(line.String())
		}
	}
}

// sideways draws a subtree as an outline. A node whose children are all leaves has them on its own line, if they fit.
func (s Screen) sideways(f layout.Figure, id tree.NodeID, lead, below string) {
	n := &f.Tree.Nodes[id]
	line := lead + s.outlineEntry(f, id)
	var leaves []string
	for i := 0; i < int(n.Children) && f.Tree.Nodes[n.Child(i)].Type == tree.Leaf; i++ {
		leaves = append(leaves, s.outlineEntry(f, n.Child(i)))
	}
	if whole := line + " ─ " + strings.Join(leaves, "  "); n.Type != tree.Leaf && len(leaves) == int(n.Children) && columns(whole) <= s.Width {
		s.Line(whole)
		return
	}
	s.Line(line)
	for i := range int(n.Children) {
		if i+1 < int(n.Children) {
			s.sideways(f, n.Child(i), below+"├─ ", below+"│  ")
		} else {
			s.sideways(f, n.Child(i), below+"└─ ", below+"   ")
		}
	}
}

func (s Screen) outlineEntry(f layout.Figure, id tree.NodeID) string {
	n, look, lines := &f.Tree.Nodes[id], &f.Looks[id], captions(f, id)
	text := lines[1] + " " + n.Type.Display()
	if n.Type == tree.Leaf {
		text = strings.TrimPrefix(lines[2]+"="+lines[1], "=")
	} else if lines[2] != "" {
		text += " " + lines[2]
	}
	if look.Pruned {
		text = "✕" + text
	}
	return s.Paint(ink(look), strings.TrimSpace(lines[0]+" "+text))
}

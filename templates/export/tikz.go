package export

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"gametree/templates/layout"
	"gametree/tree"
)

// tikzTree writes a tree in TikZ's own notation for trees, a node a line, so
// that a teacher can change a leaf or add a child. It needs no TikZ library.
type tikzTree struct {
	*job
	figure   layout.Figure
	t        *tree.Tree
	places   []float64 // by node, its centre's distance from the left edge, in units of across
	sideways bool
	outside  bool    // the names of inner nodes stand beside them
	across   float64 // the distance between leaves, in millimetres
	down     float64 // the distance between levels, in millimetres
}

// The most that the leaves may span, in millimetres, before an upright tree is turned sideways, and before a sideways
// tree's leaves move closer. LaTeX then shrinks a picture that is wider than the page.
const (
	tikzWidth  = 215
	tikzHeight = 215
)

func (j *job) tikz(f layout.Figure) {
	t := f.Tree
	z := tikzTree{job: j, figure: f, t: t}
	z.places, _ = layout.Spread(t.Shape, slices.Repeat([]float64{1}, len(t.Nodes)), 0)
	hasLongName := func(id tree.NodeID) bool { return utf8.RuneCountInString(f.Name(id)) > 2 }
	z.outside = t.HasPositions() || slices.ContainsFunc(t.Inner, hasLongName)
	z.measure()
	// The picture shrinks if the page that it is pasted into is too small for it.
	j.out.put(`\begin{center}\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%`, "\n",
		`\resizebox{!}{\ifdim\height>.85\textheight.85\textheight\else\height\fi}{%`, "\n")
	grow, leaf := "parent anchor=south, child anchor=north", "box"
	if z.sideways {
		grow = "grow'=right, parent anchor=east, child anchor=west"
	}
	if z.sideways && !t.HasPositions() {
		leaf = `font=\scriptsize\sffamily, minimum width=7mm, inner sep=.5pt`
	}
	j.out.printf(tikzStyles+`\`, z.down, grow, leaf)
	z.node(tree.Root)
	j.out.put(";\n")
	z.levels()
	j.out.put(`\end{tikzpicture}}}`)
	if z.sideways {
		j.out.put(`\\{\small `, sidewaysNote, "}")
	}
	j.out.put(`\end{center}`, "\n")
}

// column returns the distance between leaves, in millimetres, that a node's texts need so as not to touch others.
func (z *tikzTree) column(id tree.NodeID) float64 {
	width := func(text string) float64 { return 1.7 * float64(utf8.RuneCountInString(text)) }
	n, name := &z.t.Nodes[id], width(z.figure.Name(id))
	needed := 8.0
	if z.t.HasPositions() && z.t.Position(id).Board == nil {
		needed = max(needed, 2+width(z.t.Position(id).String()))
	}
	if n.Type == tree.Leaf {
		needed = max(needed, 1+name, 3+width(z.t.LeafText(n.FirstLeaf)))
	} else if z.outside {
		needed += name
	}
	if estimate, has := z.t.Estimate(id); has {
		needed = max(needed, (9+width("est. "+estimate.Display()))/float64(min(n.Leaves, 2)))
	}
	if id != tree.Root && id > z.t.Nodes[n.Parent].First { // part of the way down, two edges are closer than their nodes
		needed = max(needed, 1.7*width(z.figure.Tag(id))/(z.places[id]-z.places[id-1]))
	}
	return math.Ceil(needed)
}

// measure sets the distances between leaves and between levels, and turns the tree sideways if it is too wide.
func (z *tikzTree) measure() {
	t := z.t
	z.down = 13
	if t.HasPositions() || t.HasChance {
		z.down = 19
	}
	for id := range t.Nodes {
		z.across = max(z.across, z.column(tree.NodeID(id)))
	}
	leaves := float64(len(t.Leaves))
	if z.across*leaves <= tikzWidth {
		return
	}
	z.sideways, z.down = true, math.Floor(min(32, 150/float64(t.Depth)))
	z.across = math.Floor(10*min(max(tikzHeight/leaves, 2.8), 5.5)) / 10
	if t.HasPositions() {
		z.across = 9
	}
	if t.HasPositions() && t.Position(tree.Root).Board != nil {
		z.across = 12
	}
}

// tikzStyles opens a picture. It takes the distance between levels, the way that the tree grows, and a leaf's style.
// A triangle is drawn within its node's own box, just far enough in for the line not to be clipped. No style takes an
// argument, since beamer's frames refuse a #.
const tikzStyles = `\begin{tikzpicture}[font=\footnotesize\sffamily, level distance=%gmm, %s,
  every label/.style={font=\scriptsize\sffamily, inner sep=1.5pt, align=center},
  tag/.style={font=\scriptsize\sffamily, fill=white, inner sep=1pt, pos=.6},
  box/.style={draw, minimum size=5mm, inner sep=2pt, align=center}, leaf/.style={%s},
  chance/.style={draw, circle, minimum size=6mm, inner sep=0pt},
  max/.style={minimum width=8.5mm, minimum height=6.5mm, inner sep=0pt, text height=4.5mm, path picture={\draw
    ([shift={(1pt,.3pt)}]path picture bounding box.south west) -- (path picture bounding box.north) --
    ([shift={(-1pt,.3pt)}]path picture bounding box.south east) -- cycle;}},
  min/.style={minimum width=8.5mm, minimum height=6.5mm, inner sep=0pt, text depth=2.5mm, path picture={\draw
    ([shift={(1pt,-.3pt)}]path picture bounding box.north west) -- (path picture bounding box.south) --
    ([shift={(-1pt,-.3pt)}]path picture bounding box.north east) -- cycle;}}]
`

func (z *tikzTree) style(id tree.NodeID) string {
	if glyph := z.figure.Glyph(id); glyph != tree.Leaf && !z.t.HasPositions() {
		return glyph.String()
	}
	return "box"
}

// node writes a node, and below it its children.
func (z *tikzTree) node(id tree.NodeID) {
	n, name := &z.t.Nodes[id], z.tex(z.figure.Name(id))
	if n.Type == tree.Leaf {
		text := z.tex(z.t.LeafText(n.FirstLeaf))
		if z.t.HasPositions() {
			name, text = "{"+text+`\\`+name+"}", z.position(id)
		}
		side := "below"
		if z.sideways {
			side = "right"
		}
		z.out.printf("node[leaf, label=%s:%s] {%s}", side, name, text)
		return
	}
	options, text := z.style(id), name
	if id == tree.Root {
		// TikZ names the other nodes after the root, and keeps every name. With a new name for each tree, pdflatex
		// runs out of memory in a long book.
		options += ", name=root"
	}
	before, after := "left", "right"
	if z.sideways {
		before, after = "above left", "below"
	}
	if z.outside {
		options, text = options+", label="+before+":"+name, ""
	}
	if z.t.HasPositions() {
		text = z.position(id)
	}
	if estimate, has := z.t.Estimate(id); has {
		options += ", label=" + after + ":{" + z.tex("est. "+estimate.Display()) + "}"
	}
	z.out.printf("node[%s] {%s}", options, text)
	z.children(id)
}

// children writes a node's subtrees. TikZ spaces children evenly, so each gets any shift that takes it to its place.
func (z *tikzTree) children(id tree.NodeID) {
	n := &z.t.Nodes[id]
	first, step := z.places[n.First], 0.0
	if n.Children > 1 {
		step = (z.places[n.Child(int(n.Children)-1)] - first) / float64(n.Children-1)
		z.out.printf(" [sibling distance=%.4gmm]", step*z.across)
	}
	for i := range int(n.Children) {
		child := n.Child(i)
		z.out.put("\n", strings.Repeat("  ", int(n.Depth)+1), "child")
		switch shift := (z.places[child] - first - step*float64(i)) * z.across; {
		case math.Abs(shift) < 0.05:
		case z.sideways:
			z.out.printf("[yshift=%.4gmm]", -shift)
		default:
			z.out.printf("[xshift=%.4gmm]", shift)
		}
		z.out.put(" {")
		z.node(child)
		if tag := z.figure.Tag(child); tag != "" {
			z.out.put(" edge from parent node[tag] {", z.tex(tag), "}")
		}
		z.out.put("}")
	}
}

func (z *tikzTree) position(id tree.NodeID) string {
	p := z.t.Position(id)
	if p.Board == nil {
		return p.String()
	}
	return `\ttfamily\begin{tabular}{@{}c@{}}` + strings.Join(p.Board, `\\[-3pt]`) + `\end{tabular}`
}

// levels writes who moves, such as MAX, beside each level.
func (z *tikzTree) levels() {
	edge := (z.places[tree.Root]-0.5)*z.across + 10
	for depth := range z.t.Depth {
		x, y := -edge-4, float64(-depth)*z.down
		if z.sideways {
			x, y = float64(depth)*z.down, edge-4
		}
		if z.sideways && z.outside { // clear of the names above the nodes
			y += 4
		}
		if name := z.figure.LevelName(depth); name != "" {
			z.out.printf(`\node at (%.4gmm,%.4gmm) {\textbf{%s}};`+"\n", x, y, name)
		}
	}
}

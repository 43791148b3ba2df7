package layout

import (
	"math"
	"slices"

	"gametree/templates/face"
	"gametree/tree"
)

// Draw draws a figure by the plan that was fitted to it, or to another step of the same search.
func (p *Plan) Draw(f Figure, c Canvas) {
	d := drawing{p, f, c}
	for id := 1; id < len(p.Nodes); id++ {
		d.edge(tree.NodeID(id))
	}
	for id := range p.Nodes {
		d.shapes(tree.NodeID(id))
	}
	// Text goes last, and like with like, so that a canvas seldom changes font.
	for depth, at := range p.levels {
		if player := f.Tree.LevelType(depth); player != tree.Leaf {
			d.label(at, player.Display(), boldFont)
		}
	}
	for _, label := range [...]func(tree.NodeID){d.smallText, d.leafValue, d.nodeValue} {
		for id := range p.Nodes {
			label(tree.NodeID(id))
		}
	}
}

type drawing struct {
	*Plan
	Figure
	Canvas
}

// pen returns the pen for a node's outline and edge.
func (d drawing) pen(look *Look) Pen {
	pen := Pen{Width: 0.65 * d.scale}
	switch {
	case look.Pruned:
		pen.Grey, pen.Dash = Dim, 1.8*d.scale
	case look.Pending:
		pen.Grey = Faint
	}
	return pen
}

// label sets text with its middle at a point.
func (d drawing) label(middle Point, text string, font Font) {
	font.Size *= d.scale
	d.Label(Point{middle.X, middle.Y + font.Size*(face.Ascent-0.06)/2}, text, font)
}

func (d drawing) edge(id tree.NodeID) {
	look, place := &d.Looks[id], &d.Nodes[id]
	pen := d.pen(look)
	if look.Best {
		pen.Width *= 3
	}
	points, above := slices.Compact(slices.Clone(place.Edge)), d.Tree.Nodes[id].Parent
	if d.Sideways {
		// A triangle does not fill its box, so the edge runs on underneath it. Not
		// up to a value, though, where it would look like a minus sign.
		if d.Looks[above].Value == "" {
			points = slices.Insert(points, 0, d.Nodes[above].Glyph().Centre())
		}
		points = append(points, place.Glyph().Centre())
	} else if parent := &d.Nodes[above]; parent.Foot().Height > 0 {
		points = slices.Insert(points, 0, Point{points[0].X, parent.Foot().Y})
	}
	d.Line(points, pen)
	if look.Cut {
		at, arm, cross := place.Along(0.62), 2.3*d.scale, Pen{Width: 1.1 * d.scale}
		d.Line([]Point{{at.X - arm, at.Y - arm}, {at.X + arm, at.Y + arm}}, cross)
		d.Line([]Point{{at.X - arm, at.Y + arm}, {at.X + arm, at.Y - arm}}, cross)
	}
}

func (d drawing) shapes(id tree.NodeID) {
	look, place := &d.Looks[id], &d.Nodes[id]
	if tag := place.parts[tagPart]; tag.Width > 0 {
		d.Polygon(tag.Corners(), Pen{}, White)
	}
	if look.Window != nil && d.Windows {
		d.Polygon(place.parts[windowPart].Corners(), Pen{Width: 0.35 * d.scale, Grey: Faint}, White)
	}
	if look.Value != "" {
		d.Polygon(place.Foot().Corners(), Pen{}, Shade)
	}
	pen, fill := d.pen(look), White
	if look.Focus {
		pen.Width, fill = 2.5*pen.Width, Shade
	}
	d.Polygon(outline(d.Tree.Nodes[id].Type, place.Glyph()), pen, fill)
}

// outline returns a node's glyph: MAX points up, MIN points down, and chance is round.
func outline(t tree.Type, b Box) []Point {
	corners, centre := b.Corners(), b.Centre()
	switch t {
	case tree.Max:
		return []Point{{centre.X, b.Y}, corners[2], corners[3]}
	case tree.Min:
		return []Point{corners[0], corners[1], {centre.X, b.Y + b.Height}}
	case tree.Chance:
		circle := make([]Point, 32)
		for i := range circle {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(circle)))
			circle[i] = Point{centre.X + cos*b.Height/2, centre.Y + sin*b.Height/2}
		}
		return circle
	default:
		return corners
	}
}

func (d drawing) ink(id tree.NodeID, font Font) Font {
	if d.Looks[id].Pruned {
		font.Grey = Dim
	}
	return font
}

// smallText sets a node's tag, window and label.
func (d drawing) smallText(id tree.NodeID) {
	look, place := &d.Looks[id], &d.Nodes[id]
	if tag := place.parts[tagPart]; tag.Width > 0 {
		d.label(tag.Centre(), d.Tag(id), smallFont)
	}
	if look.Window != nil && d.Windows {
		middle := place.parts[windowPart].Centre()
		for i, line := range windowLines(look.Window) {
			d.label(Point{middle.X, middle.Y + (float64(i)-0.56)*lineHeight*d.scale}, line, smallFont)
		}
	}
	at := place.Glyph().Centre()
	switch d.Tree.Nodes[id].Type {
	case tree.Max:
		at.Y += 0.24 * place.Glyph().Height
	case tree.Min:
		at.Y -= 0.24 * place.Glyph().Height
	case tree.Leaf:
		if at = place.Foot().Centre(); d.Sideways {
			at.X += d.scale
		} else {
			at.Y += 0.4 * d.scale
		}
	case tree.Chance:
	}
	if name := d.Name(id); name != "" {
		d.label(at, name, smallFont)
	}
}

func (d drawing) leafValue(id tree.NodeID) {
	if n := &d.Tree.Nodes[id]; n.Type == tree.Leaf {
		d.label(d.Nodes[id].Glyph().Centre(), d.Tree.LeafText(n.FirstLeaf), d.ink(id, Font{Size: leafType}))
	}
}

func (d drawing) nodeValue(id tree.NodeID) {
	if value := d.Looks[id].Value; value != "" {
		d.label(d.Nodes[id].Foot().Centre(), value, valueFont)
	}
}

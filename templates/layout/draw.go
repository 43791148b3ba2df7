package layout

import (
	"slices"

	"gametree/templates/face"
	"gametree/tree"
)

// Draw draws a figure on a canvas. The plan must have been fitted to that figure or, if the figure is Animated, to any
// step of the same search that has the children in the same order.
func (p *Plan) Draw(f Figure, c Canvas) {
	d := drawing{p, f, c}
	each := func(draw func(tree.NodeID)) {
		for id := range p.Nodes {
			draw(tree.NodeID(id))
		}
	}
	// Shapes of one type are drawn together, so that a canvas seldom changes pen or font. Text goes last.
	byPen := func(draw func(tree.NodeID)) {
		for _, stroke := range [...]struct{ pruned, best bool }{{true, false}, {false, false}, {true, true}, {false, true}} {
			for id := range p.Nodes {
				if node := &f.Styles[id]; node.Pruned == stroke.pruned && node.Best == stroke.best {
					draw(tree.NodeID(id))
				}
			}
		}
	}
	byPen(d.edge)
	each(d.cut)
	each(d.backings)
	each(d.box)
	byPen(d.glyph)
	for depth, at := range p.levels {
		d.label(at, f.LevelName(depth), boldFont)
	}
	each(d.name)
	each(d.smallText)
	each(d.leafText)
	each(d.value)
}

type drawing struct {
	*Plan
	Figure
	Canvas
}

// pen returns the pen for a node's outline and edge.
func (d drawing) pen(node *NodeStyle) Pen {
	pen := Pen{Width: 0.65 * d.scale}
	switch {
	case node.Pruned:
		pen.Width, pen.Dash = 0.5*d.scale, 1.8*d.scale
	case node.Pending:
		pen.Grey = Faint
	}
	return pen
}

// fill returns the fill of one of a node's spots: black if the spot is marked as wrong, and else the usual fill.
func (node *NodeStyle) fill(spot Spot, usual Grey) Grey {
	if node.Wrong&spot != 0 {
		return Black
	}
	return usual
}

// textFont returns the font for text on one of a node's spots: white if the spot is marked as wrong.
func (node *NodeStyle) textFont(spot Spot, font Font) Font {
	if node.Wrong&spot != 0 {
		font.Grey = White
	}
	return font
}

// label draws text at the plan's scale, centred both ways on a point.
func (d drawing) label(middle Point, text string, font Font) {
	if text == "" {
		return
	}
	font.Size *= d.scale
	d.Label(Point{middle.X, middle.Y + font.Size*(face.Ascent-0.04)/2}, text, font)
}

func (d drawing) cross(middle Point, arm float64, pen Pen) {
	d.Line([]Point{{middle.X - arm, middle.Y - arm}, {middle.X + arm, middle.Y + arm}}, pen)
	d.Line([]Point{{middle.X - arm, middle.Y + arm}, {middle.X + arm, middle.Y - arm}}, pen)
}

func (d drawing) edge(id tree.NodeID) {
	if id == tree.Root {
		return
	}
	node, place := &d.Styles[id], &d.Nodes[id]
	pen := d.pen(node)
	if node.Best {
		pen.Width *= 3
	}
	above := d.Tree.Nodes[id].Parent
	parent := d.Nodes[above].Glyph()
	// The edge starts at the parent's glyph, and runs beneath whatever stands in its way.
	points := make([]Point, 1, len(place.Edge)+2)
	points = append(points, place.Edge[1:]...)
	switch {
	case !d.Sideways:
		points[0] = Point{place.Edge[0].X, parent.Y + parent.Height}
	case d.Styles[above].Value != "" && d.Values:
		// a line that touched the parent's value would look like a minus sign
		points[0] = place.Edge[0]
	default:
		points[0] = parent.Centre()
	}
	if d.Sideways { // a triangle does not fill its box
		points = append(points, place.Glyph().Centre())
	}
	d.Line(slices.CompactFunc(points, Point.near), pen)
}

func (d drawing) cut(id tree.NodeID) {
	if id != tree.Root && d.Styles[id].Cut {
		d.cross(d.Nodes[id].Along(d.cutShare(id)), 2.3*d.scale, Pen{Width: 1.1 * d.scale})
	}
}

// cutShare returns how far along an edge, from 0 to 1, the cross of a cutoff goes. The cross must miss the edge's tag.
func (d drawing) cutShare(id tree.NodeID) float64 {
	if d.Nodes[id].parts[tagPart].Width > 0 && !d.style.tagsInRow {
		return 0.28
	}
	return 0.62
}

func (d drawing) frame(id tree.NodeID, p part, pen Pen, fill Grey) {
	if box := d.Nodes[id].parts[p]; box.Width > 0 {
		d.Polygon(box.Corners(), pen, fill)
	}
}

// blankPen outlines a place for the student to write in.
func (d drawing) blankPen() Pen { return Pen{Width: 0.45 * d.scale} }

// backings draws the rectangles behind a node's texts, which hide the edge that runs under them.
func (d drawing) backings(id tree.NodeID) {
	d.frame(id, tagPart, Pen{}, White)
	d.frame(id, namePart, Pen{}, White)
	d.frame(id, notePart, Pen{}, White)
	switch node := &d.Styles[id]; {
	case node.Blank&AtValue != 0:
		d.frame(id, footPart, d.blankPen(), White)
	case node.Value != "":
		d.frame(id, footPart, Pen{}, node.fill(AtValue, White))
	}
}

// box draws the box for a node's α and β.
func (d drawing) box(id tree.NodeID) {
	switch node, box := &d.Styles[id], d.Nodes[id].parts[boxPart]; {
	case node.Blank&AtBox != 0 && box.Width > 0:
		d.frame(id, boxPart, d.blankPen(), White)
		middle := box.Centre().Y
		d.Line([]Point{{box.X, middle}, {box.X + box.Width, middle}}, d.blankPen())
	case node.Box[0] != "":
		d.frame(id, boxPart, Pen{Width: 0.3 * d.scale}, node.fill(AtBox, White))
	}
}

func (d drawing) glyph(id tree.NodeID) {
	node, box := &d.Styles[id], d.Nodes[id].Glyph()
	pen, fill := d.pen(node), White
	if node.Focus {
		pen, fill = Pen{Width: 1.6 * d.scale}, Shade
	}
	fill = node.fill(AtNode, fill)
	if !d.Tree.HasPositions() {
		d.Polygon(outline(d.Glyph(id), box), pen, fill)
		return
	}
	d.Polygon(box.Corners(), pen, fill)
	if rows := d.Tree.Position(id).Board; rows != nil {
		d.board(rows, box, node.textFont(AtNode, Font{Grey: pen.Grey}).Grey)
	}
}

// outline returns the corners of a node's shape within b: MAX points up, MIN points down, a chance node is round,
// and a leaf is a rectangle.
func outline(t tree.Type, b Box) []Point {
	left, right, top, bottom, centre := b.X, b.X+b.Width, b.Y, b.Y+b.Height, b.Centre()
	switch t {
	case tree.Max:
		return []Point{{centre.X, top}, {right, bottom}, {left, bottom}}
	case tree.Min:
		return []Point{{left, top}, {right, top}, {centre.X, bottom}}
	case tree.Chance:
		return circle(centre, b.Height/2, 32)
	default:
		return b.Corners()
	}
}

// name draws an inner node's name, inside its glyph unless the plan has a place for it outside.
func (d drawing) name(id tree.NodeID) {
	if d.Tree.Nodes[id].Type == tree.Leaf {
		return
	}
	place, font := &d.Nodes[id], d.style.nameFont()
	if outside := place.parts[namePart]; outside.Width > 0 {
		d.label(outside.Centre(), d.Name(id), font)
		return
	}
	// A triangle is widest at its base, so the name moves towards the base.
	at, shift := place.Glyph().Centre(), 0.235*place.Glyph().Height
	switch d.Glyph(id) {
	case tree.Max:
		at.Y += shift
	case tree.Min:
		at.Y -= shift
	default:
	}
	d.label(at, d.Name(id), d.Styles[id].textFont(AtNode, font))
}

// smallText draws the text on a node's edge, its α and β, and an inner node's estimate or a leaf's label.
func (d drawing) smallText(id tree.NodeID) {
	node, parts := &d.Styles[id], &d.Nodes[id].parts
	if parts[tagPart].Width > 0 {
		d.label(parts[tagPart].Centre(), d.Tag(id), smallFont)
	}
	switch box := parts[boxPart]; {
	case box.Width == 0:
	case node.Blank&AtBox != 0:
		for i, bound := range [...]string{"α", "β"} {
			d.label(Point{box.X + 3.6*d.scale, box.Y + box.Height*(0.23+0.5*float64(i))}, bound, smallFont)
		}
	default:
		for i, line := range node.Box {
			at := box.Centre()
			at.Y += (float64(i) - 0.56) * lineHeight * d.scale
			d.label(at, line, node.textFont(AtBox, smallFont))
		}
	}
	if d.Tree.Nodes[id].Type != tree.Leaf {
		d.label(parts[notePart].Centre(), d.estimate(id), smallFont)
		return
	}
	at := parts[footPart].Centre()
	if d.Sideways {
		at.X += d.scale
	} else {
		at.Y += 0.4 * d.scale
	}
	d.label(at, d.Name(id), smallFont)
}

// leafText draws a leaf's value and, in a game of heaps such as Nim, the heaps' sizes at any node.
func (d drawing) leafText(id tree.NodeID) {
	n, node, parts := &d.Tree.Nodes[id], &d.Styles[id], &d.Nodes[id].parts
	font := d.style.leafFont()
	switch {
	case d.Tree.HasPositions():
		if position := d.Tree.Position(id); position.Board == nil {
			d.label(parts[glyphPart].Centre(), heapsText(position), node.textFont(AtNode, font))
		}
		if n.Type == tree.Leaf {
			font.Weight = face.Bold
			d.label(parts[notePart].Centre(), d.Tree.LeafText(n.FirstLeaf), font)
		}
	case n.Type == tree.Leaf:
		d.label(parts[glyphPart].Centre(), d.Tree.LeafText(n.FirstLeaf), node.textFont(AtNode, font))
	}
}

func (d drawing) value(id tree.NodeID) {
	if node := &d.Styles[id]; d.Values && node.Blank&AtValue == 0 {
		d.label(d.Nodes[id].Foot().Centre(), node.Value, node.textFont(AtValue, valueFont))
	}
}

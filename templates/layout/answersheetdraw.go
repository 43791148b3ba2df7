package layout

import (
	"slices"

	"gametree/question/paper"
	"gametree/templates/face"
	"gametree/tree"
)

// SheetCanvas is a canvas that can draw the many circles of an answer sheet.
type SheetCanvas interface {
	Canvas
	// Circle fills a circle and outlines it.
	Circle(centre Point, radius float64, pen Pen, fill Grey)
}

// Point converts millimetres from the top left marker to points from the top left of the page.
func (a *AnswerSheet) Point(x, y float64) Point {
	return Point{(a.Left + x) * millimetre, (a.Top + y) * millimetre}
}

// Draw draws one page, counted from 0, of a sheet that NewAnswerSheet laid out. The caller adds the heading above the
// NameField and the student's name within it. The sheet is black and white, so that it survives any copier.
func (a *AnswerSheet) Draw(paper paper.ID, page int, c SheetCanvas) {
	d := sheetDrawing{a, c}
	for _, at := range Markers() {
		d.circle(at.X, at.Y, MarkerRadius, Pen{}, Black)
		d.circle(at.X, at.Y, MarkerHole, Pen{}, White)
	}
	for bit, black := range a.Code(paper, page).Bits() {
		for strip := 0; strip < 2 && black; strip++ {
			d.Polygon(d.corners(CodeCell(strip, bit)), Pen{}, Black)
		}
	}
	d.instructions(a.Pages[page])
	for i := range a.Pages[page] {
		d.field(&a.Pages[page][i])
	}
}

type sheetDrawing struct {
	*AnswerSheet
	SheetCanvas
}

var (
	ringPen  = Pen{Width: 0.3 * millimetre}
	hairPen  = Pen{Width: 0.4}
	noteType = Font{Size: 8.5}
	nameType = Font{Size: 9.5, Weight: face.Bold}
)

func (d sheetDrawing) circle(x, y, radius float64, pen Pen, fill Grey) {
	d.Circle(d.Point(x, y), radius*millimetre, pen, fill)
}

func (d sheetDrawing) line(x0, y0, x1, y1 float64, pen Pen) {
	d.Line([]Point{d.Point(x0, y0), d.Point(x1, y1)}, pen)
}

func (d sheetDrawing) corners(b Box) []Point {
	corners := b.Corners()
	for i, p := range corners {
		corners[i] = d.Point(p.X, p.Y)
	}
	return corners
}

// text draws text that starts at x on the baseline y, and returns the x at which it ends. All are in millimetres.
func (d sheetDrawing) text(x, y float64, text string, font Font) float64 {
	width := font.Width(text) / millimetre
	d.Label(d.Point(x+width/2, y), text, font)
	return x + width
}

func (d sheetDrawing) instructions(fields []Field) {
	const y, radius, arm = 32.0, 1.8, 2.7
	x := d.text(leftColumn, y, "Use a pen or a dark pencil. Fill each bubble that you choose:", noteType) + 3.5
	d.circle(x, y-1, radius, ringPen, Black)
	x = d.text(x+5, y, "To cancel one, erase it or draw a large cross over it:", noteType) + 4.5
	d.circle(x, y-1, radius, ringPen, Black)
	d.line(x-arm, y-1-arm, x+arm, y-1+arm, ringPen)
	d.line(x-arm, y-1+arm, x+arm, y-1-arm, ringPen)
	note := "Only this sheet is marked. Do not write on its black rings and bars."
	if slices.ContainsFunc(fields, func(f Field) bool { return f.Kind == DigitsField }) {
		note = "For −7, fill minus and the 7 in the row of units. " + note
	}
	d.text(leftColumn, y+6, note, noteType)
}

func (d sheetDrawing) field(f *Field) {
	if f.Kind == NameField {
		return
	}
	left, top := f.Area.X, f.Area.Y
	d.line(left, top, left+f.Area.Width, top, hairPen)
	for _, row := range f.Groups {
		for _, x := range row.X {
			d.circle(x, row.Y, BubbleRadius, ringPen, White)
		}
	}
	if f.Kind == RollField {
		d.rollNumber(f)
		return
	}
	d.text(left, top+firstRow+1.2, f.Label().String(), nameType)
	switch f.Kind {
	case LeavesField:
		d.leaves(f)
	case DigitsField:
		d.digits(f)
	case ChoiceField:
		row := f.Groups[0]
		d.labels(row, -halo)
		if row.Any {
			d.text(row.X[len(row.X)-1]+7, row.Y+1, "one or more", smallFont)
		}
	default:
		d.Polygon(d.corners(f.Inside), Pen{Width: 0.6}, White)
		d.text(f.Inside.X, f.Inside.Y-1.4, "Write inside the box.", smallFont)
	}
}

// labels draws a row's labels, with their baseline the given distance below the bubbles' centres.
func (d sheetDrawing) labels(row BubbleRow, below float64) {
	for i, label := range row.Labels {
		font := Font{Size: leafType}
		if label == MinusLabel {
			label, font = "minus", smallFont
		} else if below > 0 {
			font = smallFont
		}
		d.Label(d.Point(row.X[i], row.Y+below), label, font)
	}
}

func (d sheetDrawing) digits(f *Field) {
	for _, row := range f.Groups {
		if row.Y == f.Groups[0].Y {
			d.labels(row, -halo)
		}
		if len(row.X) > 1 {
			d.text(row.X[len(row.X)-1]+halo, row.Y+0.9, row.Name, smallFont)
		}
	}
}

// rollNumber draws the field for a student's number. Each row has a box in which the student first writes the digit.
func (d sheetDrawing) rollNumber(f *Field) {
	first, last := f.Groups[0], f.Groups[len(f.Groups)-1]
	d.text(f.Area.X, first.Y-halo, "Your number", boldFont)
	d.labels(first, -halo)
	d.labels(last, halo+2)
	for _, row := range f.Groups {
		d.Polygon(d.corners(Box{f.Area.X + 3, row.Y - pitch/2, 8, pitch}), hairPen, White)
	}
}

func (d sheetDrawing) leaves(f *Field) {
	for _, row := range f.Groups {
		d.labels(row, halo+2)
		if row.Name != NoneLabel && f.item != nil {
			sketch{d, f.item.Tree, row}.draw(tree.Root)
		}
	}
}

// sketch draws a small copy of the part of a tree that stands over one row of leaf bubbles.
type sketch struct {
	sheetDrawing
	tree *tree.Tree
	row  BubbleRow
}

// draw draws a subtree and returns where its root is. If none of the subtree's leaves is in the row, it draws
// nothing and shown is false.
func (s sketch) draw(id tree.NodeID) (top Point, shown bool) {
	n := &s.tree.Nodes[id]
	first := int(n.FirstLeaf - s.row.firstLeaf)
	if first+int(n.Leaves) <= 0 || first >= len(s.row.X) {
		return Point{}, false
	}
	foot := s.row.Y - halo - 2.6
	if n.Type == tree.Leaf {
		s.Label(s.Point(s.row.X[first], s.row.Y-halo), s.tree.LeafText(n.FirstLeaf), smallFont)
		return Point{s.row.X[first], foot}, true
	}
	var children []Point
	for i := range int(n.Children) {
		if child, shown := s.draw(n.Child(i)); shown {
			children = append(children, child)
		}
	}
	height := sketchHeight(s.tree)
	top.X = (children[0].X + children[len(children)-1].X) / 2
	top.Y = foot - height + height*float64(n.Depth)/float64(s.tree.Depth)
	for _, child := range children {
		s.line(top.X, top.Y, child.X, child.Y, hairPen)
	}
	s.circle(top.X, top.Y, 0.45, Pen{}, Black)
	return top, true
}

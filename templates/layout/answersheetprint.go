package layout

import "strings"

// PrintedBoxes returns a box round each label and line that is printed in a field's Area, other than the bubbles, so
// that the scanner can tell a student's ink from print. It also serves stored sheets, so moving a label within a field
// needs a new version of the frame.
func (f *Field) PrintedBoxes() []Box {
	var boxes printBoxes
	sheetDrawing{&AnswerSheet{}, &boxes}.field(f)
	for i, row := range f.Groups {
		if f.Kind != LeavesField || row.Name == NoneLabel {
			continue
		}
		// A stored sheet has no tree to draw, so all the space between this row and the one above counts as print.
		top := f.Area.Y
		if i > 0 {
			top = f.Groups[i-1].Y + halo + 4
		}
		boxes = append(boxes, Box{f.Area.X, top, f.Area.Width, row.Y - halo + 0.3 - top})
	}
	return boxes
}

// printBoxes is a canvas that notes a box, in millimetres, round each label and shape that is drawn on it.
type printBoxes []Box

func (p *printBoxes) Circle(Point, float64, Pen, Grey) {}

func (p *printBoxes) Line(points []Point, _ Pen) {
	low, high := points[0], points[0]
	for _, at := range points {
		low, high = Point{min(low.X, at.X), min(low.Y, at.Y)}, Point{max(high.X, at.X), max(high.Y, at.Y)}
	}
	*p = append(*p, Box{
		low.X / millimetre, low.Y / millimetre, (high.X - low.X) / millimetre, (high.Y - low.Y) / millimetre,
	})
}

func (p *printBoxes) Polygon(corners []Point, pen Pen, _ Grey) { p.Line(corners, pen) }

func (p *printBoxes) Label(at Point, text string, font Font) {
	const ascent, descent = 0.76, 0.22 // as shares of the font's size
	half, bottom := font.Width(text)/2, at.Y
	if strings.ContainsAny(text, "gjpqyQ(),_") {
		bottom += descent * font.Size
	}
	p.Line([]Point{{at.X - half, at.Y - ascent*font.Size}, {at.X + half, bottom}}, Pen{})
}

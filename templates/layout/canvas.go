package layout

import (
	"math"

	"gametree/templates/face"
)

// Point is a position from the top left, with Y growing downwards. Its unit is the point (1/72 inch) unless stated.
type Point struct{ X, Y float64 }

func (p Point) near(q Point) bool { return math.Abs(p.X-q.X)+math.Abs(p.Y-q.Y) < 0.01 }

// Box is an upright rectangle.
type Box struct{ X, Y, Width, Height float64 }

// Centre returns the middle of the box.
func (b Box) Centre() Point { return Point{b.X + b.Width/2, b.Y + b.Height/2} }

// Corners returns the box as a polygon.
func (b Box) Corners() []Point {
	return []Point{{b.X, b.Y}, {b.X + b.Width, b.Y}, {b.X + b.Width, b.Y + b.Height}, {b.X, b.Y + b.Height}}
}

// Overlaps reports whether two boxes share any area.
func (b Box) Overlaps(o Box) bool {
	const slack = 0.01
	inX := b.X+slack < o.X+o.Width && o.X+slack < b.X+b.Width
	inY := b.Y+slack < o.Y+o.Height && o.Y+slack < b.Y+b.Height
	return inX && inY
}

// Crossed reports whether the line from p to q passes through the box.
func (b Box) Crossed(p, q Point) bool {
	from, to := 0.0, 1.0
	axes := [...][4]float64{{p.X, q.X - p.X, b.X, b.X + b.Width}, {p.Y, q.Y - p.Y, b.Y, b.Y + b.Height}}
	for _, axis := range axes {
		start, run, low, high := axis[0], axis[1], axis[2]+0.01, axis[3]-0.01
		if run == 0 {
			if start <= low || start >= high {
				return false
			}
			continue
		}
		enter, leave := (low-start)/run, (high-start)/run
		from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
	}
	return from < to
}

// Grey is a shade from Black to White. Figures use no colour, so that they photocopy,
// and on a sheet all text is black, since a copier breaks grey into dots.
type Grey float64

// The shades.
const (
	Black Grey = 0
	Dim   Grey = 0.38
	Faint Grey = 0.62
	Shade Grey = 0.88
	White Grey = 1
)

// Pen is how a line is drawn, with lengths in points. The zero Pen leaves a shape without an outline.
type Pen struct {
	Width float64
	Grey  Grey
	Dash  float64 // the length of each dash and each gap; 0 for a solid line
}

// Font is how text is set.
type Font struct {
	Size   float64
	Weight face.Weight
	Grey   Grey
}

// Width returns the width of text in the font, in points.
func (f Font) Width(text string) float64 { return f.Weight.Width(text, f.Size) }

// Canvas is what an output format must be able to draw.
type Canvas interface {
	// Line joins the points.
	Line(points []Point, pen Pen)
	// Polygon fills a closed shape and outlines it.
	Polygon(points []Point, pen Pen, fill Grey)
	// Label draws one line of text, with the middle of its baseline at the given point.
	Label(at Point, text string, font Font)
}

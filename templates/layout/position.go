package layout

import (
	"math"

	"gametree/tree"
)

// square is the side of one square of a game's board, in points.
const square = 7.5

func heapsText(p tree.Position) string {
	if len(p.Heaps) == 0 {
		return "0"
	}
	return p.String()
}

// positionSize returns the size in points at which a game's position is drawn: a board, or the heaps in a frame.
func positionSize(p tree.Position) (width, height float64) {
	if p.Board != nil {
		return square * float64(len(p.Board[0])), square * float64(len(p.Board))
	}
	return max(Font{Size: leafType}.Width(heapsText(p))+5, 13), 13
}

// board draws the lines and pieces of a board within its frame.
func (d drawing) board(rows []string, frame Box, ink Grey) {
	side := frame.Height / float64(len(rows))
	grid := Pen{Width: 0.3 * d.scale, Grey: ink}
	for i := 1; i < len(rows); i++ {
		y := frame.Y + side*float64(i)
		d.Line([]Point{{frame.X, y}, {frame.X + frame.Width, y}}, grid)
	}
	for i := 1; i < len(rows[0]); i++ {
		x := frame.X + side*float64(i)
		d.Line([]Point{{x, frame.Y}, {x, frame.Y + frame.Height}}, grid)
	}
	pen := Pen{Width: 0.75 * d.scale, Grey: ink}
	for r, row := range rows {
		for c, piece := range row {
			middle := Point{frame.X + side*(float64(c)+0.5), frame.Y + side*(float64(r)+0.5)}
			switch piece {
			case 'X':
				d.cross(middle, 0.27*side, pen)
			case 'O':
				ring := circle(middle, 0.29*side, 14)
				d.Line(append(ring, ring[0]), pen)
			}
		}
	}
}

// circle returns the corners of a regular polygon that stands in for a circle.
func circle(centre Point, radius float64, sides int) []Point {
	points := make([]Point, sides)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		points[i] = Point{centre.X + cos*radius, centre.Y + sin*radius}
	}
	return points
}

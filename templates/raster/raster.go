// Package raster draws a figure as a PNG picture, in shades of grey.
package raster

import (
	"math"
	"slices"
	"sync"

	"gametree/templates/layout"
)

// ScreenDensity is the number of pixels to a point that looks sharp on a high-resolution screen.
const ScreenDensity = 2

// Render fits a figure to layout.Screen and returns it as a PNG file. It fails if the tree is too large.
func Render(f layout.Figure) ([]byte, error) {
	plan, err := layout.Fit(f, layout.Screen)
	if err != nil {
		return nil, err
	}
	return Draw(f, plan, ScreenDensity), nil
}

// canvases are kept for reuse, since an export draws thousands of pictures.
var canvases = sync.Pool{New: func() any { return new(canvas) }}

// Draw returns a PNG file of a figure, drawn by its plan with density pixels to a point.
func Draw(f layout.Figure, plan *layout.Plan, density float64) []byte {
	c, _ := canvases.Get().(*canvas)
	defer canvases.Put(c)
	c.density, c.width, c.height = density, int(plan.Width*density)+1, int(plan.Height*density)+1
	c.stride = (c.width + 7) &^ 7
	c.ink = slices.Grow(c.ink[:0], c.stride*c.height)[:c.stride*c.height]
	clear(c.ink)
	plan.Draw(f, c)
	return c.encode()
}

// canvas holds how much ink each pixel has, from 0 for white to 255 for black, so that a cleared canvas is white.
type canvas struct {
	encoder
	ink                   []uint8
	width, height, stride int
	density               float64
}

func inkOf(g layout.Grey) int { return int(math.Round(255 * float64(1-g))) }

// blend mixes an ink into a pixel. cover, from 0 to 255, is how much of the pixel the shape covers.
func blend(pixel *uint8, ink, cover int) { *pixel = uint8((int(*pixel)*(255-cover) + ink*cover) / 255) }

func (c *canvas) scaled(p layout.Point) layout.Point {
	return layout.Point{X: p.X * c.density, Y: p.Y * c.density}
}

// within returns the first and the last pixel whose centres lie from low to high, in a row or column that has the given
// number of pixels. If there is no such pixel, first is greater than last.
func within(low, high float64, pixels int) (first, last int) {
	return max(int(math.Ceil(low-0.5)), 0), min(int(math.Floor(high-0.5)), pixels-1)
}

// Line implements layout.Canvas.
func (c *canvas) Line(points []layout.Point, pen layout.Pen) {
	for i := 1; i < len(points) && pen.Width > 0; i++ {
		from, to := c.scaled(points[i-1]), c.scaled(points[i])
		length := math.Hypot(to.X-from.X, to.Y-from.Y)
		along := layout.Point{X: (to.X - from.X) / length, Y: (to.Y - from.Y) / length}
		dash := pen.Dash * c.density
		if dash == 0 {
			dash = length
		}
		for start := 0.0; start < length; start += 2 * dash {
			c.stroke(layout.Point{X: from.X + start*along.X, Y: from.Y + start*along.Y}, along, min(dash, length-start), pen)
		}
	}
}

// stroke draws a straight line with round ends, in the direction of the unit vector along. from and length are in
// pixels. A pixel's shade follows from its distance to the line.
func (c *canvas) stroke(from, along layout.Point, length float64, pen layout.Pen) {
	reach, ink := pen.Width*c.density/2+0.5, inkOf(pen.Grey)
	to := layout.Point{X: from.X + length*along.X, Y: from.Y + length*along.Y}
	top, bottom := within(min(from.Y, to.Y)-reach, max(from.Y, to.Y)+reach, c.height)
	for y := top; y <= bottom; y++ {
		dy := float64(y) + 0.5 - from.Y
		low, high := min(from.X, to.X)-reach, max(from.X, to.X)+reach
		if slope := math.Abs(along.Y); slope > 1e-6 {
			crossing := from.X + dy*along.X/along.Y
			low, high = max(low, crossing-reach/slope), min(high, crossing+reach/slope)
		}
		left, right := within(low, high, c.width)
		for x := left; x <= right; x++ {
			dx := float64(x) + 0.5 - from.X
			distance := math.Abs(dx*along.Y - dy*along.X)
			if ahead := dx*along.X + dy*along.Y; ahead < 0 || ahead > length {
				beyond := max(-ahead, ahead-length)
				distance = math.Sqrt(distance*distance + beyond*beyond)
			}
			if cover := int(255 * (reach - distance)); cover > 0 {
				blend(&c.ink[y*c.stride+x], ink, min(cover, 255))
			}
		}
	}
}

// Polygon implements layout.Canvas for the convex shapes that figures have. The fill is not antialiased, since each of
// its edges is either horizontal, vertical or hidden by the outline.
func (c *canvas) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	closed := append(slices.Clip(points), points[0])
	low, high := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	ink := uint8(inkOf(fill))
	top, bottom := within(low*c.density, high*c.density, c.height)
	for y := top; y <= bottom; y++ {
		level := (float64(y) + 0.5) / c.density
		low, high = float64(c.width), 0
		for i, p := range points {
			if q := closed[i+1]; (p.Y <= level) != (q.Y <= level) {
				x := (p.X + (level-p.Y)*(q.X-p.X)/(q.Y-p.Y)) * c.density
				low, high = min(low, x), max(high, x)
			}
		}
		left, right := within(low, high, c.width)
		for x := left; x <= right; x++ {
			c.ink[y*c.stride+x] = ink
		}
	}
	c.Line(closed, pen)
}

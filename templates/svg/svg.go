// Package svg draws a figure as SVG.
package svg

import (
	"fmt"
	"html"
	"math"
	"strconv"

	"gametree/templates/face"
	"gametree/templates/layout"
)

// Render fits a figure to layout.Screen and returns it as SVG. It fails if the tree is too large.
func Render(f layout.Figure) ([]byte, error) {
	plan, err := layout.Fit(f, layout.Screen)
	if err != nil {
		return nil, err
	}
	return Draw(f, plan), nil
}

// Draw returns one svg element, on one line, with the figure in words as its aria-label. The element serves both
// as a file and inside HTML.
func Draw(f layout.Figure, plan *layout.Plan) []byte {
	return DrawWith(f, plan, ` aria-label="`+html.EscapeString(f.Describe())+`"`)
}

// DrawWith is Draw with the given attributes in place of the aria-label. Each must be escaped and follow a space.
func DrawWith(f layout.Figure, plan *layout.Plan, attributes string) []byte {
	width, height := math.Ceil(plan.Width), math.Ceil(plan.Height)
	c := &canvas{out: make([]byte, 0, 512+200*len(plan.Nodes))}
	c.out = fmt.Appendf(c.out, opening, math.Ceil(width*4/3), math.Ceil(height*4/3), width, height)
	c.out = fmt.Appendf(c.out, `%s><rect width="%g" height="%g" fill="#fff"/>`, attributes, width, height)
	plan.Draw(f, c)
	c.begin(style{})
	return append(c.out, "</svg>"...)
}

const opening = `<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %g %g" role="img" ` +
	`font-family="Liberation Sans, Arial, Helvetica, sans-serif" text-anchor="middle" stroke-linejoin="round"`

// weights are the attributes that choose each font.
var weights = [face.Weights]string{
	face.Bold: ` font-weight="bold"`,
	face.Name: ` font-weight="bold" font-style="italic" font-family="Liberation Serif, Times New Roman, serif"`,
}

// canvas writes SVG elements. To keep the file small, consecutive shapes of one style share a path element, and
// consecutive texts of one font share a group.
type canvas struct {
	out   []byte
	style style // of the element that is open
}

type style struct {
	closer string // ends the element; "" if there is none
	pen    layout.Pen
	fill   layout.Grey
	font   layout.Font
}

const unfilled layout.Grey = -1

// begin closes the open element and reports true: the caller must then open an element of style s. If the open element
// has that style already, begin does nothing and reports false.
func (c *canvas) begin(s style) bool {
	if c.style == s {
		return false
	}
	c.out, c.style = append(c.out, c.style.closer...), s
	return true
}

// tenths returns a length in whole tenths of a point, which is as fine as a screen can show.
func tenths(x float64) int { return int(math.Round(x * 10)) }

func (c *canvas) put(before string, tenths int) {
	c.out = append(c.out, before...)
	if tenths < 0 {
		c.out, tenths = append(c.out, '-'), -tenths
	}
	c.out = strconv.AppendInt(c.out, int64(tenths/10), 10)
	if tenths%10 != 0 {
		c.out = append(c.out, '.', '0'+byte(tenths%10))
	}
}

func colour(g layout.Grey) string {
	if g == unfilled {
		return "none"
	}
	digit := strconv.FormatInt(int64(math.Round(float64(g)*15)), 16)
	return "#" + digit + digit + digit
}

func (c *canvas) path(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	if c.begin(style{closer: `"/>`, pen: pen, fill: fill}) {
		c.out = append(c.out, `<path fill="`+colour(fill)+`"`...)
		if pen.Width > 0 {
			c.put(` stroke="`+colour(pen.Grey)+`" stroke-width="`, tenths(pen.Width))
			c.out = append(c.out, '"')
		}
		if pen.Dash > 0 {
			c.put(` stroke-dasharray="`, tenths(pen.Dash))
			c.out = append(c.out, '"')
		}
		c.out = append(c.out, ` d="`...)
	}
	x, y := tenths(points[0].X), tenths(points[0].Y)
	c.put("M", x)
	c.put(" ", y)
	for _, p := range points[1:] {
		dx, dy := tenths(p.X)-x, tenths(p.Y)-y
		switch {
		case dy == 0:
			c.put("h", dx)
		case dx == 0:
			c.put("v", dy)
		default:
			c.put("l", dx)
			c.put(" ", dy)
		}
		x, y = x+dx, y+dy
	}
}

func (c *canvas) Line(points []layout.Point, pen layout.Pen) { c.path(points, pen, unfilled) }

func (c *canvas) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	c.path(points, pen, fill)
	c.out = append(c.out, 'z')
}

func (c *canvas) Label(at layout.Point, text string, font layout.Font) {
	if c.begin(style{closer: "</g>", font: font}) {
		c.put(`<g font-size="`, tenths(font.Size))
		c.out = append(c.out, `" fill="`+colour(font.Grey)+`"`+weights[font.Weight]+">"...)
	}
	c.put(`<text x="`, tenths(at.X))
	c.put(`" y="`, tenths(at.Y))
	c.out = append(append(append(c.out, `">`...), html.EscapeString(text)...), "</text>"...)
}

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

// Render fits a figure to the screen and draws it.
func Render(f layout.Figure) ([]byte, error) {
	plan, err := layout.Fit(f, layout.Screen)
	if err != nil {
		return nil, err
	}
	return Draw(f, plan), nil
}

// Draw returns one svg element, on one line, with the figure in words as its
// label. It serves as a file and inside HTML alike.
func Draw(f layout.Figure, plan *layout.Plan) []byte {
	width, height := math.Ceil(plan.Width), math.Ceil(plan.Height)
	c := &canvas{}
	c.out = fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" width="%g" height="%g" viewBox="0 0 %g %g" role="img" aria-label="%s" `+
		`font-family="Go, Arial, Helvetica, sans-serif" text-anchor="middle" stroke-linejoin="round"><rect width="%[3]g" height="%[4]g" fill="#fff"/>`,
		math.Ceil(width*4/3), math.Ceil(height*4/3), width, height, html.EscapeString(f.Describe()))
	plan.Draw(f, c)
	return append(c.out, "</svg>"...)
}

type canvas struct{ out []byte }

func number(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }

func colour(g layout.Grey) string {
	return fmt.Sprintf("#%02[1]x%02[1]x%02[1]x", int(math.Round(float64(g)*255)))
}

func (c *canvas) path(element string, points []layout.Point, pen layout.Pen, fill string) {
	c.out = append(c.out, "<"+element+` points="`...)
	for _, p := range points {
		c.out = append(c.out, number(p.X)+","+number(p.Y)+" "...)
	}
	c.out = append(c.out[:len(c.out)-1], `" fill="`+fill+`"`...)
	if pen.Width > 0 {
		c.out = append(c.out, ` stroke="`+colour(pen.Grey)+`" stroke-width="`+number(pen.Width)+`"`...)
	}
	if pen.Dash > 0 {
		c.out = append(c.out, ` stroke-dasharray="`+number(pen.Dash)+`"`...)
	}
	c.out = append(c.out, "/>"...)
}

func (c *canvas) Line(points []layout.Point, pen layout.Pen) { c.path("polyline", points, pen, "none") }

func (c *canvas) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	c.path("polygon", points, pen, colour(fill))
}

func (c *canvas) Label(at layout.Point, text string, font layout.Font) {
	c.out = append(c.out, `<text x="`+number(at.X)+`" y="`+number(at.Y)+`" font-size="`+number(font.Size)+`" fill="`+colour(font.Grey)+`"`...)
	if font.Weight == face.Bold {
		c.out = append(c.out, ` font-weight="bold"`...)
	}
	c.out = append(c.out, ">"+html.EscapeString(text)+"</text>"...)
}

// Package raster draws a figure as a PNG picture.
package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"gametree/templates/layout"
)

// PixelsPerPoint is the resolution: sharp on a dense screen at the size that Picture.Width gives.
const PixelsPerPoint = 2

// Picture is a PNG file, and the width in CSS pixels to show it at.
type Picture struct {
	PNG   []byte
	Width int
}

// Render fits a figure to the screen and draws it.
func Render(f layout.Figure) (Picture, error) {
	plan, err := layout.Fit(f, layout.Screen)
	if err != nil {
		return Picture{}, err
	}
	bounds := image.Rect(0, 0, int(plan.Width*PixelsPerPoint)+1, int(plan.Height*PixelsPerPoint)+1)
	c := &canvas{image: image.NewGray(bounds), faces: map[layout.Font]font.Face{}}
	draw.Draw(c.image, bounds, image.White, image.Point{}, draw.Src)
	plan.Draw(f, c)
	var out bytes.Buffer
	if c.err == nil {
		c.err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, c.image)
	}
	return Picture{out.Bytes(), int(plan.Width * 4 / 3)}, c.err
}

type canvas struct {
	image *image.Gray
	shape vector.Rasterizer
	faces map[layout.Font]font.Face
	err   error
}

func paint(g layout.Grey) *image.Uniform {
	return image.NewUniform(color.Gray{Y: uint8(math.Round(float64(g) * 255))})
}

// fill paints a polygon, rasterising only the box that it covers.
func (c *canvas) fill(points []layout.Point, grey layout.Grey) {
	var box image.Rectangle
	for _, p := range points {
		x, y := int(p.X*PixelsPerPoint), int(p.Y*PixelsPerPoint)
		box = box.Union(image.Rect(x-1, y-1, x+2, y+2))
	}
	c.shape.Reset(box.Dx(), box.Dy())
	for i, p := range points {
		x, y := float32(p.X*PixelsPerPoint)-float32(box.Min.X), float32(p.Y*PixelsPerPoint)-float32(box.Min.Y)
		if i == 0 {
			c.shape.MoveTo(x, y)
		} else {
			c.shape.LineTo(x, y)
		}
	}
	c.shape.ClosePath()
	mask := image.NewAlpha(c.shape.Bounds())
	c.shape.Draw(mask, mask.Bounds(), image.Opaque, image.Point{})
	for y := range box.Dy() {
		for x, cover := range mask.Pix[y*mask.Stride:][:box.Dx()] {
			if at := box.Min.Add(image.Pt(x, y)); cover > 0 && at.In(c.image.Rect) {
				pixel := &c.image.Pix[c.image.PixOffset(at.X, at.Y)]
				*pixel = uint8(math.Round(float64(*pixel) + (float64(grey)*255-float64(*pixel))*float64(cover)/255))
			}
		}
	}
}

func (c *canvas) Line(points []layout.Point, pen layout.Pen) {
	for i := 1; i < len(points) && pen.Width > 0; i++ {
		from := points[i-1]
		length := math.Hypot(points[i].X-from.X, points[i].Y-from.Y)
		dx, dy := (points[i].X-from.X)/length, (points[i].Y-from.Y)/length
		dash, half := pen.Dash, pen.Width/2
		if dash == 0 {
			dash = length
		}
		corner := func(along, aside float64) layout.Point {
			return layout.Point{X: from.X + along*dx - aside*dy, Y: from.Y + along*dy + aside*dx}
		}
		for start := 0.0; start < length; start += 2 * dash {
			end := math.Min(start+dash, length) + half/2
			c.fill([]layout.Point{corner(start-half/2, half), corner(end, half), corner(end, -half), corner(start-half/2, -half)}, pen.Grey)
		}
	}
}

func (c *canvas) Polygon(points []layout.Point, pen layout.Pen, fill layout.Grey) {
	c.fill(points, fill)
	c.Line(append(points[:len(points):len(points)], points[0]), pen)
}

func (c *canvas) Label(at layout.Point, text string, f layout.Font) {
	if c.faces[f] == nil {
		face, err := opentype.NewFace(f.Weight.Font(), &opentype.FaceOptions{Size: f.Size, DPI: 72 * PixelsPerPoint})
		if err != nil {
			c.err = err
			return
		}
		c.faces[f] = face
	}
	const perPoint = 64 * PixelsPerPoint
	dot := fixed.Point26_6{X: fixed.Int26_6((at.X - f.Width(text)/2) * perPoint), Y: fixed.Int26_6(at.Y * perPoint)}
	(&font.Drawer{Dst: c.image, Src: paint(f.Grey), Face: c.faces[f], Dot: dot}).DrawString(text)
}

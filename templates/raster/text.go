package raster

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"gametree/templates/face"
	"gametree/templates/layout"
)

// steps is how many parts a pixel is divided into. A glyph's size and horizontal offset are rounded to such parts, and
// its mask is drawn once for each size and offset.
const steps = 2

type glyphKey struct {
	char         rune
	weight       face.Weight
	size, offset int // in steps
}

var glyphs = struct {
	sync.Mutex
	masks map[glyphKey]*image.Alpha
}{masks: map[glyphKey]*image.Alpha{}}

// mask returns how much of each pixel the glyph covers, relative to the glyph's origin.
func (k glyphKey) mask() *image.Alpha {
	glyphs.Lock()
	defer glyphs.Unlock()
	if mask, drawn := glyphs.masks[k]; drawn {
		return mask
	}
	sized, err := opentype.NewFace(k.weight.Font(), &opentype.FaceOptions{Size: float64(k.size) / steps, DPI: 72})
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	box, cover, corner, _, _ := sized.Glyph(fixed.Point26_6{X: fixed.Int26_6(k.offset * 64 / steps)}, k.char)
	mask := image.NewAlpha(box)
	if cover != nil {
		draw.Draw(mask, box, cover, corner, draw.Src)
	}
	glyphs.masks[k] = mask
	return mask
}

// Label implements layout.Canvas.
func (c *canvas) Label(at layout.Point, text string, f layout.Font) {
	left, baseline := at.X-f.Width(text)/2, int(math.Round(at.Y*c.density))
	ink, size := inkOf(f.Grey), int(math.Round(f.Size*c.density*steps))
	for _, char := range text {
		place := max(int(math.Round(left*c.density*steps)), 0)
		mask := glyphKey{char, f.Weight, size, place % steps}.mask()
		origin := image.Pt(place/steps, baseline)
		box := mask.Rect.Add(origin).Intersect(image.Rect(0, 0, c.width, c.height))
		for y := box.Min.Y; y < box.Max.Y; y++ {
			row := c.ink[y*c.stride+box.Min.X:][:box.Dx()]
			for x, cover := range mask.Pix[mask.PixOffset(box.Min.X-origin.X, y-origin.Y):][:len(row)] {
				blend(&row[x], ink, int(cover))
			}
		}
		left += f.Width(string(char))
	}
}

package scan

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"slices"

	"gametree/question"
	"gametree/templates/layout"
)

// Cutout returns a PNG of a question's field, or nil if this page has no such field. The picture keeps its original
// lighting, so that the teacher can tell a shadow's edge from a stroke.
func (s *Sheet) Cutout(label question.Label) []byte {
	for i := range s.fields {
		if s.fields[i].Label() == label && label.Number > 0 {
			return encode(s.flat.asSeen(s.fields[i].Area))
		}
	}
	return nil
}

// NameCutout returns a PNG of the name and the roll number, as written and as bubbled.
func (s *Sheet) NameCutout() []byte {
	area := s.fields[0].Area
	if s.Roll != nil {
		roll := s.fields[1].Area
		area.Height = roll.Y + roll.Height - area.Y
	}
	return encode(s.flat.picture(area))
}

// Picture returns a PNG of what is written on the page. A green frame is drawn round each
// bubble that was read as marked, and a broken red one round each doubtful one.
func (s *Sheet) Picture() []byte {
	const half = 3 * perMM
	end := float64(s.flat.height)/perMM - 2*margin
	img := s.flat.picture(layout.Box{X: 6, Y: 6, Width: layout.FrameWidth - 12, Height: end - 6})
	for _, b := range s.bubbles {
		x, y := int((b.X+margin)*perMM), int((b.Y+margin)*perMM)
		for along := -half; along <= half && b.verdict != empty; along++ {
			if b.verdict == doubtful && (along+half+2)/5%2 == 1 {
				continue
			}
			for _, side := range [...]int{-half, 1 - half, half - 1, half} {
				img.SetColorIndex(x+along, y+side, greys-1+uint8(b.verdict))
				img.SetColorIndex(x+side, y+along, greys-1+uint8(b.verdict))
			}
		}
	}
	return encode(img)
}

// greys is the number of shades in a picture. A few are enough to read by, and keep it small.
const greys = 8

// picture returns an area of the sheet with a margin, without the paper's grain.
func (f *flatPage) picture(area layout.Box) *image.Paletted {
	var palette color.Palette
	for shade := range greys {
		palette = append(palette, color.Gray{Y: uint8(255 - 255*shade/(greys-1))})
	}
	palette = append(palette, color.RGBA{G: 140, B: 60, A: 255}, color.RGBA{R: 220, A: 255}) // for marked and doubtful
	var shades [256]uint8
	bare := max(0.05, 3*f.noise*0xFF/float64(slices.Max(f.light.pix))) // where the light is best
	for v := range shades {
		shades[v] = uint8(clamp((float64(v)/255-bare)/0.7*greys+0.8, greys-1))
	}
	bounds := f.around(area)
	img := image.NewPaletted(bounds, palette)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		out := img.Pix[img.PixOffset(bounds.Min.X, y):]
		for x, v := range f.row(y)[bounds.Min.X:bounds.Max.X] {
			out[x] = shades[v]
		}
	}
	return img
}

// asSeen returns an area of the sheet with a margin, brightened until its lightest pixel is white.
func (f *flatPage) asSeen(area layout.Box) *image.Gray {
	img := image.NewGray(f.around(area))
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		copy(img.Pix[img.PixOffset(img.Rect.Min.X, y):], f.seen.row(y)[img.Rect.Min.X:img.Rect.Max.X])
	}
	lightest := max(1, int(slices.Max(img.Pix)))
	for i, v := range img.Pix {
		img.Pix[i] = uint8(int(v)*0xFF/lightest) | 7 // 32 greys keep it small
	}
	return img
}

// around returns the pixels of the flat page that cover an area and 2 mm around it.
func (f *flatPage) around(area layout.Box) image.Rectangle {
	const millimetres = 2
	edge := func(at float64) int { return int((at + margin) * perMM) }
	bounds := image.Rect(edge(area.X), edge(area.Y), edge(area.X+area.Width), edge(area.Y+area.Height))
	return bounds.Inset(-millimetres * perMM).Intersect(image.Rect(0, 0, f.width, f.height))
}

func encode(img image.Image) []byte {
	var out bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img) // a buffer takes everything
	return out.Bytes()
}

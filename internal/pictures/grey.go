package pictures

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"slices"
)

// invertIfNegative inverts a black and white picture that is mostly black, since paper is the commoner shade. Several
// settings can each invert a fax, and the programs that write and read faxes disagree on those settings.
func invertIfNegative(img *image.Gray) *image.Gray {
	black := bytes.Count(img.Pix, []byte{0})
	if 2*black > len(img.Pix) && black+bytes.Count(img.Pix, []byte{255}) == len(img.Pix) {
		for i := range img.Pix {
			img.Pix[i] ^= 0xFF
		}
	}
	return img
}

// toGrey returns a picture in grey, balanced so that the paper is neutral. Each pixel takes its darkest colour
// channel, so that yellow ink, which is nearly as light as paper but absorbs blue, still shows.
func toGrey(img image.Image) *image.Gray {
	if grey, is := img.(*image.Gray); is {
		return grey
	}
	paper := paperColour(img)
	var balanced [3][256]uint8
	for c := range balanced {
		for v := range balanced[c] {
			balanced[c][v] = uint8(min(255, v*slices.Max(paper[:])/paper[c]))
		}
	}
	bounds := img.Bounds()
	grey := image.NewGray(image.Rect(0, 0, bounds.Dx(), bounds.Dy()))
	// Line by line through RGBA, for which package draw has fast paths from every other type.
	line := image.NewRGBA(image.Rect(0, 0, bounds.Dx(), 1))
	for y := range bounds.Dy() {
		draw.Draw(line, line.Rect, img, bounds.Min.Add(image.Pt(0, y)), draw.Src)
		out := grey.Pix[y*grey.Stride:][:bounds.Dx()]
		for x := range out {
			c := line.Pix[4*x:][:4]
			unpainted := 255 - c[3]
			red, green, blue := balanced[0][c[0]+unpainted], balanced[1][c[1]+unpainted], balanced[2][c[2]+unpainted]
			out[x] = uint8(min(int(red), int(green), int(blue)))
		}
	}
	return grey
}

// paperColour returns the mean red, green and blue of the lightest quarter of a picture, each at least 1.
func paperColour(img image.Image) [3]int {
	const side = 32 // samples
	bounds := img.Bounds()
	samples := make([][3]int, side*side)
	for i := range samples {
		at := bounds.Min.Add(image.Pt(i%side*bounds.Dx()/side, i/side*bounds.Dy()/side))
		c := color.RGBAModel.Convert(img.At(at.X, at.Y)).(color.RGBA)
		samples[i] = [3]int{int(c.R + 255 - c.A), int(c.G + 255 - c.A), int(c.B + 255 - c.A)}
	}
	slices.SortFunc(samples, func(a, b [3]int) int { return cmp.Compare(b[0]+b[1]+b[2], a[0]+a[1]+a[2]) })
	var paper [3]int
	lightest := samples[:len(samples)/4]
	for c := range paper {
		for _, sample := range lightest {
			paper[c] += sample[c]
		}
		paper[c] = max(1, paper[c]/len(lightest))
	}
	return paper
}

package scan

import (
	"encoding/binary"
	"image"
	"slices"
)

// plane is a grid of bytes: lightness in a picture, or darkness on a flat page.
type plane struct {
	pix                   []uint8
	width, height, stride int
	shrunk                int // how many of the original picture's pixels each pixel spans
}

func newPlane(width, height int) plane {
	return plane{make([]uint8, width*height), width, height, width, 1}
}

func planeOf(img *image.Gray) plane {
	return plane{img.Pix, img.Rect.Dx(), img.Rect.Dy(), img.Stride, 1}
}

func (p plane) row(y int) []uint8 { return p.pix[y*p.stride:][:p.width] }

// at returns the value at (x, y), interpolated between pixels, whose centres are at .5. Outside, the edge is repeated.
func (p plane) at(x, y float64) float64 {
	x, y = clamp(x-0.5, float64(p.width)-1.001), clamp(y-0.5, float64(p.height)-1.001)
	column, line := int(x), int(y)
	right, down := x-float64(column), y-float64(line)
	above, below := p.pix[line*p.stride+column:], p.pix[(line+1)*p.stride+column:]
	upper := float64(above[0]) + right*(float64(above[1])-float64(above[0]))
	lower := float64(below[0]) + right*(float64(below[1])-float64(below[0]))
	return upper + down*(lower-upper)
}

// clamp brings a value, even NaN, between 0 and high.
func clamp(v, high float64) float64 {
	if v > high {
		return high
	}
	if v >= 0 {
		return v
	}
	return 0
}

// halved returns the plane at half its width and height, averaging 2×2 pixels, four at a time in the lanes of a word.
func (p plane) halved() plane {
	const lanes, rounding = 0x00FF00FF00FF00FF, 0x0002000200020002
	half := newPlane(p.width/2, p.height/2)
	half.shrunk = 2 * p.shrunk
	for y := range half.height {
		above, below, out := p.row(2*y), p.row(2*y+1), half.row(y)
		for ; len(out) >= 4; above, below, out = above[8:], below[8:], out[4:] {
			a, b := binary.LittleEndian.Uint64(above), binary.LittleEndian.Uint64(below)
			means := (a&lanes + a>>8&lanes + b&lanes + b>>8&lanes + rounding) >> 2 & lanes
			means |= means >> 8
			binary.LittleEndian.PutUint32(out, uint32(means&0xFFFF|means>>16&0xFFFF0000))
		}
		for x := range out {
			out[x] = above[2*x]
		}
	}
	return half
}

// closed returns the morphological closing of the plane by a square of 9 pixels, which removes every smaller dark spot
// and so leaves the light that falls on the page. Unlike a blur, a closing keeps a shadow's edge in place.
func (p plane) closed() plane {
	from, to := slices.Clone(p.pix), make([]uint8, len(p.pix))
	// The maximum over 9 pixels is a maximum over 3, taken twice. The minimum is the maximum of the negative.
	for range 2 {
		for _, step := range [...]int{1, 3, p.stride, 3 * p.stride} {
			copy(to, from)
			for i := step; i+step < len(from); i++ {
				to[i] = uint8(max(int(from[i-step]), int(from[i]), int(from[i+step])))
			}
			from, to = to, from
		}
		for i := range from {
			from[i] ^= 0xFF
		}
	}
	p.pix = from
	return p
}

// wipeStreaks paints out the thin lines that dirt on a feeder's glass draws down a whole page.
// Left in, they would pass for strokes of a pen.
func (p plane) wipeStreaks() {
	p.wipeLines(p.width, p.height, 1, p.stride)
	p.wipeLines(p.height, p.width, p.stride, 1)
}

// wipeLines removes streaks in one direction. The plane has count lines of length pixels; across is the distance in
// bytes between two lines, and along is the distance between two pixels of a line.
func (p plane) wipeLines(count, length, across, along int) {
	const samples, aside = 48, 4
	if length < samples {
		return
	}
	darker := make([]int, count)
	for sample := range samples {
		start := (2*sample + 1) * length / (2 * samples) * along
		for line := aside; line < count-aside; line++ {
			at := start + line*across
			if int(p.pix[at])*10 < int(min(p.pix[at-aside*across], p.pix[at+aside*across]))*9 {
				darker[line]++
			}
		}
	}
	isStreak := func(line int) bool { return darker[line] >= samples*3/4 }
	for line := aside; line < count-aside; line++ {
		if !isStreak(line) {
			continue
		}
		before, after := line-1, line+1
		for isStreak(after) {
			after++
		}
		for ; line < after; line++ {
			for i := range length {
				sum := int(p.pix[i*along+before*across]) + int(p.pix[i*along+after*across])
				p.pix[i*along+line*across] = uint8(sum / 2)
			}
		}
	}
}

// quantile returns the value that the given share of the values lie below, or 0 if there are no values.
func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	values = slices.Clone(values)
	slices.Sort(values)
	return values[min(len(values)-1, int(share*float64(len(values))))]
}

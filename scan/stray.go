package scan

import (
	"cmp"
	"image"
	"iter"
	"math"
	"slices"

	"gametree/templates/layout"
)

// A student can choose a bubble and leave its inside clean: by tracing its ring, by circling it or its
// label, or by a tick beside it. This file finds such ink, which always puts its bubble in doubt.

// doubtStrayInk makes a bubble doubtful if it is the nearest to some ink that is neither print nor a mark in a bubble.
func (f *flatPage) doubtStrayInk(fields []layout.Field, bubbles []bubble) {
	f.doubtInkOnRings(bubbles)
	ring := f.ringProfile(bubbles)
	for i, own := range byField(fields, bubbles) {
		if len(own) == 0 {
			continue
		}
		// In a question with no mark, ink anywhere may be the answer. Otherwise it may be rough work.
		reach := math.Inf(1)
		if slices.ContainsFunc(own, bubble.isMarked) {
			reach = 8 // millimetres, which takes in a bubble's label
		}
		for _, centre := range f.unprintedInk(&fields[i], own, ring).strays(own) {
			if b := nearest(own, centre); distance(b.point, centre) < reach {
				b.verdict, b.strayInk = doubtful, true
			}
		}
	}
}

func nearest(bubbles []bubble, to point) *bubble {
	best := &bubbles[0]
	for i := range bubbles {
		if distance(bubbles[i].point, to) < distance(best.point, to) {
			best = &bubbles[i]
		}
	}
	return best
}

// ringInk is the ink on each ray from a bubble, from its inside to half way to the next bubble.
// Unlike a ring's darkness, the amount of its ink is the same however blurred or off centre it is.
type ringInk struct {
	*bubble
	usual float64 // the ink on most rays
	peak  float64 // how much more there is on the few rays that have most
}

func (f *flatPage) ringInk(b *bubble, all []bubble) ringInk {
	const few = 4
	// A mark may spill out of its own bubble, as far as its neighbour's ring.
	var marks []point
	for _, other := range all {
		if other.point != b.point && other.holdsInk() && distance(other.point, b.point) < 10 {
			marks = append(marks, other.point)
		}
	}
	var inks [len(rays)]float64
	for i, ray := range rays {
		for radius := 1.4; radius < 3.4; radius += 1.0 / perMM {
			inks[i] += f.dark(ray.from(b.point, radius))
		}
	}
	sorted := slices.Sorted(slices.Values(inks[:]))
	r := ringInk{bubble: b, usual: mean(sorted[len(sorted)/8 : len(sorted)*7/8])}
	for i, ray := range rays {
		if slices.ContainsFunc(marks, func(mark point) bool { return distance(mark, ray.from(b.point, 3.3)) < 5 }) {
			inks[i] = r.usual
		}
	}
	for i := range inks {
		sum := 0.0
		for j := range few {
			sum += inks[(i+j)%len(inks)]
		}
		r.peak = max(r.peak, sum/few-r.usual)
	}
	return r
}

// doubtInkOnRings makes a bubble doubtful if its ring has more ink than the rings nearby, all round or in one place.
func (f *flatPage) doubtInkOnRings(bubbles []bubble) {
	var rings []ringInk
	for i, b := range bubbles {
		if !b.isMarked() && b.ink.median < 0.04 {
			rings = append(rings, f.ringInk(&bubbles[i], bubbles))
		}
	}
	// Each ring's ink is taken as a share of that of the rings nearby, which are in the same light and focus.
	usuals, peaks := make([]float64, len(rings)), make([]float64, len(rings))
	for i, r := range rings {
		usual, peak := typicalNear(rings, r.point)
		// Rings with a jagged edge, as in a coarse picture, differ more by chance.
		usuals[i], peaks[i] = (r.usual-peak/5)/usual, (r.peak-2.5*peak)/usual
	}
	traced := min(1.17, 1.06+2.5*(quantile(usuals, 0.7)-quantile(usuals, 0.2))) // a copier's rings vary most
	for i, r := range rings {
		if usuals[i] > traced || peaks[i] > 0.15 {
			r.verdict, r.strayInk = doubtful, true
		}
	}
}

// typicalNear returns the usual and peak of an untouched ring near a point, from ten or more rings if there are ten.
func typicalNear(rings []ringInk, at point) (usual, peak float64) {
	var usuals, peaks []float64
	for reach := 15.0; len(usuals) < min(10, len(rings)); reach *= 1.5 {
		usuals, peaks = usuals[:0], peaks[:0]
		for _, r := range rings {
			if distance(at, r.point) < reach {
				usuals, peaks = append(usuals, r.usual), append(peaks, r.peak)
			}
		}
	}
	return quantile(usuals, 0.4), quantile(peaks, 0.4)
}

// profile is the darkness, out of 255, that a printed ring may have. Its index is the pixels from the ring's centre.
type profile [4 * perMM]int

// ringProfile returns the profile of the page's empty bubbles, widened to allow for a centre that is a pixel out.
func (f *flatPage) ringProfile(bubbles []bubble) (widened profile) {
	var usual profile
	for radius := range usual {
		var seen []float64
		for i, b := range bubbles {
			if b.verdict == empty {
				seen = append(seen, f.dark(rays[i*7%len(rays)].from(b.point, float64(radius)/perMM)))
			}
		}
		usual[radius] = int(255 * quantile(seen, 0.5))
	}
	for radius := range widened {
		widened[radius] = slices.Max(usual[max(0, radius-2):min(len(usual), radius+2)]) * 3 / 2
	}
	return widened
}

// inkMap says which pixels of a part of the flat page have ink.
type inkMap struct{ *image.Alpha }

// pixelAt returns the pixel of the flat page at a point of the sheet.
func pixelAt(at point) image.Point {
	return image.Pt(int((at.X+margin)*perMM), int((at.Y+margin)*perMM))
}

func pixelsOf(box layout.Box) image.Rectangle {
	corners := box.Corners()
	return image.Rectangle{pixelAt(corners[0]), pixelAt(corners[2]).Add(image.Pt(1, 1))}
}

// unprintedInk returns the ink of a field without its rings, its labels and the rest of its print.
func (f *flatPage) unprintedInk(field *layout.Field, own []bubble, ring profile) inkMap {
	area := field.Area
	area.X, area.Width = area.X+4, area.Width-4     // clear of punched holes
	area.Y, area.Height = area.Y+1.5, area.Height-3 // clear of the lines between fields
	m := inkMap{image.NewAlpha(pixelsOf(area).Intersect(image.Rect(0, 0, f.width, f.height)))}
	faint := f.faintStroke(area.Centre())
	for _, b := range own {
		faint = max(faint, f.faintStroke(b.point))
	}
	for y := m.Rect.Min.Y; y < m.Rect.Max.Y; y++ {
		out := m.Pix[m.PixOffset(m.Rect.Min.X, y):]
		for x, v := range f.row(y)[m.Rect.Min.X:m.Rect.Max.X] {
			if v > faint {
				out[x] = v - faint
			}
		}
	}
	for _, b := range own {
		for at, radius := range m.inkAround(b.point, len(ring)-1) {
			if int(m.AlphaAt(at.X, at.Y).A) <= ring[radius] {
				m.Pix[m.PixOffset(at.X, at.Y)] = 0
			}
		}
	}
	// Printed labels are blurred as much as the rings are, and are displaced as much as the nearest bubble is.
	blur := 0.5
	for _, darkness := range ring[int(math.Ceil(layout.BubbleRadius*perMM))+3:] {
		if darkness > int(faint) {
			blur += 1.0 / perMM
		}
	}
	for _, box := range field.PrintedBoxes() {
		b := nearest(own, box.Centre())
		pad := blur + distance(b.point, box.Centre())/60
		box.X, box.Y = box.X+b.X-b.printed.X-pad, box.Y+b.Y-b.printed.Y-pad
		box.Width, box.Height = box.Width+2*pad, box.Height+2*pad
		covered := pixelsOf(box).Intersect(m.Rect)
		for y := covered.Min.Y; y < covered.Max.Y; y++ {
			clear(m.Pix[m.PixOffset(covered.Min.X, y):][:covered.Dx()])
		}
	}
	return m
}

// inkAround yields the inked pixels within reach pixels of a point of the sheet, each with its distance in pixels.
func (m inkMap) inkAround(centre point, reach int) iter.Seq2[image.Point, int] {
	return func(yield func(image.Point, int) bool) {
		c := pixelAt(centre)
		square := image.Rect(c.X-reach, c.Y-reach, c.X+reach+1, c.Y+reach+1).Intersect(m.Rect)
		for y := square.Min.Y; y < square.Max.Y; y++ {
			for i, v := range m.Pix[m.PixOffset(square.Min.X, y):][:square.Dx()] {
				if v == 0 {
					continue
				}
				at := image.Pt(square.Min.X+i, y)
				if radius := pixelsApart(at, c); radius <= reach && !yield(at, radius) {
					return
				}
			}
		}
	}
}

func pixelsApart(a, b image.Point) int {
	return int(math.Sqrt(float64((a.X-b.X)*(a.X-b.X)+(a.Y-b.Y)*(a.Y-b.Y))) + 0.5)
}

// take clears and returns the inked pixels that are connected to start and within reach pixels of centre.
func (m inkMap) take(start, centre image.Point, reach int) []image.Point {
	piece := []image.Point{start}
	m.Pix[m.PixOffset(start.X, start.Y)] = 0
	for i := 0; i < len(piece); i++ {
		for neighbour := range 9 {
			at := piece[i].Add(image.Pt(neighbour%3-1, neighbour/3-1))
			if m.AlphaAt(at.X, at.Y).A != 0 && pixelsApart(at, centre) <= reach {
				m.Pix[m.PixOffset(at.X, at.Y)] = 0
				piece = append(piece, at)
			}
		}
	}
	return piece
}

// strays returns the middle, in millimetres, of each stroke that is not part of a mark in a bubble. It clears the map.
func (m inkMap) strays(bubbles []bubble) (centres []point) {
	const spill, tail = 13, 26       // pixels: how far from its centre a mark may lie, and its strokes may run
	const shortest, leastArea = 6, 9 // pixels: anything less is a speck or a dot
	for _, b := range bubbles {
		if !b.holdsInk() || b.strayInk {
			continue
		}
		for at := range m.inkAround(b.point, spill) {
			m.take(at, pixelAt(b.point), tail)
		}
	}
	for i, v := range m.Pix {
		if v == 0 {
			continue
		}
		start := m.Rect.Min.Add(image.Pt(i%m.Stride, i/m.Stride))
		piece := m.take(start, start, math.MaxInt)
		var sum image.Point
		for _, at := range piece {
			sum = sum.Add(at)
		}
		middle := sum.Div(len(piece))
		end := slices.MaxFunc(piece, func(a, b image.Point) int {
			return cmp.Compare(pixelsApart(a, middle), pixelsApart(b, middle))
		})
		if len(piece) >= leastArea && 2*pixelsApart(end, middle) >= shortest {
			centres = append(centres, point{X: float64(middle.X)/perMM - margin, Y: float64(middle.Y)/perMM - margin})
		}
	}
	return centres
}

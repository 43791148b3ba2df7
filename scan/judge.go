package scan

import (
	"math"
	"slices"
	"sync"

	"gametree/templates/layout"
)

// inside is the radius, in millimetres, of the part of a bubble that its ring does not darken.
const inside = 1.55

// mostGrain is the most darkness that is ever taken for the paper's grain, so that light pencil shows in any shadow.
const mostGrain = 0.16

// ink is what was measured in and around a bubble. Darkness is from 0 to 1.
type ink struct {
	pixels []float64 // the darkness of each pixel inside the bubble
	mean   float64
	median float64
	faint  float64            // the least darkness that is not the paper's grain
	floor  float64            // the lower quartile of pixels, from which a stroke stands out
	around [len(rays)]float64 // on each ray, the darkness in the gap between the ring and the next bubble
	beside float64            // the darkness close by the ring, for most of the way round
}

// disc returns the offsets, in millimetres from a bubble's centre, of the pixels in ink.pixels.
var disc = sync.OnceValue(func() (places []point) {
	for y := -2.0; y <= 2; y += 1.0 / perMM {
		for x := -2.0; x <= 2; x += 1.0 / perMM {
			if math.Hypot(x, y) <= inside {
				places = append(places, point{X: x, Y: y})
			}
		}
	}
	return places
})

func (f *flatPage) measure(centre point) ink {
	places := disc()
	k := ink{pixels: make([]float64, len(places))}
	for i, p := range places {
		k.pixels[i] = float64(f.pix[f.pixel(point{X: centre.X + p.X, Y: centre.Y + p.Y})]) / 255
	}
	var beside []float64
	for i, ray := range rays {
		near, far := f.dark(ray.from(centre, 3.1)), f.dark(ray.from(centre, 3.5))
		k.around[i] = min(near, far)
		if i%3 == 0 {
			beside = append(beside, max(near, f.dark(ray.from(centre, 2.8)), f.dark(ray.from(centre, 1.8))))
		}
	}
	k.mean, k.beside = mean(k.pixels), quantile(beside, 0.4)
	return k
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// markStyle is how this student's marks look, measured over the whole page.
type markStyle struct {
	fill   float64 // how dark this student's filled bubbles are; 0 if there are none
	beside float64 // how dark it is beside a ring that nobody touched
}

// judge gives each bubble its verdict. It reports false if the page has weak fills and many faint traces, as when a
// copier nearly loses a light pencil, since other marks may then have vanished altogether.
func (f *flatPage) judge(fields []layout.Field, bubbles []bubble) bool {
	for i := range bubbles {
		bubbles[i].ink = f.measure(bubbles[i].point)
	}
	f.noise = f.subtractBackground(bubbles)
	for i := range bubbles {
		k := &bubbles[i].ink
		sorted := slices.Sorted(slices.Values(k.pixels))
		k.median, k.floor = sorted[len(sorted)/2], sorted[len(sorted)/4]
		k.faint = min(max(0.065, 4.2*f.grain(bubbles[i].point)), mostGrain)
	}
	h := f.markStyle(bubbles)
	for i := range bubbles {
		bubbles[i].verdict = h.verdict(&bubbles[i], bubbles)
	}
	for i, own := range byField(fields, bubbles) {
		judgeErasures(fields[i].Groups, own)
	}
	f.doubtStrayInk(fields, bubbles)
	fills, traces := 0, 0
	for _, b := range bubbles {
		if b.ink.median > 0.2 {
			fills++
		} else if b.ink.mean > max(0.009, 2.5*f.grain(b.point)) && !b.plainlyInked() {
			traces++
		}
	}
	return traces < 4 || traces <= fills/2 || h.fill > 0.6*f.ring
}

// plainlyInked reports whether the bubble has ink in or near it that is neither pale nor a few specks.
func (b bubble) plainlyInked() bool {
	if b.isMarked() || b.strayInk || b.ink.mean >= 0.15 {
		return true
	}
	stroke := strokeIn(&b.ink)
	return stroke.length >= 1.3 && stroke.darkness >= 0.25 && stroke.unbroken()
}

// judgeErasures makes each erased bubble of a field empty if a bubble is marked in its row (in the field, if the row
// takes many marks). Otherwise it is doubtful: it may be the answer, in a colour that the picture nearly loses.
func judgeErasures(rows []layout.BubbleRow, bubbles []bubble) {
	rest := bubbles
	for _, row := range rows {
		own := rest[:len(row.X)]
		rest = rest[len(row.X):]
		rivals := own
		if row.Any {
			rivals = bubbles
		}
		for i := range own {
			if own[i].verdict != erased {
				continue
			}
			own[i].verdict = doubtful
			if slices.ContainsFunc(rivals, bubble.isMarked) {
				own[i].verdict = empty
			}
		}
	}
}

func (f *flatPage) markStyle(bubbles []bubble) markStyle {
	var fills, besides []float64
	for i := range bubbles {
		k := &bubbles[i].ink
		if k.mean > 0.2 && k.median > 0.1 {
			fills = append(fills, k.mean)
		}
		besides = append(besides, k.beside)
	}
	return markStyle{quantile(fills, 0.5), quantile(besides, 0.35)}
}

// subtractBackground subtracts from every bubble's ink what an empty bubble shows: the blur of its ring, and the shade
// of the paper. It returns the value for f.noise. With under four clean bubbles it subtracts nothing, and guesses.
func (f *flatPage) subtractBackground(bubbles []bubble) float64 {
	var means []float64
	for i := range bubbles {
		means = append(means, bubbles[i].ink.mean)
	}
	limit := min(quantile(means, 0.4), 0.15)
	var clean []*bubble
	for i := range bubbles {
		if bubbles[i].ink.mean <= limit {
			clean = append(clean, &bubbles[i])
		}
	}
	if len(clean) < 4 {
		return 0.02
	}
	usual, around, variance := make([]float64, len(clean[0].ink.pixels)), 0.0, 0.0
	for _, b := range clean {
		for i, v := range b.ink.pixels {
			usual[i] += v / float64(len(clean))
		}
		around += mean(b.ink.around[:]) / float64(len(clean))
	}
	for i := range bubbles {
		k := &bubbles[i].ink
		for j := range k.pixels {
			k.pixels[j] -= usual[j]
		}
		for j := range k.around {
			k.around[j] -= around
		}
		k.mean = mean(k.pixels)
	}
	for _, b := range clean {
		light := f.lit(b.point)
		for _, v := range b.ink.pixels {
			variance += v * light * v * light / float64(len(clean)*len(usual))
		}
	}
	return math.Sqrt(variance)
}

// verdict judges one bubble. The rules for marked and for empty are far apart, and all that is between is doubtful.
func (h markStyle) verdict(b *bubble, all []bubble) verdict {
	k := &b.ink
	if !b.found {
		return doubtful
	}
	if k.mean >= h.leastFill() && k.median >= 0.1 {
		return judgeFilled(b, all)
	}
	stroke := strokeIn(k)
	isDot := stroke.area >= 0.3 && stroke.length > 0 && stroke.length < 1.3
	isTickSized := stroke.length >= 2.2 && stroke.area >= 0.7 && stroke.darkness >= max(0.15, 0.6*h.fill)
	isCleanStroke := func() bool { return stroke.onBarePaper(k) && stroke.unbroken() && !runsThrough(b, stroke) }
	switch {
	case stroke.length < 1.3 && k.beside > h.beside+max(0.12, 0.25*h.fill):
		return doubtful // circled
	case isDot && h.fill == 0:
		return doubtful // a dot may be all that this student ever makes
	case stroke.length < 1.3 && k.mean < 0.04, stroke.length < 1 && stroke.area < 0.7 && k.median < 0.04:
		return empty // perhaps with a dot
	case stroke.length < 1.3 && k.mean < min(0.15, 0.3*h.fill) && stroke.darkness < 0.15:
		return erased
	case isTickSized && isCleanStroke():
		return marked // ticked
	}
	return doubtful
}

// leastFill returns the mean darkness, from 0 to 1, that a bubble needs to count as filled.
func (h markStyle) leastFill() float64 {
	if h.fill > 0.95 { // at such contrast greys turn to specks, so only a solid fill is surely no erasure
		return 0.8
	}
	return max(0.17, 0.65*h.fill)
}

// judgeFilled returns marked for a filled bubble, empty if it was then crossed out, and doubtful if scribbled over.
func judgeFilled(b *bubble, all []bubble) verdict {
	faint := strokesLeaving(b, all, max(b.ink.faint, 0.16*b.ink.mean))
	plain := strokesLeaving(b, all, max(b.ink.faint, 0.3*b.ink.mean))
	switch {
	case plain.count == 4 && plain.crossed && faint.share < 0.6:
		return empty
	case faint.count >= 2 || faint.share > 0.3:
		return doubtful
	}
	return marked
}

// inked reports whether the bubble has something in it that may be a light mark.
func (b *bubble) inked() bool {
	stroke := strokeIn(&b.ink)
	hasInk := b.found && (stroke.length >= 1.3 || b.ink.mean >= 0.04)
	return b.strayInk || hasInk && !runsThrough(b, stroke)
}

// runsThrough reports whether a stroke leaves its bubble more than once, as a crease, a stray line or a cross does. A
// tick leaves its bubble at most once.
func runsThrough(b *bubble, s stroke) bool {
	leaving := strokesLeaving(b, nil, max(0.6*b.ink.faint, 0.2*s.darkness))
	return leaving.count > 1 || leaving.share > 0.15
}

// faintStroke returns the least darkness about a point, out of 255, that is taken for a stroke on bare paper.
func (f *flatPage) faintStroke(at point) uint8 {
	return uint8(255 * min(max(0.1, 5*f.grain(at)), mostGrain))
}

// written reports whether a box has more in it than specks.
func (f *flatPage) written(box layout.Box) bool {
	const least = 0.6 // square millimetres: less than the figure 1 in fine pencil
	// The box may lie a little off its place, so stay clear of its printed outline.
	const inset = 1.8
	faint := f.faintStroke(box.Centre())
	inked, width := 0, int((box.Width-2*inset)*perMM)
	for y := box.Y + inset; y < box.Y+box.Height-inset; y += 1.0 / perMM {
		start := f.pixel(point{X: box.X + inset, Y: y})
		for at := start; at < start+width; at++ {
			// A stroke goes on for half a millimetre in some direction, and a speck does not.
			for _, step := range [...]int{1, f.stride - 1, f.stride, f.stride + 1} {
				if min(f.pix[at], f.pix[at-step], f.pix[at+step]) > faint {
					inked++
					break
				}
			}
		}
	}
	return float64(inked) >= least*perMM*perMM
}

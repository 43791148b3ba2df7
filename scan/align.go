package scan

import (
	"math"
	"slices"

	"gametree/templates/layout"
)

// verdict says whether a bubble was read as empty, marked, doubtful or erased.
type verdict uint8

const (
	empty verdict = iota
	marked
	doubtful
	erased // erased or faintly marked: judgeErasures turns it into empty or doubtful
)

// bubble is a bubble on the flat page.
type bubble struct {
	point         // the centre on the flat page, which align corrects
	printed point // the centre as the layout has it
	found   bool  // its whole ring is there
	ink     ink
	verdict verdict
	// strayInk says that the bubble is doubtful because of ink on its ring or near it.
	strayInk bool
}

func (b bubble) isMarked() bool { return b.verdict == marked }

// holdsInk reports whether there is more inside the bubble than a dot.
func (b bubble) holdsInk() bool { return b.isMarked() || b.ink.mean >= 0.04 }

// byField splits a page's bubbles into a subslice for each field.
func byField(fields []layout.Field, bubbles []bubble) [][]bubble {
	parts := make([][]bubble, len(fields))
	for i, f := range fields {
		count := 0
		for _, row := range f.Groups {
			count += len(row.X)
		}
		parts[i], bubbles = bubbles[:count], bubbles[count:]
	}
	return parts
}

// bubblesOf lists the bubbles in the order of layout.AnswerSheet.Bubbles.
func bubblesOf(fields []layout.Field) []bubble {
	var bubbles []bubble
	for _, f := range fields {
		for _, row := range f.Groups {
			for _, x := range row.X {
				at := point{X: x, Y: row.Y}
				bubbles = append(bubbles, bubble{point: at, printed: at})
			}
		}
	}
	return bubbles
}

// A bubble is looked for this many pixels each way: 2.5 mm, which is well short of the next one.
const (
	slack     = 10
	slackSide = 2*slack + 1
)

// fits holds how well a ring fits at each offset from a bubble's expected centre.
type fits [slackSide * slackSide]int32

// circle returns count offsets into f.pix, from a centre to points evenly spaced at a radius in millimetres.
func (f *flatPage) circle(radius float64, count int) []int {
	offsets := make([]int, count)
	for i := range offsets {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		offsets[i] = int(math.Round(radius*perMM*sin))*f.stride + int(math.Round(radius*perMM*cos))
	}
	return offsets
}

// ringFits scores each offset by the ink on the ring less the ink just outside it. A filled bubble scores well too.
func (f *flatPage) ringFits(at point, ring, outside []int) (scores fits) {
	corner := f.pixel(at) - slack*f.stride - slack
	for i := range ring {
		for y := range slackSide {
			row := (*[slackSide]int32)(scores[y*slackSide:])
			on := (*[slackSide]uint8)(f.pix[corner+y*f.stride+ring[i]:])
			off := (*[slackSide]uint8)(f.pix[corner+y*f.stride+outside[i]:])
			for x := range row {
				row[x] += int32(on[x]) - int32(off[x])
			}
		}
	}
	return scores
}

// best returns the index of the highest score that is at most reach pixels, across and down, from the index near.
func (scores *fits) best(near, reach int) int {
	best := near
	for y := max(0, near/slackSide-reach); y <= min(slackSide-1, near/slackSide+reach); y++ {
		for x := max(0, near%slackSide-reach); x <= min(slackSide-1, near%slackSide+reach); x++ {
			if scores[y*slackSide+x] > scores[best] {
				best = y*slackSide + x
			}
		}
	}
	return best
}

// align moves each bubble's centre onto its printed ring. On a bowed or creased page, the markers give positions only
// to a millimetre or two. The offset comes mainly from the neighbouring bubbles, since a mark can hide its own ring.
func (f *flatPage) align(bubbles []bubble) (reason Reason, failed bool) {
	const neighbourhood, samples = 14, 20 // millimetres; points on a ring
	ring, outside := f.circle(layout.BubbleRadius, samples), f.circle(layout.BubbleRadius+0.85, samples)
	own := make([]fits, len(bubbles))
	for i, b := range bubbles {
		own[i] = f.ringFits(b.point, ring, outside)
		// Normalise the scores: a filled bubble scores high at many offsets, and must not outvote the empty bubbles.
		peak := max(slices.Max(own[i][:]), 25*samples)
		for at := range own[i] {
			own[i][at] = own[i][at] << 10 / peak
		}
	}
	for i := range bubbles {
		var agreed fits
		for j := range bubbles {
			if distance(bubbles[i].printed, bubbles[j].printed) < neighbourhood {
				for at, score := range &own[j] {
					agreed[at] += score
				}
			}
		}
		offset := own[i].best(agreed.best(len(agreed)/2, slack), 1)
		centre := f.pixel(bubbles[i].point) + (offset/slackSide-slack)*f.stride + offset%slackSide - slack
		bubbles[i].X = (float64(centre%f.stride)+0.5)/perMM - margin
		bubbles[i].Y = (float64(centre/f.stride)+0.5)/perMM - margin
	}
	return f.checkRings(bubbles)
}

// checkRings sets f.ring, and found for each bubble whose ring is whole, not broken or paled by a tear, fold or glare.
// failed is true if the rings are too faint or many are broken, and only then does reason mean anything.
func (f *flatPage) checkRings(bubbles []bubble) (reason Reason, failed bool) {
	const faintest = 0.2 // any fainter, and a tick in pencil would not show
	if len(bubbles) == 0 {
		return 0, false
	}
	arcs, contrasts := make([][]float64, len(bubbles)), make([]float64, len(bubbles))
	for i, b := range bubbles {
		arcs[i] = f.arcs(b.point)
		contrasts[i] = quantile(arcs[i], 0.5) - f.dark(b.point)
	}
	f.ring = quantile(contrasts, 0.7)
	if f.ring < faintest {
		return Blurred, true
	}
	lost := 0
	for i := range bubbles {
		bubbles[i].found = slices.Min(arcs[i]) > 0.3*f.ring && quantile(arcs[i], 0.5) > 0.6*f.ring
		if !bubbles[i].found {
			lost++
		}
	}
	return Distorted, lost > 3+len(bubbles)/6
}

// arcs returns how dark each eighth of a bubble's ring is, from 0 to 1.
func (f *flatPage) arcs(centre point) []float64 {
	arcs := make([]float64, 8)
	for i, ray := range rays {
		if i%2 == 0 {
			darkest := 0.0
			for _, aside := range []float64{-0.25, 0, 0.25} {
				darkest = max(darkest, f.dark(ray.from(centre, layout.BubbleRadius+aside)))
			}
			arcs[i*len(arcs)/len(rays)] += darkest * float64(2*len(arcs)) / float64(len(rays))
		}
	}
	return arcs
}

// ray is a direction, as a vector of length 1.
type ray point

func (r ray) from(centre point, length float64) point {
	return point{X: centre.X + length*r.X, Y: centre.Y + length*r.Y}
}

// rays are evenly spaced directions, starting from the right and going clockwise on the page.
var rays = func() (all [48]ray) {
	for i := range all {
		all[i].Y, all[i].X = math.Sincos(2 * math.Pi * float64(i) / float64(len(all)))
	}
	return all
}()

package scan

import (
	"math"
	"slices"
)

// stroke is the ink that stands out from the rest of a bubble's inside.
type stroke struct {
	inked    []point
	length   float64 // from end to end, in millimetres
	area     float64 // in square millimetres
	darkness float64
}

func strokeIn(k *ink) stroke {
	darkest := slices.Max(k.pixels) - k.floor
	if darkest < k.faint {
		return stroke{}
	}
	var inked []point
	for i, v := range k.pixels {
		if v-k.floor >= max(k.faint, 0.4*darkest) {
			inked = append(inked, disc()[i])
		}
	}
	s := stroke{inked: inked, area: float64(len(inked)) / (perMM * perMM), darkness: quantile(k.pixels, 0.94) - k.floor}
	// A few specks of dust, however far apart, are no stroke.
	specks := s.area < 0.3 || s.area < 0.55 && k.mean < 0.018
	for i := 0; i < len(inked) && !specks; i++ {
		for _, other := range inked[:i] {
			s.length = max(s.length, distance(inked[i], other))
		}
	}
	return s
}

// onBarePaper reports whether the rest of the bubble is clean, apart from the stroke's own blur. A copier turns an
// erased bubble into dark specks, and specks that touch can look like a stroke.
func (s stroke) onBarePaper(k *ink) bool {
	var squares []float64
	for i, v := range k.pixels {
		if !slices.ContainsFunc(s.inked, func(p point) bool { return touch(p, disc()[i]) }) {
			squares = append(squares, v*v)
		}
	}
	return len(squares) > 0 && math.Sqrt(mean(squares)) < 0.05*s.darkness+k.faint/3
}

// touch reports whether two pixels, given by their places in millimetres, are the same or share a side.
func touch(a, b point) bool { return distance(a, b) < 1.2/perMM }

// unbroken reports whether at least two thirds of the stroke's pixels are one connected piece.
func (s stroke) unbroken() bool {
	for rest := slices.Clone(s.inked); len(rest) > 0; {
		piece := []point{rest[0]}
		rest = rest[1:]
		for i := 0; i < len(piece); i++ {
			rest = slices.DeleteFunc(rest, func(p point) bool {
				touches := touch(p, piece[i])
				if touches {
					piece = append(piece, p)
				}
				return touches
			})
		}
		if 3*len(piece) >= 2*len(s.inked) {
			return true
		}
	}
	return false
}

// leavingStrokes is the strokes that leave a bubble.
type leavingStrokes struct {
	count   int
	share   float64 // the share of the bubble's circumference that the strokes cover
	crossed bool    // each stroke has another roughly opposite it, as in a cross
}

// strokesLeaving finds the strokes, of darkness least or more, that leave a bubble. It skips the directions of the
// filled bubbles in all, whose own ink may have spilled.
func strokesLeaving(b *bubble, all []bubble, least float64) leavingStrokes {
	var dark [len(rays)]bool
	for i, v := range b.ink.around {
		spilled := func(other bubble) bool {
			return other.ink.median > 0.1 && other.point != b.point && distance(other.point, rays[i].from(b.point, 3.5)) < 3.3
		}
		dark[i] = v >= least && !slices.ContainsFunc(all, spilled)
	}
	var s leavingStrokes
	var middles []float64
	for i := range dark {
		if !dark[i] {
			continue
		}
		s.share += 1 / float64(len(dark))
		if dark[(i+len(dark)-1)%len(dark)] {
			continue
		}
		width := 1
		for dark[(i+width)%len(dark)] {
			width++
		}
		middles = append(middles, (float64(i)+float64(width)/2)/float64(len(dark)))
	}
	s.count, s.crossed = len(middles), true
	for _, m := range middles {
		opposite := func(other float64) bool { return math.Abs(math.Abs(other-m)-0.5) < 0.1 }
		s.crossed = s.crossed && slices.ContainsFunc(middles, opposite)
	}
	return s
}

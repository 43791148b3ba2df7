package scan

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gametree/templates/layout"
)

const (
	// leastMarkers is how many of the ten markers must be found. The rest may be torn off, punched or written over.
	leastMarkers = 6
	// sureMarkers is a number of spots that is too large to lie in the markers' places by chance.
	sureMarkers = 8
)

// match pairs some spots with the markers of a page.
type match struct {
	pairs []pair
	code  layout.Code
	coded bool // the code was read at the place that the pairs predict
}

func (m match) has(seen point) bool {
	return slices.ContainsFunc(m.pairs, func(p pair) bool { return p.seen == seen })
}

// decoded returns the match with code and coded set. Left and right markers look alike, so it also tries them swapped.
func (m match) decoded(p plane) match {
	if m.code, m.coded = (placement{fitWarp(m.pairs), p}).readCode(); m.coded {
		return m
	}
	m.pairs = slices.Clone(m.pairs)
	for i := range m.pairs {
		m.pairs[i].page.X = layout.FrameWidth - m.pairs[i].page.X
	}
	m.code, m.coded = placement{fitWarp(m.pairs), p}.readCode()
	return m
}

// bestMatch returns the largest match whose code can be read, or else the largest match that is surely a page, or else
// an empty match. Each guess pairs four spots with four markers, and checks where the other markers then fall.
func bestMatch(p plane, spots []spot) match {
	const mostSpots, mostGuesses = 80, 50_000 // so that a page full of dots does not take long
	// Use solid spots only if too few have holes. Blurred markers lose their holes, but are still larger than bubbles.
	corners := slices.DeleteFunc(slices.Clone(spots), func(s spot) bool { return s.shape == solid })
	if len(corners) < leastMarkers {
		corners = spots[:min(len(spots), 20)]
	}
	if len(corners) < leastMarkers {
		return match{}
	}
	markers, guesses := layout.Markers(), 0
	var coded, uncoded match
	var tried [][]pair
	try := func(guess []pair) bool {
		guesses++
		m := match{pairs: pairMarkers(guess, markers, spots)}
		same := func(other []pair) bool { return slices.Equal(other, m.pairs) }
		if len(m.pairs) > len(coded.pairs) && !slices.ContainsFunc(tried, same) {
			tried = append(tried, m.pairs)
			if m = m.decoded(p); m.coded {
				coded = m
			} else if len(m.pairs) >= max(sureMarkers, len(uncoded.pairs)+1) {
				uncoded = m
			}
		}
		return len(coded.pairs) < len(markers) && guesses < mostGuesses
	}
	// The sides of two pages can make eight markers between them, but no more.
	isOnePage := func(m match) bool { return len(m.pairs) > sureMarkers }
	for _, quad := range markerQuadrilaterals() {
		more := placeCorners(quad, nil, corners[:min(len(corners), mostSpots)], try)
		if !more || len(coded.pairs) >= sureMarkers || isOnePage(uncoded) {
			break
		}
	}
	// A match with the wrong spots for all but one end of a page may still find the code at that end.
	if !coded.coded || isOnePage(uncoded) && len(uncoded.pairs) > len(coded.pairs) {
		return uncoded
	}
	return coded
}

// markerQuadrilaterals returns every four markers that make a convex quadrilateral, clockwise, the largest first.
var markerQuadrilaterals = sync.OnceValue(func() (quads [][4]point) {
	bearing := func(p point) float64 { return math.Atan2(p.Y-pageCentre.Y, p.X-pageCentre.X) }
	m := layout.Markers()
	slices.SortFunc(m, func(a, b point) int { return cmp.Compare(bearing(a), bearing(b)) })
	for d := range m {
		for c := range d {
			for b := range c {
				for a := range b {
					quads = append(quads, [4]point{m[a], m[b], m[c], m[d]})
				}
			}
		}
	}
	smallestTriangle := func(q [4]point) float64 {
		return min(turn(q[0], q[1], q[2]), turn(q[1], q[2], q[3]), turn(q[2], q[3], q[0]), turn(q[3], q[0], q[1]))
	}
	slices.SortStableFunc(quads, func(a, b [4]point) int { return cmp.Compare(smallestTriangle(b), smallestTriangle(a)) })
	return slices.DeleteFunc(quads, func(q [4]point) bool { return smallestTriangle(q) <= 0 })
})

// turn is twice the area of a triangle. It is positive if its corners are clockwise.
func turn(a, b, c point) float64 { return (b.X-a.X)*(c.Y-b.Y) - (b.Y-a.Y)*(c.X-b.X) }

// placeCorners calls try with each way to extend chosen to a spot for each corner of quad. It stops, and returns false,
// once try does. A mirror image counts, since a front camera or a PDF's matrix may make one.
func placeCorners(quad [4]point, chosen, spots []spot, try func([]pair) bool) bool {
	if len(chosen) == len(quad) {
		var guess [4]pair
		for i, s := range chosen {
			guess[i] = pair{quad[i], s.point}
		}
		return try(guess[:])
	}
	chosen = append(chosen, spot{})
	for _, s := range spots {
		chosen[len(chosen)-1] = s
		if inProportion(quad, chosen) && !placeCorners(quad, chosen, spots, try) {
			return false
		}
	}
	return true
}

// inProportion reports whether the last spot's distance from each other spot, in marker sizes, is about the distance
// between the matching corners of the quadrilateral.
func inProportion(quad [4]point, spots []spot) bool {
	last := len(spots) - 1
	for i, s := range spots[:last] {
		small, large := min(s.radius, spots[last].radius), max(s.radius, spots[last].radius)
		scale := (small + large) / 2 / layout.MarkerRadius
		ratio := distance(s.point, spots[last].point) / distance(quad[i], quad[last]) / scale
		if ratio < 0.65 || ratio > 1.45 || large > 2*small {
			return false
		}
	}
	return true
}

// pairMarkers pairs each marker with a spot of the right size at the place that a guess predicts. It returns nil if too
// few markers get a spot.
func pairMarkers(guess []pair, markers []point, spots []spot) []pair {
	const tolerance = 6 // millimetres, for a page that is bowed or folded
	smallest, largest := 0.75, 1.35
	for range 2 {
		h := fitHomography(guess)
		guess = nil
		var sizes []float64
		for _, marker := range markers {
			expected, scale := h.apply(marker), math.Abs(h.scale(marker))
			size := func(s spot) float64 { return s.radius / (scale * layout.MarkerRadius) }
			i := slices.IndexFunc(spots, func(s spot) bool {
				return distance(s.point, expected) < tolerance*scale && size(s) > smallest && size(s) < largest
			})
			if i >= 0 && !slices.ContainsFunc(guess, func(p pair) bool { return p.seen == spots[i].point }) {
				guess, sizes = append(guess, pair{marker, spots[i].point}), append(sizes, size(spots[i]))
			}
		}
		if len(guess) < leastMarkers {
			return nil
		}
		// A punched hole is smaller than the other markers, and one that has run into a marker is larger.
		usual := quantile(sizes, 0.5)
		smallest, largest = 0.87*usual, 1.11*usual
	}
	return guess
}

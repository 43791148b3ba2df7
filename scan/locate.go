package scan

import (
	"cmp"
	"errors"
	"iter"
	"math"
	"math/bits"
	"slices"

	"gametree/templates/layout"
)

// leastMarkers is how many of the ten must be found. The rest may be torn off or written over.
const leastMarkers = 6

var pageCentre = point{X: layout.FrameWidth / 2, Y: layout.FrameHeight / 2}

// placement is where a page lies in a picture.
type placement struct {
	*warp
	picture plane // shrunk as far as keeps every stroke of a pen
}

func (p placement) lightness(at point) float64 {
	seen, by := p.apply(at), float64(p.picture.shrunk)
	return p.picture.at(seen.X/by, seen.Y/by)
}

// shows reports whether every field is within the picture.
func (p placement) shows(fields []layout.Field) bool {
	for _, f := range fields {
		for _, corner := range f.Area.Corners() {
			seen, by := p.apply(corner), float64(p.picture.shrunk)
			if seen.X < 0 || seen.Y < 0 || seen.X/by > float64(p.picture.width) || seen.Y/by > float64(p.picture.height) {
				return false
			}
		}
	}
	return true
}

// locate finds the page in a picture, and reads its code. It looks in a small
// copy first, which is enough unless the page is far off or partly spoilt.
func locate(full plane) (placement, layout.Code, error) {
	const searchSide, enough = 1500, 3.5 // pixels; and pixels to a millimetre, to keep every stroke of a pen
	copies := []plane{full}
	for max(copies[0].width, copies[0].height) >= searchSide {
		copies = slices.Insert(copies, 0, copies[0].halved())
	}
	w, code, err := search(copies[0])
	if err != nil && !errors.Is(err, ErrBlank) && len(copies) > 1 {
		var closer error
		w, code, closer = search(copies[1])
		if !errors.Is(closer, ErrNotASheet) {
			err = closer
		}
	}
	if err != nil {
		return placement{}, code, err
	}
	for len(copies) > 1 && math.Abs(w.scale(pageCentre))/float64(copies[0].shrunk) < enough {
		copies = copies[1:]
	}
	return placement{w, copies[0]}, code, nil
}

func search(p plane) (*warp, layout.Code, error) {
	if min(p.width, p.height) < 64 {
		return nil, layout.Code{}, ErrNotASheet
	}
	spots, inked := findSpots(p)
	most := 0
	for pairs := range matches(spots) {
		most = max(most, len(pairs))
		w := fitWarp(pairs)
		if code, sound := (placement{w, p}).readCode(); sound {
			return w, code, nil
		}
	}
	// A sheet that is cut off is near, so its markers are larger than any letter o.
	isLetter := func(s spot) bool { return s.radius < float64(max(p.width, p.height)*p.shrunk)/135 }
	err := ErrNotASheet
	switch {
	case most >= 8:
		err = &Rejection{Reason: Blurred}
	case len(slices.DeleteFunc(withHoles(spots), isLetter)) >= 3:
		err = &Rejection{Reason: CutOff}
	case inked < 0.0005:
		err = ErrBlank
	}
	return nil, layout.Code{}, err
}

func withHoles(spots []spot) []spot {
	return slices.DeleteFunc(slices.Clone(spots), func(s spot) bool { return !s.holed })
}

// matches yields the ways in which enough of the spots can be the markers. Each guess takes four
// spots for two markers of each side, the likeliest spots first, and sees where the others fall.
func matches(spots []spot) iter.Seq[[]pair] {
	markers := layout.Markers()
	sides := [][2]int{{0, 3}, {0, 2}, {1, 3}, {1, 2}, {0, 1}, {2, 3}} // two of a side's four, the furthest apart first
	return func(yield func([]pair) bool) {
		var tried [][]pair
		quads := quadrilaterals(spots)
		for _, quad := range quads[:min(len(quads), 40)] {
			for choice := range len(sides) * len(sides) * 8 {
				left, right, turn := sides[choice/8/len(sides)], sides[choice/8%len(sides)], choice%8
				var guess [4]pair
				var radii [4]float64
				for i, marker := range [4]int{left[0], 4 + right[0], 4 + right[1], left[1]} {
					corner := (turn + i) % 4
					if turn >= 4 { // in a mirror, as a front camera or a PDF's matrix may have it
						corner = (turn + 4 - i) % 4
					}
					guess[i], radii[i] = pair{markers[marker], quad[corner].point}, quad[corner].radius
				}
				if !inProportion(guess, radii) {
					continue
				}
				pairs := gather(guess[:], markers, spots)
				if pairs == nil || slices.ContainsFunc(tried, func(t []pair) bool { return slices.Equal(t, pairs) }) {
					continue
				}
				tried = append(tried, pairs)
				if !yield(pairs) {
					return
				}
			}
		}
	}
}

// inProportion is a quick test that the spots of a guess are as far apart, for their size, as its markers.
func inProportion(guess [4]pair, radii [4]float64) bool {
	for i, a := range guess {
		b, scale := guess[(i+1)%4], (radii[i]+radii[(i+1)%4])/2/layout.MarkerRadius
		if ratio := distance(a.seen, b.seen) / distance(a.page, b.page) / scale; ratio < 0.55 || ratio > 1.6 {
			return false
		}
	}
	return true
}

// quadrilaterals returns each four of the spots that are in convex position, clockwise, the largest first.
// If enough spots have holes, it keeps to those.
func quadrilaterals(spots []spot) [][4]spot {
	if holed := withHoles(spots); len(holed) >= leastMarkers {
		spots = holed
	}
	type sized struct {
		quad [4]spot
		area float64
	}
	var all []sized
	for chosen := 0; chosen < 1<<len(spots) && len(spots) >= leastMarkers; chosen++ {
		if bits.OnesCount(uint(chosen)) != 4 {
			continue
		}
		var quad []spot
		for i, s := range spots {
			if chosen>>i&1 != 0 {
				quad = append(quad, s)
			}
		}
		if area := arrange(quad); area > 0 {
			all = append(all, sized{[4]spot(quad), area})
		}
	}
	slices.SortStableFunc(all, func(a, b sized) int { return cmp.Compare(b.area, a.area) })
	quads := make([][4]spot, len(all))
	for i := range all {
		quads[i] = all[i].quad
	}
	return quads
}

// arrange puts four spots in clockwise order, and returns the smallest triangle that three of them make.
// That is not positive unless they are convex.
func arrange(quad []spot) float64 {
	var centre point
	for _, s := range quad {
		centre.X, centre.Y = centre.X+s.X/4, centre.Y+s.Y/4
	}
	bearing := func(s spot) float64 { return math.Atan2(s.Y-centre.Y, s.X-centre.X) }
	slices.SortFunc(quad, func(a, b spot) int { return cmp.Compare(bearing(a), bearing(b)) })
	least := math.Inf(1)
	for i, a := range quad {
		b, c := quad[(i+1)%4], quad[(i+2)%4]
		least = min(least, (b.X-a.X)*(c.Y-b.Y)-(b.Y-a.Y)*(c.X-b.X))
	}
	return least
}

// gather pairs each marker with the spot of its size that lies where a guess puts it. It returns nil if too few do.
func gather(guess []pair, markers []point, spots []spot) []pair {
	const tolerance = 6 // millimetres, for a page that is bowed or folded
	for range 2 {
		h := fitHomography(guess)
		guess = nil
		for _, marker := range markers {
			expected, scale := h.apply(marker), math.Abs(h.scale(marker))
			i := slices.IndexFunc(spots, func(s spot) bool {
				size := s.radius / (scale * layout.MarkerRadius)
				return distance(s.point, expected) < tolerance*scale && size > 0.75 && size < 1.35
			})
			if i >= 0 {
				guess = append(guess, pair{marker, spots[i].point})
			}
		}
		if len(guess) < leastMarkers {
			return nil
		}
	}
	return guess
}

// readCode reads the code from whichever strip has each half of it whole, or from both together.
func (p placement) readCode() (layout.Code, bool) {
	const half = layout.CodeBits / 2
	for _, shift := range []point{{}, {Y: 0.9}, {Y: -0.9}, {X: 1.2}, {X: -1.2}} {
		top, bottom := p.readStrip(0, shift), p.readStrip(1, shift)
		threshold := 0.55 * quantile(slices.Concat(top[:], bottom[:]), 0.87)
		for _, weights := range [][2]float64{{0.5, 0.5}, {1, 1}, {0, 0}, {1, 0}, {0, 1}} { // of the top, in each half
			var black [layout.CodeBits]bool
			for i := range black {
				black[i] = weights[i/half]*top[i]+(1-weights[i/half])*bottom[i] > threshold
			}
			if code, sound := layout.ParseCode(black); sound {
				return code, true
			}
		}
	}
	return layout.Code{}, false
}

// readStrip returns how dark each cell is, against the paper above and below the strip.
func (p placement) readStrip(strip int, shift point) (darkness [layout.CodeBits]float64) {
	for bit := range darkness {
		at := layout.CodeCell(strip, bit).Centre()
		at.X, at.Y = at.X+shift.X, at.Y+shift.Y
		middle := float64(strip)*layout.FrameHeight + shift.Y
		paper := max(p.lightness(point{X: at.X, Y: middle - 4.2}), p.lightness(point{X: at.X, Y: middle + 4.2}), 1)
		ink := p.lightness(point{X: at.X - 0.5, Y: at.Y}) + p.lightness(point{X: at.X + 0.5, Y: at.Y})
		darkness[bit] = 1 - ink/2/paper
	}
	return darkness
}

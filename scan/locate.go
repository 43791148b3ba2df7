package scan

import (
	"math"
	"slices"

	"gametree/templates/layout"
)

var pageCentre = point{X: layout.FrameWidth / 2, Y: layout.FrameHeight / 2}

// placement is where a page lies in a picture.
type placement struct {
	*warp
	picture plane // the picture, shrunk as far as it can be without losing a pen's stroke
}

func (p placement) lightness(at point) float64 {
	seen, by := p.apply(at), float64(p.picture.shrunk)
	return p.picture.at(seen.X/by, seen.Y/by)
}

// shows reports whether some points of the page are all within the picture.
func (p placement) shows(points []point) bool {
	width, height := float64(p.picture.width*p.picture.shrunk), float64(p.picture.height*p.picture.shrunk)
	return !slices.ContainsFunc(points, func(at point) bool {
		seen := p.apply(at)
		return seen.X != clamp(seen.X, width) || seen.Y != clamp(seen.Y, height)
	})
}

// resolution returns how many of the picture's own pixels there are to a millimetre of the page.
func (w *warp) resolution() float64 { return math.Abs(w.scale(pageCentre)) }

// located is a page whose code was read.
type located struct {
	placement
	code layout.Code
}

// locate finds every page in a picture, and returns an error for each page whose code cannot be read. It searches a
// shrunken copy first, which is enough if one page fills the picture and nothing else looks like a marker.
func locate(full plane) (pages []located, unread []error) {
	const searchSide, enough = 1500, 3.5 // pixels; and pixels to a millimetre, to keep every stroke of a pen
	if min(full.width, full.height) < 64 {
		return nil, []error{ErrNotASheet}
	}
	copies := []plane{full}
	for max(copies[0].width, copies[0].height) >= searchSide && min(copies[0].width, copies[0].height) >= 128 {
		copies = slices.Insert(copies, 0, copies[0].halved())
	}
	for _, p := range copies[:min(2, len(copies))] {
		var rejected []error
		if pages, rejected = search(p, pages); len(rejected) >= len(unread) || len(pages) > 0 {
			unread = rejected
		}
		covered := 0.0 // the share of the picture
		for _, page := range pages {
			covered += square(page.resolution()) * layout.FrameWidth * layout.FrameHeight / float64(full.width*full.height)
		}
		if covered > 0.6 && len(unread) == 0 {
			break
		}
	}
	for i, page := range pages {
		sharp := func(p plane) bool { return p.shrunk == 1 || page.resolution()/float64(p.shrunk) >= enough }
		pages[i].picture = copies[slices.IndexFunc(copies, sharp)]
	}
	switch {
	case len(pages)+len(unread) > 0:
		return pages, unread
	case isBlank(copies[0]):
		return nil, []error{ErrBlank}
	}
	return nil, []error{ErrNotASheet}
}

// search returns the known pages followed by any more that it finds in a picture. It also returns a Rejection for each
// page whose code cannot be read, or that is partly out of view.
func search(p plane, known []located) (pages []located, unread []error) {
	pages, spots := known, findSpots(p)
	for _, page := range pages {
		spots = page.without(spots)
	}
	for {
		match := bestMatch(p, spots)
		if match.pairs == nil {
			break
		}
		place := placement{fitWarp(match.pairs), p}
		markers := slices.DeleteFunc(slices.Clone(spots), func(s spot) bool { return !match.has(s.point) })
		rest := slices.DeleteFunc(place.without(spots), func(s spot) bool { return match.has(s.point) })
		if !match.coded && !markersStandOut(markers, spots, rest) {
			break
		}
		if match.coded {
			pages = append(pages, located{place, match.code})
		} else {
			unread = append(unread, &Rejection{Reason: place.whyNoCode(markers)})
		}
		spots = rest
	}
	// A few leftover markers, larger than any printed letter o, show a page that is partly out of view.
	least := float64(max(p.width, p.height)*p.shrunk) / 135
	for _, page := range pages {
		least = min(least, 0.6*layout.MarkerRadius*page.resolution())
	}
	if len(slices.DeleteFunc(ofShape(spots, holed), func(s spot) bool { return s.radius < least })) >= 3 {
		unread = append(unread, &Rejection{Reason: CutOff})
	}
	return pages, unread
}

// markersStandOut reports whether the markers are over a third of the large spots on their page. rest is the spots that
// are not on the page. Among many spots of one size, some would lie in the markers' places by chance.
func markersStandOut(markers, all, rest []spot) bool {
	large := func(spots []spot) int {
		smaller := func(s spot) bool { return s.radius < 0.87*markers[len(markers)/2].radius }
		return len(slices.DeleteFunc(slices.Clone(spots), smaller))
	}
	return large(all)-large(rest) < 3*len(markers)
}

// whyNoCode says why the code of a page with these markers cannot be read.
func (p placement) whyNoCode(markers []spot) Reason {
	switch {
	case 2*len(ofShape(markers, hollow)) > len(markers):
		return Hollowed
	case 2*len(ofShape(markers, holed)) <= len(markers): // a blur fills the holes before it spoils the code
		return Blurred
	case !p.shows(layout.Markers()):
		return CutOff
	}
	return CodeSpoilt
}

// without returns the spots that are not on the page.
func (p placement) without(spots []spot) []spot {
	const border = 7 // millimetres
	frame := layout.Box{X: -border, Y: -border, Width: layout.FrameWidth + 2*border, Height: layout.FrameHeight + 2*border}
	corners := frame.Corners()
	for i := range corners {
		corners[i] = p.apply(corners[i])
	}
	centre := p.apply(pageCentre)
	return slices.DeleteFunc(slices.Clone(spots), func(s spot) bool {
		for i, a := range corners {
			if b := corners[(i+1)%len(corners)]; turn(a, b, s.point)*turn(a, b, centre) < 0 {
				return false
			}
		}
		return true
	})
}

// isBlank reports whether a picture is of paper with nothing on it but specks. Its very edge is
// left out, where a scanner shows shadows, staples and punched holes.
func isBlank(p plane) bool {
	const faint, darkestPaper = 0.85, 64
	light := p.light()
	if slices.Max(light.pix) < darkestPaper {
		return false
	}
	width, height := float64(p.width), float64(p.height)
	edge, speck := max(width, height)/18, square(max(width, height)/220) // on A4, 16 mm and 1.8 mm²
	for i, b := range findBlobs(p, light, faint) {
		x, y := b.x/b.n, b.y/b.n
		if b.parent == i && b.n > speck && min(x, y, width-x, height-y) > edge {
			return false
		}
	}
	return true
}

package scan

import (
	"slices"

	"gametree/templates/layout"
)

// patch is the 4×4 pixels of a square of a picture, sorted from dark to light.
type patch [16]uint8

// patchAt returns the square of the picture about a point of the page.
func (w *warp) patchAt(picture plane, at point) (p patch) {
	const side = 4
	seen := w.apply(at)
	x, y := clamp(seen.X-side/2, float64(picture.width-side)), clamp(seen.Y-side/2, float64(picture.height-side))
	for i := range side {
		copy(p[i*side:], picture.row(int(y) + i)[int(x):][:side])
	}
	slices.Sort(p[:])
	return p
}

// blackAndWhite reports whether a picture of a page has only black and white. Compressing or resizing such
// a picture gives it greys along its edges, so only areas count: the paper has no grain, and the marks no shade.
func (w *warp) blackAndWhite(picture plane, bubbles []bubble) bool {
	var counts [256]int
	all := 0
	for y := 8.0; y < layout.FrameHeight; y += 12 {
		for x := 8.0; x < layout.FrameWidth; x += 12 {
			for _, v := range w.patchAt(picture, point{X: x, Y: y}) {
				counts[v]++
				all++
			}
		}
	}
	white := slices.Index(counts[:], slices.Max(counts[:]))
	if 2*counts[white] < all {
		return false
	}
	black := white
	for _, marker := range layout.Markers() {
		marker.X += (layout.MarkerRadius + layout.MarkerHole) / 2
		black = min(black, int(w.patchAt(picture, marker)[8]))
	}
	const distinct, even = 10, 40 // levels: from black or white, and within a patch of one shade
	blacks, shades := 0, 0
	for _, b := range bubbles {
		for i := 0; i < len(rays) && b.ink.mean > 0.02; i += len(rays) / 8 {
			p := w.patchAt(picture, rays[i].from(b.point, 0.9))
			darkest, lightest := int(p[0]), int(p[len(p)-1])
			if lightest < black+distinct {
				blacks++
			} else if darkest > black+distinct && lightest < white-distinct && lightest-darkest < even {
				shades++
			}
		}
	}
	return shades < 8 || shades < blacks/4
}

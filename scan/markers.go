package scan

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"gametree/templates/layout"
)

type point = layout.Point

// inkBelow is the share of the light under which a pixel is taken for print, even a pale copy's.
const inkBelow = 0.7

// spot is a round patch of ink.
type spot struct {
	point          // in the picture's own pixels
	radius float64 // also in the picture's own pixels
	shape  shape
}

// shape says whether a spot is solid, has a hole or is only an outline.
type shape uint8

const (
	solid  shape = iota // a filled bubble, a punched hole or a blurred marker
	holed               // a marker
	hollow              // the two outlines that a scanner app's filter may leave of a marker
)

func ofShape(spots []spot, wanted shape) []spot {
	return slices.DeleteFunc(slices.Clone(spots), func(s spot) bool { return s.shape != wanted })
}

// blob is a connected patch of n dark pixels, kept as sums of x, y, x², xy and y², which give its centre and ellipse.
type blob struct {
	parent              int // the blob's own index, or that of the blob that it was merged into
	n, x, y, xx, xy, yy float64
}

// run is a stretch of dark pixels in a row.
type run struct{ from, to, blob int }

// findSpots returns the round patches that could be markers (the black rings at a sheet's edges), likeliest first.
func findSpots(p plane) (spots []spot) {
	const most = 400
	side, light := float64(max(p.width, p.height)), p.light()
	for i, b := range findBlobs(p, light, inkBelow) {
		if b.parent != i || b.n < 8 {
			continue
		}
		s, round := b.spot(p, light)
		if round && s.radius > side/350 && s.radius < side/20 {
			scale := float64(p.shrunk)
			spots = append(spots, spot{point{X: s.X * scale, Y: s.Y * scale}, s.radius * scale, s.shape})
		}
	}
	rank := func(s spot) float64 {
		if s.shape == holed {
			return 2 * s.radius
		}
		return s.radius
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(rank(b), rank(a)) })
	return spots[:min(len(spots), most)]
}

// light returns a small picture of the light that falls on a picture's paper.
func (p plane) light() plane {
	light := p.halved()
	// Shrink until nine pixels are wider than a marker, so that closing removes the markers.
	for max(light.width, light.height) > 200 && min(light.width, light.height) >= 4 {
		light = light.halved()
	}
	return light.closed()
}

// findBlobs returns the connected patches of pixels darker than a share of the light. Only a blob that is its own
// parent is a whole patch: the others have been merged into their parents.
func findBlobs(p, light plane, share float64) []blob {
	cell := light.shrunk / p.shrunk
	var blobs []blob
	root := func(i int) int {
		for blobs[i].parent != i {
			blobs[i].parent = blobs[blobs[i].parent].parent
			i = blobs[i].parent
		}
		return i
	}
	var above, runs []run
	bright := uint64(0xC0C0C0C0C0C0C0C0) // eight pixels that all have these bits are lighter than any limit
	if 255*share > 0xC0 {
		bright = 0xE0E0E0E0E0E0E0E0
	}
	limits := make([]uint8, p.width)
	for y := range p.height {
		if y%cell == 0 && y/cell < light.height {
			for x, paper := range light.row(y / cell) {
				limit := uint8(share * float64(paper))
				for i := range cell {
					limits[x*cell+i] = limit
				}
			}
		}
		above, runs = runs, darkRuns(above[:0], p.row(y), limits, bright)
		first := 0
		for i := range runs {
			r := &runs[i]
			for first < len(above) && above[first].to <= r.from {
				first++
			}
			if first < len(above) && above[first].from < r.to {
				r.blob = root(above[first].blob)
			} else {
				r.blob, blobs = len(blobs), append(blobs, blob{parent: len(blobs)})
			}
			blobs[r.blob].add(blobOf(*r, y))
			for j := first + 1; j < len(above) && above[j].from < r.to; j++ {
				if other := root(above[j].blob); other != r.blob {
					blobs[r.blob].add(blobs[other])
					blobs[other].parent = r.blob
				}
			}
		}
	}
	return blobs
}

func darkRuns(runs []run, row, limits []uint8, bright uint64) []run {
	limits = limits[:len(row)]
	for x := 0; x < len(row); x++ {
		if x+8 <= len(row) && binary.LittleEndian.Uint64(row[x:])&bright == bright {
			x += 7
			continue
		}
		if row[x] >= limits[x] {
			continue
		}
		from := x
		for x < len(row) && row[x] < limits[x] {
			x++
		}
		runs = append(runs, run{from: from, to: x})
	}
	return runs
}

func blobOf(r run, line int) blob {
	n, x, y := float64(r.to-r.from), float64(r.from+r.to)/2, float64(line)+0.5
	return blob{n: n, x: n * x, y: n * y, xx: n * (x*x + n*n/12), xy: n * x * y, yy: n * (y*y + 1.0/12)}
}

func (b *blob) add(o blob) {
	b.n, b.x, b.y, b.xx, b.xy, b.yy = b.n+o.n, b.x+o.x, b.y+o.y, b.xx+o.xx, b.xy+o.xy, b.yy+o.yy
}

// spot returns a blob as a spot in p's pixels, and whether it is a disc or a ring, at any tilt, with paper around it.
func (b blob) spot(p, light plane) (spot, bool) {
	x, y := b.x/b.n, b.y/b.n
	xx, xy, yy := b.xx/b.n-x*x, b.xy/b.n-x*y, b.yy/b.n-y*y
	spread := math.Sqrt(max(xx*yy-xy*xy, 1e-9))
	if xx+yy > 2.8*spread {
		return spot{}, false
	}
	// The square root of the moments takes a circle to the blob's ellipse, whose edge is then at 2 for a disc.
	norm := math.Sqrt(xx + yy + 2*spread)
	cell := float64(light.shrunk / p.shrunk)
	paper := light.at(x/cell, y/cell)
	dark := func(radius float64) (count int) {
		for i := 0; i < len(rays); i += len(rays) / 16 {
			sin, cos := rays[i].Y, rays[i].X
			dx, dy := ((xx+spread)*cos+xy*sin)/norm, (xy*cos+(yy+spread)*sin)/norm
			if p.at(x+radius*dx, y+radius*dy) < inkBelow*paper {
				count++
			}
		}
		return count
	}
	at := point{X: x, Y: y}
	// A disc fills the ellipse of its moments, and a marker 72% of it. Letters and outlines fill far less.
	if b.n/(4*math.Pi*spread) < 0.55 {
		twoRings := dark(math.Sqrt2) >= 14 && max(dark(0.62), dark(0.72), dark(0.82)) >= 13
		return spot{at, 1.55 * math.Sqrt(spread), hollow}, twoRings
	}
	onRight := func(radius float64) float64 { return p.at(x+radius*(xx+spread)/norm, y+radius*xy/norm) }
	s := spot{at, 1.9 * math.Sqrt(spread), solid}
	if p.at(x, y) > (paper+min(onRight(1.35), onRight(1.65)))/2 {
		s.shape = holed
	}
	// a letter has other ink beside it
	isLetter := s.radius < float64(max(p.width, p.height))/150 && dark(3)+dark(3.6) > 3
	return s, max(dark(1.35), dark(1.65)) >= 15 && dark(2.35) <= 2 && !isLetter
}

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
	radius float64 // likewise
	holed  bool    // it has a marker's hole
}

// blob is the sums over a connected patch of dark pixels, from which its centre and its ellipse follow.
type blob struct {
	parent              int // itself, unless it has joined another
	n, x, y, xx, xy, yy float64
}

// run is a stretch of dark pixels in a row.
type run struct{ from, to, blob int }

// findSpots returns the round patches of about a marker's size, the likeliest first,
// and the share of the picture that is ink.
func findSpots(p plane) (spots []spot, inked float64) {
	const most = 14
	side := float64(max(p.width, p.height))
	light := p.halved()
	for max(light.width, light.height) > 200 { // so that 9 of its pixels are wider than a marker
		light = light.halved()
	}
	light = light.closed()
	cell := light.shrunk / p.shrunk
	blobs := findBlobs(p, light, cell)
	for i, b := range blobs {
		if b.parent != i || b.n < 8 {
			continue
		}
		inked += b.n / float64(p.width*p.height)
		s, round := b.spot(p, light, cell)
		if round && s.radius > side/250 && s.radius < side/30 {
			scale := float64(p.shrunk)
			spots = append(spots, spot{point{X: s.X * scale, Y: s.Y * scale}, s.radius * scale, s.holed})
		}
	}
	rank := func(s spot) float64 {
		if s.holed {
			return 2 * s.radius
		}
		return s.radius
	}
	slices.SortStableFunc(spots, func(a, b spot) int { return cmp.Compare(rank(b), rank(a)) })
	return spots[:min(len(spots), most)], inked
}

// findBlobs joins the runs of dark pixels that touch.
func findBlobs(p, light plane, cell int) []blob {
	var blobs []blob
	root := func(i int) int {
		for blobs[i].parent != i {
			blobs[i].parent = blobs[blobs[i].parent].parent
			i = blobs[i].parent
		}
		return i
	}
	var above, runs []run
	limits := make([]uint8, p.width)
	for y := range p.height {
		if y%cell == 0 && y/cell < light.height {
			for x, paper := range light.row(y / cell) {
				limit := uint8(inkBelow * float64(paper))
				for i := range cell {
					limits[x*cell+i] = limit
				}
			}
		}
		above, runs = runs, darkRuns(above[:0], p.row(y), limits)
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

func darkRuns(runs []run, row, limits []uint8) []run {
	limits = limits[:len(row)]
	for x := 0; x < len(row); x++ {
		const bright = 0xC0C0C0C0C0C0C0C0 // eight pixels that are above any limit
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

// spot reports whether a blob is a disc or a thick ring, however it is tilted, with paper around it.
func (b blob) spot(p, light plane, cell int) (spot, bool) {
	x, y := b.x/b.n, b.y/b.n
	xx, xy, yy := b.xx/b.n-x*x, b.xy/b.n-x*y, b.yy/b.n-y*y
	spread := math.Sqrt(max(xx*yy-xy*xy, 1e-9))
	// A disc fills the ellipse of its moments, and a marker 72% of it. Letters and empty bubbles fill far less.
	if solid := b.n / (4 * math.Pi * spread); solid < 0.55 || xx+yy > 2.8*spread {
		return spot{}, false
	}
	// The square root of the moments takes a circle to the blob's ellipse, whose edge is then at 2 for a disc.
	norm := math.Sqrt(xx + yy + 2*spread)
	paper := light.at(x/float64(cell), y/float64(cell))
	dark := func(radius float64) (count int) {
		for i := range 16 {
			sin, cos := math.Sincos(float64(i) * math.Pi / 8)
			dx, dy := ((xx+spread)*cos+xy*sin)/norm, (xy*cos+(yy+spread)*sin)/norm
			if p.at(x+radius*dx, y+radius*dy) < inkBelow*paper {
				count++
			}
		}
		return count
	}
	holed := p.at(x, y) > (paper+p.at(x+1.35*(xx+spread)/norm, y+1.35*xy/norm))/2
	return spot{point{X: x, Y: y}, 1.9 * math.Sqrt(spread), holed}, dark(1.35) >= 15 && dark(2.35) <= 2
}

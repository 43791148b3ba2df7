package scan

import "math"

// homography is how a camera sees a flat page: x' = (h0·x + h1·y + h2) / (h6·x + h7·y + 1), and likewise y'.
type homography [8]float64

func (h *homography) apply(p point) point {
	w := h[6]*p.X + h[7]*p.Y + 1
	return point{X: (h[0]*p.X + h[1]*p.Y + h[2]) / w, Y: (h[3]*p.X + h[4]*p.Y + h[5]) / w}
}

// scale returns the pixels to a millimetre near a point of the page. It is negative in a mirror.
func (h *homography) scale(p point) float64 {
	o, right, down := h.apply(p), h.apply(point{X: p.X + 1, Y: p.Y}), h.apply(point{X: p.X, Y: p.Y + 1})
	area := (right.X-o.X)*(down.Y-o.Y) - (right.Y-o.Y)*(down.X-o.X)
	return math.Copysign(math.Sqrt(math.Abs(area)), area)
}

// pair is a point of the page, in millimetres, and where the picture shows that point, in pixels.
type pair struct{ page, seen point }

// fitHomography fits four pairs exactly, and more by least squares.
func fitHomography(pairs []pair) homography {
	normal := make([][]float64, 8)
	var cells [8][9]float64
	for i := range normal {
		normal[i] = cells[i][:]
	}
	for _, p := range pairs {
		x, y, u, v := p.page.X, p.page.Y, p.seen.X, p.seen.Y
		for _, row := range [2][9]float64{{x, y, 1, 0, 0, 0, -x * u, -y * u, u}, {0, 0, 0, x, y, 1, -x * v, -y * v, v}} {
			for i := range 8 {
				for j := range 9 {
					cells[i][j] += row[i] * row[j]
				}
			}
		}
	}
	return homography(solve(normal))
}

// solve returns the unknowns of linear equations, one to a row with the right side last, by Gaussian elimination. It
// overwrites rows. A singular system gives NaNs.
func solve(rows [][]float64) []float64 {
	n := len(rows)
	for i := range n {
		for j := i + 1; j < n; j++ {
			if math.Abs(rows[j][i]) > math.Abs(rows[i][i]) {
				rows[i], rows[j] = rows[j], rows[i]
			}
		}
		for j := i + 1; j < n; j++ {
			ratio := rows[j][i] / rows[i][i]
			for k := i; k <= n; k++ {
				rows[j][k] -= ratio * rows[i][k]
			}
		}
	}
	unknowns := make([]float64, n)
	for i := n - 1; i >= 0; i-- {
		rest := rows[i][n]
		for j := i + 1; j < n; j++ {
			rest -= rows[i][j] * unknowns[j]
		}
		unknowns[i] = rest / rows[i][i]
	}
	return unknowns
}

// warp maps millimetres on a page that is not quite flat to pixels in the picture: a homography, and a smooth
// correction that takes it through the anchors, which are the markers that were found.
type warp struct {
	homography
	anchors []point
	x, y    []float64 // each anchor's weight in the correction
}

// influence returns the share, from 0 to 1, of an anchor's correction that applies at a point.
func influence(anchor, p point) float64 {
	const reach = 130 // millimetres: a little more than the distance between markers
	return reach * reach / (reach*reach + square(anchor.X-p.X) + square(anchor.Y-p.Y))
}

func square(v float64) float64 { return v * v }

func distance(a, b point) float64 { return math.Sqrt(square(a.X-b.X) + square(a.Y-b.Y)) }

func fitWarp(pairs []pair) *warp {
	w := &warp{homography: fitHomography(pairs)}
	var xRows, yRows [][]float64
	for i, p := range pairs {
		row := make([]float64, len(pairs))
		for j, other := range pairs {
			row[j] = influence(other.page, p.page)
		}
		row[i] += 0.01 // so that a marker's own small error is not magnified
		projected := w.homography.apply(p.page)
		w.anchors = append(w.anchors, p.page)
		xRows = append(xRows, append(row[:len(row):len(row)], p.seen.X-projected.X))
		yRows = append(yRows, append(row[:len(row):len(row)], p.seen.Y-projected.Y))
	}
	w.x, w.y = solve(xRows), solve(yRows)
	return w
}

func (w *warp) apply(p point) point {
	seen := w.homography.apply(p)
	for i, anchor := range w.anchors {
		share := influence(anchor, p)
		seen.X, seen.Y = seen.X+share*w.x[i], seen.Y+share*w.y[i]
	}
	return seen
}

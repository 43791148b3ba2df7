package scan

import (
	"slices"

	"gametree/templates/layout"
)

// readCode reads the bars that say which paper and page this is. They are printed in a top and a bottom strip. It tries
// the strips' average, and then each half from either strip, and returns false if the checksum never holds.
func (p placement) readCode() (layout.Code, bool) {
	const half = layout.CodeBits / 2
	for _, shift := range []point{{}, {Y: 0.9}, {Y: -0.9}, {X: 1.2}, {X: -1.2}} {
		top, bottom := p.readStrip(0, shift), p.readStrip(1, shift)
		threshold := 0.55 * quantile(slices.Concat(top[:], bottom[:]), 0.87)
		for _, weights := range [][2]float64{{0.5, 0.5}, {1, 1}, {0, 0}, {1, 0}, {0, 1}} { // the top strip's weights
			var black [layout.CodeBits]bool
			for i := range black {
				black[i] = weights[i/half]*top[i]+(1-weights[i/half])*bottom[i] > threshold
			}
			if code, valid := layout.ParseCode(black); valid {
				return code, true
			}
		}
	}
	return layout.Code{}, false
}

// readStrip returns how dark each cell of strip 0 (top) or 1 (bottom) is against the paper, looking shift mm aside.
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

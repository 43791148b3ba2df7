package scan

import "gametree/templates/layout"

// The flat page covers the frame (the rectangle through the outer markers) down to its last field, and a margin.
const (
	perMM  = 4 // pixels to a millimetre
	margin = 8 // millimetres
)

// dimmest is the least light, out of 255, that evenLight corrects for. Any dimmer place is taken to have this much.
const dimmest = 8

// flatPage is the page as if it lay flat in an even light. Each pixel is the share of the light that the ink absorbs,
// from 0 for paper to 255 for black.
type flatPage struct {
	plane
	seen  plane   // the page's lightness, flat but as it was lit
	light plane   // the light that fell on the page, at one pixel to a millimetre
	ring  float64 // how dark the printed rings look: the sharper the picture, the darker
	noise float64 // how far the lightness of bare paper varies from pixel to pixel in the picture
}

// lit returns the light at a point of the sheet, from above 0 to 1.
func (f *flatPage) lit(at point) float64 {
	return max(f.light.at(at.X+margin, at.Y+margin), dimmest) / 255
}

// grain returns how much the darkness of bare paper varies near a point. Brightening a shadow magnifies its noise.
func (f *flatPage) grain(at point) float64 { return f.noise / f.lit(at) }

// pixel returns the index of the pixel at a point of the sheet.
func (f *flatPage) pixel(at point) int {
	return int((at.Y+margin)*perMM)*f.stride + int((at.X+margin)*perMM)
}

// dark returns the darkness at a point of the sheet, from 0 to 1.
func (f *flatPage) dark(at point) float64 {
	return f.at((at.X+margin)*perMM, (at.Y+margin)*perMM) / 255
}

// subpixel is a place in a picture, in 65,536ths of a pixel from the centre of the top left pixel.
type subpixel struct{ x, y int }

const fullPixel = 1 << 16

// tile is the side, in pixels, of the squares of the flat page within which the warp is taken as linear.
const tile = 8

func flatten(p placement, fields []layout.Field) *flatPage {
	const across = (layout.FrameWidth + 2*margin) * perMM / tile
	end := 0.0
	for _, f := range fields {
		end = max(end, f.Area.Y+f.Area.Height)
		for _, row := range f.Groups {
			end = max(end, row.Y)
		}
	}
	down := int(end+2*margin)*perMM/tile + 1
	f := &flatPage{plane: newPlane(across*tile, down*tile)}
	fixed := func(v float64, size int) int {
		return int(clamp(v/float64(p.picture.shrunk)-0.5, float64(size)-1.01) * fullPixel)
	}
	var upper, lower [across + 1]subpixel
	for line := range down + 1 {
		upper = lower
		for i := range lower {
			seen := p.apply(point{X: float64(i*tile)/perMM - margin, Y: float64(line*tile)/perMM - margin})
			lower[i] = subpixel{fixed(seen.X, p.picture.width), fixed(seen.Y, p.picture.height)}
		}
		for y := 0; y < tile && line > 0; y++ {
			p.picture.sampleRow(f.row((line-1)*tile+y), upper[:], lower[:], 2*y+1)
		}
	}
	f.evenLight()
	return f
}

// sampleRow fills a row of the flat page from the picture. The row lies the given sixteenths of the way from the upper
// to the lower corners of a line of tiles. It interpolates as plane.at does, but in integers, for speed.
func (p plane) sampleRow(out []uint8, upper, lower []subpixel, sixteenths int) {
	corner := func(i int) (x, y int) {
		a, b := upper[i], lower[i]
		return a.x + (b.x-a.x)*sixteenths>>4, a.y + (b.y-a.y)*sixteenths>>4
	}
	pix, stride := p.pix, p.stride
	for i := range len(upper) - 1 {
		x, y := corner(i)
		endX, endY := corner(i + 1)
		dx, dy := (endX-x)/tile, (endY-y)/tile
		x, y = x+dx/2, y+dy/2
		row := (*[tile]uint8)(out[i*tile:])
		for j := range row {
			at, right, down := y>>16*stride+x>>16, x>>8&0xFF, y>>8&0xFF
			// The two columns are blended downwards at once, in the halves of a word.
			above, below := int(pix[at])|int(pix[at+1])<<16, int(pix[at+stride])|int(pix[at+stride+1])<<16
			both := uint32(above<<8 + (below-above)*down)
			row[j] = uint8((int(both&0xFFFF)*(256-right) + int(both>>16)*right + fullPixel/2) >> 16)
			x, y = x+dx, y+dy
		}
	}
}

// evenLight turns the page's lightness into darkness, relative to the light that falls at each place.
func (f *flatPage) evenLight() {
	// A square of 9 millimetres is larger than any filled bubble.
	light := f.halved().halved().closed()
	f.seen, f.light = f.plane, light
	f.pix = make([]uint8, len(f.pix))
	var inverse [256]int
	for v := range inverse {
		inverse[v] = 255 << 10 / max(v, dimmest)
	}
	// Each gain is interpolated, in eighths of a millimetre, between the centres of the light's pixels.
	gains := make([]int, light.width)
	for y := range f.height {
		line, down := (2*y+5)/8-1, (2*y+5)%8
		above, below := light.row(max(line, 0)), light.row(min(line+1, light.height-1))
		for x := range gains {
			gains[x] = inverse[above[x]]*(8-down) + inverse[below[x]]*down
		}
		seen, row := f.seen.row(y), f.row(y)
		for x, gain := range gains {
			before, after := gains[max(x-1, 0)], gains[min(x+1, len(gains)-1)]
			from, to := (*[perMM]uint8)(seen[perMM*x:]), (*[perMM]uint8)(row[perMM*x:])
			to[0], to[1] = darkness(from[0], 3*before+5*gain), darkness(from[1], before+7*gain)
			to[2], to[3] = darkness(from[2], after+7*gain), darkness(from[3], 3*after+5*gain)
		}
	}
}

// darkness returns max(0, 255 − lightness×gain/65536): gain is fixed-point, with 1<<16 meaning 1. It has no branch,
// since the paper's random grain would defeat branch prediction.
func darkness(lightness uint8, gain int) uint8 {
	dark := 255 - int(lightness)*gain>>16
	return uint8(dark &^ (dark >> 31))
}

package face

import (
	_ "embed"
	"encoding/binary"
)

// widths holds, for each weight in turn, two bytes for each character of the ranges below: its width in thousandths of
// the font's size. A program that only lays out or writes SVG measures by this table, and need not link the fonts.
//
//go:generate go test -run TestWidths -update
//go:embed widths.bin
var widths []byte

// The table has Latin, Greek and Cyrillic, and after a gap the rarer accents, punctuation and signs.
const (
	gapStart = 0x0530
	gapEnd   = 0x1E00
	tableEnd = 0x2300
	tabled   = tableEnd - (gapEnd - gapStart)
)

// square is the width, in thousandths of the font's size, of a character that the table or the fonts lack.
const square = 1000

// Advance returns a character's width in thousandths of the font's size.
func (w Weight) Advance(r rune) int {
	switch {
	case r < gapStart:
	case r >= gapEnd && r < tableEnd:
		r -= gapEnd - gapStart
	default:
		return square
	}
	return int(binary.BigEndian.Uint16(widths[2*(int(w)*tabled+int(r)):]))
}

// Width returns the width of text at a font size, in the unit of that size.
func (w Weight) Width(text string, size float64) float64 {
	total := 0
	for _, r := range text {
		total += w.Advance(r)
	}
	return float64(total) * size / 1000
}

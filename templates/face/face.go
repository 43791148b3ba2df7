// Package face holds the Go fonts, in which every figure and sheet is set, and measures text in them.
package face

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// Weight picks one of the two fonts.
type Weight uint8

// The weights.
const (
	Regular Weight = iota
	Bold
)

// The proportions of a line of text, as shares of its size.
const (
	Ascent  = 0.77 // the height of digits and capitals, with a little to spare
	Descent = 0.2
)

// TTF returns the font's file. It must not be changed.
func (w Weight) TTF() []byte { return [...][]byte{goregular.TTF, gobold.TTF}[w] }

var fonts = [...]func() *sfnt.Font{sync.OnceValue(Regular.parse), sync.OnceValue(Bold.parse)}

func (w Weight) parse() *sfnt.Font {
	parsed, err := sfnt.Parse(w.TTF())
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	return parsed
}

// Font returns the parsed font.
func (w Weight) Font() *sfnt.Font { return fonts[w]() }

// lookUp returns a character's width in thousandths of the size, or 0 if the font lacks it.
func (w Weight) lookUp(r rune, buffer *sfnt.Buffer) int {
	glyph, err := w.Font().GlyphIndex(buffer, r)
	if err != nil || glyph == 0 {
		return 0
	}
	advance, _ := w.Font().GlyphAdvance(buffer, glyph, fixed.I(1000), font.HintingNone)
	return advance.Round()
}

// Has reports whether the fonts have the character.
func Has(r rune) bool { return Regular.lookUp(r, nil) > 0 }

// common holds the widths of the characters below U+0400 and of the usual symbols.
var common = sync.OnceValue(func() *[2][0x400 + 0x300]int16 {
	var widths [2][0x400 + 0x300]int16
	var buffer sfnt.Buffer
	for _, w := range [...]Weight{Regular, Bold} {
		for i := range widths[w] {
			r := rune(i)
			if r >= 0x400 {
				r += 0x2000 - 0x400
			}
			widths[w][i] = int16(w.lookUp(r, &buffer))
		}
	}
	return &widths
})

// Advance returns a character's width in thousandths of the size. One that the fonts lack counts as square.
func (w Weight) Advance(r rune) int {
	var width int
	switch {
	case r < 0x400:
		width = int(common()[w][r])
	case r >= 0x2000 && r < 0x2300:
		width = int(common()[w][r-0x2000+0x400])
	default:
		width = w.lookUp(r, nil)
	}
	if width == 0 {
		return 1000
	}
	return width
}

// Width returns the width of text at a size.
func (w Weight) Width(text string, size float64) float64 {
	total := 0
	for _, r := range text {
		total += w.Advance(r)
	}
	return float64(total) * size / 1000
}

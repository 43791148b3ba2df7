// Package face holds the Liberation fonts, in which every figure and sheet is set, and measures text in those
// fonts. The fonts' zero has no slash or dot. Their letters are as wide as Arial's and Times's, which a
// browser may use instead.
package face

import (
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbolditalic"
	"golang.org/x/image/font/sfnt"
)

// Weight picks one of the fonts.
type Weight uint8

// The weights.
const (
	Regular Weight = iota
	Bold
	// Name is a bold italic with serifs. It is kept for the names of inner nodes,
	// so that they look like neither a leaf's label nor an option's letter.
	Name

	Weights = iota // the number of weights
)

// The proportions of a line of text, as shares of its size.
const (
	Ascent  = 0.74 // the height of digits and capitals, with a little to spare
	Descent = 0.2
)

// TTF returns the bytes of the font's TrueType file. The caller must not change them.
func (w Weight) TTF() []byte {
	return [Weights][]byte{liberationsansregular.TTF, liberationsansbold.TTF, liberationserifbolditalic.TTF}[w]
}

var fonts [Weights]struct {
	once   sync.Once
	parsed *sfnt.Font
}

// Font returns the parsed font.
func (w Weight) Font() *sfnt.Font {
	fonts[w].once.Do(func() { fonts[w].parsed = w.parse() })
	return fonts[w].parsed
}

func (w Weight) parse() *sfnt.Font {
	parsed, err := sfnt.Parse(w.TTF())
	if err != nil {
		panic(err) // the fonts are compiled in
	}
	return parsed
}

// Has reports whether the Regular font has a glyph for the character.
func Has(r rune) bool {
	glyph, err := Regular.Font().GlyphIndex(nil, r)
	return err == nil && glyph != 0
}

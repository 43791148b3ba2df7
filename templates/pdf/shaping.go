package pdf

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"gametree/templates/face"
)

// Text outside the 8-bit encoding of fonts.go is shaped (turned into positioned glyphs) and drawn as outlines. It uses
// the bundled fonts if they have all its characters, and else the machine's fonts.

// em is the font size at which text is shaped. The outlines are scaled to the real size when they are drawn.
const em = 1000

// outlined is a shaped line of text, as path operators.
type outlined struct {
	path  []byte
	width float64 // in ems
}

type outlineKey struct {
	text   string
	weight face.Weight
}

// typesetter holds the fonts, the shaper and a cache of shaped lines. Use its fields only under its lock.
var typesetter struct {
	sync.Mutex
	bundled [face.Weights]*font.Face
	shaper  shaping.HarfbuzzShaper
	done    map[outlineKey]outlined
}

// scanFonts finds the machine's fonts, or returns nil. fontscan always saves an index, which goes to a temporary
// folder, since the home folder may be read-only.
var scanFonts = sync.OnceValue(func() *fontscan.FontMap {
	index, err := os.MkdirTemp("", "gametree-fonts")
	if err != nil {
		return nil
	}
	defer func() { _ = os.RemoveAll(index) }()
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	if fonts.UseSystemFonts(index) != nil {
		return nil
	}
	return fonts
})

// systemFonts returns the machine's fonts in a weight, or nil if there are none. Hold the typesetter's lock to call it.
func systemFonts(weight face.Weight) *fontscan.FontMap {
	fonts := scanFonts()
	if fonts == nil {
		return nil
	}
	query := fontscan.Query{Families: []string{"Noto Sans", fontscan.SansSerif}}
	if weight != face.Regular {
		query.Aspect.Weight = font.WeightBold
	}
	fonts.SetQuery(query)
	return fonts
}

// drawable reports whether a bundled font or one of the machine's has an outline for the character. The machine's emoji
// never count: most fonts hold them as coloured pictures.
func drawable(r rune) bool {
	if face.Has(r) && unicode.IsGraphic(r) {
		return true
	}
	const pictographs = 0x2600 // the symbols before them are arrows and shapes, such as △ and ▽
	isPicture := r >= pictographs && unicode.Is(unicode.So, r)
	isLateSymbol := r > 0xFFFF && unicode.IsSymbol(r)
	emoji := isPicture || isLateSymbol || unicode.In(r, unicode.Variation_Selector, unicode.Me)
	if emoji || !unicode.IsGraphic(r) {
		return false
	}
	typesetter.Lock()
	defer typesetter.Unlock()
	fonts := systemFonts(face.Regular)
	if fonts == nil {
		return false
	}
	fonts.SetScript(language.LookupScript(r))
	found := fonts.ResolveFace(r)
	glyph, has := found.NominalGlyph(r)
	_, isOutline := found.GlyphData(glyph).(font.GlyphOutline)
	return has && isOutline
}

// Printable returns text on one line, without the characters that no font can
// draw. whole is false if it lost a letter or digit that way.
func Printable(text string) (printable string, whole bool) {
	if encodable(text) {
		return text, true
	}
	whole = true
	var previous rune
	kept := strings.Map(func(r rune) rune {
		joiner := r == '\u200c' || r == '\u200d' // they steer Indic and Persian shaping
		switch {
		case unicode.IsSpace(r):
			r = ' '
		case joiner && unicode.In(previous, unicode.L, unicode.M):
		case !drawable(r):
			whole, r = whole && !unicode.In(r, unicode.L, unicode.N), -1
		}
		previous = r
		return r
	}, norm.NFC.String(text))
	return strings.Join(strings.Fields(kept), " "), whole
}

// oneFace serves every character from one font.
type oneFace struct{ *font.Face }

func (o oneFace) ResolveFace(rune) *font.Face { return o.Face }

func fontsFor(text []rune, weight face.Weight) shaping.Fontmap {
	if slices.ContainsFunc(text, func(r rune) bool { return !face.Has(r) }) {
		if fonts := systemFonts(weight); fonts != nil {
			return fonts
		}
	}
	if typesetter.bundled[weight] == nil {
		typesetter.bundled[weight], _ = font.ParseTTF(bytes.NewReader(weight.TTF())) // it is compiled in
	}
	return oneFace{typesetter.bundled[weight]}
}

// outline returns the path and the width of a line of text that has been through Printable.
func outline(text string, weight face.Weight) outlined {
	typesetter.Lock()
	defer typesetter.Unlock()
	key := outlineKey{text, weight}
	if done, ok := typesetter.done[key]; ok {
		return done
	}
	runes := []rune(text)
	var runs []shaping.Output
	input := shaping.Input{Text: runes, RunEnd: len(runes), Direction: di.DirectionLTR, Size: fixed.I(em)}
	for _, run := range new(shaping.Segmenter).Split(input, fontsFor(runes, weight)) {
		runs = append(runs, typesetter.shaper.Shape(run))
	}
	// Neighbouring right-to-left runs are read from the right.
	for start := 0; start < len(runs); start++ {
		end := start
		for end < len(runs) && runs[end].Direction.Progression() == di.TowardTopLeft {
			end++
		}
		slices.Reverse(runs[start:end])
		start = end
	}
	var result outlined
	x := 0.0
	for _, run := range runs {
		for _, glyph := range run.Glyphs {
			if shape, ok := run.Face.GlyphData(glyph.GlyphID).(font.GlyphOutline); ok && glyph.GlyphID != 0 {
				left, up := x+float64(glyph.XOffset)/64, float64(glyph.YOffset)/64
				result.path = appendGlyph(result.path, shape, left, up, em/float64(run.Face.Upem()))
			}
			x += float64(glyph.Advance) / 64
		}
	}
	result.width = x / em
	if len(typesetter.done) > 256 || typesetter.done == nil {
		typesetter.done = map[outlineKey]outlined{}
	}
	typesetter.done[key] = result
	return result
}

func appendGlyph(path []byte, shape font.GlyphOutline, x, y, scale float64) []byte {
	var pen opentype.SegmentPoint
	for _, segment := range shape.Segments {
		points, operator := segment.ArgsSlice(), "c\n"
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			operator = "m\n"
		case opentype.SegmentOpLineTo:
			operator = "l\n"
		case opentype.SegmentOpQuadTo: // PDF has only cubic curves
			towards := func(end opentype.SegmentPoint) opentype.SegmentPoint {
				return opentype.SegmentPoint{X: (end.X + 2*points[0].X) / 3, Y: (end.Y + 2*points[0].Y) / 3}
			}
			points = []opentype.SegmentPoint{towards(pen), towards(points[1]), points[1]}
		case opentype.SegmentOpCubeTo:
		}
		for _, pen = range points {
			path = appendNumbers(path, float64(int(x+float64(pen.X)*scale)), float64(int(y+float64(pen.Y)*scale)))
		}
		path = append(path, operator...)
	}
	return path
}

// appendOutlined appends the operators that draw a shaped line at x, y from the page's bottom left. It adds the text
// invisibly too, so that a reader can search for it and copy it.
func appendOutlined(dst []byte, text string, shaped outlined, x, y, size float64) []byte {
	dst = fmt.Appendf(dst, "q %[1]g 0 0 %[1]g %.2[2]f %.2[3]f cm\n", float32(size/em), x, y)
	dst = append(append(dst, shaped.path...), "f Q /Span <</ActualText <FEFF"...)
	for _, unit := range utf16.Encode([]rune(text)) {
		dst = fmt.Appendf(dst, "%04X", unit)
	}
	const standInWidth = 0.5 // of the hidden x, in ems
	stretch := 100 * shaped.width / standInWidth
	return fmt.Appendf(dst, ">>> BDC q BT 3 Tr %.0f Tz %.2f %.2f Td (x) Tj ET Q EMC\n", stretch, x, y)
}

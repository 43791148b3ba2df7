package pdf

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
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

// Text outside the 8-bit encoding is shaped, in the Go fonts if they have it all
// and else in the machine's, and drawn as outlines.

// em is the size at which text is shaped.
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

// typesetter holds the fonts. None of it is safe for concurrent use but under the lock.
var typesetter struct {
	sync.Mutex
	bundled [2]*font.Face
	system  *fontscan.FontMap // nil if the machine has no fonts
	scanned bool
	shaper  shaping.HarfbuzzShaper
	done    map[outlineKey]outlined
}

// systemFonts finds the machine's fonts, the first time that one is needed.
func systemFonts(weight face.Weight) *fontscan.FontMap {
	if !typesetter.scanned {
		typesetter.scanned = true
		fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		// fontscan insists on saving an index, and tries only once.
		cache, err := os.UserCacheDir()
		if cache = filepath.Join(cache, "gametree"); err != nil || !writable(cache) {
			if cache, err = os.MkdirTemp("", "gametree-fonts"); err == nil {
				defer func() { _ = os.RemoveAll(cache) }()
			}
		}
		if err == nil && fonts.UseSystemFonts(cache) == nil {
			typesetter.system = fonts
		}
	}
	if typesetter.system != nil {
		aspect := font.Aspect{Weight: [...]font.Weight{font.WeightNormal, font.WeightBold}[weight]}
		typesetter.system.SetQuery(fontscan.Query{Families: []string{"Noto Sans", fontscan.SansSerif}, Aspect: aspect})
	}
	return typesetter.system
}

func writable(dir string) bool {
	_ = os.MkdirAll(dir, 0o700) // CreateTemp tells whether it worked
	probe, err := os.CreateTemp(dir, "probe")
	return err == nil && probe.Close() == nil && os.Remove(probe.Name()) == nil
}

// drawable reports whether some font has an outline for the character. Emoji
// never count: most fonts hold them as coloured pictures.
func drawable(r rune) bool {
	if face.Has(r) && unicode.IsGraphic(r) {
		return true
	}
	if !unicode.IsGraphic(r) || unicode.In(r, unicode.So, unicode.Variation_Selector, unicode.Me) || r > 0xFFFF && unicode.IsSymbol(r) {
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

// outline shapes a line of printable text.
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
				result.path = appendGlyph(result.path, shape, x+float64(glyph.XOffset)/64, float64(glyph.YOffset)/64, em/float64(run.Face.Upem()))
			}
			x += float64(glyph.Advance) / 64
		}
	}
	if result.width = x / em; len(typesetter.done) > 256 || typesetter.done == nil {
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

// appendOutlined draws a shaped line, and hides its text behind it so that it can be searched for and copied.
func appendOutlined(dst []byte, text string, shaped outlined, x, y, size float64) []byte {
	dst = fmt.Appendf(dst, "q %[1]g 0 0 %[1]g %.2[2]f %.2[3]f cm\n", float32(size/em), x, y)
	dst = append(append(dst, shaped.path...), "f Q /Span <</ActualText <FEFF"...)
	for _, unit := range utf16.Encode([]rune(text)) {
		dst = fmt.Appendf(dst, "%04X", unit)
	}
	const standInWidth = 0.5 // of the hidden x, in ems
	return fmt.Appendf(dst, ">>> BDC q BT 3 Tr %.0f Tz %.2f %.2f Td (x) Tj ET Q EMC\n", 100*shaped.width/standInWidth, x, y)
}

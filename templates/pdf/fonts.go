package pdf

import (
	"bytes"
	"compress/zlib"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/jung-kurt/gofpdf"

	"gametree/templates/face"
)

// Text is set in an 8-bit encoding: Latin-1, with these symbols in its unused codes from 128 up. gofpdf's Unicode fonts
// cost 7 ms each in every document, which would be most of the time of a class's feedback. So each font is cut down to
// this encoding once, and shared. Other characters are drawn as outlines; see shaping.go.
var symbols = []rune("αβ∞−≤≥–—‘’“”…•→≠ŁłŠšŽžČčćŒœıİğŞş")

// symbolNames are the symbols' glyph names, in the same order.
const symbolNames = "/alpha /beta /infinity /minus /lessequal /greaterequal /endash /emdash /quoteleft /quoteright " +
	"/quotedblleft /quotedblright /ellipsis /bullet /arrowright /notequal /Lslash /lslash /Scaron /scaron " +
	"/Zcaron /zcaron /Ccaron /ccaron /cacute /OE /oe /dotlessi /Idotaccent /gbreve /Scedilla /scedilla"

const firstSymbol = 128

// code returns a character's byte in the 8-bit encoding, if the encoding has the character.
func code(r rune) (byte, bool) {
	isASCII, isLatin1 := r >= ' ' && r <= '~', r > 0xA0 && r <= 0xFF && r != 0xAD
	if isASCII || isLatin1 {
		return byte(r), true
	}
	at := slices.Index(symbols, r)
	return byte(firstSymbol + at), at >= 0
}

func encodable(text string) bool {
	for _, r := range text {
		if _, ok := code(r); !ok {
			return false
		}
	}
	return true
}

// appendLiteral appends encodable text as a PDF string.
func appendLiteral(dst []byte, text string) []byte {
	dst = append(dst, '(')
	for _, r := range text {
		b, _ := code(r)
		if b == '(' || b == ')' || b == '\\' {
			dst = append(dst, '\\')
		}
		dst = append(dst, b)
	}
	return append(dst, ')')
}

// subset is a font as gofpdf's AddFontFromBytes takes it.
type subset struct {
	name                   string
	definition, compressed []byte
}

// subsets has the embedded fonts by weight. Each subset is made when it is first needed.
var subsets = [face.Weights]func() subset{
	face.Regular: sync.OnceValue(func() subset { return makeSubset(face.Regular, "GTREEA+LiberationSans") }),
	face.Bold:    sync.OnceValue(func() subset { return makeSubset(face.Bold, "GTREEB+LiberationSans-Bold") }),
	face.Name:    sync.OnceValue(func() subset { return makeSubset(face.Name, "GTREEC+LiberationSerif-BoldItalic") }),
}

// definition is the JSON in which gofpdf takes a font's metrics.
type definition struct {
	Tp, Name, Diff, File string
	Desc                 gofpdf.FontDescType
	Cw                   [256]int
	OriginalSize         int
}

func makeSubset(weight face.Weight, name string) subset {
	const nonSymbolic = 32
	font := definition{
		Tp: "TrueType", Name: name, File: name + ".z", Diff: fmt.Sprint(firstSymbol, " ", symbolNames),
		Desc: gofpdf.FontDescType{Ascent: 905, Descent: -212, CapHeight: 688, Flags: nonSymbolic, StemV: 80},
	}
	bounds := &font.Desc.FontBBox
	bounds.Xmin, bounds.Ymin, bounds.Xmax, bounds.Ymax = -200, -300, 1100, 1000
	characters := slices.Clone(symbols)
	for r := range rune(0x100) {
		if encodable(string(r)) {
			characters = append(characters, r)
		}
	}
	for _, r := range characters {
		b, _ := code(r)
		font.Cw[b] = weight.Advance(r)
	}
	// gofpdf writes into the font bytes that it is given.
	file := gofpdf.UTF8CutFont(bytes.Clone(weight.TTF()), string(characters))
	font.OriginalSize = len(file)

	// None of this can fail in memory.
	var compressed bytes.Buffer
	z, _ := zlib.NewWriterLevel(&compressed, zlib.BestSpeed)
	_, _ = z.Write(file)
	_ = z.Close()
	metrics, _ := json.Marshal(font)
	return subset{name, metrics, compressed.Bytes()}
}

package pdf

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/jung-kurt/gofpdf"

	"gametree/templates/face"
)

// Text is set in an 8-bit encoding: Latin-1, with these symbols in its gap from
// 128 up. gofpdf's Unicode fonts cost 7 ms each in every document, which would
// be most of the time of a class's feedback. This subset is cut once and shared.
// What it lacks is drawn as outlines; see scripts.go.
var symbols = [...]struct {
	r    rune
	name string
}{
	{'α', "alpha"}, {'β', "beta"}, {'∞', "infinity"}, {'−', "minus"}, {'≤', "lessequal"}, {'≥', "greaterequal"},
	{'–', "endash"}, {'—', "emdash"}, {'‘', "quoteleft"}, {'’', "quoteright"}, {'“', "quotedblleft"}, {'”', "quotedblright"},
	{'…', "ellipsis"}, {'•', "bullet"}, {'€', "Euro"}, {'≠', "notequal"}, {'Ł', "Lslash"}, {'ł', "lslash"},
	{'Š', "Scaron"}, {'š', "scaron"}, {'Ž', "Zcaron"}, {'ž', "zcaron"}, {'Č', "Ccaron"}, {'č', "ccaron"},
	{'ć', "cacute"}, {'Œ', "OE"}, {'œ', "oe"}, {'ı', "dotlessi"}, {'İ', "Idotaccent"}, {'ğ', "gbreve"}, {'Ş', "Scedilla"}, {'ş', "scedilla"},
}

const firstSymbol = 128

// code returns a character's byte, if it has one.
func code(r rune) (byte, bool) {
	if r >= ' ' && r <= '~' || r > 0xA0 && r <= 0xFF && r != 0xAD {
		return byte(r), true
	}
	for i := range symbols {
		if symbols[i].r == r {
			return byte(firstSymbol + i), true
		}
	}
	return 0, false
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
	resource               string // what a page's operators call it
}

func (s subset) addTo(file *gofpdf.Fpdf) {
	file.AddFontFromBytes(s.name, "", s.definition, s.compressed)
}

// subsets returns the two fonts, by weight.
var subsets = sync.OnceValue(func() (fonts [2]subset) {
	var both sync.WaitGroup
	both.Go(func() { fonts[face.Bold] = cut(face.Bold, "GTREEB+GoBold").named() })
	fonts[face.Regular] = cut(face.Regular, "GTREEA+GoRegular").named()
	both.Wait()
	return fonts
})

// named finds the font's resource name. gofpdf keeps that to itself, but it is
// the same in every document, so it can be read off a small one.
func (s subset) named() subset {
	var out bytes.Buffer
	file := gofpdf.New("P", "pt", "A4", "")
	file.SetCompression(false)
	s.addTo(file)
	file.AddPage()
	file.SetFont(s.name, "", 1)
	_ = file.Output(&out) // it cannot fail in memory
	_, operands, _ := bytes.Cut(out.Bytes(), []byte("BT "))
	s.resource = string(operands[:bytes.IndexByte(operands, ' ')+1])
	return s
}

func cut(weight face.Weight, name string) subset {
	var characters []rune
	widths, differences := make([]int, 256), []string{fmt.Sprint(firstSymbol)}
	for r := range rune(0x100) {
		characters = append(characters, r)
	}
	for _, symbol := range symbols {
		characters, differences = append(characters, symbol.r), append(differences, "/"+symbol.name)
	}
	characters = slices.DeleteFunc(characters, func(r rune) bool { return !encodable(string(r)) })
	for _, r := range characters {
		b, _ := code(r)
		widths[b] = weight.Advance(r)
	}
	// gofpdf writes into the font bytes that it is given.
	file := gofpdf.UTF8CutFont(bytes.Clone(weight.TTF()), string(characters))
	const nonSymbolic = 32
	about := gofpdf.FontDescType{Ascent: 945, Descent: -211, CapHeight: 723, Flags: nonSymbolic, StemV: 80 + 60*int(weight), MissingWidth: 500}
	about.FontBBox.Xmin, about.FontBBox.Ymin, about.FontBBox.Xmax, about.FontBBox.Ymax = -220, -270, 1100, 1120
	definition, _ := json.Marshal(struct {
		Tp, Name, Diff, File string
		Desc                 gofpdf.FontDescType
		Cw                   []int
		OriginalSize         int
	}{"TrueType", name, strings.Join(differences, " "), name + ".z", about, widths, len(file)})
	return subset{name: name, definition: definition, compressed: appendCompressed(nil, file)}
}

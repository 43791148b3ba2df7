package face

import (
	"bytes"
	"encoding/binary"
	"flag"
	"os"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

var update = flag.Bool("update", false, "write widths.bin")

func measure(t *testing.T, w Weight, r rune) int {
	t.Helper()
	glyph, err := w.Font().GlyphIndex(nil, r)
	if err != nil || glyph == 0 {
		return square
	}
	advance, err := w.Font().GlyphAdvance(nil, glyph, fixed.I(1000), font.HintingNone)
	if err != nil {
		t.Fatal(err)
	}
	return advance.Round()
}

func TestWidthsAreThoseOfTheFonts(t *testing.T) {
	var table []byte
	for w := range Weight(Weights) {
		for r := range rune(tableEnd) {
			if r < gapStart || r >= gapEnd {
				table = binary.BigEndian.AppendUint16(table, uint16(measure(t, w, r)))
			}
		}
	}
	if *update {
		if err := os.WriteFile("widths.bin", table, 0o666); err != nil {
			t.Fatal(err)
		}
		return
	}
	if !bytes.Equal(table, widths) {
		t.Fatal("the table is stale: run go generate")
	}
	for _, r := range "0Wβ−∞жệ" {
		if got, want := Bold.Advance(r), measure(t, Bold, r); got != want {
			t.Errorf("%c is %d wide, want %d", r, got, want)
		}
	}
}

// Package terminal renders trees, questions and reports as text. Colour only
// ever repeats what a word or a symbol already says.
package terminal

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// Screen prints to a terminal or a file. It ignores write errors, so Out must remember them.
type Screen struct {
	Out    io.Writer
	Width  int
	Colour bool
	Live   bool // Out is a terminal whose cursor can move
}

// Ink is an ANSI style.
type Ink string

// The styles.
const (
	Plain  Ink = ""
	Bold   Ink = "1"
	Dim    Ink = "2"
	Red    Ink = "31"
	Green  Ink = "32"
	Yellow Ink = "33"
)

// Paint returns text in a style, if the screen has colour.
func (s Screen) Paint(ink Ink, text string) string {
	if !s.Colour || ink == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(ink) + "m" + text + "\x1b[0m"
}

// Clean replaces control and bidi characters with U+FFFD, and tabs with spaces, so that a user's text cannot steer the
// terminal. It keeps line breaks.
func Clean(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\t' {
			return ' '
		}
		if r != '\n' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// unbreakable marks the spaces at which a line must not break, as in "α = 3".
var unbreakable = strings.NewReplacer(" = ", "\x00=\x00", " ≤ ", "\x00≤\x00", " ≥ ", "\x00≥\x00")

// Line prints one line as it is.
func (s Screen) Line(text string) { _, _ = fmt.Fprintln(s.Out, text) }

// Say prints a paragraph, passed through Clean and wrapped to the screen's width.
func (s Screen) Say(text string) { s.Hang("", text) }

// Hang is Say after a label, which is printed as it is. Later lines are indented by the label's width.
func (s Screen) Hang(label, text string) {
	indent := columns(label)
	var line strings.Builder
	line.WriteString(label)
	used := 0
	for word := range strings.FieldsSeq(unbreakable.Replace(Clean(text))) {
		word = strings.ReplaceAll(word, "\x00", " ")
		if size := columns(word); used > 0 && indent+used+1+size > s.Width {
			s.Line(line.String())
			line.Reset()
			line.WriteString(strings.Repeat(" ", indent))
			used = 0
		} else if used > 0 {
			line.WriteByte(' ')
			used++
		}
		line.WriteString(word)
		used += columns(word)
	}
	s.Line(strings.TrimRight(line.String(), " "))
}

// columns returns how many terminal columns text takes, not counting its ANSI styles.
func columns(text string) int {
	plain, styled, found := strings.Cut(text, "\x1b[")
	if !found {
		return uniseg.StringWidth(plain)
	}
	_, rest, _ := strings.Cut(styled, "m")
	return uniseg.StringWidth(plain) + columns(rest)
}

// pad appends spaces to text until it is at least width columns wide.
func pad(text string, width int) string {
	return text + strings.Repeat(" ", max(0, width-columns(text)))
}

// Gauge returns a bar of width columns, of which the fraction share, from 0 to 1, is filled: "███··".
func Gauge(share float64, width int) string {
	full := int(share*float64(width) + 0.5)
	return strings.Repeat("█", full) + strings.Repeat("·", width-full)
}

// Table prints rows in columns, of which the first row is the heading. Cells may be painted.
func (s Screen) Table(rows [][]string) {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], columns(text))
		}
	}
	for n, row := range rows {
		var line strings.Builder
		for i, text := range row {
			line.WriteString("  " + pad(text, widths[i]))
		}
		text := strings.TrimRight(line.String(), " ")
		if n == 0 {
			text = s.Paint(Dim, text)
		}
		s.Line(text)
	}
}

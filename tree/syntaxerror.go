package tree

import (
	"fmt"
	"strings"
	"unicode"
)

// SyntaxError says where a typed tree goes wrong and why.
type SyntaxError struct {
	Line, Column int // from 1; the column counts characters
	Cause        string
	// Excerpt is the text around the spot, and below it a line with a caret.
	Excerpt string
}

func (e *SyntaxError) Error() string {
	place := fmt.Sprintf("column %d", e.Column)
	if e.Line > 1 {
		place = fmt.Sprintf("line %d, %s", e.Line, place)
	}
	return fmt.Sprintf("%s: %s\n%s", place, e.Cause, e.Excerpt)
}

func (p *parser) fail(at int, cause string) error {
	const context = 30
	before := []rune(p.text[strings.LastIndexByte(p.text[:at], '\n')+1 : at])
	line, _, _ := strings.Cut(p.text[at:], "\n")
	left, right := before, []rune(line)
	if len(left) > context {
		left = append([]rune("…"), left[len(left)-context:]...)
	}
	if len(right) > context {
		right = append(right[:context], '…')
	}
	shown := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, string(left)+string(right))
	return &SyntaxError{
		Line:    strings.Count(p.text[:at], "\n") + 1,
		Column:  len(before) + 1,
		Cause:   cause,
		Excerpt: "  " + shown + "\n  " + strings.Repeat(" ", len(left)) + "^",
	}
}

package tree

import (
	"errors"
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

	at     int  // the byte offset in the text, from which Locate finds Line and Column
	InFile bool // the tree is one of several, so its line is named even if it is the first
}

func (e *SyntaxError) Error() string {
	place := fmt.Sprintf("column %d", e.Column)
	if e.Line > 1 || e.InFile {
		place = fmt.Sprintf("line %d, %s", e.Line, place)
	}
	return fmt.Sprintf("%s: %s\n%s", place, e.Cause, e.Excerpt)
}

// ErrorAt returns a *SyntaxError at a byte offset of the text. Pass the error to Locate before showing it.
func ErrorAt(at int, format string, args ...any) error {
	return &SyntaxError{Cause: fmt.Sprintf(format, args...), at: at}
}

// Locate gives an error from ErrorAt its line, column and excerpt. Other errors pass unchanged.
func Locate(err error, text string) error {
	e, ok := errors.AsType[*SyntaxError](err)
	if !ok {
		return err
	}
	const context = 30
	before := []rune(text[strings.LastIndexByte(text[:e.at], '\n')+1 : e.at])
	line, _, _ := strings.Cut(text[e.at:], "\n")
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
	e.Line, e.Column = strings.Count(text[:e.at], "\n")+1, len(before)+1
	e.Excerpt = "  " + shown + "\n  " + strings.Repeat(" ", len(left)) + "^"
	return e
}

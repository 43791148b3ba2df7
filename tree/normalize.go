package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Normalize undoes what keyboards and pasting do to typed text. It gives wide and styled characters their ordinary
// forms, turns non-ASCII spaces and dashes into ' ' and '-', and drops invisible marks, as of writing direction.
func Normalize(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r < utf8.RuneSelf:
			return r
		case unicode.IsSpace(r), r == '\u200b', r == '\ufeff':
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.Is(unicode.Pd, r):
			return '-'
		case r >= '𝐀' && r <= '𝚣': // an equation editor's alphabets follow each other
			const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
			return rune(letters[int(r-'𝐀')%len(letters)])
		case r >= '𝟎' && r <= '𝟿':
			return '0' + (r-'𝟎')%10
		}
		return r
	}, width.Fold.String(text))
}

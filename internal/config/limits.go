package config

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Limits on a config file. The TOML library's memory grows with the square of the number of parts in a dotted key, and
// its stack with each nested bracket.
const (
	mostBytes    = 1 << 20
	mostBrackets = 64 // one inside another, as in a tree
	mostBraces   = 4
	mostDots     = 4 // in a key
)

var errTooLarge = errors.New("it is larger than the limit of 1 MB")

// inert matches TOML's comments and its four sorts of string.
const inert = `#.*|"""(?s:\\.|[^\\])*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^\\"\n])*"|'[^'\n]*'`

// withoutInert removes a text's comments and strings, but keeps their line breaks, so that line numbers stay the same.
func withoutInert(text string) string {
	return regexp.MustCompile(inert).ReplaceAllStringFunc(text, func(match string) string {
		return strings.Repeat("\n", strings.Count(match, "\n"))
	})
}

// checkLimits refuses a file that is far larger or more deeply nested than any exam's, before the TOML library reads
// it.
func checkLimits(text string) error {
	if len(text) > mostBytes {
		return errTooLarge
	}
	line, brackets, braces, dots := 1, 0, 0, 0
	for _, r := range withoutInert(text) {
		switch r {
		case '[':
			brackets++
		case ']':
			brackets--
		case '{':
			braces++
		case '}':
			braces--
		case '.':
			dots++
		case '\n':
			line, dots = line+1, 0
		case '=', ',':
			dots = 0
		}
		if brackets > mostBrackets || braces > mostBraces {
			return fmt.Errorf("line %d is past the limit of %d brackets, or %d braces, inside one another",
				line, mostBrackets, mostBraces)
		}
		if dots > mostDots {
			return fmt.Errorf("line %d is past the limit of %d dots outside quotation marks", line, mostDots)
		}
	}
	return nil
}

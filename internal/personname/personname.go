// Package personname compares people's names and ids as they are written in class lists and answer files.
package personname

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Name is a person's name as its words, whatever their order, case and accents: "Rao, Zoë" is "zoe rao".
type Name []string

// Parse returns the words of a name, sorted.
func Parse(text string) Name {
	bare := strings.Map(func(r rune) rune {
		accent := r >= 0x300 && r <= 0x36F // not every combining mark: other scripts write vowels with them
		if accent || r == '\'' || r == '’' {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	words := strings.FieldsFunc(bare, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	slices.Sort(words)
	return words
}

// Key returns text that is the same for equal names.
func (n Name) Key() string { return strings.Join(n, " ") }

func isInitial(word string) bool { return len(word) == 1 }

// Fit scores how well two names match: 10 for each shared word, and 1 for each matching initial. It is 0 if they share
// no whole word. Equal names score 10 for every word or initial, and 5 more.
func (n Name) Fit(other Name) int {
	words, initials := 0, 0
	for _, word := range n {
		starts := func(theirs string) bool { return word[0] == theirs[0] && (isInitial(word) || isInitial(theirs)) }
		switch {
		case !isInitial(word) && slices.Contains(other, word):
			words++
		case len(other) > 1 && !slices.ContainsFunc(other, func(part string) bool { return !strings.Contains(word, part) }):
			words += len(other) // word is all of other, written without spaces
		case slices.ContainsFunc(other, starts):
			initials++
		}
	}
	if slices.Equal(n, other) {
		return 10*len(n) + 5
	} else if words == 0 {
		return 0
	}
	return 10*words + initials
}

// Clashes reports whether two names were both given, and share no word.
func (n Name) Clashes(other Name) bool {
	bothGiven := len(n) > 0 && len(other) > 0
	return bothGiven && n.Fit(other) == 0 && other.Fit(n) == 0
}

// Near reports whether two names have the same letters in any order, but for one that is added, dropped or changed.
func (n Name) Near(other Name) bool {
	surplus := map[rune]int{}
	for _, letter := range strings.Join(n, "") {
		surplus[letter]++
	}
	for _, letter := range strings.Join(other, "") {
		surplus[letter]--
	}
	more, fewer := 0, 0
	for _, count := range surplus {
		more, fewer = more+max(count, 0), fewer+max(-count, 0)
	}
	return more <= 1 && fewer <= 1
}

// IsDigits reports whether an id is made of the digits 0 to 9 alone.
func IsDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// NumericKey returns text that is the same for numeric ids that a spreadsheet would make equal, such as
// "007", "7" and "7.0". It is "" for any other id.
func NumericKey(id string) string {
	id = strings.TrimSuffix(id, ".0")
	if !IsDigits(id) {
		return ""
	}
	return "0" + strings.TrimLeft(id, "0")
}

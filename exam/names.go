package exam

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// name is a person's name as its words, whatever their order, case and accents: "Rao, Zoë" is "zoe rao".
type name []string

func nameOf(text string) name {
	bare := strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36F || r == '\'' || r == '’' { // accents, and not the vowel signs of other scripts
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
	words := strings.FieldsFunc(bare, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	slices.Sort(words)
	return words
}

func (n name) key() string { return strings.Join(n, " ") }

func isInitial(word string) bool { return len(word) == 1 }

// fit says how well a written name fits another. It is 0 if they share no word.
// A whole word counts for more than any initials, and the same name for a little more than its words.
func (n name) fit(other name) int {
	words, initials := 0, 0
	for _, word := range n {
		starts := func(theirs string) bool {
			return isInitial(word) && theirs[:1] == word || isInitial(theirs) && word[:1] == theirs
		}
		switch {
		case !isInitial(word) && slices.Contains(other, word):
			words++
		case len(other) > 1 && !slices.ContainsFunc(other, func(part string) bool { return !strings.Contains(word, part) }):
			words += len(other) // written without its spaces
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

// clashes reports whether two names were both given, and share no word.
func (n name) clashes(other name) bool {
	return len(n) > 0 && len(other) > 0 && n.fit(other) == 0 && other.fit(n) == 0
}

// near reports whether two names differ by no more than a slip of typing: one letter, or the order of the letters.
func (n name) near(other name) bool {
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

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// withoutZeros is what a spreadsheet makes of an id that is all digits, or "" for any other id.
func withoutZeros(id string) string {
	id = strings.TrimSuffix(id, ".0")
	if !isDigits(id) {
		return ""
	}
	return "0" + strings.TrimLeft(id, "0")
}

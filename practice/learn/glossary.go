package learn

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// termsText has a paragraph for each term: the word and its other forms, a colon, and the meaning.
//
//go:embed terms.txt
var termsText string

// Term is an entry of the glossary.
type Term struct {
	Word    string     `json:"word"`
	Meaning string     `json:"meaning"`
	Lesson  LessonName `json:"lesson,omitempty"` // the lesson that explains the term, if one does

	spellings []string // the word, and its other forms
}

// Glossary returns every term, in alphabetical order. The caller must not change it.
func Glossary() []Term { return glossary() }

var glossary = sync.OnceValue(func() []Term {
	taughtIn := map[string]LessonName{}
	for _, l := range lessons {
		for _, s := range l.screens {
			for _, word := range s.teaches {
				taughtIn[word] = l.name
			}
		}
	}
	var terms []Term
	for _, entry := range paragraphs(strings.ReplaceAll(termsText, "\r", "")) {
		words, meaning, _ := strings.Cut(entry, ": ")
		spellings := strings.Split(words, ", ")
		terms = append(terms, Term{spellings[0], meaning, taughtIn[spellings[0]], spellings})
	}
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(strings.ToLower(a.Word), strings.ToLower(b.Word)) })
	return terms
})

// LookUp returns the term of which a word is a form, in any letter case, or false if the glossary has none.
func LookUp(word string) (Term, bool) {
	for _, term := range glossary() {
		if slices.ContainsFunc(term.spellings, func(s string) bool { return strings.EqualFold(s, oneLine(word)) }) {
			return term, true
		}
	}
	return Term{}, false
}

// Span is a piece of a text: one term of the glossary, or the plain words between two terms.
type Span struct {
	Text string `json:"text"`
	Word string `json:"word,omitempty"` // the glossary's word, if Text is a form of one
}

// Mark splits a text into spans, which join to give the text, and sets Word on each span that is a term of the
// glossary. Of two terms that start at one place, the longer wins.
func Mark(text string) []Span {
	var spans []Span
	plainFrom := 0
	for at := range text {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		if at < plainFrom || inWord(before) {
			continue
		}
		if span := termAt(text[at:]); span.Word != "" {
			spans = append(spans, Span{Text: text[plainFrom:at]}, span)
			plainFrom = at + len(span.Text)
		}
	}
	spans = append(spans, Span{Text: text[plainFrom:]})
	return slices.DeleteFunc(spans, func(span Span) bool { return span.Text == "" })
}

// termAt returns the longest term that a text starts with, or a zero Span.
func termAt(text string) (longest Span) {
	for _, term := range glossary() {
		for _, spelling := range term.spellings {
			if len(spelling) > len(longest.Text) && startsWithWord(text, spelling) {
				longest = Span{text[:len(spelling)], term.Word}
			}
		}
	}
	return longest
}

// startsWithWord reports whether text starts with word, as a whole word. Letter case counts only if word has capitals.
func startsWithWord(text, word string) bool {
	if len(text) < len(word) || !strings.EqualFold(text[:len(word)], word) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(text[len(word):])
	return !inWord(next) && (strings.HasPrefix(text, word) || word == strings.ToLower(word))
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

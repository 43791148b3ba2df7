package tree

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner steps through a text. The notations share it.
type scanner struct {
	text string
	at   int
}

// end is what peek returns when the text is used up.
const end = -1

func (s *scanner) peek() rune {
	if s.at == len(s.text) {
		return end
	}
	r, _ := utf8.DecodeRuneInString(s.text[s.at:])
	return r
}

func (s *scanner) take(accept func(rune) bool) string {
	rest := s.text[s.at:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, accept))]
	s.at += len(word)
	return word
}

// skipSpace reports whether there was any.
func (s *scanner) skipSpace() bool { return s.take(unicode.IsSpace) != "" }

// skip takes a mark and the space after it, and reports whether the mark was there.
func (s *scanner) skip(mark string) bool {
	if !strings.HasPrefix(s.text[s.at:], mark) {
		return false
	}
	s.at += len(mark)
	s.skipSpace()
	return true
}

// word takes everything up to the next space or punctuation of the notations.
func (s *scanner) word() string {
	return s.take(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune("[](),:;{}=", r) })
}

// closerOf returns the bracket that closes r, or 0 if r opens none.
func closerOf(r rune) rune {
	switch r {
	case '[':
		return ']'
	case '(':
		return ')'
	case '{':
		return '}'
	}
	return 0
}

func closes(r rune) bool { return r == ']' || r == ')' || r == '}' }

// list reads the elements inside the bracket that comes next, or with
// bracketed false, up to the end of the text. element reads one, and reports
// whether it ended in a bracket of its own, after which a comma is optional.
func (s *scanner) list(bracketed bool, element func() (closed bool, err error)) error {
	open, closer := s.at, rune(end)
	if bracketed {
		closer = closerOf(s.peek())
		s.at++
	}
	var commas, spaces int // where each kind of separator was last used
	for s.skipSpace(); s.peek() != closer; s.skipSpace() {
		switch next := s.peek(); {
		case next == end:
			return fault(open, "this bracket is never closed")
		case closes(next) && bracketed:
			return fault(s.at, fmt.Sprintf("expected %q to close the bracket, not %q", closer, next))
		}
		closed, err := element()
		if err != nil {
			return err
		}
		s.skipSpace()
		if next := s.peek(); next == ',' {
			commas = s.at
			s.at++
		} else if !closed && next != end && !closes(next) {
			spaces = s.at
		}
		// In [3,5 2,5] or [1 000, 2] the spaces and commas cannot both be separators.
		if commas > 0 && spaces > 0 {
			return fault(spaces, "a comma is missing before this, since the other children have one")
		}
	}
	if bracketed {
		s.at++
	}
	return nil
}

// finish checks that nothing follows the tree.
func (s *scanner) finish() error {
	s.skipSpace()
	if s.peek() != end {
		return fault(s.at, "the tree has ended before this; is a bracket missing at the start, or one too many here?")
	}
	return nil
}

// setLeaf gives the entry the value or symbol that a word spells.
func (e *entry) setLeaf(word string, at int) error {
	value, err := ParseValue(word)
	if errors.Is(err, ErrDigits) {
		return fault(at, err.Error())
	}
	if err != nil {
		var isBound bool
		value, isBound = ParseBound(word)
		if !isBound && !isSymbol(word) {
			return fault(at, fmt.Sprintf("%.20q is not a leaf: write a number such as -3 or 2.5, inf, one letter, or ?", word))
		}
		if !isBound {
			e.symbol, _ = utf8.DecodeRuneInString(word)
		}
	}
	e.value = value
	return nil
}

// isSymbol reports whether a word is one letter, or the mark of a hidden subtree.
func isSymbol(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && (r == Hidden || unicode.IsLetter(r))
}

// isWord reports whether a word could be meant as a name, and not as a value.
func isWord(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	if !unicode.IsLetter(first) {
		return false
	}
	_, isBound := ParseBound(word)
	return !isBound
}

// setName gives the entry a name, if the word can be one.
func (e *entry) setName(word string, at int) error {
	if err := checkName(word); err != nil {
		return fault(at, err.Error())
	}
	e.name = word
	return nil
}

// setType gives the entry the type that a word spells, and reports whether it spells one.
func (e *entry) setType(word string) bool {
	for _, typ := range [...]Type{Max, Min, Chance} {
		if strings.EqualFold(word, typ.String()) {
			e.typ, e.typed = typ, true
			return true
		}
	}
	return false
}

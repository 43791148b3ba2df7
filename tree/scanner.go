package tree

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Scanner steps through the text of a tree. The bracket parser and package notation share it.
type Scanner struct {
	Text string
	At   int // the byte offset of the next character
}

// EndOfText is what Peek returns when the text is used up.
const EndOfText = -1

// Peek returns the next character without taking it, or EndOfText.
func (s *Scanner) Peek() rune {
	if s.At == len(s.Text) {
		return EndOfText
	}
	r, _ := utf8.DecodeRuneInString(s.Text[s.At:])
	return r
}

func (s *Scanner) take(accept func(rune) bool) string {
	rest := s.Text[s.At:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, accept))]
	s.At += len(word)
	return word
}

// SkipSpace moves past white space, and reports whether there was any.
func (s *Scanner) SkipSpace() bool {
	if s.At < len(s.Text) && s.Text[s.At]-'!' <= '~'-'!' { // a visible ASCII character, as nearly always
		return false
	}
	return s.take(unicode.IsSpace) != ""
}

// Skip moves past mark and any white space after it, if mark comes next, and reports whether it did.
func (s *Scanner) Skip(mark string) bool {
	if !strings.HasPrefix(s.Text[s.At:], mark) {
		return false
	}
	s.At += len(mark)
	s.SkipSpace()
	return true
}

// Word moves past and returns the text, possibly empty, before the next white space or character of "[](),:;{}=".
func (s *Scanner) Word() string {
	if s.Peek() == '[' {
		return ""
	}
	return s.take(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune("[](),:;{}=", r) })
}

// wholeNumber is the fast path for most leaves: it moves past an integer of up to nine digits that "," or "]" ends. If
// anything else comes next, it reports false and does not move.
func (s *Scanner) wholeNumber() (Value, bool) {
	const mostDigits = 9
	digits, negative := strings.CutPrefix(s.Text[s.At:], "-")
	n, count := 0, 0
	for ; count < min(len(digits), mostDigits) && digits[count]-'0' <= 9; count++ {
		n = 10*n + int(digits[count]-'0')
	}
	ended := count < len(digits) && (digits[count] == ',' || digits[count] == ']')
	if count == 0 || !ended {
		return Value{}, false
	}
	s.At = len(s.Text) - len(digits) + count
	if negative {
		n = -n
	}
	return Int(n), true
}

// CloserOf returns the bracket that closes r, or 0 if r opens none.
func CloserOf(r rune) rune {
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

// IsCloser reports whether r is a closing bracket of any kind.
func IsCloser(r rune) bool { return r == ']' || r == ')' || r == '}' }

// List reads the elements inside the bracket that comes next or, with bracketed false, up to the end of the text.
// Commas or spaces separate the elements, but not both in one list. The callback reads one element, and reports whether
// that ended in a closing bracket, after which a comma is optional.
func (s *Scanner) List(bracketed bool, element func() (closed bool, err error)) error {
	open, closer := s.At, rune(EndOfText)
	if bracketed {
		closer = CloserOf(s.Peek())
		s.At++
	}
	var commas, spaces int // where each kind of separator was last used
	for s.SkipSpace(); s.Peek() != closer; s.SkipSpace() {
		switch next := s.Peek(); {
		case next == EndOfText:
			return ErrorAt(open, "this bracket is never closed")
		case IsCloser(next) && bracketed:
			return ErrorAt(s.At, "expected %q to close the bracket, not %q", closer, next)
		}
		closed, err := element()
		if err != nil {
			return err
		}
		s.SkipSpace()
		if next := s.Peek(); next == ',' {
			commas = s.At
			s.At++
		} else if !closed && next != EndOfText && !IsCloser(next) {
			spaces = s.At
		}
		// In [3,5 2,5] or [1 000, 2] the spaces and commas cannot both be separators.
		if commas > 0 && spaces > 0 {
			return ErrorAt(spaces, "a comma is missing before this, since the other children have one")
		}
	}
	if bracketed {
		s.At++
	}
	return nil
}

// Finish checks that nothing follows the tree.
func (s *Scanner) Finish() error {
	s.SkipSpace()
	if s.Peek() != EndOfText {
		return ErrorAt(s.At, "the tree has ended before this; is a bracket missing at the start, or one too many here?")
	}
	return nil
}

// IsSymbol reports whether a word is one letter, which stands for an unknown leaf, or "?" (see Hidden).
func IsSymbol(word string) bool {
	r, size := utf8.DecodeRuneInString(word)
	return size == len(word) && (r == Hidden || unicode.IsLetter(r))
}

// IsWord reports whether a word could be meant as a name: it starts with a letter, and is not inf or infinity.
func IsWord(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	if !unicode.IsLetter(first) {
		return false
	}
	_, isBound := ParseBound(word)
	return !isBound
}

// AtBracket reports whether a square or round bracket opens next.
func (s *Scanner) AtBracket() bool { return s.Peek() == '[' || s.Peek() == '(' }

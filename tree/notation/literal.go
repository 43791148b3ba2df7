package notation

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"gametree/tree"
)

// literal is a value as Python, JavaScript or JSON writes it. encoding/json
// would lose the order of keys, the digits of numbers and the place of a fault.
type literal struct {
	opener  rune // the bracket of a list or an object, or 0 for a word or a string
	quoted  bool
	at, end int
	text    string
	key     *literal // the key under which an object holds this literal; nil outside an object
	items   []literal
}

// quotes holds the marks that open a string, including the curly quotes of word processors.
const quotes = `"'‘’“”`

func (l *literal) isList() bool   { return l.opener == '[' || l.opener == '(' }
func (l *literal) isObject() bool { return l.opener == '{' }

// isName reports whether the literal is a word or a string other than a number, an infinity, "?", None or null.
func (l *literal) isName() bool {
	_, isBound := tree.ParseBound(l.text)
	isValue := isBound || l.text == string(tree.Hidden) || l.isNull()
	isText := l.opener == 0 && (l.quoted || tree.IsWord(l.text))
	return isText && !isValue
}

func (l *literal) isNull() bool { return !l.quoted && (l.text == "None" || l.text == "null") }

func (l *literal) errorf(format string, args ...any) error {
	return tree.ErrorAt(l.at, format, args...)
}

// literalParser reads literals, and counts their brackets so as to refuse a text with too many nodes.
type literalParser struct {
	tree.Scanner
	brackets int
}

// parseLiteral reads the rest of a text as one literal.
func parseLiteral(s tree.Scanner) (literal, error) {
	p := literalParser{Scanner: s}
	l, err := p.literal(0)
	if err != nil {
		return l, err
	}
	return l, p.Finish()
}

func (p *literalParser) literal(depth int) (literal, error) {
	l := literal{at: p.At}
	next := p.Peek()
	var err error
	switch {
	case tree.CloserOf(next) != 0:
		l.opener = next
		err = p.items(&l, depth)
	case next != tree.EndOfText && strings.ContainsRune(quotes, next):
		l.quoted = true
		err = p.quoted(&l)
	default:
		l.text = p.Word()
		if l.text == "" {
			err = l.errorf("a value is missing here")
		}
	}
	l.end = p.At
	return l, err
}

func (p *literalParser) items(l *literal, depth int) error {
	// A level of a tree can take two brackets, as in {"children": [.
	p.brackets++
	if depth > 2*tree.MaxLevels+1 {
		return tree.ErrTooDeep
	}
	if p.brackets > 2*tree.MaxNodes {
		return tree.ErrTooManyNodes
	}
	return p.List(true, func() (closed bool, err error) {
		item, err := p.literal(depth + 1)
		if err == nil && l.isObject() {
			p.SkipSpace()
			if item.opener != 0 || !p.Skip(":") {
				return false, item.errorf("expected a key and a colon")
			}
			key := item
			item, err = p.literal(depth + 1)
			item.key = &key
		}
		l.items = append(l.items, item)
		if len(l.items) > tree.MaxNodes && l.isList() {
			return false, tree.ErrTooManyNodes
		}
		return item.opener != 0, err
	})
}

func (p *literalParser) quoted(l *literal) error {
	rest := p.Text[p.At:]
	opener, size := utf8.DecodeRuneInString(rest)
	length := quotedLength(rest)
	if opener >= utf8.RuneSelf {
		length = size + strings.IndexAny(rest[size:], "‘’“”") + size
	}
	if length < 2*size {
		return l.errorf("this quote is never closed")
	}
	p.At += length
	l.text = rest[size : length-size]
	if unescaped, err := strconv.Unquote(`"` + l.text + `"`); err == nil {
		l.text = unescaped
	}
	return nil
}

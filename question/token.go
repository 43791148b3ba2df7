package question

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"gametree/tree"
)

// token is a word, an unsigned number or a sign of a typed answer.
type token struct {
	typed  string // in its own letter case, which a node's name may depend on
	text   string // in lower case, and with one spelling for each sign
	sort   tokenSort
	spaced bool        // a space comes before the token
	node   tree.NodeID // the node that a labelToken names
}

type tokenSort uint8

const (
	endToken tokenSort = iota
	wordToken
	labelToken // a word that names a node
	numberToken
	signToken
)

// minus (U+2212) always means a negative number. dash, the hyphen, may mean that or may be punctuation.
const minus, dash = "−", "-"

var longSigns = [...]string{"-->", "...", "<=", ">=", "=<", "=>", "->", "..", `\,`}

// spellings maps other ways to write a sign or a word to the one spelling that the grammars use.
var spellings = map[string]string{
	"˗": minus, "➖": minus, "、": ",", "。": ".", "≤": "<=", "⩽": "<=", "≦": "<=", "=<": "<=",
	"≥": ">=", "⩾": ">=", "≧": ">=", "→": "->", "⟶": "->", "-->": "->", "⇒": "=>", "…": "..", "...": "..",
	`\,`: ",", "∈": "in", "∞": "inf", "infinity": "inf", "infinite": "inf", "oo": "inf", "α": "alpha", "β": "beta",
	"∅": "none", "ø": "none", "φ": "none", "nil": "none", "ℝ": "r", "&": "and", "≈": "~", "×": "*",
	"𝛼": "alpha", "𝛽": "beta",
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func inWord(r rune) bool {
	isJoiner := r == '_' || r == '\''
	return unicode.In(r, unicode.Letter, unicode.Mark) || isDigit(r) || isJoiner
}

const quotes = `'"‘’“”` + "`"

// unquoted drops the quotes that people add, and the apostrophe that a spreadsheet puts before a minus sign.
func unquoted(text string) string {
	text = strings.TrimSpace(text)
	if inner := strings.TrimLeft(text, quotes); inner != text {
		return strings.TrimRight(inner, quotes)
	}
	return text
}

// tokenize splits a typed answer into tokens. A word that names a node of on becomes a labelToken; on may be nil.
func tokenize(text string, on *tree.Tree) []token {
	tokens := make([]token, 0, min(16, len(text)))
	for rest := unquoted(tree.Normalize(text)); ; {
		start := strings.TrimLeftFunc(rest, unicode.IsSpace)
		if start == "" {
			return tokens
		}
		t := token{spaced: len(start) < len(rest)}
		joined := !t.spaced && len(tokens) > 0 && tokens[len(tokens)-1].sort != signToken
		t.typed, t.sort = firstToken(start, joined)
		t.text = strings.ToLower(t.typed)
		t.text = cmp.Or(spellings[t.text], t.text)
		if t.sort == wordToken && on != nil {
			if id, found := on.Find(t.typed); found {
				t.sort, t.node = labelToken, id
			}
		}
		tokens, rest = append(tokens, t), start[len(t.typed):]
	}
}

// firstToken returns the token that text starts with. joined says that text directly follows a word or a number, in
// which case a leading point starts no number: "L4.5" has no ".5".
func firstToken(text string, joined bool) (string, tokenSort) {
	span := func(from int, accept func(rune) bool) int {
		return len(text) - len(strings.TrimLeftFunc(text[from:], accept))
	}
	first, size := utf8.DecodeRuneInString(text)
	if unicode.IsLetter(first) {
		return text[:span(0, inWord)], wordToken
	}
	end := span(0, isDigit)
	hasDecimals := strings.HasPrefix(text[end:], ".") && span(end+1, isDigit) > end+1
	if hasDecimals && (end > 0 || !joined) {
		end = span(end+1, isDigit)
	}
	if end > 0 {
		return text[:end], numberToken
	}
	for _, sign := range longSigns {
		if strings.HasPrefix(text, sign) {
			return sign, signToken
		}
	}
	return text[:size], signToken
}

// is reports whether the token is one of the words or signs, which are separated by |.
func (t token) is(words string) bool {
	for word := range strings.SplitSeq(words, "|") {
		if word == t.text {
			return true
		}
	}
	return false
}

// isAny reports whether the token is one of the signs, each of which is one character.
func (t token) isAny(signs string) bool { return len(t.text) == 1 && strings.Contains(signs, t.text) }

// isJoinedNumber reports whether the token is a number with no space before it.
func (t token) isJoinedNumber() bool { return t.sort == numberToken && !t.spaced }

// repeats reports whether two tokens have the same text, counting a dash and a minus sign as the same.
func (t token) repeats(other token) bool {
	return t.text == other.text || t.is(dash+"|"+minus) && other.is(dash+"|"+minus)
}

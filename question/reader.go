package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// LongestAnswer is far beyond any real answer, in bytes, and bounds the work of reading one.
const LongestAnswer = 8000

// Read makes sense of a typed answer. What is malformed or could mean two things is an error, never a guess.
func (it *Item) Read(text string) (Answer, error) {
	if len(text) > LongestAnswer {
		return nil, errors.New("it is far too long")
	}
	text = strings.TrimSuffix(strings.TrimSpace(text), pickRemark)
	tokens := tokenize(text)
	if choice, found, err := it.exactOption(tokens); found {
		return choice, err
	}
	answer, err := it.reader(tokens).whole(it.Expects())
	if err != nil && looksLikeDate(tokenize(text)) {
		return nil, errors.New("it looks like a date, which a spreadsheet may have made of the answer")
	}
	return answer, err
}

// looksLikeDate recognises "4-May" and "2027-04-05", in any order and with any separator.
func looksLikeDate(tokens []token) bool {
	numbers, months := 0, 0
	for _, t := range tokens {
		if t.sort == numberToken {
			numbers++
		} else if slices.Contains(monthNames, t.text) {
			months++
		}
	}
	separated := len(tokens) >= 5 && tokens[1].text == tokens[3].text && tokens[1].isAny("-/")
	inDigits := separated && numbers >= 3 && max(len(tokens[0].text), len(tokens[4].text)) > 1
	return inDigits || months == 1 && numbers > 0
}

// reader takes a typed answer apart. The types of answer build their grammars from its methods.
type reader struct {
	*Item
	tokens []token
	// dashed says that the answer was introduced by a dash, as in "Ans:-3", which may have been meant as a minus sign.
	dashed bool
	// labelsOnly keeps a number from standing for a leaf, where it could be taken for an option's position.
	labelsOnly bool
}

func (it *Item) reader(tokens []token) *reader { return &reader{Item: it, tokens: tokens} }

// framing is what students write around any answer. A kind adds its own words.
const framing = "answer|ans|final|solution|sol|result|correct|my|the|is|are|was|were|will be|would be|it|so|" +
	"therefore|hence|only|i think"

// whole reads all the tokens as one answer, with or without words around it.
func (r *reader) whole(t *AnswerType) (Answer, error) {
	r.unframe()
	if t.Control != OptionList { // among options, the root's label A would be read as a letter
		r.labelRoot()
	}
	answer, err := t.read(r)
	if err == nil && !r.done() {
		return nil, fmt.Errorf("it goes on after the answer, with %.20q", r.rest())
	}
	return answer, err
}

// labelRoot puts the root's label for the word "root", as in "root=4, B=4", unless a node has that name.
func (r *reader) labelRoot() {
	at := r.index("root")
	if at < 0 || r.Tree == nil || r.isLabel(at) {
		return
	}
	label := r.Tree.Label(tree.Root)
	r.tokens = slices.Clone(r.tokens)
	r.tokens[at].typed, r.tokens[at].text = label, strings.ToLower(label)
}

// unframe drops the words and punctuation before and after the answer.
func (r *reader) unframe() {
	r.unframeStart()
	for len(r.tokens) > 1 {
		drop := max(r.trailing(r.Kind.Traits().Words), r.trailing(framing), r.trailing(".|..|,|;|!"))
		if drop == 0 {
			return
		}
		r.tokens = r.tokens[:len(r.tokens)-drop]
	}
}

func (r *reader) unframeStart() {
	for r.framed(r.Kind.Traits().Words) || r.framed(framing) {
		r.separator()
	}
}

// framed takes one of the phrases from the start, unless it is the whole answer or the name of a node.
func (r *reader) framed(phrases string) bool {
	length := r.longest(phrases, func(int) int { return 0 })
	if length == 0 || length == len(r.tokens) || r.isLabel(0) {
		return false
	}
	r.tokens = r.tokens[length:]
	return true
}

// trailing returns the length of the phrase that the tokens end with, or 0 if that phrase is the whole answer.
func (r *reader) trailing(phrases string) int {
	length := r.longest(phrases, func(length int) int { return len(r.tokens) - length })
	if length == len(r.tokens) || r.isLabel(len(r.tokens)-1) {
		return 0
	}
	return length
}

// longest returns the length in tokens of the longest matching phrase. Phrases are separated by |, and start
// gives the place at which a phrase of some length must begin.
func (r *reader) longest(phrases string, start func(length int) int) int {
	longest := 0
	if !hasWord(phrases, r.peek(start(1)).text) { // a matching phrase of any length covers that token
		return 0
	}
	for phrase := range strings.SplitSeq(phrases, "|") {
		length := 1 + strings.Count(phrase, " ")
		at, found := start(length), length > longest && phrase != ""
		for word := range strings.SplitSeq(phrase, " ") {
			found = found && r.peek(at).text == word
			at++
		}
		if found {
			longest = length
		}
	}
	return longest
}

// hasWord reports whether a word is in one of the phrases, which are separated by |.
func hasWord(phrases, word string) bool {
	endsWord := func(at int) bool { return at < 0 || at == len(phrases) || phrases[at] == '|' || phrases[at] == ' ' }
	for at := 0; word != ""; at++ {
		next := strings.Index(phrases[at:], word)
		if next < 0 {
			break
		}
		if at += next; endsWord(at-1) && endsWord(at+len(word)) {
			return true
		}
	}
	return false
}

// separator takes the punctuation after a name, as in "A = 3". It sets dashed if it took a dash that could
// also have been a minus sign.
func (r *reader) separator() {
	r.dashed = false
	certain := r.take("=|->|=>|is|was") // after these a dash is a minus sign
	punctuated := !certain && r.take(":|.|,|)|. :")
	if certain || r.peek(0).text != dash {
		return
	}
	before, after := r.peek(0).spaced, r.peek(1).spaced
	if punctuated && before && !after { // "Ans: -3"
		return
	}
	r.next()
	r.dashed = before || !after // but not "Ans:- 3"
}

func (r *reader) done() bool { return len(r.tokens) == 0 }

// peek returns the token so far ahead, or an empty one.
func (r *reader) peek(ahead int) token {
	if ahead < 0 || ahead >= len(r.tokens) {
		return token{}
	}
	return r.tokens[ahead]
}

func (r *reader) next() token {
	first := r.peek(0)
	r.tokens = r.tokens[min(1, len(r.tokens)):]
	return first
}

// take takes the longest of the phrases, separated by |, if one comes next.
func (r *reader) take(phrases string) bool {
	length := r.longest(phrases, func(int) int { return 0 })
	r.tokens = r.tokens[length:]
	return length > 0
}

// takeAll takes the phrases for as long as they come, and reports whether any did.
func (r *reader) takeAll(phrases string) bool {
	before := len(r.tokens)
	for more := true; more; {
		more = r.take(phrases)
	}
	return len(r.tokens) < before
}

// all takes the tokens if they are one of the phrases and nothing else.
func (r *reader) all(phrases string) bool {
	return r.attempt(func() bool { return r.take(phrases) && r.done() })
}

// attempt runs a part of a grammar, and takes nothing if it fails.
func (r *reader) attempt(rule func() bool) bool {
	before := *r
	if rule() {
		return true
	}
	*r = before
	return false
}

// rest returns what is left, as it was typed.
func (r *reader) rest() string {
	var text strings.Builder
	for i, t := range r.tokens {
		if t.spaced && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(t.typed)
	}
	return text.String()
}

const openers, closers = "([{", ")]}"

// closing returns the place of the bracket that closes the one so far ahead, or -1.
func (r *reader) closing(ahead int) int {
	depth := 0
	for i := ahead; i < len(r.tokens); i++ {
		if sign := r.tokens[i].text; strings.Contains(openers, sign) {
			depth++
		} else if strings.Contains(closers, sign) {
			depth--
		}
		if depth <= 0 && i > ahead {
			return i
		} else if depth <= 0 {
			break
		}
	}
	return -1
}

// unwrap drops one pair of brackets from around all that is left.
func (r *reader) unwrap() bool {
	wrapped := len(r.tokens) >= 2 && r.closing(0) == len(r.tokens)-1
	if wrapped {
		r.tokens = r.tokens[1 : len(r.tokens)-1]
	}
	return wrapped
}

// index returns how far ahead the first of the words or signs is, or -1.
func (r *reader) index(texts ...string) int {
	return slices.IndexFunc(r.tokens, func(t token) bool { return slices.Contains(texts, t.text) })
}

func (r *reader) isLabel(ahead int) bool {
	if r.Tree == nil {
		return false
	}
	_, found := r.Tree.Find(r.peek(ahead).typed)
	return found && r.peek(ahead).sort == wordToken
}

// node takes a node's label.
func (r *reader) node() (tree.NodeID, bool) {
	if !r.isLabel(0) {
		return tree.NoNode, false
	}
	return r.Tree.Find(r.next().typed)
}

var (
	errDash     = errors.New("the dash could be a minus sign or punctuation")
	errNoNumber = errors.New("it is not one number")
)

// bound takes a number or an infinity, with its sign.
func (r *reader) bound() (tree.Value, error) {
	sign, dashed := "", r.dashed
	r.dashed = false
	switch first := r.peek(0); {
	case first.text == dash && r.peek(1).spaced && r.peek(1).text != "inf":
		return tree.Value{}, errDash
	case r.take(dash + "|" + minus + "|minus|negative"):
		sign = "-"
	case r.take("+|plus|positive"):
	case dashed:
		return tree.Value{}, errDash
	}
	if r.take("inf") {
		value, _ := tree.ParseBound(sign + "inf")
		return value, nil
	}
	if r.peek(0).sort != numberToken {
		return tree.Value{}, errNoNumber
	}
	return tree.ParseValue(sign + r.next().text)
}

var monthNames = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")

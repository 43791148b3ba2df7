package question

import (
	"slices"
	"strings"

	"gametree/tree"
)

// reader takes a typed answer apart. The types of answer build their grammars from its methods. To "take" tokens is to
// remove them from the front of tokens. An argument named phrases lists alternatives, separated by |, with a space
// between the tokens of each: "at least|>=". An argument named ahead is an index into tokens.
type reader struct {
	*Item
	tokens []token
	// dashed says that the answer was introduced by a dash, as in "Ans:-3", which may have been meant as a minus sign.
	dashed bool
	// labelsOnly keeps a number from standing for a leaf, where it could be taken for an option's position.
	labelsOnly bool
}

func (it *Item) reader(text string) *reader { return it.readerOf(tokenize(text, it.Tree)) }

func (it *Item) readerOf(tokens []token) *reader { return &reader{Item: it, tokens: tokens} }

func (r *reader) done() bool { return len(r.tokens) == 0 }

// peek returns the token at index ahead without taking it, or the zero token if there is none.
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

// match returns the length in tokens of the longest of the phrases that starts at index ahead, or 0.
func (r *reader) match(ahead int, phrases string) (longest int) {
	if first := r.peek(ahead).text; first == "" || !strings.Contains(phrases, first) {
		return 0
	}
	for phrase := range strings.SplitSeq(phrases, "|") {
		length, found := 0, true
		for word := range strings.SplitSeq(phrase, " ") {
			found = found && r.peek(ahead+length).text == word
			length++
		}
		if found {
			longest = max(longest, length)
		}
	}
	return longest
}

// take takes the longest of the phrases that comes next, and reports whether any did.
func (r *reader) take(phrases string) bool {
	length := r.match(0, phrases)
	r.tokens = r.tokens[length:]
	return length > 0
}

// takeWord is take, but it leaves a word that is also the name of a node.
func (r *reader) takeWord(phrases string) bool { return !r.isLabel(0) && r.take(phrases) }

// dropLast drops the longest of the phrases from the end of the tokens, and reports whether it did. It never drops the
// first token or the name of a node.
func (r *reader) dropLast(phrases string) bool {
	const longestPhrase = 3
	end := len(r.tokens)
	for at := max(1, end-longestPhrase); at < end && !r.isLabel(end-1); at++ {
		if at+r.match(at, phrases) == end {
			r.tokens = r.tokens[:at]
			return true
		}
	}
	return false
}

// takeAll takes the phrases for as long as they come, and reports whether any did.
func (r *reader) takeAll(phrases string) bool {
	before := len(r.tokens)
	for more := true; more; {
		more = r.take(phrases)
	}
	return len(r.tokens) < before
}

// all reports whether the tokens are one of the phrases and nothing else, and if so takes them.
func (r *reader) all(phrases string) bool {
	return r.attempt(func() bool { return r.take(phrases) && r.done() })
}

// attempt runs rule and returns its result. If that is false, it puts back whatever rule took.
func (r *reader) attempt(rule func() bool) bool {
	before := *r
	if rule() {
		return true
	}
	*r = before
	return false
}

// respell runs rule at each token in turn. Text that rule returns replaces the tokens that it took; "" changes nothing.
func (r *reader) respell(rule func() string) {
	tokens := r.tokens
	for at := 0; at < len(tokens); at++ {
		r.tokens = tokens[at:]
		if text := rule(); text != "" {
			respelled := tokenize(text, r.Tree)
			respelled[0].spaced = tokens[at].spaced
			tokens = slices.Concat(tokens[:at], respelled, r.tokens)
			at += len(respelled) - 1
		}
	}
	r.tokens = tokens
}

// rest returns the remaining tokens as they were typed, without taking them.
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

// closing returns the index of the bracket that closes the bracket at index ahead, or -1 if there is no such pair.
func (r *reader) closing(ahead int) int {
	depth := 0
	for i := ahead; i < len(r.tokens) && r.peek(ahead).isAny(openers); i++ {
		if r.tokens[i].isAny(openers) {
			depth++
		} else if r.tokens[i].isAny(closers) {
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// unwrap drops a pair of brackets that encloses all the remaining tokens, and reports whether there was one.
func (r *reader) unwrap() bool {
	wrapped := len(r.tokens) >= 2 && r.closing(0) == len(r.tokens)-1
	if wrapped {
		r.tokens = r.tokens[1 : len(r.tokens)-1]
	}
	return wrapped
}

// index returns the index of the first token that is one of the words or signs, which are separated by |, or -1.
func (r *reader) index(words string) int {
	return slices.IndexFunc(r.tokens, func(t token) bool { return t.is(words) })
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

func (r *reader) isLabel(ahead int) bool { return r.peek(ahead).sort == labelToken }

// node takes a node's label. If the next token is no label, it takes nothing and reports false.
func (r *reader) node() (tree.NodeID, bool) {
	if !r.isLabel(0) {
		return tree.NoNode, false
	}
	return r.next().node, true
}

// innerNode takes a label, with any "node" before it. It reports false unless the label is an inner node's.
func (r *reader) innerNode() (tree.NodeID, bool) {
	r.takeWord("node")
	id, found := r.node()
	return id, found && r.Tree.Nodes[id].Type != tree.Leaf
}

// dropName takes "A =" or the like from before an answer, if A is the label of id.
func (r *reader) dropName(id tree.NodeID) {
	if r.isLabel(0) && r.peek(0).node == id && len(r.tokens) > 1 {
		r.next()
		r.separator()
	}
}

// open takes a bracket that opens a tuple, and reports whether one came. A dash before the bracket is no minus sign.
func (r *reader) open() bool {
	opened := r.take("(|[|{|<")
	r.dashed = r.dashed && !opened
	return opened
}

func (r *reader) close() bool { return r.take(")|]|}|>") }

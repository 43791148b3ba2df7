package tree

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode"
)

// ErrEmpty refuses a text that holds no tree.
var ErrEmpty = errors.New("the tree is empty: write one such as [[3,5],[2,8,1]]")

// Parse reads a tree in bracket notation, as Tree.String spells it, and no
// other form; for what people type, see Read. top is the type of the first
// player's nodes, unless the text gives the root a type of its own.
//
//	tree  = [game] inner
//	inner = [type] [name ["=" estimate]] "[" child {"," child} "]"
//	child = [probability ":"] (inner | [name "="] leaf)
//	leaf  = number | "inf" | "-inf" | letter | "?" | "(" number {"," number} ")"
func Parse(text string, top Type) (*Tree, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLong
	}
	if strings.TrimSpace(text) == "" {
		return nil, ErrEmpty
	}
	if startsWithGame(text) {
		t, err := parseGameTree(text, top)
		return t, locate(err, text)
	}
	t, err := parseBrackets(scanner{text: text}, top)
	return t, locate(err, text)
}

func parseBrackets(s scanner, top Type) (*Tree, error) {
	d, err := draftBrackets(s)
	if err != nil {
		return nil, err
	}
	return d.build(top)
}

// draftBrackets reads the rest of a text as one tree in brackets.
func draftBrackets(s scanner) (draft, error) {
	p := parser{scanner: s}
	p.draft = make(draft, 0, min(MaxNodes, strings.Count(p.text, ",")+strings.Count(p.text, "[")+1))
	p.skipSpace()
	start := p.at
	if err := p.node(nil, 0); err != nil {
		return nil, err
	}
	if p.draft[0].children == 0 {
		return nil, fault(start, "a tree starts with a bracket, as in [[3,5],[2,8,1]]")
	}
	return p.draft, p.finish()
}

// parser reads the bracket notation.
type parser struct {
	scanner
	draft draft
	links bool // a word alone is the name of a node that is defined elsewhere
}

func (p *parser) opens() bool { return p.peek() == '[' || p.peek() == '(' }

// node reads a leaf or a subtree.
func (p *parser) node(weight *big.Rat, depth int) error {
	if len(p.draft) == MaxNodes {
		return ErrTooManyNodes
	}
	e := entry{at: int32(p.at), weight: weight}
	inner, err := p.head(&e, depth)
	if err != nil {
		return err
	}
	if inner {
		return p.children(e, true, depth)
	}
	p.draft = append(p.draft, e)
	return nil
}

// head reads a leaf, or all that stands before an inner node's bracket.
func (p *parser) head(e *entry, depth int) (inner bool, err error) {
	start := p.at
	word := p.word()
	spaced := p.skipSpace()
	switch {
	case word == "" && p.opens():
		e.round = p.peek() == '(' && !e.typed
		return true, nil
	case word == "" && p.peek() == ',':
		return false, fault(start, "a value is missing before this comma")
	case word == "" && p.peek() == end:
		return false, fault(start, "a value is missing here")
	case word == "":
		return false, fault(start, fmt.Sprintf("expected a number or a bracket, not %q", p.peek()))
	case !e.typed && e.setType(word):
		return true, p.afterType(e, word, depth)
	case e.name == "" && p.skip("="):
		if err := e.setName(word, start); err != nil {
			return false, err
		}
		return p.head(e, depth)
	case e.name == "" && isWord(word):
		return p.wordAlone(e, word, start, spaced, depth)
	case p.opens() && !spaced && e.name == "":
		return false, fault(p.at, "a comma is missing before this; only leaves have values, "+
			"and an estimate follows a name, as in B=5[3,4]")
	case p.opens() && spaced && e.name != "":
		return false, fault(p.at, "put a comma before this bracket if it is the next child, "+
			"or no space if the number is its estimate")
	}
	err = e.setLeaf(word, start)
	e.estimated = p.opens() && e.name != ""
	if err == nil && e.estimated && e.symbol != 0 {
		err = fault(start, "an estimate must be a number")
	}
	return e.estimated, err
}

// afterType reads on from max, min or chance.
func (p *parser) afterType(e *entry, word string, depth int) error {
	if p.opens() {
		return nil
	}
	missing := fault(p.at, "a bracket must follow "+word)
	if !unicode.IsLetter(p.peek()) || e.name != "" {
		return missing
	}
	inner, err := p.head(e, depth)
	if err == nil && !inner {
		return missing
	}
	return err
}

// wordAlone settles whether a word is a node's name, a link or an unknown.
func (p *parser) wordAlone(e *entry, word string, start int, spaced bool, depth int) (inner bool, err error) {
	// In [x [1 2]] the letter may as well be an unknown, with spaces for commas.
	doubtful := spaced && depth > 0 && !e.typed && (p.links || isSymbol(word) && p.draft[0].name == "")
	switch {
	case p.opens() && !doubtful:
		return true, e.setName(word, start)
	case p.links:
		e.name, e.link = word, true
		return false, nil
	case p.opens() && word != fold(word):
		return false, fault(start, fmt.Sprintf("write %s[…] with no space if %[1]s is a name, "+
			"or put a comma after it if it is an unknown", word))
	}
	return false, e.setLeaf(word, start)
}

// children adds an inner node to the draft, and reads its children.
func (p *parser) children(e entry, bracketed bool, depth int) error {
	if depth == MaxLevels {
		return ErrTooDeep
	}
	open, index := p.at, len(p.draft)
	p.draft = append(p.draft, e)
	var odds odds
	err := p.list(bracketed, func() (closed bool, err error) {
		weight, err := p.weight(&e, &odds)
		if err != nil {
			return false, err
		}
		child := len(p.draft)
		if err := p.node(weight, depth+1); err != nil {
			return false, err
		}
		e.children++
		return p.draft[child].children > 0, nil
	})
	if err != nil {
		return err
	}
	// array([[3,5],[2,8]]) would otherwise gain a ply, and with it the wrong players.
	if e.name != "" && e.children == 1 && strings.HasPrefix(p.text[open:], "([") {
		return fault(int(e.at), fmt.Sprintf("%s(…) looks like a call in a program; give the tree inside it", e.name))
	}
	if e.typed && e.children == 1 && strings.HasPrefix(p.text[open:], "([") {
		return fault(int(e.at), fmt.Sprintf("%s([…]) could be one ply or two; write %[1]s[…]", e.typ))
	}
	if e.name != "" && bracketed && p.text[open] == '(' && p.peek() == '[' {
		return fault(open, fmt.Sprintf("if this is the node's estimate, write it as in %s=5[3,4]", e.name))
	}
	p.draft[index].children = e.children
	return odds.check(e.children, open)
}

// weight reads the "1/4:" before a child, if there is one.
func (p *parser) weight(parent *entry, o *odds) (*big.Rat, error) {
	start := p.at
	word := p.word()
	p.skipSpace()
	if !p.skip(":") {
		p.at = start
		return nil, nil
	}
	if isWord(word) {
		return nil, fault(start, fmt.Sprintf("write a name with no colon, as in %.24s[3,5] or %.24[1]s=3", word))
	}
	if p.peek() == end {
		return nil, fault(start, "a child must follow this probability")
	}
	return o.add(parent, word, start)
}

package tree

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The limits on a typed tree.
const (
	MaxBytes  = 8 << 20
	MaxNodes  = 1_000_000
	MaxLevels = 1000
)

// ErrTooLong refuses text of more than MaxBytes.
var ErrTooLong = errors.New("the tree is longer than the limit of 8 MB")

// Parse reads a tree in bracket notation. top is the type of the first player's
// nodes, unless the text gives the root a type of its own.
func Parse(text string, top Type) (*Tree, error) {
	if len(text) > MaxBytes {
		return nil, ErrTooLong
	}
	p := parser{text: text}
	p.skipSpace()
	if p.at == len(text) {
		return nil, errors.New("the tree is empty: write one such as [[3,5],[2,8,1]]")
	}
	start := p.at
	root, err := p.node(top, 0)
	if err != nil {
		return nil, err
	}
	if root.Type == Leaf {
		return nil, p.fail(start, "a tree starts with a bracket, as in [[3,5],[2,8,1]]")
	}
	if p.skipSpace(); p.at < len(text) {
		return nil, p.fail(p.at, "the tree has ended before this; is a bracket missing at the start, or one too many here?")
	}
	t := &Tree{Shape: Build(root, top), Values: p.values}
	if p.anySymbol {
		t.Symbols = p.symbols
	}
	if len(p.weights) > 0 {
		t.Weights = make([]*big.Rat, len(t.Nodes))
		p.nodes = 0
		p.placeWeights(t, Root)
	}
	return t, nil
}

type parser struct {
	text      string
	at        int
	nodes     int // how many have been read
	values    []Value
	symbols   []rune
	anySymbol bool
	weights   map[int]*big.Rat // by the order in which nodes were read
}

func (p *parser) placeWeights(t *Tree, id NodeID) {
	t.Weights[id] = p.weights[p.nodes]
	p.nodes++
	for i := range int(t.Nodes[id].Children) {
		p.placeWeights(t, t.Nodes[id].Child(i))
	}
}

// peek returns the next character, or -1 at the end.
func (p *parser) peek() rune {
	if p.at == len(p.text) {
		return -1
	}
	r, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return r
}

func (p *parser) take(accept func(rune) bool) string {
	rest := p.text[p.at:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, accept))]
	p.at += len(word)
	return word
}

func (p *parser) skipSpace() { p.take(unicode.IsSpace) }

// word takes everything up to the next space or punctuation of the notation.
func (p *parser) word() string {
	return p.take(func(r rune) bool { return !unicode.IsSpace(r) && !strings.ContainsRune("[](),:;{}", r) })
}

func (p *parser) node(implied Type, depth int) (Sketch, error) {
	start := p.at
	if p.nodes++; p.nodes > MaxNodes {
		return Sketch{}, errors.New("the tree has more than the limit of 1,000,000 nodes")
	}
	word := p.word()
	p.skipSpace()
	opens := p.peek() == '[' || p.peek() == '('
	if word == "" && opens {
		return p.children(implied, implied, depth)
	}
	for _, typed := range [...]Type{Max, Min, Chance} {
		if strings.EqualFold(word, typed.String()) {
			if !opens {
				return Sketch{}, p.fail(p.at, "a bracket must follow "+word)
			}
			return p.children(typed, implied, depth)
		}
	}
	return Sketch{Type: Leaf}, p.leaf(word, start)
}

func (p *parser) leaf(word string, start int) error {
	var value Value
	symbol, size := utf8.DecodeRuneInString(word)
	switch {
	case word == "" && p.peek() == ',':
		return p.fail(start, "a value is missing before this comma")
	case word == "":
		return p.fail(start, fmt.Sprintf("expected a number or a bracket, not %q", p.peek()))
	case size == len(word) && (symbol == Hidden || unicode.IsLetter(symbol)):
		p.anySymbol = true
	default:
		var err error
		symbol = 0
		if value, err = ParseValue(word); errors.Is(err, ErrNotNumber) {
			return p.fail(start, fmt.Sprintf("%.20q is not a leaf: write a number such as -3 or 2.5, one letter, or ?", word))
		} else if err != nil {
			return p.fail(start, err.Error())
		}
	}
	p.values, p.symbols = append(p.values, value), append(p.symbols, symbol)
	return nil
}

func (p *parser) children(typ, implied Type, depth int) (Sketch, error) {
	open, closer := p.at, ']'
	if depth == MaxLevels {
		return Sketch{}, errors.New("the tree is deeper than the limit of 1,000 levels")
	}
	if p.peek() == '(' {
		closer = ')'
	}
	if typ != Chance {
		implied = typ.Opponent()
	}
	p.at++
	sketch := Sketch{Type: typ}
	var odds odds
	var commas, spaces int // where each kind of separator was last used; for spaces, after a leaf
	for p.skipSpace(); p.peek() != closer; p.skipSpace() {
		switch p.peek() {
		case -1:
			return sketch, p.fail(open, "this bracket is never closed")
		case ']', ')':
			return sketch, p.fail(p.at, fmt.Sprintf("expected %q to close the bracket, not %q", closer, p.peek()))
		}
		if err := p.weight(typ, &odds); err != nil {
			return sketch, err
		}
		child, err := p.node(implied, depth+1)
		if err != nil {
			return sketch, err
		}
		sketch.Children = append(sketch.Children, child)
		p.skipSpace()
		switch next := p.peek(); {
		case next == ',':
			commas = p.at
			p.at++
		case child.Type != Leaf || next == -1 || next == ']' || next == ')':
		case (next == '[' || next == '(') && p.text[p.at-1] > ' ':
			return sketch, p.fail(p.at, "a comma is missing before this; only leaves have values")
		default:
			spaces = p.at
		}
		// In [3,5 2,5] or [1 000, 2] the spaces and commas cannot both be separators.
		if commas > 0 && spaces > 0 {
			return sketch, p.fail(spaces, "a comma is missing before this, since the other children have one")
		}
	}
	p.at++
	if len(sketch.Children) == 0 {
		return sketch, p.fail(open, "this node has no children")
	}
	if problem := odds.problem(len(sketch.Children)); problem != "" {
		return sketch, p.fail(open, problem)
	}
	return sketch, nil
}

// odds adds up the weights of one chance node.
type odds struct {
	count int
	sum   *big.Rat
}

func (o odds) problem(children int) string {
	switch {
	case o.count == 0:
		return ""
	case o.count < children:
		return "give a probability to every child of this chance node, or to none"
	case o.sum.Cmp(big.NewRat(1, 1)) != 0:
		return fmt.Sprintf("the probabilities of this chance node add up to %.40s, not 1", o.sum.RatString())
	}
	return ""
}

// MaxFractionBits bounds the denominators of exact arithmetic, whose cost
// grows with their square.
const MaxFractionBits = 4096

// weight reads the "1/4:" before a child, if there is one.
func (p *parser) weight(parent Type, o *odds) error {
	start := p.at
	word := p.word()
	if p.skipSpace(); p.peek() != ':' {
		p.at = start
		return nil
	}
	if parent != Chance {
		return p.fail(start, "only the children of chance[…] have probabilities")
	}
	weight, err := ParseFraction(word)
	if err != nil || weight.Sign() < 0 {
		return p.fail(start, fmt.Sprintf("%.20q is not a probability: write one such as 1/4 or 0.25", word))
	}
	if _, err := ParseFraction(weight.RatString()); err != nil { // as records spell it
		return p.fail(start, "this probability has too many digits; write a fraction such as 1/3")
	}
	if p.weights == nil {
		p.weights = map[int]*big.Rat{}
	}
	if o.count++; o.sum == nil {
		o.sum = new(big.Rat)
	}
	p.weights[p.nodes] = weight
	if o.sum.Add(o.sum, weight).Denom().BitLen() > MaxFractionBits {
		return p.fail(start, "these probabilities need fractions beyond the limit of 4,096 bits")
	}
	p.at++
	if p.skipSpace(); p.peek() == -1 {
		return p.fail(start, "a child must follow this probability")
	}
	return nil
}

// ParseFraction reads a decimal, or one decimal over another such as 13/3.
func ParseFraction(text string) (*big.Rat, error) {
	above, below, divided := strings.Cut(text, "/")
	if !divided {
		below = "1"
	}
	numerator, err := ParseValue(strings.TrimSpace(above))
	if err != nil {
		return nil, err
	}
	denominator, err := ParseValue(strings.TrimSpace(below))
	if err != nil || denominator == (Value{}) {
		return nil, ErrNotNumber
	}
	return new(big.Rat).Quo(numerator.Rat(), denominator.Rat()), nil
}

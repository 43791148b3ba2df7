package tree

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"
)

// The limits on a tree.
const (
	MaxBytes  = 8 << 20
	MaxNodes  = 1_000_000
	MaxLevels = 1000
)

// The errors that refuse a tree past a limit.
var (
	ErrTooLong      = errors.New("the tree is longer than the limit of 8 MB")
	ErrTooManyNodes = errors.New("the tree has more than the limit of 1,000,000 nodes")
	ErrTooDeep      = errors.New("the tree is deeper than the limit of 1,000 levels")
)

// MaxFractionBits is the most bits in a denominator. The cost of exact arithmetic grows with the square of that.
const MaxFractionBits = 4096

// A Draft is a node, with all that is below it, as some notation gave it. Every notation makes a Draft, and Build
// turns the Draft into a Tree.
type Draft struct {
	Name      string
	Value     Value // a leaf's value, or an inner node's estimate
	Weight    *big.Rat
	Children  []Draft
	edge      *edge
	At        int // the node's byte offset in the text
	symbol    rune
	typ       Type
	Typed     bool // typ was given, and does not follow from the levels above
	Estimated bool
	Round     bool // its children are in round brackets, as a tuple's numbers are
	Link      bool // this node stands for the one that is defined elsewhere under this name
}

// Errorf returns a *SyntaxError at the node.
func (d *Draft) Errorf(format string, args ...any) error { return ErrorAt(d.At, format, args...) }

// SetLeaf gives the node the value or symbol that a word spells. at is the word's byte offset, for an error.
func (d *Draft) SetLeaf(word string, at int) error {
	value, err := ParseValue(word)
	if errors.Is(err, ErrDigits) {
		return ErrorAt(at, "%v", err)
	}
	if err != nil {
		var isBound bool
		value, isBound = ParseBound(word)
		if !isBound && !IsSymbol(word) {
			return ErrorAt(at, "%.20q is not a leaf: write a number such as -3 or 2.5, inf, one letter, or ?", word)
		}
		if !isBound {
			d.symbol, _ = utf8.DecodeRuneInString(word)
		}
	}
	d.Value = value
	return nil
}

// SetName names the node, or returns CheckName's error placed at the byte offset at.
func (d *Draft) SetName(word string, at int) error {
	if err := CheckName(word); err != nil {
		return ErrorAt(at, "%v", err)
	}
	d.Name = word
	return nil
}

// SetType sets the node's type if the word is max, min or chance, in any letter case, and reports whether it did.
func (d *Draft) SetType(word string) bool {
	for _, typ := range [...]Type{Max, Min, Chance} {
		if strings.EqualFold(word, typ.String()) {
			d.typ, d.Typed = typ, true
			return true
		}
	}
	return false
}

// SetWeight gives the node the probability that a word spells. It fails unless parent is a chance node.
func (d *Draft) SetWeight(parent *Draft, word string, at int) error {
	if parent.typ != Chance {
		return ErrorAt(at, "only the children of chance[…] have probabilities")
	}
	weight, err := ParseFraction(word)
	if err != nil || weight.Sign() < 0 {
		return ErrorAt(at, "%.20q is not a probability: write one such as 1/4 or 0.25", word)
	}
	if _, err := ParseFraction(weight.RatString()); err != nil { // as records spell it
		return ErrorAt(at, "this probability has too many digits; write a fraction such as 1/3")
	}
	d.Weight = weight
	return nil
}

// CheckChildren refuses an inner node that has no children, or whose children's probabilities are incomplete or do not
// add up to 1. at is the byte offset of the node's opening bracket.
func (d *Draft) CheckChildren(at int) error {
	if len(d.Children) == 0 {
		return ErrorAt(at, "this node has no children")
	}
	if d.typ != Chance || !slices.ContainsFunc(d.Children, func(child Draft) bool { return child.Weight != nil }) {
		return nil
	}
	sum := new(big.Rat)
	for _, child := range d.Children {
		if child.Weight == nil {
			return ErrorAt(at, "give a probability to every child of this chance node, or to none")
		}
		if sum.Add(sum, child.Weight).Denom().BitLen() > MaxFractionBits {
			return child.Errorf("these probabilities need fractions beyond the limit of 4,096 bits")
		}
	}
	if sum.Cmp(big.NewRat(1, 1)) != 0 {
		return ErrorAt(at, "the probabilities of this chance node add up to %.40s, not 1", sum.RatString())
	}
	return nil
}

// Walk calls visit on the node and on each one below it, in the order written.
func (d *Draft) Walk(visit func(*Draft)) {
	visit(d)
	for i := range d.Children {
		d.Children[i].Walk(visit)
	}
}

// isNumber reports whether the node is a leaf with a number, and has no name or probability.
func (d *Draft) isNumber() bool {
	annotated := d.Name != "" || d.Weight != nil
	return len(d.Children) == 0 && d.symbol == 0 && !annotated
}

// TupleLength returns the number of players if the tree's leaves are payoffs, as in [(1,6),(7,2)], and else 0. Payoffs
// are equally long tuples of two or more numbers, in round brackets with only square brackets above them.
func (d *Draft) TupleLength() int {
	if d.Round {
		return 0
	}
	length := 0
	for i := range d.Children {
		child := &d.Children[i]
		own := child.TupleLength()
		if child.Round && !slices.ContainsFunc(child.Children, func(d Draft) bool { return !d.isNumber() }) {
			own = len(child.Children)
		}
		if own < 2 || i > 0 && own != length {
			return 0
		}
		length = own
	}
	return length
}

// pairsProbabilities reports whether the node is like chance[(0.9,3),(0.1,5)]: pairs whose first numbers sum to 1.
func (d *Draft) pairsProbabilities() bool {
	if d.typ != Chance {
		return false
	}
	sum := new(big.Rat)
	for _, pair := range d.Children {
		isPair := pair.Round && len(pair.Children) == 2 && len(pair.Children[1].Children) == 0
		if !isPair || pair.Weight != nil || !pair.Children[0].isNumber() {
			return false
		}
		sum.Add(sum, pair.Children[0].Value.Rat())
	}
	return sum.Cmp(big.NewRat(1, 1)) == 0
}

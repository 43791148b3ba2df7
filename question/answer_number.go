package question

import (
	"errors"
	"math"
	"math/big"
	"slices"

	"gametree/tree"
)

// Number is an exact number: a value, a count or the number of a move.
type Number struct{ tree.Value }

// Whole returns n as an answer.
func Whole(n int) Number { return Number{tree.Int(n)} }

// Accepts implements Answer.
func (n Number) Accepts(given Answer) bool {
	other, ok := given.(Number)
	return ok && other == n
}

// SortKey implements Answer.
func (n Number) SortKey() float64 { return n.Float() }

// Distance implements Answer.
func (n Number) Distance(other Answer) float64 { return math.Abs(n.Float() - FloatOf(other)) }

// Features implements Varied.
func (Number) Features() int { return 1 }

// Vary implements Varied.
func (n Number) Vary(_ int, other Answer) Answer {
	if n.Accepts(other) {
		return Number{n.Plus(1)}
	}
	return other
}

// Accepted implements Numeric. Both results are nil for an infinity.
func (n Number) Accepted() (centre, tolerance *big.Rat) {
	if !n.Finite() {
		return nil, nil
	}
	return n.Rat(), new(big.Rat)
}

// ValueType is the type of a Number that is the root's value. The page has it typed in the root's box, so any other
// node's value needs a type with another Control.
var ValueType = &AnswerType{Control: RootBox, example: always("-3"), read: readValue}

func readValue(r *reader) (Answer, error) {
	leaves := r.Tree.Whole().Values // including a game's leaves that are not drawn
	r.dropName(tree.Root)
	if slices.ContainsFunc(leaves, func(v tree.Value) bool { return v.Finite() && !v.Rat().IsInt() }) {
		r.decimalComma()
	}
	typed, err := r.result()
	if err != nil {
		return nil, err
	}
	value, err := typed.decimal()
	if err == nil && !value.Finite() && !slices.Contains(leaves, value) {
		err = errors.New("no leaf is infinite")
	}
	return Number{value}, err
}

// CountType is the type of a Number that counts something.
var CountType = &AnswerType{
	Control: NumberBox, example: always("1"), read: readCount,
	Span: func(Problem) (least, most int) { return 0, math.MaxInt },
}

func readCount(r *reader) (Answer, error) {
	for range 4 { // thousands, millions and so on
		r.joinDigits("", func(three bool) bool { return three })
	}
	count, err := r.unsigned()
	// Skip the end of "4 out of 9", if 9 is the number of leaves.
	r.attempt(func() bool { return r.take("of|out of") && r.next().text == Whole(len(r.Tree.Leaves)).String() })
	return count, err
}

// numberWords holds, at index n, the words for the number n.
var numberWords = [...]string{
	"zero|none|no", "one|first", "two|second", "three|third", "four|fourth", "five|fifth", "six|sixth",
	"seven|seventh", "eight|eighth", "nine|ninth", "ten|tenth", "eleven", "twelve",
}

// unsigned takes a number that cannot be negative, so that a dash before it is punctuation.
func (r *reader) unsigned() (Number, error) {
	r.dashed = false
	if r.peek(1).spaced {
		r.take(dash)
	}
	if n := slices.IndexFunc(numberWords[:], r.take); n >= 0 {
		return Whole(n), nil
	}
	typed, err := r.finiteResult()
	if err == nil && typed.fraction {
		err = errNoNumber
	} else if err == nil && typed.exact.Sign() < 0 {
		err = errDash
	}
	return Number{typed.value}, err
}

// MoveType is the type of a Number that names one of the root's moves, counted from 1.
var MoveType = &AnswerType{
	Control: NumberBox, instruction: always("Give the move's number."), example: always("1"), read: readMove,
	Span: func(p Problem) (least, most int) { return 1, p.Tree.Moves() },
}

func readMove(r *reader) (Answer, error) {
	r.take("#")
	moves := r.Tree.Moves()
	switch {
	case r.all("left|leftmost"):
		return Whole(1), nil
	case r.all("rightmost"):
		return Whole(moves), nil
	case moves == 3 && r.all("middle"):
		return Whole(2), nil
	}
	if child, ok := r.moveByNode(); ok {
		return Whole(int(child)), nil
	}
	move, err := r.unsigned()
	r.take("st|nd|rd|th")
	return move, err
}

// moveByNode takes a move that is named by the node that it leads to.
func (r *reader) moveByNode() (child tree.NodeID, ok bool) {
	ok = r.attempt(func() bool {
		r.take("from")
		if r.isLabel(0) && r.peek(0).node == tree.Root {
			r.next()
		}
		r.takeAll("to|->|-|node|leaf")
		child, ok = r.node()
		return ok && r.Tree.Nodes[child].Parent == tree.Root
	})
	return child, ok
}

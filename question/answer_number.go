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

// Accepted implements Numeric. An infinity has no centre.
func (n Number) Accepted() (centre, tolerance *big.Rat) {
	if !n.Finite() {
		return nil, nil
	}
	return n.Rat(), new(big.Rat)
}

// ValueType is a Number that the root is worth. The page has it typed in the root's box, so another value needs a
// type with another Control.
var ValueType = &AnswerType{Control: RootBox, example: always("-3"), read: readValue, withPayoffs: payoffsType}

func readValue(r *reader) (Answer, error) {
	leaves := r.Tree.Whole().Values // with those of a game that are not shown
	r.rootsName()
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

// CountType is a Number that counts something.
var CountType = &AnswerType{
	Control: NumberBox, example: always("1"), read: readCount,
	Span: func(Problem) (least, most int) { return 0, math.MaxInt },
}

func readCount(r *reader) (Answer, error) {
	for range 4 { // thousands, millions and so on
		r.joinDigits("", func(_, after string) bool { return len(after) == 3 })
	}
	count, err := r.unsigned()
	// "4 out of 9" names the leaves that there are.
	r.attempt(func() bool { return r.take("of|out of") && r.next().text == Whole(len(r.Tree.Leaves)).String() })
	return count, err
}

// unsigned takes a number that cannot be negative, so that a dash before it is punctuation.
func (r *reader) unsigned() (Number, error) {
	r.dashed = false
	if r.peek(0).text == dash && r.peek(1).spaced {
		r.next()
	}
	if n, spelled := r.spelledNumber(); spelled {
		return Whole(n), nil
	}
	typed, err := r.result()
	if err == nil && (typed.fraction || typed.exact == nil) {
		err = errNoNumber
	} else if err == nil && typed.exact.Sign() < 0 {
		err = errDash
	}
	return Number{typed.value}, err
}

// MoveType is a Number that names one of the root's moves.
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
	if move, ok := r.moveByNode(); ok {
		return move, nil
	}
	move, err := r.unsigned()
	r.take("st|nd|rd|th")
	return move, err
}

// moveByNode takes a move that is named by the node that it leads to.
func (r *reader) moveByNode() (move Number, ok bool) {
	ok = r.attempt(func() bool {
		r.take("from")
		if id, _ := r.Tree.Find(r.peek(0).typed); r.isLabel(0) && id == tree.Root {
			r.next()
		}
		r.takeAll("to|->|-|node|leaf")
		id, found := r.node()
		if !found || r.Tree.Nodes[id].Parent != tree.Root {
			return false
		}
		move = Whole(int(id))
		return true
	})
	return move, ok
}

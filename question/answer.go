package question

import (
	"math/big"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// Answer is an answer, right or wrong, or an option.
type Answer interface {
	// String spells the answer as records do.
	String() string
	// Display spells it for reading.
	Display() string
	// Accepts reports whether given is right, if this answer is.
	Accepts(given Answer) bool
}

// AnswerType is the sort of answer that a question expects. Graders and
// renderers go by it, never by the kind.
type AnswerType uint8

// The sorts of answer.
const (
	ValueType      AnswerType = iota // a Number
	CountType                        // a Number that counts something
	MoveType                         // a Number that names a move
	EstimateType                     // an Estimate
	LeavesType                       // Leaves
	RangeType                        // a Range
	WindowType                       // a Window
	NodeValuesType                   // NodeValues
	OrderType                        // an Order
	ClaimType                        // a Claim, only ever as an option
	ChoiceType                       // a Choice
)

// Accepted reports whether any of the right answers accepts given.
func Accepted(right []Answer, given Answer) bool {
	for _, answer := range right {
		if answer.Accepts(given) {
			return true
		}
	}
	return false
}

// Number is an exact number.
type Number struct{ tree.Value }

func whole(n int) Number { return Number{tree.Int(n)} }

// Accepts implements Answer.
func (n Number) Accepts(given Answer) bool { return given == Answer(n) }

// Estimate is a number that is asked for to two decimals.
type Estimate struct{ Exact *big.Rat }

// Tolerance returns how far off an estimate may be, ends included.
func Tolerance() *big.Rat { return big.NewRat(5, 1000) }

func (e Estimate) String() string {
	if text := e.Exact.FloatString(2); text != "-0.00" {
		return text
	}
	return "0.00"
}

// Display implements Answer.
func (e Estimate) Display() string { return tree.Minus(e.String()) }

// Accepts implements Answer.
func (e Estimate) Accepts(given Answer) bool {
	other, ok := given.(Estimate)
	if !ok {
		return false
	}
	gap := new(big.Rat).Sub(e.Exact, other.Exact)
	return gap.Abs(gap).Cmp(Tolerance()) <= 0
}

// Limits returns the lowest and highest accepted numbers that have the given decimals.
func (e Estimate) Limits(decimals int) (low, high string) {
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil)
	floorOf := func(centre *big.Rat) *big.Rat {
		end := new(big.Rat).Add(centre, Tolerance())
		scaled := new(big.Int).Mul(end.Num(), scale)
		return new(big.Rat).SetFrac(scaled.Div(scaled, end.Denom()), scale)
	}
	bottom := floorOf(new(big.Rat).Neg(e.Exact))
	return bottom.Neg(bottom).FloatString(decimals), floorOf(e.Exact).FloatString(decimals)
}

// Leaves is a set of leaves.
type Leaves struct{ tree.LeafSet }

// Display implements Answer.
func (l Leaves) Display() string {
	if l.Len() <= 16 {
		return l.String()
	}
	return tree.ListLeaves(slices.Collect(l.All()))
}

// Accepts implements Answer.
func (l Leaves) Accepts(given Answer) bool {
	other, ok := given.(Leaves)
	return ok && other == l
}

// Range is a set of values of an unknown.
type Range struct{ solver.Interval }

// Accepts implements Answer.
func (r Range) Accepts(given Answer) bool { return given == Answer(r) }

// Window is α and β.
type Window struct{ solver.Window }

func (w Window) String() string { return w.Alpha.String() + ", " + w.Beta.String() }

// Display implements Answer.
func (w Window) Display() string { return w.Named() }

// Accepts implements Answer.
func (w Window) Accepts(given Answer) bool { return given == Answer(w) }

// NodeValue is the value given to one inner node.
type NodeValue struct {
	Label string
	Value tree.Value
}

// NodeValues are values of inner nodes, in label order. A student's may lack some.
type NodeValues []NodeValue

func (v NodeValues) spell(equals string, number func(tree.Value) string) string {
	parts := make([]string, len(v))
	for i, node := range v {
		parts[i] = node.Label + equals + number(node.Value)
	}
	return strings.Join(parts, ", ")
}

func (v NodeValues) String() string { return v.spell("=", tree.Value.String) }

// Display implements Answer.
func (v NodeValues) Display() string { return v.spell("=", tree.Value.Display) }

// Accepts implements Answer.
func (v NodeValues) Accepts(given Answer) bool {
	other, _ := given.(NodeValues)
	return slices.Equal(v, other)
}

// Order is the root's moves in the order to search them.
type Order []int

func (o Order) String() string { return solver.ListMoves(o) }

// Display implements Answer.
func (o Order) Display() string { return o.String() }

// Accepts implements Answer.
func (o Order) Accepts(given Answer) bool {
	other, _ := given.(Order)
	return slices.Equal(o, other)
}

// OptionCount is how many options an mcq or msq has.
const OptionCount = 4

// Choice is a set of options: bit 0 is A.
type Choice uint8

// Option returns the choice of the i-th option alone.
func Option(i int) Choice { return 1 << i }

// Has reports whether the i-th option is chosen.
func (c Choice) Has(i int) bool { return c&Option(i) != 0 }

// Indexes returns the chosen options, from 0.
func (c Choice) Indexes() []int {
	var chosen []int
	for i := range OptionCount {
		if c.Has(i) {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

// String spells the choice as GATE's keys do: "A;C".
func (c Choice) String() string {
	text := make([]byte, 0, 2*OptionCount)
	for i := range OptionCount {
		if c.Has(i) {
			text = append(text, ';', 'A'+byte(i))
		}
	}
	return string(text[min(1, len(text)):])
}

// Display implements Answer.
func (c Choice) Display() string { return c.String() }

// Accepts implements Answer.
func (c Choice) Accepts(given Answer) bool { return given == Answer(c) }

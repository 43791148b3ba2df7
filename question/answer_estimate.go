package question

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"strings"

	"gametree/tree"
)

// Estimate is a number that need not be given exactly.
type Estimate struct {
	Exact *big.Rat
	// Within is how far off an answer to a teacher's own question may be. It is nil for a number that is asked for to
	// two decimals.
	Within *big.Rat
}

func (e Estimate) String() string {
	switch {
	case e.Within == nil:
		return strings.Replace(e.Exact.FloatString(2), "-0.00", "0.00", 1)
	case e.Within.Sign() == 0:
		return spellExactly(e.Exact)
	}
	return spellExactly(new(big.Rat).Sub(e.Exact, e.Within)) + " to " + spellExactly(new(big.Rat).Add(e.Exact, e.Within))
}

// spellExactly spells a number as a decimal if its digits end, and otherwise as a fraction: "0.25", "1/3".
func spellExactly(n *big.Rat) string {
	if digits, finite := n.FloatPrec(); finite {
		return n.FloatString(digits)
	}
	return n.RatString()
}

// Display implements Answer.
func (e Estimate) Display() string { return tree.Minus(e.String()) }

// Accepts implements Answer. The ends of the tolerance are included.
func (e Estimate) Accepts(given Answer) bool {
	other, ok := given.(Estimate)
	if !ok {
		return false
	}
	gap := new(big.Rat).Sub(e.Exact, other.Exact)
	return gap.Abs(gap).Cmp(cmp.Or(e.Within, twoDecimals)) <= 0
}

// twoDecimals is the tolerance of a number that is asked for to two decimals.
var twoDecimals = big.NewRat(5, 1000)

// SortKey implements Answer.
func (e Estimate) SortKey() float64 { return e.Float() }

// Float implements Numeric.
func (e Estimate) Float() float64 {
	const exactBits = 53 // such integers are exact as floats, so dividing them gives the nearest float
	if num, den := e.Exact.Num(), e.Exact.Denom(); max(num.BitLen(), den.BitLen()) <= exactBits {
		return float64(num.Int64()) / float64(den.Int64())
	}
	value, _ := e.Exact.Float64()
	return value
}

// Distance implements Answer.
func (e Estimate) Distance(other Answer) float64 { return math.Abs(e.Float() - FloatOf(other)) }

// Features implements Varied.
func (Estimate) Features() int { return 1 }

// Vary implements Varied.
func (e Estimate) Vary(_ int, other Answer) Answer {
	if e.Accepts(other) {
		return Estimate{Exact: new(big.Rat).Add(e.Exact, big.NewRat(1, 4))}
	}
	return other
}

// Accepted implements Numeric.
func (e Estimate) Accepted() (centre, within *big.Rat) { return e.Exact, cmp.Or(e.Within, twoDecimals) }

// Limits returns the lowest and highest numbers with the given count of decimals that n accepts. n must be finite.
func Limits(n Numeric, decimals int) (low, high string) {
	centre, within := n.Accepted()
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(decimals)), nil)
	top := func(centre *big.Rat) *big.Rat {
		end := new(big.Rat).Add(centre, within)
		scaled := new(big.Int).Mul(end.Num(), scale)
		return new(big.Rat).SetFrac(scaled.Div(scaled, end.Denom()), scale)
	}
	bottom := top(new(big.Rat).Neg(centre))
	return bottom.Neg(bottom).FloatString(decimals), top(centre).FloatString(decimals)
}

// EstimateType is the type of Estimate.
var EstimateType = &AnswerType{
	Control: RootBox, instruction: always("Give it to two decimals."), example: always("4.33"), read: readEstimate,
}

func readEstimate(r *reader) (Answer, error) {
	r.dropName(tree.Root)
	r.decimalComma()
	typed, err := r.finiteResult()
	return Estimate{Exact: typed.exact}, err
}

// ownNumberType is the type of an Estimate that answers a teacher's own question.
var ownNumberType = &AnswerType{Control: NumberBox, example: always("2.5"), read: func(r *reader) (Answer, error) {
	r.joinDigits(".", func(three bool) bool { return !three }) // "1,000" could be 1 or 1000
	typed, err := r.finiteResult()
	return Estimate{typed.exact, new(big.Rat)}, err
}}

// parseBand reads a teacher's numeric key as an Estimate that accepts a band of numbers: "3", "1/3" or "0.62 to 0.63".
func parseBand(text string) (Answer, error) {
	r := &reader{tokens: tokenize(text, nil)}
	low, err := r.quantity()
	high := low
	if err == nil && r.take("to|..") {
		high, err = r.quantity()
	}
	switch finite := low.exact != nil && high.exact != nil; {
	case err != nil, !finite, !r.done():
		return nil, errors.New(`with no options it must be a number, or a range such as "0.62 to 0.63"`)
	case low.exact.Cmp(high.exact) > 0:
		return nil, errors.New("the range runs backwards")
	}
	within := new(big.Rat).Sub(high.exact, low.exact)
	within.Quo(within, big.NewRat(2, 1))
	return Estimate{new(big.Rat).Add(low.exact, within), within}, nil
}

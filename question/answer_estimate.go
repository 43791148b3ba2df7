package question

import (
	"math"
	"math/big"

	"gametree/tree"
)

// Estimate is a number that is asked for to two decimals.
type Estimate struct{ Exact *big.Rat }

func tolerance() *big.Rat { return big.NewRat(5, 1000) }

func (e Estimate) String() string {
	if text := e.Exact.FloatString(2); text != "-0.00" {
		return text
	}
	return "0.00"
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
	return gap.Abs(gap).Cmp(tolerance()) <= 0
}

// SortKey implements Answer.
func (e Estimate) SortKey() float64 { return e.Float() }

// Float implements Numeric.
func (e Estimate) Float() float64 {
	const exactBits = 53 // whole numbers of this size are exact as floats, and so their quotient is the nearest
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
		return Estimate{new(big.Rat).Add(e.Exact, big.NewRat(1, 4))}
	}
	return other
}

// Accepted implements Numeric.
func (e Estimate) Accepted() (centre, within *big.Rat) { return e.Exact, tolerance() }

// Limits returns the lowest and highest numbers with so many decimals that a finite answer accepts.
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
	return Estimate{typed.exact}, err
}

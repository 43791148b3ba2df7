package question

import (
	"errors"
	"math"
	"math/big"

	"gametree/tree"
)

// Band is the numbers from Low to High: the key of a teacher's own numerical question. A student's answer is a band of
// one number.
type Band struct{ Low, High *big.Rat }

func (b Band) String() string {
	if b.Low.Cmp(b.High) == 0 {
		return spellExactly(b.Low)
	}
	return spellExactly(b.Low) + " to " + spellExactly(b.High)
}

// spellExactly spells a number as a decimal if it is one, and otherwise as a fraction.
func spellExactly(n *big.Rat) string {
	if digits, finite := n.FloatPrec(); finite {
		return n.FloatString(digits)
	}
	return n.RatString()
}

// Display implements Answer.
func (b Band) Display() string { return tree.Minus(b.String()) }

// Accepts implements Answer. Both ends are included.
func (b Band) Accepts(given Answer) bool {
	other, ok := given.(Band)
	return ok && b.Low.Cmp(other.Low) <= 0 && other.High.Cmp(b.High) <= 0
}

// SortKey implements Answer.
func (b Band) SortKey() float64 { return b.Float() }

// Distance implements Answer.
func (b Band) Distance(other Answer) float64 { return math.Abs(b.Float() - FloatOf(other)) }

// Accepted implements Numeric.
func (b Band) Accepted() (centre, tolerance *big.Rat) {
	centre = new(big.Rat).Add(b.Low, b.High)
	centre.Quo(centre, big.NewRat(2, 1))
	return centre, new(big.Rat).Sub(b.High, centre)
}

// Float implements Numeric.
func (b Band) Float() float64 {
	centre, _ := b.Accepted()
	value, _ := centre.Float64()
	return value
}

// parseBand reads "3", "1/3" or "0.62 to 0.63".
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
	return Band{low.exact, high.exact}, nil
}

// bandType is the type of Band.
var bandType = &AnswerType{Control: NumberBox, example: always("2.5"), read: readBand}

func readBand(r *reader) (Answer, error) {
	r.joinDigits(".", func(three bool) bool { return !three }) // "1,000" could be either
	typed, err := r.finiteResult()
	return Band{typed.exact, typed.exact}, err
}

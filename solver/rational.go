package solver

import (
	"cmp"
	"math"
	"math/big"

	"gametree/tree"
)

// rational is an exact fraction. While its numerator and denominator fit an int32 they are not reduced, which
// makes it many times as fast as a big.Rat. An infinity is ±1/0, and may be compared, negated and displayed, but
// not added or multiplied.
type rational struct {
	num, den int32 // both 0 if large is set
	large    *big.Rat
}

// ratio returns num/den, for den > 0.
func ratio(num, den int64) rational {
	if max(num, -num, den) <= math.MaxInt32 {
		return rational{num: int32(num), den: int32(den)}
	}
	return rationalOf(big.NewRat(num, den))
}

func rationalOf(r *big.Rat) rational {
	if r.Num().BitLen() > 31 || r.Denom().BitLen() > 31 {
		return rational{large: r}
	}
	return rational{num: int32(r.Num().Int64()), den: int32(r.Denom().Int64())}
}

func rationalValue(v tree.Value) rational {
	if n, whole := v.Int(); whole {
		return ratio(int64(n), 1)
	} else if !v.Finite() {
		return rational{num: int32(v.Compare(tree.Value{}))}
	}
	return rationalOf(v.Rat())
}

// infinity returns +1 or −1 for an infinity, and 0 for a number.
func (r rational) infinity() int32 {
	if r.den != 0 {
		return 0
	}
	return r.num
}

func (r rational) rat() *big.Rat {
	if r.large != nil {
		return r.large
	}
	return big.NewRat(int64(r.num), int64(r.den))
}

func (r rational) display() string {
	switch {
	case r.den == 1:
		return tree.Int(int(r.num)).Display()
	case r.infinity() > 0:
		return tree.PosInf.Display()
	case r.infinity() < 0:
		return tree.NegInf.Display()
	}
	return DisplayExact(r.rat())
}

// DisplayExact spells a fraction for reading: as a decimal if a short one is exact, else as 13/3.
func DisplayExact(r *big.Rat) string {
	if digits, exact := r.FloatPrec(); exact && digits <= 18 {
		return tree.Minus(r.FloatString(digits))
	}
	return tree.Minus(r.RatString())
}

// operand spells r as a part of a product or a sum, in brackets if it is negative.
func (r rational) operand() string {
	if r.compare(ratio(0, 1)) < 0 {
		return "(" + r.display() + ")"
	}
	return r.display()
}

// decimal returns r as a tree.Value, and false if no Value is exactly r.
func (r rational) decimal() (tree.Value, bool) {
	if r.large == nil {
		return tree.Quotient(r.num, r.den)
	}
	value, err := tree.ParseValue(r.display())
	return value, err == nil
}

// tooLong reports whether the denominator has more than tree.MaxFractionBits bits.
func (r rational) tooLong() bool {
	return r.large != nil && r.large.Denom().BitLen() > tree.MaxFractionBits
}

func (r rational) compare(s rational) int {
	switch {
	case r.den != 0 && s.den != 0:
		return cmp.Compare(int64(r.num)*int64(s.den), int64(s.num)*int64(r.den))
	case r.infinity() != 0 || s.infinity() != 0:
		return cmp.Compare(r.infinity(), s.infinity())
	}
	return r.rat().Cmp(s.rat())
}

func (r rational) plus(s rational) rational {
	switch {
	case r.large != nil || s.large != nil:
		return rationalOf(new(big.Rat).Add(r.rat(), s.rat()))
	case r.den == s.den:
		return ratio(int64(r.num)+int64(s.num), int64(r.den))
	}
	return ratio(int64(r.num)*int64(s.den)+int64(s.num)*int64(r.den), int64(r.den)*int64(s.den))
}

func (r rational) neg() rational {
	if r.large != nil {
		return rational{large: new(big.Rat).Neg(r.large)}
	}
	return rational{num: -r.num, den: r.den}
}

func (r rational) minus(s rational) rational { return r.plus(s.neg()) }

func (r rational) times(s rational) rational {
	if r.large != nil || s.large != nil {
		return rationalOf(new(big.Rat).Mul(r.rat(), s.rat()))
	}
	return ratio(int64(r.num)*int64(s.num), int64(r.den)*int64(s.den))
}

// over returns r divided by s, which is above 0.
func (r rational) over(s rational) rational {
	if s.large != nil {
		return r.times(rational{large: new(big.Rat).Inv(s.large)})
	}
	return r.times(rational{num: s.den, den: s.num})
}

func higher(a, b rational) rational {
	if a.compare(b) < 0 {
		return b
	}
	return a
}

func lower(a, b rational) rational {
	if a.compare(b) > 0 {
		return b
	}
	return a
}

// fractions is a pair: a window, or the least and the most that something can be worth.
type fractions struct{ low, high rational }

func (f fractions) clamp(value rational) rational { return lower(higher(value, f.low), f.high) }

func (f fractions) equalTo(value rational) bool {
	return f.low.compare(value) == 0 && f.high.compare(value) == 0
}

// display, named and box spell a window: as "(3, +∞)", as "α = 3, β = +∞", and as a figure shows it.
func (f fractions) display() string { return "(" + f.low.display() + ", " + f.high.display() + ")" }
func (f fractions) named() string   { return "α = " + f.low.display() + ", β = " + f.high.display() }
func (f fractions) box() Box        { return Box{"α=" + f.low.display(), "β=" + f.high.display()} }

package tree

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
)

// Value is an exact decimal number, or an infinity. Values compare with ==.
//
// Floating point would make 0.1 and 0.10000000000000001 a tie, and ties decide
// what is pruned.
type Value struct {
	whole    int64 // the floor
	fraction int64 // the value less its floor, in units of 10⁻¹⁸; exactly unit marks an infinity
}

const (
	maxDigits = 18
	unit      = 1_000_000_000_000_000_000
)

// The bounds that a search starts with. As leaves, they are a certain loss and win for MAX.
var (
	NegInf = Value{math.MinInt64, unit}
	PosInf = Value{math.MaxInt64, unit}
)

// Errors of ParseValue.
var (
	ErrNotNumber = errors.New("not a number")
	ErrDigits    = errors.New("a number may have at most 18 digits on each side of the point")
)

// Int returns n as a Value.
func Int(n int) Value { return Value{whole: int64(n)} }

// Quotient returns num/den, for den > 0. It reports false if no Value is exactly that, as for 1/3.
func Quotient(num, den int32) (Value, bool) {
	whole, rest := num/den, num%den
	if rest < 0 {
		whole, rest = whole-1, rest+den
	}
	high, low := bits.Mul64(uint64(rest), unit)
	fraction, left := bits.Div64(high, low, uint64(den))
	return Value{int64(whole), int64(fraction)}, left == 0
}

// ParseValue reads a decimal such as 3, +3, −3, 2.50 or .5.
func ParseValue(text string) (Value, error) {
	negative := false
	for _, sign := range [...]string{"-", "−", "–", "+"} {
		if rest, ok := strings.CutPrefix(text, sign); ok {
			text, negative = rest, sign != "+"
			break
		}
	}
	whole, fraction, _ := strings.Cut(text, ".")
	if len(whole)+len(fraction) == 0 || !allDigits(whole) || !allDigits(fraction) {
		return Value{}, ErrNotNumber
	}
	whole, fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")
	if len(whole) > maxDigits || len(fraction) > maxDigits {
		return Value{}, ErrDigits
	}
	var v Value
	for _, digit := range []byte(whole) {
		v.whole = v.whole*10 + int64(digit-'0')
	}
	place := int64(unit)
	for _, digit := range []byte(fraction) {
		place /= 10
		v.fraction += place * int64(digit-'0')
	}
	if negative {
		v = v.negated()
	}
	return v, nil
}

func allDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

func (v Value) negated() Value {
	if v.fraction == 0 {
		return Value{whole: -v.whole}
	}
	return Value{whole: -v.whole - 1, fraction: unit - v.fraction}
}

// Neg returns −v.
func (v Value) Neg() Value {
	switch v {
	case PosInf:
		return NegInf
	case NegInf:
		return PosInf
	}
	return v.negated()
}

// Less reports whether v < w.
func (v Value) Less(w Value) bool {
	return v.whole < w.whole || v.whole == w.whole && v.fraction < w.fraction
}

// Compare returns -1, 0 or +1 as v is below, equal to or above w.
func (v Value) Compare(w Value) int {
	return cmp.Or(cmp.Compare(v.whole, w.whole), cmp.Compare(v.fraction, w.fraction))
}

// Max returns the greater of v and w.
func (v Value) Max(w Value) Value {
	if v.Less(w) {
		return w
	}
	return v
}

// Min returns the lesser of v and w.
func (v Value) Min(w Value) Value {
	if w.Less(v) {
		return w
	}
	return v
}

// Finite reports whether v is neither infinity.
func (v Value) Finite() bool { return v.fraction != unit }

// Plus returns v + n. An infinity stays as it is.
func (v Value) Plus(n int) Value {
	if v.Finite() {
		v.whole += int64(n)
	}
	return v
}

// Int returns v's floor, and whether v is a whole number that fits an int.
func (v Value) Int() (int, bool) {
	return int(v.whole), v.fraction == 0 && int64(int(v.whole)) == v.whole
}

// Float returns an approximation of v, for statistics only.
func (v Value) Float() float64 { return float64(v.whole) + float64(v.fraction)/unit }

// Rat returns v as a fraction. For an infinity, the fraction lies beyond every finite Value.
func (v Value) Rat() *big.Rat {
	r := new(big.Rat).SetInt64(v.whole)
	if v.fraction != 0 {
		r.Add(r, big.NewRat(v.fraction, unit))
	}
	return r
}

// Append appends v as records spell it: -3, 2.5, inf, -inf.
func (v Value) Append(dst []byte) []byte {
	switch {
	case v.fraction == 0:
		return strconv.AppendInt(dst, v.whole, 10)
	case v == PosInf:
		return append(dst, "inf"...)
	case v == NegInf:
		return append(dst, "-inf"...)
	case v.whole < 0:
		return v.negated().Append(append(dst, '-'))
	}
	dst = append(strconv.AppendInt(dst, v.whole, 10), '.')
	return append(dst, strings.TrimRight(strconv.FormatInt(unit+v.fraction, 10)[1:], "0")...)
}

// String spells v as records do.
func (v Value) String() string { return string(v.Append(nil)) }

// Display spells v for reading: −3, +∞.
func (v Value) Display() string {
	switch {
	case v == PosInf:
		return "+∞"
	case v == NegInf:
		return "−∞"
	case v.whole < 0:
		return "−" + v.negated().String()
	}
	return v.String()
}

// Minus replaces each hyphen in text with the minus sign "−".
func Minus(text string) string { return strings.ReplaceAll(text, "-", "−") }

// MarshalJSON writes a finite v as a JSON number, and an infinity as a string.
func (v Value) MarshalJSON() ([]byte, error) {
	if !v.Finite() {
		return strconv.AppendQuote(nil, v.String()), nil
	}
	return v.Append(nil), nil
}

// ParseBound reads a decimal or an infinity (inf, -inf, +∞, −∞, infinity), and reports false for any other text.
func ParseBound(text string) (Value, bool) {
	for _, name := range [...]string{"infinity", "inf", "∞"} {
		if sign, ok := strings.CutSuffix(strings.ToLower(text), name); ok {
			one, err := ParseValue(sign + "1")
			if one == Int(-1) {
				return NegInf, err == nil
			}
			return PosInf, sign == "" || sign == "+"
		}
	}
	value, err := ParseValue(text)
	return value, err == nil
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

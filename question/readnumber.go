package question

import (
	"errors"
	"math/big"
	"slices"

	"gametree/tree"
)

var (
	errDash     = errors.New("the dash could be a minus sign or punctuation")
	errNoNumber = errors.New("it is not one number")
)

// dashOr returns errDash if cause is that error, since it tells the student the most. Otherwise it returns other.
func dashOr(cause, other error) error {
	if errors.Is(cause, errDash) {
		return errDash
	}
	return other
}

// bound takes a number or an infinity, with its sign.
func (r *reader) bound() (tree.Value, error) {
	sign, dashed := "", r.dashed
	r.dashed = false
	switch first := r.peek(0); {
	case first.text == dash && r.peek(1).spaced && r.peek(1).text != "inf":
		return tree.Value{}, errDash
	case r.take(dash + "|" + minus + "|minus|negative"):
		sign = "-"
	case r.take("+|plus|positive"):
	case dashed:
		return tree.Value{}, errDash
	}
	if r.take("inf") {
		value, _ := tree.ParseBound(sign + "inf")
		return value, nil
	}
	if r.peek(0).sort != numberToken {
		return tree.Value{}, errNoNumber
	}
	return tree.ParseValue(sign + r.next().text)
}

// quantity is a number as it was typed.
type quantity struct {
	value    tree.Value // rounded to nine places, if it is a fraction whose decimals do not end
	exact    *big.Rat   // nil for an infinity
	fraction bool
}

// quantity takes a number, an infinity, or a fraction such as "13/3".
func (r *reader) quantity() (quantity, error) {
	above, err := r.bound()
	if err != nil || !above.Finite() {
		return quantity{value: above}, err
	} else if !r.take("/") {
		return quantity{value: above, exact: above.Rat()}, nil
	}
	below, belowErr := r.bound()
	exact, err := tree.ParseFraction(above.String() + "/" + below.String())
	if belowErr != nil || err != nil {
		return quantity{}, errNoNumber
	}
	digits, ends := exact.FloatPrec()
	if !ends {
		digits = 9
	}
	value, err := tree.ParseValue(exact.FloatString(digits))
	return quantity{value, exact, true}, err
}

// decimal returns the quantity as a tree.Value, with an error for a fraction such as 1/3 whose decimals do not end.
func (q quantity) decimal() (tree.Value, error) {
	if q.fraction && q.exact.Cmp(q.value.Rat()) != 0 {
		return q.value, errors.New("it is not a decimal number")
	}
	return q.value, nil
}

// result takes the one number that an answer comes to. Working may lead up to it, as in
// "max(3, 1) = 3", and it may be given twice, as in "13/3 = 4.33", if the second is the first rounded.
func (r *reader) result() (quantity, error) {
	r.dropRemark()
	r.unwrap()
	r.takeAll("=|~|about|approx|.|approximately")
	r.skipWorking()
	first, err := r.quantity()
	if err != nil {
		return first, err
	}
	if r.take("=|~") || r.unwrap() {
		r.take("~")
		second, err := r.quantity()
		if err != nil || !first.roundsTo(second) && !second.roundsTo(first) {
			return first, errors.New("it gives two different numbers")
		}
		if second.fraction {
			first = second
		}
	}
	if r.peek(0).text == "," {
		return first, errors.New("a comma could be a decimal point or a list; give one number")
	}
	return first, nil
}

// roundsTo reports whether other is the same decimal as q, or is the fraction q rounded to some decimals.
func (q quantity) roundsTo(other quantity) bool {
	fractionAndDecimal := q.fraction && !other.fraction && other.exact != nil
	if !fractionAndDecimal {
		return q.value == other.value && !q.fraction && !other.fraction
	}
	digits, _ := other.exact.FloatPrec()
	return q.exact.FloatString(digits) == other.exact.FloatString(digits)
}

// finiteResult is result for an answer that cannot be infinite.
func (r *reader) finiteResult() (quantity, error) {
	typed, err := r.result()
	if err == nil && typed.exact == nil {
		err = errNoNumber
	}
	return typed, err
}

// skipWorking takes any calculation that ends in an equals sign, such as "max(3, 1) =" or "2 + 1 =".
func (r *reader) skipWorking() {
	for end := r.index("="); end > 0; end = r.index("=") {
		if !r.peek(0).is("max|min") && r.readerOf(r.tokens[1:end]).index("+|*|^") < 0 {
			return
		}
		r.tokens, r.dashed = r.tokens[end+1:], false
	}
}

// dropRemark drops a last bracket that only says where the number comes from, as in "3 (move 1)" or "2 (L4, L5)".
func (r *reader) dropRemark() {
	open := r.index("(")
	isLast := open > 0 && r.closing(open) == len(r.tokens)-1
	namesSource := r.isLabel(open+1) || r.peek(open+1).is("move|value|via|node|leaf")
	if isLast && namesSource && r.index("or|not|?") < 0 {
		r.tokens = r.tokens[:open]
	}
}

// joinDigits makes one number of the digits on both sides of the first comma, with joint in place of the comma: "4,33"
// becomes "4.33". It does nothing if a space adjoins the comma or fits returns false. fits is told whether exactly
// three digits follow, as they do in thousands.
func (r *reader) joinDigits(joint string, fits func(three bool) bool) {
	at := r.index(",")
	before, after := r.peek(at-1), r.peek(at+1)
	betweenDigits := before.sort == numberToken && !r.peek(at).spaced && after.isJoinedNumber()
	if betweenDigits && fits(len(after.text) == 3) {
		before.text += joint + after.text
		r.tokens = slices.Concat(r.tokens[:at-1], []token{before}, r.tokens[at+2:])
	}
}

// decimalComma reads "4,33" as 4.33. It leaves "4,333" alone if the tree has values in the thousands.
func (r *reader) decimalComma() {
	large := slices.ContainsFunc(r.Tree.Values, func(v tree.Value) bool { return v.Float() >= 1000 || v.Float() <= -1000 })
	if r.index("max|min") < 0 {
		r.joinDigits(".", func(three bool) bool { return !three || !large })
	}
}

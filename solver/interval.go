package solver

import "gametree/tree"

// Interval is a range of real numbers. The zero value is the empty one, and
// intervals made by Between compare with ==.
type Interval struct {
	Low, High             tree.Value
	LowClosed, HighClosed bool
}

// Everything is the interval of all numbers.
var Everything = Interval{Low: tree.NegInf, High: tree.PosInf}

// Between returns an interval in canonical form: infinite ends are open, and every empty interval is the zero value.
func Between(low tree.Value, lowClosed bool, high tree.Value, highClosed bool) Interval {
	r := Interval{low, high, lowClosed && low.Finite(), highClosed && high.Finite()}
	closed := r.LowClosed && r.HighClosed
	if high.Less(low) || low == high && !closed {
		return Interval{}
	}
	return r
}

// Below returns the numbers under end, with end itself if closed.
func Below(end tree.Value, closed bool) Interval { return Between(tree.NegInf, false, end, closed) }

// Above returns the numbers over end, with end itself if closed.
func Above(end tree.Value, closed bool) Interval { return Between(end, closed, tree.PosInf, false) }

// End returns the finite end of a half-line, such as the 2 of x ≤ 2, and false for any other interval.
func (r Interval) End() (tree.Value, bool) {
	if r.Low.Finite() {
		return r.Low, r.High == tree.PosInf
	}
	return r.High, r.High.Finite()
}

// Flipped reverses a half-line: x ≤ 2 becomes x ≥ 2.
func (r Interval) Flipped() Interval {
	if r.Low.Finite() {
		return Below(r.Low, r.LowClosed)
	}
	return Above(r.High, r.HighClosed)
}

// EndingAt moves a half-line's end point: with an end of 5, x ≤ 2 becomes x ≤ 5.
func (r Interval) EndingAt(end tree.Value) Interval {
	if r.Low.Finite() {
		return Above(end, r.LowClosed)
	}
	return Below(end, r.HighClosed)
}

// OtherEnd opens a half-line's closed end, or closes its open end: x ≤ 2 becomes x < 2, and the reverse.
func (r Interval) OtherEnd() Interval { return Between(r.Low, !r.LowClosed, r.High, !r.HighClosed) }

// holds reports whether a number is in the interval.
func (r Interval) holds(v tree.Value) bool {
	aboveLow := r.Low.Less(v) || r.LowClosed && v == r.Low
	belowHigh := v.Less(r.High) || r.HighClosed && v == r.High
	return aboveLow && belowHigh
}

// widerThan reports whether r reaches further than another interval at either end.
func (r Interval) widerThan(other Interval) bool {
	if r == (Interval{}) || other == (Interval{}) {
		return r != Interval{}
	}
	return r.Low.Less(other.Low) || other.High.Less(r.High)
}

// without returns the numbers of r that are not in cut, which must be empty, a half-line or Everything.
func (r Interval) without(cut Interval) Interval {
	switch {
	case r == Interval{}, cut == Everything:
		return Interval{}
	case cut == Interval{}:
		return r
	case cut.Low.Finite() && cut.Low == r.High:
		r.HighClosed = r.HighClosed && !cut.LowClosed
	case cut.Low.Finite() && cut.Low.Less(r.High):
		r.High, r.HighClosed = cut.Low, !cut.LowClosed
	case cut.High.Finite() && cut.High == r.Low:
		r.LowClosed = r.LowClosed && !cut.HighClosed
	case cut.High.Finite() && r.Low.Less(cut.High):
		r.Low, r.LowClosed = cut.High, !cut.HighClosed
	}
	return Between(r.Low, r.LowClosed, r.High, r.HighClosed)
}

// Example returns a value in the interval: a closed end if it has one. It reports false if the interval is empty.
func (r Interval) Example() (tree.Value, bool) {
	switch {
	case r == Interval{}, r == Everything:
		return tree.Int(0), r == Everything
	case r.LowClosed:
		return r.Low, true
	case r.HighClosed:
		return r.High, true
	case !r.High.Finite():
		return r.Low.Plus(1), true
	case !r.Low.Finite():
		return r.High.Plus(-1), true
	}
	return midpoint(r.Low, r.High), true
}

// String spells the interval as records do: "(-inf, 2]" or "none".
func (r Interval) String() string { return r.spell(tree.Value.String) }

// Display spells the interval for reading: "(−∞, 2]".
func (r Interval) Display() string { return r.spell(tree.Value.Display) }

func (r Interval) spell(number func(tree.Value) string) string {
	if r == (Interval{}) {
		return "none"
	}
	left, right := "(", ")"
	if r.LowClosed {
		left = "["
	}
	if r.HighClosed {
		right = "]"
	}
	return left + number(r.Low) + ", " + number(r.High) + right
}

// Inequality spells a half-line as "x ≤ 2", an interval with two ends as "2 < x ≤ 7", and any other as Display does.
func (r Interval) Inequality(letter rune) string {
	end, ok := r.End()
	if r.Low.Finite() && r.High.Finite() && r.Low != r.High {
		sign := map[bool]string{false: " < ", true: " ≤ "}
		return r.Low.Display() + sign[r.LowClosed] + string(letter) + sign[r.HighClosed] + r.High.Display()
	}
	if !ok {
		return r.Display()
	}
	sign := " < "
	switch {
	case r.LowClosed:
		sign = " ≥ "
	case r.HighClosed:
		sign = " ≤ "
	case r.Low.Finite():
		sign = " > "
	}
	return string(letter) + sign + end.Display()
}

package question

import (
	"errors"
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// Window is α and β.
type Window struct{ solver.Window }

func (w Window) String() string { return w.Alpha.String() + ", " + w.Beta.String() }

// Display implements Answer.
func (w Window) Display() string { return w.Named() }

// Accepts implements Answer.
func (w Window) Accepts(given Answer) bool { return given == Answer(w) }

// SortKey implements Answer. It is the sum of the finite bounds.
func (w Window) SortKey() (size float64) {
	for _, end := range [...]tree.Value{w.Alpha, w.Beta} {
		if end.Finite() {
			size += end.Float()
		}
	}
	return size
}

// Distance implements Answer.
func (w Window) Distance(other Answer) float64 {
	o, _ := other.(Window)
	return unlike(w.Alpha, o.Alpha) + unlike(w.Beta, o.Beta)
}

// Features implements Varied. They are α and β.
func (Window) Features() int { return 2 }

// Vary implements Varied.
func (w Window) Vary(bound int, other Answer) Answer {
	o, _ := other.(Window)
	if o == w {
		o.Alpha, o.Beta = w.Alpha.Plus(-1), w.Beta.Plus(1)
	}
	if bound == 0 {
		w.Alpha = o.Alpha
	} else {
		w.Beta = o.Beta
	}
	return w
}

// WindowType is the type of Window.
var WindowType = &AnswerType{
	Control: WindowBox, instruction: always("Give α first, then β."), example: always("3, inf"), read: readWindow,
}

func readWindow(r *reader) (Answer, error) {
	// The node may be named, but A and B could be α and β.
	r.attempt(func() bool {
		id, found := r.node()
		r.separator()
		return found && id == r.Target.Node && r.index("a", "b") < 0
	})
	// A slash separates the two bounds, unless a comma or a semicolon does.
	w, err := r.window(r.index(",", ";") >= 0)
	return Window{w}, err
}

var errNoWindow = errors.New("it is not two bounds, α and then β")

// wholeBound takes a bound that no digit runs on from, as one does in "−∞3".
func (r *reader) wholeBound() (tree.Value, error) {
	value, err := r.bound()
	if err == nil && r.peek(0).isJoinedNumber() {
		return value, errNoNumber
	}
	return value, err
}

// decimalFraction is fraction with the result as a decimal, rounded to nine places if it does not end.
func (r *reader) decimalFraction(numerator tree.Value) (tree.Value, error) {
	quotient, err := r.fraction(numerator)
	if err != nil {
		return numerator, err
	}
	digits, exact := quotient.FloatPrec()
	if !exact {
		digits = 9
	}
	return tree.ParseValue(quotient.FloatString(digits))
}

// window takes two bounds, by name or in order, in any brackets or none. If fractions is set
// a slash is a division, and otherwise it separates the bounds.
func (r *reader) window(fractions bool) (w solver.Window, err error) {
	r.take("( alpha , beta ) =|[ alpha , beta ] =|alpha , beta =")
	opened := r.take("(|[|{|<")
	if opened {
		r.dashed = false
	}
	ends, named := [...]*tree.Value{&w.Alpha, &w.Beta}, [2]int{-1, -1}
	separated := false
	for i := range ends {
		signsNumber := r.peek(0).spaced && !r.peek(1).spaced // as in "3 -5"
		looseDash := r.peek(0).text == dash && !separated && !signsNumber
		switch {
		case r.take("alpha|a"):
			named[i] = 0
		case r.take("beta|b"):
			named[i] = 1
		case i == 1 && looseDash:
			return w, errDash
		}
		end := ends[i]
		if named[i] >= 0 {
			r.separator()
			end = ends[named[i]]
		}
		*end, err = r.wholeBound()
		if err == nil && fractions && r.peek(0).text == "/" {
			*end, err = r.decimalFraction(*end)
		}
		if errors.Is(err, errDash) {
			return w, err
		} else if err != nil {
			return w, errNoWindow
		}
		separated = i == 0 && r.takeAll(",|;|and|to|/") // so that a dash is a minus sign
	}
	closed := r.attempt(func() bool { return opened && r.take(")|]|}|>") })
	namesFit := slices.Contains([][2]int{{-1, -1}, {0, 1}, {1, 0}}, named) // neither bound is named, or both are
	if opened != closed || !namesFit {
		return w, errNoWindow
	}
	return w, nil
}

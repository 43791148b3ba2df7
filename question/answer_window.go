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

// Features implements Varied. The features are α and β.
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
	if r.readerOf(r.tokens[min(1, len(r.tokens)):]).index("a|b") < 0 { // otherwise A and B are α and β
		r.dropName(r.Target.Node)
	}
	// A slash separates the two bounds, unless a comma or a semicolon does.
	w, err := r.window(r.index(",|;") >= 0)
	return Window{w}, err
}

var errNoWindow = errors.New("it is not two bounds, α and then β")

// wholeBound takes a number or an infinity, or also a fraction if fractions is set. It fails if a digit follows with no
// space, as in "−∞3".
func (r *reader) wholeBound(fractions bool) (tree.Value, error) {
	var typed quantity
	var err error
	if fractions {
		typed, err = r.quantity()
	} else {
		typed.value, err = r.bound()
	}
	if err == nil && r.peek(0).isJoinedNumber() {
		err = errNoNumber
	}
	return typed.value, err
}

// window takes two bounds, in order or both by name, in any brackets or none. If fractions is set
// a slash is a division, and otherwise it separates the bounds.
func (r *reader) window(fractions bool) (w solver.Window, err error) {
	r.take("( alpha , beta ) =|[ alpha , beta ] =|alpha , beta =")
	opened := r.open()
	ends, names := [...]*tree.Value{&w.Alpha, &w.Beta}, [...]string{"alpha|a", "beta|b"}
	if r.peek(0).is(names[1]) {
		slices.Reverse(ends[:])
		slices.Reverse(names[:])
	}
	named := r.peek(0).is(names[0])
	for i, end := range ends {
		separated := i == 0 || r.takeAll(",|;|and|to|/")
		signsNumber := r.peek(0).spaced && !r.peek(1).spaced // as in "3 -5"
		switch {
		case r.take(names[i]) != named:
			return w, errNoWindow
		case named:
			r.separator()
		case r.peek(0).text == dash && !separated && !signsNumber:
			return w, errDash
		}
		if *end, err = r.wholeBound(fractions); err != nil {
			return w, dashOr(err, errNoWindow)
		}
	}
	if opened && !r.close() {
		return w, errNoWindow
	}
	return w, nil
}

package solver

import (
	"fmt"
	"strings"
	"unique"

	"gametree/tree"
)

// Limits is an optional pair of a lower and an upper value; the zero value means no limits. Limits compare with ==, and
// are one machine word long, so that Rules stay cheap to pass.
type Limits struct{ ends unique.Handle[Window] }

// LimitsOf returns the limits with these ends. For −∞ and +∞ it returns the zero value, which is not Given.
func LimitsOf(low, high tree.Value) Limits {
	if (Window{low, high}) == FullWindow {
		return Limits{}
	}
	return Limits{unique.Make(Window{low, high})}
}

// Given reports whether there are any limits.
func (l Limits) Given() bool { return l != Limits{} }

// Ends returns the lower and the upper value, which are infinite if there are no limits.
func (l Limits) Ends() (low, high tree.Value) {
	if !l.Given() {
		return tree.NegInf, tree.PosInf
	}
	ends := l.ends.Value()
	return ends.Alpha, ends.Beta
}

// spell joins the ends with the separator, as in "3,7" or "-2..2". It returns "" if there are no limits.
func (l Limits) spell(separator string) string {
	if !l.Given() {
		return ""
	}
	low, high := l.Ends()
	return low.String() + separator + high.String()
}

// Display spells the limits for reading: "−2 to 2".
func (l Limits) Display() string {
	low, high := l.Ends()
	return low.Display() + " to " + high.Display()
}

// ParseWindow reads a root's window such as "3,7" or "(-inf, 5)".
func ParseWindow(text string) (Limits, error) {
	alpha, beta, ok := parseEnds(text, ",")
	switch {
	case !ok:
		return Limits{}, fmt.Errorf("%q is not a window: give α and β, as in 3,7 or -inf,5", text)
	case !alpha.Less(beta):
		return Limits{}, fmt.Errorf("the window %q is empty: α must be below β", text)
	}
	return LimitsOf(alpha, beta), nil
}

// ParseBounds reads the least and the greatest value of a leaf, such as "-2..2".
func ParseBounds(text string) (Limits, error) {
	low, high, ok := parseEnds(text, "..")
	switch {
	case !ok || !low.Finite() || !high.Finite():
		return Limits{}, fmt.Errorf("%q is not a pair of bounds: give two numbers, as in -2..2", text)
	case !low.Less(high):
		return Limits{}, fmt.Errorf("in the bounds %q the first number must be below the second", text)
	}
	return LimitsOf(low, high), nil
}

func parseEnds(text, separator string) (low, high tree.Value, ok bool) {
	first, second, _ := strings.Cut(strings.ToLower(strings.Trim(text, "()[] ")), separator)
	low, lowRead := tree.ParseBound(strings.TrimSpace(first))
	high, highRead := tree.ParseBound(strings.TrimSpace(second))
	return low, high, lowRead && highRead && !strings.HasPrefix(second, ".")
}

// Start returns the window that the root is entered with: r.Window, narrowed to r.Bounds.
func (r *Rules) Start() Window {
	if !r.Window.Given() && !r.Bounds.Given() {
		return FullWindow
	}
	alpha, beta := r.Window.Ends()
	low, high := r.Bounds.Ends()
	return Window{alpha.Max(low), beta.Min(high)}
}

// checkLeafBounds refuses a tree with a leaf outside the bounds.
func (r *Rules) checkLeafBounds(t *tree.Tree) error {
	if !r.Bounds.Given() {
		return nil
	}
	low, high := r.Bounds.Ends()
	for leaf := range tree.LeafID(len(t.Leaves)) {
		if value := t.Values[leaf]; t.Known(leaf) && (value.Less(low) || high.Less(value)) {
			reason := fmt.Sprintf("%s is %s, outside the bounds %s", t.LeafLabel(leaf), value.Display(), r.Bounds.Display())
			return refuse(reason, "bounds")
		}
	}
	return nil
}

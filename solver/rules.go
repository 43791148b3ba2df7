// Package solver searches game trees: by plain minimax, by alpha-beta with a
// full trace, and in the wrong ways that students do.
package solver

import (
	"fmt"
	"strings"

	"gametree/tree"
)

// Order is the direction in which a node's children are searched.
type Order uint8

// The directions.
const (
	LeftToRight Order = iota
	RightToLeft
)

// String returns the order as flags and records spell it.
func (o Order) String() string { return [...]string{"ltr", "rtl"}[o] }

// Display returns the order in words.
func (o Order) Display() string { return [...]string{"left to right", "right to left"}[o] }

// Reversed returns the other direction.
func (o Order) Reversed() Order { return o ^ 1 }

// Child returns the child of n that is searched i-th, from 0.
func (o Order) Child(n *tree.Node, i int) tree.NodeID {
	if o == RightToLeft {
		i = int(n.Children) - 1 - i
	}
	return n.Child(i)
}

// after returns the run of leaves below n that the search meets after child.
// The run is empty, with last < first, if child is searched last.
func (o Order) after(n, child *tree.Node) (first, last tree.LeafID) {
	if o == RightToLeft {
		return n.FirstLeaf, child.FirstLeaf - 1
	}
	return child.LastLeaf() + 1, n.LastLeaf()
}

// ParseOrder reads "ltr" or "rtl" in any letter case.
func ParseOrder(text string) (Order, error) {
	for _, order := range [...]Order{LeftToRight, RightToLeft} {
		if strings.EqualFold(text, order.String()) {
			return order, nil
		}
	}
	return 0, fmt.Errorf("%q is not a direction: use ltr or rtl", text)
}

// Cutoff is the test on which a node stops. Courses disagree on it.
type Cutoff uint8

// The tests.
const (
	OnEqual  Cutoff = iota // α ≥ β, as in GATE and most textbooks
	Strictly               // α > β
)

// String returns the test as flags and records spell it.
func (c Cutoff) String() string { return [...]string{"ge", "gt"}[c] }

// Sign returns the comparison between α and β.
func (c Cutoff) Sign() string { return [...]string{"≥", ">"}[c] }

// Other returns the other test.
func (c Cutoff) Other() Cutoff { return c ^ 1 }

// Stops reports whether a node with this window stops.
func (c Cutoff) Stops(w Window) bool {
	return w.Beta.Less(w.Alpha) || c == OnEqual && w.Alpha == w.Beta
}

// ParseCutoff reads "ge" or "gt" in any letter case.
func ParseCutoff(text string) (Cutoff, error) {
	for _, cutoff := range [...]Cutoff{OnEqual, Strictly} {
		if strings.EqualFold(text, cutoff.String()) {
			return cutoff, nil
		}
	}
	return 0, fmt.Errorf("%q is not a cutoff test: use ge (α ≥ β) or gt (α > β)", text)
}

// Rules are the conventions of a search. The zero value is GATE's. Who moves
// first belongs to the tree: see tree.Shape.Top.
type Rules struct {
	Order  Order
	Cutoff Cutoff
}

// Describe states the rules for a tree whose first player is top.
func (r Rules) Describe(top tree.Type) string {
	return fmt.Sprintf("%s moves first. Children are searched %s. A node stops as soon as α %s β. "+
		"A node returns its best child's value, not α or β.", top.Display(), r.Order.Display(), r.Cutoff.Sign())
}

// Brief states the rules in a few words.
func (r Rules) Brief(top tree.Type) string {
	return fmt.Sprintf("%s first, %s, cut when α %s β", top.Display(), r.Order.Display(), r.Cutoff.Sign())
}

// Window is the pair of bounds that a search carries.
type Window struct{ Alpha, Beta tree.Value }

// FullWindow is where a search starts.
var FullWindow = Window{tree.NegInf, tree.PosInf}

// Display spells the window as "(3, +∞)".
func (w Window) Display() string { return "(" + w.Alpha.Display() + ", " + w.Beta.Display() + ")" }

// Named spells the window as "α = 3, β = +∞".
func (w Window) Named() string { return "α = " + w.Alpha.Display() + ", β = " + w.Beta.Display() }

// narrowed returns the window after the player has found value.
func (w Window) narrowed(player tree.Type, value tree.Value) Window {
	if player == tree.Max {
		return Window{w.Alpha.Max(value), w.Beta}
	}
	return Window{w.Alpha, w.Beta.Min(value)}
}

// worst returns the value that a player's node starts with.
func worst(player tree.Type) tree.Value {
	if player == tree.Max {
		return tree.NegInf
	}
	return tree.PosInf
}

// better returns the value that the player prefers.
func better(player tree.Type, a, b tree.Value) tree.Value {
	if player == tree.Max {
		return a.Max(b)
	}
	return a.Min(b)
}

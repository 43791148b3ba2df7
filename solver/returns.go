package solver

import "gametree/tree"

// Returns says what an inner node hands to its parent. Courses disagree on it.
type Returns uint8

// The conventions.
const (
	FailSoft Returns = iota // its best child's value
	FailHard                // that value, clamped to the window that the node was entered with
	OwnBound                // α at a MAX node and β at a MIN node, as it stands when the node is done
)

// returnsWords has each convention's name for flags, its phrase for Rules.Brief, and its sentence for Rules.Describe.
var returnsWords = [...]struct{ name, brief, sentence string }{
	FailSoft: {"value", "", "A node returns its best child's value, not α or β."},
	FailHard: {"bound", ", fail-hard",
		"An inner node's result is clamped to the α and β that it was entered with (fail-hard)."},
	OwnBound: {"alpha-beta", ", a node returns the α or β that it updates",
		"A node returns the bound that it updates, as that stands when it stops or runs out of children: " +
			"α if it maximises, and β if it minimises. Nothing is clamped."},
}

// String returns the convention as flags and records spell it.
func (r Returns) String() string { return returnsWords[r].name }

// UsesWindow reports whether what a node returns depends on the window that the node was entered with.
func (r Returns) UsesWindow() bool { return r != FailSoft }

// confusedWith returns the convention that a student uses in place of r under the mistake ReturnsRule.
func (r Returns) confusedWith() Returns {
	if r == FailSoft {
		return FailHard
	}
	return FailSoft
}

// limits reports whether a player's node clamps its result from below by the α that it was entered with, and whether
// from above by the β.
func (r Returns) limits(player tree.Type) (byAlpha, byBeta bool) {
	if r == OwnBound {
		return player == tree.Max, player == tree.Min
	}
	return r == FailHard, r == FailHard
}

// Result returns what a player's node returns, given its best child's value and the window that it was entered with.
func (r Returns) Result(player tree.Type, best tree.Value, entered Window) tree.Value {
	byAlpha, byBeta := r.limits(player)
	if byAlpha {
		best = best.Max(entered.Alpha)
	}
	if byBeta {
		best = best.Min(entered.Beta)
	}
	return best
}

// Formula spells Result's calculation around best, a formula such as "max(3, 5)". For FailSoft it returns best.
func (r Returns) Formula(player tree.Type, best string, entered Window) string {
	switch {
	case r == FailHard:
		return best + ", held within " + entered.Display() + ","
	case r == OwnBound && player == tree.Max:
		return "its α = max(" + entered.Alpha.Display() + ", " + best + ")"
	case r == OwnBound:
		return "its β = min(" + entered.Beta.Display() + ", " + best + ")"
	}
	return best
}

// narrowed returns the window of a child's parent after that child, given its window w before. It does no search, but
// uses values, which holds each node's true value.
func (r Returns) narrowed(t *tree.Tree, values []tree.Value, child tree.NodeID, w Window) Window {
	n, value := &t.Nodes[child], values[child]
	player := t.Nodes[n.Parent].Type
	if r == OwnBound && n.Type == player { // the child returns the same bound that its parent updates
		for i := range int(n.Children) {
			w = r.narrowed(t, values, n.Child(i), w)
		}
		return w
	}
	if n.Type != tree.Leaf {
		value = r.Result(n.Type, value, w)
	}
	return w.Narrowed(player, value)
}

package solver

import "gametree/tree"

// Window is the pair of bounds that a search carries.
type Window struct{ Alpha, Beta tree.Value }

// FullWindow is (−∞, +∞), with which a search starts unless its rules give a window or bounds.
var FullWindow = Window{tree.NegInf, tree.PosInf}

// Display spells the window as "(3, +∞)".
func (w Window) Display() string { return "(" + w.Alpha.Display() + ", " + w.Beta.Display() + ")" }

// Named spells the window as "α = 3, β = +∞".
func (w Window) Named() string { return "α = " + w.Alpha.Display() + ", β = " + w.Beta.Display() }

func (w Window) fractions() fractions {
	return fractions{rationalValue(w.Alpha), rationalValue(w.Beta)}
}

// boundOf returns the bound that the player moves: α for MAX, and β for MIN.
func (w Window) boundOf(player tree.Type) tree.Value {
	if player == tree.Max {
		return w.Alpha
	}
	return w.Beta
}

// Narrowed returns the window with α raised to value for MAX, or β lowered to value for MIN. It never widens w.
func (w Window) Narrowed(player tree.Type, value tree.Value) Window {
	if player == tree.Max {
		return Window{w.Alpha.Max(value), w.Beta}
	}
	return Window{w.Alpha, w.Beta.Min(value)}
}

// worst returns the worst value for the player: −∞ for MAX, and +∞ for MIN.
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

// preference compares two values so that the one that the player prefers sorts first.
func preference(player tree.Type, a, b tree.Value) int {
	if player == tree.Max {
		return b.Compare(a)
	}
	return a.Compare(b)
}

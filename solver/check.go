package solver

import (
	"fmt"

	"gametree/tree"
)

// RulesError says why some rules make no sense together, or for a tree.
type RulesError struct {
	Rules  []string // the names of the rules at fault, as AllRules has them
	Reason string
}

func (e *RulesError) Error() string { return e.Reason }

func refuse(reason string, rules ...string) error { return &RulesError{Rules: rules, Reason: reason} }

// Check says why the rules make no sense together, with a *RulesError, or returns nil.
func (r *Rules) Check() error {
	if start := r.Start(); !start.Alpha.Less(start.Beta) {
		return refuse("no value within the bounds lies inside the window", "window", "bounds")
	}
	if r.WindowsAt == OnExit && r.Bounds.Given() {
		return refuse("a chance node has no α and β of its own to be left with", "windows", "bounds")
	}
	if low, high := r.Bounds.Ends(); r.Negated() && low != high.Neg() {
		return refuse("negamax negates values at every ply, so its bounds must be opposites, such as -5..5",
			"search", "bounds")
	}
	if !r.Windows() {
		return r.refuseWindowRules(searches[r.Search].noWindow)
	}
	return nil
}

// Suits is Check, and also says why this tree cannot be searched by the rules. Solve calls Suits. Work and the other
// functions that return no error assume that Suits returns nil.
func (r *Rules) Suits(t *tree.Tree) error {
	if err := r.Check(); err != nil {
		return err
	}
	switch {
	case t.Payoffs != nil && !r.Tuples():
		return refuse("the leaves are tuples, which are payoffs for several players and need the maxn search; "+
			"if they are one more ply, write it in square brackets", "search")
	case t.HasChance && !r.TakesChance() && t.Payoffs == nil:
		return refuse(r.Search.Title()+" has no rule for a chance node; alpha-beta takes one, and prunes it given bounds",
			"search")
	case t.HasChance && r.Window.Given() && !r.Bounds.Given():
		return refuse("a window prunes nothing in a tree with a chance node, unless the leaves have bounds", "window")
	}
	if err := searches[r.Search].method().checkTree(t); err != nil {
		return err
	}
	return r.checkLeafBounds(t)
}

// refuseWindowRules refuses any rule about α and β that is not at its default. why starts the error's message.
func (r Rules) refuseWindowRules(why string) error {
	switch {
	case r.Cutoff != OnEqual:
		return refuse(why+", so it has no cutoff test to choose", "search", "cutoff")
	case r.Returns != FailSoft:
		return refuse(why+", so it has no window to clamp a value to", "search", "returns")
	case r.WindowsAt != OnEntry:
		return refuse(why+", so it has no windows to ask for", "search", "windows")
	case r.Window.Given():
		return refuse(why+", so it starts with no window", "search", "window")
	case r.Bounds.Given():
		return refuse(why+", so it makes no use of bounds on the leaves", "search", "bounds")
	}
	return nil
}

// UnknownError says that the search needs a leaf that has no value.
type UnknownError struct {
	Leaf   tree.LeafID
	Label  string
	Symbol rune
}

func (e *UnknownError) Error() string {
	if e.Symbol == tree.Hidden {
		return fmt.Sprintf("the search reaches %s, a subtree that is not shown (?)", e.Label)
	}
	return fmt.Sprintf("the search reaches %s and needs the value of %c", e.Label, e.Symbol)
}

// checkKnown returns an *UnknownError if the leaf has no value.
func checkKnown(t *tree.Tree, leaf tree.LeafID) error {
	if t.Known(leaf) {
		return nil
	}
	return &UnknownError{Leaf: leaf, Label: t.LeafLabel(leaf), Symbol: t.Symbols[leaf]}
}

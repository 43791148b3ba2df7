package solver

import (
	"fmt"

	"gametree/tree"
)

// CrossCheck holds the fast search, which keys come from, to three other
// methods: the reference search, plain minimax, and Baudet's theorem (see
// Condition). It returns an error only if this package has a fault. Trees with
// chance nodes or a reachable unknown have nothing to compare.
func CrossCheck(t *tree.Tree, rules Rules) error {
	if t.HasChance {
		return nil
	}
	fast := Work(t, rules, NoMistake)
	if fast.Blocked {
		return nil
	}
	tr, err := Solve(t, rules)
	if err != nil {
		return err
	}
	spans := backUp(t.Shape, false, func(leaf tree.LeafID) Span { return Span{t.Values[leaf], t.Values[leaf]} })
	var pruned tree.LeafSet
	var descend func(id tree.NodeID, w Window)
	descend = func(id tree.NodeID, w Window) {
		n := &t.Nodes[id]
		if n.Type == tree.Leaf && rules.Cutoff.Stops(w) {
			pruned.Add(n.FirstLeaf)
		}
		for i := range int(n.Children) {
			child := rules.Order.Child(n, i)
			descend(child, w)
			w = w.narrowed(n.Type, spans[child].Low)
		}
	}
	descend(tree.Root, FullWindow)
	if fast != (Outcome{Value: spans[tree.Root].Low, Pruned: pruned, Cutoffs: tr.Cutoffs}) || pruned != tree.SetOf(tr.Pruned...) {
		return fmt.Errorf("the solver's methods disagree on %s", t)
	}
	return nil
}

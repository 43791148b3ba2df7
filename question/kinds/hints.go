package kinds

import (
	"fmt"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Hints go by the tree's shape and never by its values, so none can give the answer away.

// firstParentOfLeaves returns the first node that is searched whose children are all leaves.
func firstParentOfLeaves(p question.Problem) tree.NodeID {
	id := tree.Root
	for i := 0; i < int(p.Tree.Nodes[id].Children); i++ {
		if child := p.Rules.Order.Child(&p.Tree.Nodes[id], i); p.Tree.Nodes[child].Type != tree.Leaf {
			id, i = child, -1
		}
	}
	return id
}

// minimaxHints returns the hints for a question that needs only the nodes' values, followed by the hints in last.
func minimaxHints(p question.Problem, last ...string) []string {
	method := "Work up from the leaves. " + p.Rules.ValueRule()
	if p.Tree.HasChance {
		method += " A chance node is worth the sum of probability × value over its children; keep fractions until the end."
	}
	first := firstParentOfLeaves(p)
	start := fmt.Sprintf("Start at %s, whose children are all leaves. Do a node only once all its children have values.",
		question.Titled(p.Tree, first))
	return append([]string{method, start}, last...)
}

// searchHints returns the hints for a question that needs the search carried out, followed by the hints in last.
func searchHints(p question.Problem, last ...string) []string {
	hints := slices.Clone(p.Rules.Hints(p.Tree))
	if !p.Rules.Classic() || p.Tree.HasPositions() || p.Tree.Infinite() {
		return append(hints, last...)
	}
	for i := range tree.LeafID(len(p.Tree.Leaves)) {
		leaf := i
		if p.Rules.Order == solver.RightToLeft {
			leaf = tree.LeafID(len(p.Tree.Leaves)) - 1 - i
		}
		if solver.Prunable(p.Tree.Shape, p.Rules.Order, leaf) {
			hints = append(hints, "No node can stop until both α and β are finite. Whatever the values, every leaf before "+
				p.Tree.LeafLabel(leaf)+" is read, so make your first test there.")
			break
		}
	}
	return append(hints, last...)
}

package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// valuesUnder returns the nodes' values, by NodeID, as a student with mistake m finds them, or nil on failure.
func valuesUnder(p question.Problem, m solver.Mistake) []question.Answer {
	values := make([]question.Answer, len(p.Tree.Nodes))
	switch {
	case p.Tree.HasChance:
		exact, err := solver.ExactAs(p.Tree, m)
		if err != nil {
			return nil
		}
		for id, value := range exact {
			values[id] = question.Estimate{Exact: value}
		}
	case p.Tree.Payoffs != nil:
		for id, payoffs := range solver.PayoffsAs(p.Tree, p.Rules, m) {
			values[id] = question.Payoffs(payoffs)
		}
	default:
		for id, value := range solver.ValuesAs(p.Tree, p.Rules.ForValues(), m) {
			values[id] = question.Number{Value: value}
		}
	}
	return values
}

// acrossPly returns a value as it reads one ply up or down: negated under negamax, and otherwise the same.
func acrossPly(p question.Problem, value tree.Value) tree.Value {
	if p.Rules.Negated() {
		return value.Neg()
	}
	return value
}

// forParent is acrossPly for an Answer: it negates a Number under negamax, and returns any other answer as it is.
func forParent(p question.Problem, value question.Answer) question.Answer {
	if number, ok := value.(question.Number); ok {
		return question.Number{Value: acrossPly(p, number.Value)}
	}
	return value
}

// chooser returns the node's type, which says whether it maximises or minimises. Under negamax that is always tree.Max.
func chooser(p question.Problem, id tree.NodeID) tree.Type {
	if p.Rules.Negated() {
		return tree.Max
	}
	return p.Tree.Nodes[id].Type
}

// prefers reports whether the player at node id strictly prefers value to other.
func prefers(p question.Problem, id tree.NodeID, value, other question.Answer) bool {
	if payoffs, ok := value.(question.Payoffs); ok {
		others, _ := other.(question.Payoffs)
		return others[p.Tree.Mover(id)].Less(payoffs[p.Tree.Mover(id)])
	}
	a, b := question.FloatOf(value), question.FloatOf(other)
	return a != b && a > b == (chooser(p, id) == tree.Max)
}

// canReach reports whether a known leaf below node id has the value or, under negamax, its negative.
func canReach(p question.Problem, id tree.NodeID, value tree.Value) bool {
	for leaf := p.Tree.Nodes[id].FirstLeaf; leaf <= p.Tree.Nodes[id].LastLeaf(); leaf++ {
		if held := p.Tree.Values[leaf]; p.Tree.Known(leaf) && (held == value || held == acrossPly(p, value)) {
			return true
		}
	}
	return false
}

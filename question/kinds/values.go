package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// valuesUnder returns every node's value as a student with the mistake finds it, or nil if there is none.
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

// forParent returns what a child's value is to its parent.
func forParent(p question.Problem, value question.Answer) question.Answer {
	if number, ok := value.(question.Number); ok {
		return question.Number{Value: acrossPly(p, number.Value)}
	}
	return value
}

// chooser returns whether a node takes the highest value that comes up to it, or the lowest.
func chooser(p question.Problem, id tree.NodeID) tree.Type {
	if p.Rules.Negated() {
		return tree.Max
	}
	return p.Tree.Nodes[id].Type
}

// prefers reports whether a node's player would rather have one value than another.
func prefers(p question.Problem, id tree.NodeID, value, other question.Answer) bool {
	if payoffs, ok := value.(question.Payoffs); ok {
		others, _ := other.(question.Payoffs)
		return others[p.Tree.Mover(id)].Less(payoffs[p.Tree.Mover(id)])
	}
	a, b := question.FloatOf(value), question.FloatOf(other)
	return a != b && a > b == (chooser(p, id) == tree.Max)
}

// canReach reports whether a value could have come up to a node from one of its leaves.
func canReach(p question.Problem, id tree.NodeID, value tree.Value) bool {
	for leaf := p.Tree.Nodes[id].FirstLeaf; leaf <= p.Tree.Nodes[id].LastLeaf(); leaf++ {
		if held := p.Tree.Values[leaf]; p.Tree.Known(leaf) && (held == value || held == acrossPly(p, value)) {
			return true
		}
	}
	return false
}

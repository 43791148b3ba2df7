package question

import (
	"fmt"
	"math/big"
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// AllNodeValues asks for every inner node's true minimax value.
var AllNodeValues = register(nodeValues{})

type nodeValues struct{}

var nodeValuesTraits = Traits{
	Name: "node-values", Title: "Every node's value", Rank: 8, Forms: []Form{Written}, Answer: valuesOfNodes{},
	Words: "values|minimax", Topic: AboutValues, Material: AllKnown, Chance: true,
	Mistakes: []solver.Mistake{solver.BoundAsValue, solver.PlayersSwapped},
	Needs:    NeedsNothing,
}

func (nodeValues) Traits() *Traits { return &nodeValuesTraits }

func (nodeValues) Prompt(p Problem, _ Form) string {
	switch {
	case p.Tree.HasChance:
		return "Circles are chance nodes, and their edges show the probabilities. What is the value of every inner node?"
	case p.Tree.Payoffs != nil:
		return "Which tuple does max-n give each inner node?"
	case p.Rules.Negated():
		return "What is the true negamax value of every inner node, for the player to move there and with nothing pruned?"
	}
	return "What is the true minimax value of every inner node, with nothing pruned?"
}

func (nodeValues) Solve(p Problem, m solver.Mistake) []Answer {
	values := p.worths(m)
	if values == nil {
		return nil
	}
	answer := make(NodeValues, len(p.Tree.Inner))
	for i, id := range p.Tree.Inner {
		answer[i] = NodeValue{id, p.Tree.Label(id), values[id]}
	}
	return []Answer{answer}
}

func (nodeValues) Explain(p Problem) Solution {
	if p.Tree.HasChance {
		return evaluated(p).because("A chance node is worth the sum of probability × value over its children. " +
			"Any number within 0.005 of a node's value is right.")
	}
	return evaluated(p).because(p.Rules.ValueRule() + " Every leaf counts.")
}

func (nodeValues) Contrast(p Problem, given, right Answer) Feedback {
	theirs, _ := given.(NodeValues)
	values, _ := right.(NodeValues)
	var wrong []tree.NodeID
	for _, node := range values {
		if !node.Value.Accepts(theirs.Of(node.Node)) {
			wrong = append(wrong, node.Node)
		}
	}
	f := say("Wrong or missing: %s.", labels(p.Tree.Shape, wrong)).at(Faulty, wrong...)
	// Nodes run level by level, so the last is the lowest, and its children are right.
	lowest := wrong[len(wrong)-1]
	return f.And(say("From the bottom up, your answer first differs at %s: %s.",
		Titled(p.Tree, lowest), evaluated(p).Trace.Equation(lowest)))
}

func (nodeValues) Hints(p Problem) []string {
	return minimaxHints(p, "Prune nothing: every leaf counts.")
}

// check works up from the leaves. A node is right if it is true, or follows from the student's plausible
// values for its children.
func (nodeValues) check(p Problem, given Answer) Working {
	theirs, _ := given.(NodeValues)
	b, truth := belief{Problem: p}, belief{Problem: p}
	var w Working
	var habit habit
	for _, id := range slices.Backward(p.Tree.Inner) {
		n, written, due := &p.Tree.Nodes[id], theirs.Of(id), b.backedUp(id)
		if written == nil {
			w.Slips = append(w.Slips, Slip{id, ValueSlip, p.Tree.Label(id) + " has no value."})
			continue
		}
		habit.note(written.String(), b.offered(n.First).String(), b.offered(n.Child(int(n.Children)-1)).String())
		if !due.Accepts(written) && !truth.value(id).Accepts(written) {
			w.Slips = append(w.Slips, Slip{id, ValueSlip,
				fmt.Sprintf("By your values for its children, %s is worth %s, but you wrote %s.",
					Titled(p.Tree, id), due.Display(), written.Display())})
		}
		b.believe(id, written)
	}
	w.Rote = len(w.Slips) > 1 && habit.rote() && len(theirs) > 1
	w.Carried = shareOf(len(p.Tree.Inner), len(w.Slips), w.Rote)
	return w
}

func (k nodeValues) tells(given Answer, b *belief) {
	theirs, _ := given.(NodeValues)
	named := slices.ContainsFunc(k.Traits().MistakesIn(b.Problem), func(m solver.Mistake) bool {
		return Accepted(k.Solve(b.Problem, m), given)
	})
	if b.credulous || named || k.check(b.Problem, given).Carried.Cmp(big.NewRat(1, 2)) >= 0 {
		for _, node := range theirs {
			b.believe(node.Node, node.Value)
		}
	}
}

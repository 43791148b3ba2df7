package question

import "gametree/solver"

// AllNodeValues asks for every inner node's true minimax value.
var AllNodeValues = register(nodeValues{})

type nodeValues struct{}

var nodeValuesTraits = Traits{
	Name: "node-values", Rank: 8, Forms: []Form{Written}, Answer: NodeValuesType, Material: AllKnown,
	Mistakes: []solver.Mistake{solver.BoundAsValue, solver.PlayersSwapped},
}

func (nodeValues) Traits() *Traits { return &nodeValuesTraits }

func (nodeValues) Prompt(Problem, Form) string {
	return "What is the true minimax value of every lettered node, with nothing pruned?"
}

func (nodeValues) Solve(p Problem, m solver.Mistake) []Answer {
	values := solver.ValuesAs(p.Tree, p.Rules, m)
	answer := make(NodeValues, len(p.Tree.Inner))
	for i, id := range p.Tree.Inner {
		answer[i] = NodeValue{p.Tree.Label(id), values[id]}
	}
	return []Answer{answer}
}

func (nodeValues) Explain(p Problem) Solution {
	tr, _ := solver.Evaluate(p.Tree, p.Rules)
	return Solution{Trace: tr}.because("From the leaves up, each MAX node takes its highest child and each MIN node its lowest. Every leaf counts.")
}

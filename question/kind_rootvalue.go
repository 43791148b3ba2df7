package question

import (
	"gametree/solver"
	"gametree/tree"
)

// RootValue asks for the root's minimax value.
var RootValue = register(rootValue{})

type rootValue struct{}

var rootValueTraits = Traits{
	Name: "root-value", Rank: 1, Default: true, Forms: []Form{NAT, MCQ}, Answer: ValueType,
	Mistakes: []solver.Mistake{solver.PlayersSwapped, solver.WrongBound},
}

func (rootValue) Traits() *Traits { return &rootValueTraits }

func (rootValue) Prompt(Problem, Form) string { return "What is the minimax value of the root, A?" }

func (rootValue) Solve(p Problem, m solver.Mistake) []Answer {
	return fromOutcome(p, m, func(out solver.Outcome) Answer { return Number{out.Value} })
}

func (rootValue) Explain(p Problem) Solution {
	s := searched(p)
	return s.because("Pruning never changes the root's value, so plain minimax also gives " + s.Trace.Shown(tree.Root) + ".")
}

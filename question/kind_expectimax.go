package question

import (
	"fmt"

	"gametree/solver"
)

// Expectimax asks for the root's expected value in a tree with chance nodes.
var Expectimax = register(expectimax{})

type expectimax struct{}

var expectimaxTraits = Traits{
	Name: "expectimax", Rank: 12, Forms: []Form{NAT, MCQ}, Answer: EstimateType, Material: WithChance,
	Mistakes: []solver.Mistake{solver.PlayersSwapped},
}

func (expectimax) Traits() *Traits { return &expectimaxTraits }

func (expectimax) Prompt(Problem, Form) string {
	return "Circles are chance nodes, and their edges show the probabilities. What is the expected value of the root, A, under best play?"
}

func (expectimax) Solve(p Problem, m solver.Mistake) []Answer {
	value, err := solver.ExpectedAs(p.Tree, m)
	if err != nil {
		return nil
	}
	return []Answer{Estimate{value}}
}

func (expectimax) Explain(p Problem) Solution {
	s := searched(p)
	return s.because(fmt.Sprintf("To two decimals that is %s. Any number within 0.005 of %s is right.",
		Estimate{s.Trace.Value()}.Display(), solver.DisplayExact(s.Trace.Value())))
}

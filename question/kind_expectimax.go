package question

import (
	"fmt"

	"gametree/solver"
	"gametree/tree"
)

// Expectimax asks for the root's expected value in a tree with chance nodes.
var Expectimax = register(expectimax{})

type expectimax struct{}

var expectimaxTraits = Traits{
	Name: "expectimax", Title: "Expected value", Rank: 12, Forms: []Form{NAT, MCQ}, Answer: anEstimate{},
	Words: rootWords + "|expected|expectimax", Topic: AboutValues, Material: WithChance,
	Mistakes: []solver.Mistake{solver.PlayersSwapped},
	Needs:    NeedsAlphaBeta,
}

func (expectimax) Traits() *Traits { return &expectimaxTraits }

func (expectimax) Work(s *tree.Shape) int { return 100 * (len(s.Leaves) + 8) }

func (expectimax) Prompt(p Problem, _ Form) string {
	return "Circles are chance nodes, and their edges show the probabilities. " +
		"What is the expected value of the root, " + p.Tree.Label(tree.Root) + ", under best play?"
}

func (expectimax) Solve(p Problem, m solver.Mistake) []Answer {
	value, err := solver.ExpectedAs(p.Tree, m)
	if err != nil {
		return nil
	}
	return []Answer{Estimate{value}}
}

func (expectimax) Explain(p Problem) Solution {
	s := evaluated(p)
	return s.because(fmt.Sprintf("To two decimals the root is worth %s. Any number within 0.005 of %s is right.",
		Estimate{s.Trace.Value()}.Display(), solver.DisplayExact(s.Trace.Value())))
}

func (expectimax) Contrast(p Problem, given, right Answer) Feedback {
	root, tr := &p.Tree.Nodes[tree.Root], evaluated(p).Trace
	for i := range int(root.Children) {
		if child := root.Child(i); (Estimate{tr.Exact[child]}).Accepts(given) {
			return say("%s is the value of %s, and not of the root.", given.Display(), p.Tree.Label(child)).at(Extra, child)
		}
	}
	if given.Size() < right.Size() {
		return say("Your answer is too low.")
	}
	return say("Your answer is too high.")
}

func (expectimax) Hints(p Problem) []string { return minimaxHints(p) }

func (expectimax) tells(given Answer, b *belief) { b.believe(tree.Root, given) }

func (expectimax) follows(_ Problem, b *belief) []Answer { return b.rootValues() }

package kinds

import (
	"fmt"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Expectimax asks for the root's expected value in a tree with chance nodes.
var Expectimax = register(12, expectimax{rootValue{&traits{
	Name:     "expectimax",
	Title:    "Expected value",
	Forms:    []question.Form{question.NAT, question.MCQ},
	Answer:   question.EstimateType,
	Words:    rootWords + "|expected|expectimax",
	Topic:    question.AboutValues,
	Material: question.WithChance,
	Mistakes: []solver.Mistake{solver.PlayersSwapped},
	Needs:    question.NeedsAlphaBeta,
}}})

// expectimax carries errors between parts as rootValue does.
type expectimax struct{ rootValue }

func (expectimax) Work(s *tree.Shape) int { return 100 * (len(s.Leaves) + 8) }

func (expectimax) Prompt(p question.Problem, _ question.Form) string {
	return "Circles are chance nodes, and their edges show the probabilities. " +
		"What is the expected value of the root, " + p.Tree.Label(tree.Root) + ", under best play?"
}

func (expectimax) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	value, err := solver.ExpectedAs(p.Tree, m)
	if err != nil {
		return nil
	}
	return []question.Answer{question.Estimate{Exact: value}}
}

func (expectimax) Explain(p question.Problem) question.Solution {
	s := minimaxSolution(p)
	return s.Because(fmt.Sprintf("To two decimals the root is worth %s. Any number within 0.005 of %s is right.",
		question.Estimate{Exact: s.Trace.Value()}.Display(), solver.DisplayExact(s.Trace.Value())))
}

func (expectimax) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	root, tr := &p.Tree.Nodes[tree.Root], minimaxSolution(p).Trace
	for i := range int(root.Children) {
		if child := root.Child(i); (question.Estimate{Exact: tr.ValueOf(child)}).Accepts(given) {
			return say("%s is the value of %s, and not of the root.", given.Display(), p.Tree.Label(child)).
				At(question.Extra, child).And(chanceSums(p, tree.Root))
		}
	}
	return say("Your answer is too %s.", lowOrHigh(given, right)).And(chanceSums(p, tree.Root))
}

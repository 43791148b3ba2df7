package kinds

import (
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// RootValue asks for the root's minimax value.
var RootValue = register(1, rootValue{&traits{
	Name:     "root-value",
	Title:    "Value of the root",
	Forms:    []question.Form{question.NAT, question.MCQ},
	Answer:   question.ValueType,
	Words:    rootWords,
	Topic:    question.AboutValues,
	Mistakes: []solver.Mistake{solver.PlayersSwapped, solver.WrongBound},
	Needs:    question.NeedsNothing,
}})

type rootValue struct{ *traits }

func (rootValue) Prompt(p question.Problem, _ question.Form) string {
	root := "the root, " + p.Tree.Label(tree.Root)
	switch {
	case p.Tree.Payoffs != nil:
		return "Which tuple does max-n give " + root + "?"
	case p.Rules.Negated():
		return "What is the negamax value of " + root + "?"
	}
	return "What is the minimax value of " + root + "?"
}

func (rootValue) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	if !p.PlainMinimax() {
		return valuesUnder(p, m)[:1]
	}
	return fromOutcome(p.ForValues(), m, func(out solver.Outcome) question.Answer {
		return question.Number{Value: out.Value}
	})
}

func (rootValue) Explain(p question.Problem) question.Solution {
	s := minimaxSolution(p)
	return s.Because("From the leaves up, the root's value is " + s.Trace.Shown(tree.Root) + ".")
}

// Contrast names the node at which the given value, coming up from its leaf, loses to a better one. If several leaves
// hold the value, it follows the leaf whose value gets nearest the root.
func (rootValue) Contrast(p question.Problem, given, _ question.Answer) question.Feedback {
	if !p.PlainMinimax() {
		return say("From the leaves up: %s.", minimaxSolution(p).Trace.Equation(tree.Root)).At(question.Decisive, tree.Root)
	}
	t, spans := p.Tree, solver.Minimax(p.Tree)
	number, _ := given.(question.Number)
	from, reached := tree.NoNode, tree.NoNode
	for leaf, id := range t.Leaves {
		if !t.Known(tree.LeafID(leaf)) || t.Values[leaf] != number.Value {
			continue
		}
		top := id
		for top != tree.Root && (spans[top].Low == number.Value || spans[top].High == number.Value) {
			top = t.Nodes[top].Parent
		}
		if from == tree.NoNode || t.Nodes[top].Depth < t.Nodes[reached].Depth {
			from, reached = id, top
		}
	}
	if from == tree.NoNode {
		return say("No leaf shows that value, and the root's value comes from a leaf that is shown.")
	}
	return say("%s is the value of %s, but it gets no further than %s, which has a better choice.",
		given.Display(), t.Label(from), question.Titled(t, reached)).At(question.Extra, from).At(question.Decisive, reached)
}

func (rootValue) recordBelief(given question.Answer, b *belief) { b.believe(tree.Root, given) }

func (rootValue) fromBelief(_ question.Problem, b *belief) []question.Answer { return b.rootValues() }

package question

import (
	"gametree/solver"
	"gametree/tree"
)

// RootValue asks for the root's minimax value.
var RootValue = register(rootValue{})

type rootValue struct{}

var rootValueTraits = Traits{
	Name: "root-value", Title: "Value of the root", Rank: 1, Default: true, Forms: []Form{NAT, MCQ}, Answer: aValue{},
	Words: rootWords, Topic: AboutValues,
	Mistakes: []solver.Mistake{solver.PlayersSwapped, solver.WrongBound},
	Needs:    NeedsNothing,
}

func (rootValue) Traits() *Traits { return &rootValueTraits }

func (rootValue) Prompt(p Problem, _ Form) string {
	root := "the root, " + p.Tree.Label(tree.Root)
	switch {
	case p.Tree.Payoffs != nil:
		return "Which tuple does max-n give " + root + "?"
	case p.Rules.Negated():
		return "What is the negamax value of " + root + "?"
	}
	return "What is the minimax value of " + root + "?"
}

func (rootValue) Solve(p Problem, m solver.Mistake) []Answer {
	if !p.minimaxTerms() {
		return p.worths(m)[:1]
	}
	return fromOutcome(p.forValues(), m, func(out solver.Outcome) Answer { return Number{out.Value} })
}

func (rootValue) Explain(p Problem) Solution {
	s := evaluated(p)
	return s.because("From the leaves up, the root's value is " + s.Trace.Shown(tree.Root) + ".")
}

// Contrast says where the given value stops on its way up. Of several leaves that hold it, it takes the one
// that gets furthest.
func (rootValue) Contrast(p Problem, given, _ Answer) Feedback {
	if !p.minimaxTerms() {
		return say("From the leaves up: %s.", evaluated(p).Trace.Equation(tree.Root)).at(Decisive, tree.Root)
	}
	t, spans := p.Tree, solver.Minimax(p.Tree)
	number, _ := given.(Number)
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
		given.Display(), t.Label(from), Titled(t, reached)).at(Extra, from).at(Decisive, reached)
}

func (rootValue) Hints(p Problem) []string { return minimaxHints(p) }

func (rootValue) tells(given Answer, b *belief) { b.believe(tree.Root, given) }

func (rootValue) follows(_ Problem, b *belief) []Answer { return b.rootValues() }

package kinds

import (
	"fmt"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// BestStrategy asks for the leaves of the root player's best strategy. Any that guarantees the tree's value is right.
var BestStrategy = register(17, bestStrategy{&traits{
	Name:     "best-strategy",
	Title:    "Best strategy",
	Forms:    []question.Form{question.Written},
	Answer:   question.LeavesType,
	Words:    "best|strategy|leaves",
	Topic:    question.AboutValues,
	Material: question.AllKnown,
	Mistakes: []solver.Mistake{solver.PlayersSwapped},
	Needs:    question.NeedsMaxScores,
}})

type bestStrategy struct{ *traits }

// defineStrategy returns the sentence that defines a strategy of the root's player, for a prompt.
func defineStrategy(t *tree.Tree) string {
	return fmt.Sprintf("A strategy for %s takes one move at each %[1]s node that it reaches, "+
		"and every move at each %s node.",
		t.Top.Display(), t.Top.Opponent().Display())
}

func (bestStrategy) Prompt(p question.Problem, _ question.Form) string {
	return defineStrategy(p.Tree) + " Which leaves does the best strategy reach?"
}

// Guessable reports whether there are several best strategies. Off the line of play, any good enough move will do.
func (bestStrategy) Guessable(p question.Problem) bool { return solver.SeveralBestStrategies(p.Tree) }

func (k bestStrategy) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	best := &question.Leaves{Set: solver.BestStrategy(p.Tree, m), Shape: p.Tree.Shape}
	if m != solver.NoMistake || !k.Guessable(p) {
		return []question.Answer{best}
	}
	t := p.Tree.Clone()
	return []question.Answer{question.AnyOf{Answer: best, Passes: func(given question.Answer) bool {
		_, is := solver.CheckStrategy(t.Shape, question.SetOf(given))
		return is && t.Values[solver.Guarantee(t, question.SetOf(given))] == t.Values[solver.Guarantee(t, best.Set)]
	}}}
}

// guarantee returns a strategy's worst leaf for the root's player, and a clause on it: "guarantees 3, its worst …".
func guarantee(t *tree.Tree, strategy tree.LeafSet) (tree.NodeID, string) {
	worst := solver.Guarantee(t, strategy)
	return t.Leaves[worst], fmt.Sprintf("guarantees %s, its worst leaf for %s being %s", t.LeafText(worst),
		t.Top.Display(), t.LeafLabel(worst))
}

func (bestStrategy) Explain(p question.Problem) question.Solution {
	_, worth := guarantee(p.Tree, solver.BestStrategy(p.Tree, solver.NoMistake))
	return minimaxSolution(p).Because(fmt.Sprintf("Take a best child at each %s node, and every child at each %s node. "+
		"That strategy %s, and none guarantees better than the root's value.",
		p.Tree.Top.Display(), p.Tree.Top.Opponent().Display(), worth))
}

func (bestStrategy) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	if fault, is := solver.CheckStrategy(p.Tree.Shape, question.SetOf(given)); !is {
		return say("That is not a strategy. %s", fault.Explain(p.Tree.Shape)).At(question.Decisive, fault.Node)
	}
	worst, worth := guarantee(p.Tree, question.SetOf(given))
	best := solver.Guarantee(p.Tree, question.SetOf(right))
	return say("Your strategy %s. The best guarantees %s.", worth, p.Tree.LeafText(best)).At(question.Extra, worst)
}

func (bestStrategy) Hints(p question.Problem) []string {
	return minimaxHints(p, "Then go down from the root, keeping the best child of each "+p.Tree.Top.Display()+
		" node and all the children of the others.")
}

func (bestStrategy) fromBelief(p question.Problem, b *belief) []question.Answer {
	move := func(id tree.NodeID) tree.NodeID { return b.choices(id)[0] }
	return []question.Answer{&question.Leaves{Set: solver.Strategy(p.Tree.Shape, p.Tree.Top, move), Shape: p.Tree.Shape}}
}

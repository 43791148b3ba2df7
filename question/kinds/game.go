package kinds

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// These kinds show only a game's position and its first moves. The student builds the tree from the rules.
var (
	// GameMove asks for the best move.
	GameMove = register(19, onGame(BestMove, "game-move", "Best move, from a game's rules"))
	// GameValue asks for the value of the position.
	GameValue = register(20, onGame(RootValue, "game-value", "Value, from a game's rules"))
	// GameSize asks how many leaves the tree has.
	GameSize = register(21, onGame(
		leafCount{&traits{Answer: question.CountType, Words: "leaves|leaf|games|total|in all"}},
		"game-size", "Size of a game's tree"))
)

func onGame(inner question.Kind, name, title string) fromRules {
	asked := inner.Traits()
	t := &traits{
		Name: name, Title: title, Forms: []question.Form{question.NAT},
		Answer: asked.Answer, Words: asked.Words, Topic: asked.Topic,
		Material: question.FromRules, Needs: question.NeedsMaxScores,
	}
	if t.Topic == question.AboutValues {
		t.Mistakes = []solver.Mistake{solver.PlayersSwapped}
	}
	return fromRules{inner, t}
}

// fromRules asks the kind inner about a game's whole tree, while the figure shows only the position and first moves.
type fromRules struct {
	inner question.Kind
	*traits
}

func (k fromRules) Pose(p question.Problem, rng *rand.Rand) (question.Target, error) {
	if poser, ok := k.inner.(question.Poser); ok {
		return poser.Pose(p.WholeGame(), rng)
	}
	return question.Target{}, nil
}

func (k fromRules) Prompt(p question.Problem, form question.Form) string {
	return "The figure shows only the position and its first moves. Build the rest of the tree from the rules. " +
		k.inner.Prompt(p.ForValues(), form)
}

func (k fromRules) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	return k.inner.Solve(p.WholeGame(), m)
}

func (k fromRules) Explain(p question.Problem) question.Solution {
	s := k.inner.Explain(p.WholeGame())
	s.Caption = "This solution is on the whole tree."
	return s
}

// Contrast flags no node: the nodes that it could name are not in the question's figure.
func (k fromRules) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	if k.inner == RootValue {
		return say("By the values of its moves, %s.", minimaxSolution(p.WholeGame()).Trace.Equation(tree.Root))
	}
	return question.Feedback{Lines: k.inner.Contrast(p.WholeGame(), given, right).Lines}
}

func (k fromRules) Hints(p question.Problem) []string {
	hints := []string{"Take one position at a time, and write all its moves under it in the order that the rules give."}
	if k.Topic != question.AboutValues {
		return append(hints, "Count the leaves below each first move, then add. A position that comes up twice counts twice.")
	}
	return append(hints, "Score each leaf for MAX, minding whose turn it was. "+p.Rules.ValueRule())
}

// leafCount asks how many leaves a tree has. It is a question only where the tree is not shown.
type leafCount struct{ *traits }

func (leafCount) Prompt(question.Problem, question.Form) string {
	return "How many leaves does it have?"
}

func (leafCount) Solve(p question.Problem, _ solver.Mistake) []question.Answer {
	return []question.Answer{question.Whole(len(p.Tree.Leaves))}
}

func (leafCount) Explain(p question.Problem) question.Solution {
	terms := make([]string, p.Tree.Moves())
	for i := range terms {
		terms[i] = fmt.Sprint(p.Tree.Nodes[p.Tree.Nodes[tree.Root].Child(i)].Leaves)
	}
	return minimaxSolution(p).Because(fmt.Sprintf("Move by move, there are %s = %s.",
		strings.Join(terms, " + "), question.Count(len(p.Tree.Leaves), "leaf", "leaves")))
}

package question

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// These kinds show only a game's position and its first moves. The student builds the tree from the rules.
var (
	// GameMove asks for the best move.
	GameMove = register(fromRules{BestMove, &gameMoveTraits})
	// GameValue asks for the value of the position.
	GameValue = register(fromRules{RootValue, &gameValueTraits})
	// GameSize asks how many leaves the tree has.
	GameSize = register(fromRules{leafCount{}, &gameSizeTraits})
)

var (
	gameMoveTraits = Traits{
		Name: "game-move", Title: "Best move, from a game's rules", Rank: 19, Forms: []Form{NAT}, Answer: aMove{},
		Words: bestMoveTraits.Words, Topic: AboutValues, Material: FromRules, Needs: NeedsMaxScores,
		Mistakes: []solver.Mistake{solver.PlayersSwapped},
	}
	gameValueTraits = Traits{
		Name: "game-value", Title: "Value, from a game's rules", Rank: 20, Forms: []Form{NAT}, Answer: aGameValue{},
		Words: rootWords, Topic: AboutValues, Material: FromRules, Needs: NeedsMaxScores,
		Mistakes: []solver.Mistake{solver.PlayersSwapped},
	}
	gameSizeTraits = Traits{
		Name: "game-size", Title: "Size of a game's tree", Rank: 21, Forms: []Form{NAT}, Answer: aCount{},
		Words: "leaves|leaf|games|total|in all", Material: FromRules, Needs: NeedsMaxScores,
	}
)

// fromRules is another kind, asked of the whole tree of a game of which only the start is shown.
type fromRules struct {
	inner  Kind
	traits *Traits
}

// whole returns the problem with the game's whole tree, which Traits.Check has built once.
func whole(p Problem) Problem {
	p.Tree, _ = p.Tree.Game.Tree(p.Tree.Top)
	return p.forValues()
}

func (k fromRules) Traits() *Traits { return k.traits }

func (k fromRules) Pose(p Problem, rng *rand.Rand) (Target, error) {
	if poser, ok := k.inner.(Poser); ok {
		return poser.Pose(whole(p), rng)
	}
	return Target{}, nil
}

func (k fromRules) Prompt(p Problem, form Form) string {
	return "The figure shows only the position and its first moves. Build the rest of the tree from the rules. " +
		k.inner.Prompt(p.forValues(), form)
}

func (k fromRules) Solve(p Problem, m solver.Mistake) []Answer { return k.inner.Solve(whole(p), m) }

func (k fromRules) Explain(p Problem) Solution {
	s := k.inner.Explain(whole(p))
	s.Caption = "This solution is on the whole tree."
	return s
}

// Contrast flags no node: those that it could name are not in the question's figure.
func (k fromRules) Contrast(p Problem, given, right Answer) Feedback {
	if k.inner == RootValue {
		return say("From the leaves up: %s.", evaluated(whole(p)).Trace.Equation(tree.Root))
	}
	return Feedback{Lines: k.inner.Contrast(whole(p), given, right).Lines}
}

func (k fromRules) Hints(p Problem) []string {
	hints := []string{"Take one position at a time, and write all its moves under it in the order that the rules give."}
	if k.traits.Topic != AboutValues {
		return append(hints, "Count the leaves below each first move, then add. A position that comes up twice counts twice.")
	}
	return append(hints, "Score each leaf for MAX, minding whose turn it was. "+p.Rules.ValueRule())
}

// aGameValue is aValue for a tree whose leaves are not shown, and may be infinite.
type aGameValue struct{ aValue }

func (t aGameValue) read(r *reader) (Answer, error) {
	shown, all := r.Item, *r.Item
	all.Problem = whole(shown.Problem)
	r.Item = &all
	defer func() { r.Item = shown }()
	return t.aValue.read(r)
}

// leafCount asks how many leaves a tree has. It is a question only where the tree is not shown.
type leafCount struct{}

func (leafCount) Traits() *Traits             { return &gameSizeTraits }
func (leafCount) Hints(Problem) []string      { return nil }
func (leafCount) Prompt(Problem, Form) string { return "How many leaves does it have?" }

func (leafCount) Solve(p Problem, _ solver.Mistake) []Answer {
	return []Answer{Whole(len(p.Tree.Leaves))}
}

func (leafCount) Explain(p Problem) Solution {
	terms := make([]string, p.Tree.Moves())
	for i := range terms {
		terms[i] = fmt.Sprint(p.Tree.Nodes[p.Tree.Nodes[tree.Root].Child(i)].Leaves)
	}
	return evaluated(p).because(fmt.Sprintf("Move by move, there are %s = %s.",
		strings.Join(terms, " + "), Count(len(p.Tree.Leaves), "leaf", "leaves")))
}

func (leafCount) Contrast(_ Problem, given, right Answer) Feedback {
	return contrastCounts(given, right)
}

package question

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// BestMove asks for the number of the best move. Where moves tie, each is right.
var BestMove = register(bestMove{})

type bestMove struct{}

var bestMoveTraits = Traits{
	Name: "best-move", Rank: 2, Default: true, Forms: []Form{NAT}, Answer: MoveType, MinMoves: 3,
	Mistakes: []solver.Mistake{solver.BoundAsValue, solver.PlayersSwapped},
}

var errOneMove = errors.New("the root has only one move")

func (bestMove) Traits() *Traits { return &bestMoveTraits }

func (bestMove) Pose(p Problem, _ *rand.Rand) (Target, error) {
	if p.Tree.Moves() < 2 {
		return Target{}, errOneMove
	}
	if p.Tree.Symbols == nil {
		return Target{}, nil
	}
	spans := solver.Minimax(p.Tree)
	value := spans[tree.Root].Low
	for i := range p.Tree.Moves() {
		if span := spans[p.Tree.Nodes[tree.Root].Child(i)]; !span.Exact() && (span.Low == value || span.High == value) {
			return Target{}, fmt.Errorf("whether move %d ties for best depends on a leaf without a value", i+1)
		}
	}
	return Target{}, nil
}

func (bestMove) Prompt(p Problem, _ Form) string {
	return "Which move is best for " + p.Tree.Top.Display() + " at the root?"
}

func (bestMove) Solve(p Problem, m solver.Mistake) []Answer {
	var moves []Answer
	if m == solver.NoMistake {
		for _, move := range solver.BestMoves(p.Tree, solver.Minimax(p.Tree)) {
			moves = append(moves, whole(move))
		}
		return moves
	}
	out, values := solver.Work(p.Tree, p.Rules, m), solver.ValuesAs(p.Tree, p.Rules, m)
	for i := range p.Tree.Moves() {
		if !out.Blocked && values[p.Tree.Nodes[tree.Root].Child(i)] == out.Value {
			moves = append(moves, whole(i+1))
		}
	}
	return moves
}

func (bestMove) Explain(p Problem) Solution {
	spans := solver.Minimax(p.Tree)
	worth := make([]string, p.Tree.Moves())
	for i := range worth {
		span := spans[p.Tree.Nodes[tree.Root].Child(i)]
		value := span.Low.Display()
		if !span.Exact() && p.Tree.Top == tree.Max {
			value = "at most " + span.High.Display()
		} else if !span.Exact() {
			value = "at least " + value
		}
		worth[i] = fmt.Sprintf("move %d is worth %s", i+1, value)
	}
	return searched(p).because("By plain minimax over all the leaves, " + strings.Join(worth, ", ") + ".")
}

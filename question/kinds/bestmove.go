package kinds

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// BestMove asks for the number of the best move. Where moves tie, each is right.
var BestMove = register(2, bestMove{&traits{
	Name:     "best-move",
	Title:    "Best move",
	Forms:    []question.Form{question.NAT, question.MCQ},
	Answer:   question.MoveType,
	Words:    "best|optimal|move|branch|edge|child|no|number|choose|take",
	Topic:    question.AboutValues,
	Chance:   true,
	Mistakes: []solver.Mistake{solver.BoundAsValue, solver.PlayersSwapped},
	Needs:    question.NeedsNothing,
}})

type bestMove struct{ *traits }

var errOneMove = errors.New("the root has only one move")

func (bestMove) Pose(p question.Problem, _ *rand.Rand) (question.Target, error) {
	if p.Tree.Moves() < 2 {
		return question.Target{}, errOneMove
	}
	if p.Tree.Symbols == nil {
		return lineOfPlay{}.Pose(p, nil)
	}
	spans := solver.Minimax(p.Tree)
	value := spans[tree.Root].Low
	for i := range p.Tree.Moves() {
		if span := spans[p.Tree.Nodes[tree.Root].Child(i)]; !span.Exact() && (span.Low == value || span.High == value) {
			return question.Target{}, fmt.Errorf("whether move %d ties for best depends on a leaf without a value", i+1)
		}
	}
	return question.Target{}, nil
}

func (bestMove) Prompt(p question.Problem, _ question.Form) string {
	return "Which move is best for " + question.PlayerAt(p.Tree, tree.Root) + " at the root?"
}

func (bestMove) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	var moves []question.Answer
	if !p.PlainMinimax() {
		for _, line := range (lineOfPlay{}).Solve(p, m) {
			if move := question.Whole(int(question.NodesOf(line)[1])); !question.Accepted(moves, move) {
				moves = append(moves, move)
			}
		}
		return moves
	}
	if m == solver.NoMistake {
		for _, move := range solver.BestMoves(p.Tree, solver.Minimax(p.Tree)) {
			moves = append(moves, question.Whole(move))
		}
		return moves
	}
	p = p.ForValues()
	out, values := solver.Work(p.Tree, p.Rules, m), solver.ValuesAs(p.Tree, p.Rules, m)
	for i := range p.Tree.Moves() {
		if !out.Blocked && values[p.Tree.Nodes[tree.Root].Child(i)] == out.Value {
			moves = append(moves, question.Whole(i+1))
		}
	}
	return moves
}

// moveOf returns the move that an answer names, or 0 if the root has no such move.
func moveOf(p question.Problem, answer question.Answer) int {
	if move := int(question.FloatOf(answer)); question.Whole(move).Accepts(answer) && move <= p.Tree.Moves() {
		return max(move, 0)
	}
	return 0
}

// worth spells the value of the root's move with that number, from 1: "3", or "at most 3" if unknown leaves matter.
func worth(p question.Problem, move int) string {
	child := p.Tree.Nodes[tree.Root].Child(move - 1)
	if p.Tree.Symbols == nil {
		return toMover(p, minimaxSolution(p).Trace, child)
	}
	switch span := solver.Minimax(p.Tree)[child]; {
	case span.Exact():
		return span.Low.Display()
	case p.Tree.Top == tree.Max:
		return "at most " + span.High.Display()
	default:
		return "at least " + span.Low.Display()
	}
}

func (bestMove) Explain(p question.Problem) question.Solution {
	moves := make([]string, p.Tree.Moves())
	for i := range moves {
		moves[i] = fmt.Sprintf("move %d is worth %s", i+1, worth(p, i+1))
	}
	return minimaxSolution(p).Because("From the leaves up, " + strings.Join(moves, ", ") + ".")
}

func (bestMove) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	move, best := moveOf(p, given), moveOf(p, right)
	if move == 0 {
		return say("There is no move %s: the moves are 1 to %d.", given.Display(), p.Tree.Moves())
	}
	root := &p.Tree.Nodes[tree.Root]
	verdict := "is better for " + question.PlayerAt(p.Tree, tree.Root)
	if p.Tree.Payoffs != nil {
		values := valuesUnder(p, solver.NoMistake)
		if !prefers(p, tree.Root, values[best], values[move]) {
			verdict = "is as good for player 1, and wins the tie"
		}
	}
	return say("Move %d is worth %s, and move %d is worth %s, which %s.",
		move, worth(p, move), best, worth(p, best), verdict).
		At(question.Extra, root.Child(move-1)).At(question.Missed, root.Child(best-1)).
		And(chanceSums(p, root.Child(move-1), root.Child(best-1)))
}

func (bestMove) Hints(p question.Problem) []string {
	if p.Rules.Negated() {
		return minimaxHints(p, "A child's value is for the opponent. The best move has the highest negated value.")
	}
	return minimaxHints(p, "Compare the values of the root's children, and choose for "+
		question.PlayerAt(p.Tree, tree.Root)+".")
}

func (bestMove) recordBelief(given question.Answer, b *belief) {
	if move := moveOf(b.Problem, given); move > 0 {
		b.path = []tree.NodeID{tree.Root, tree.NodeID(move)}
	}
}

func (bestMove) fromBelief(_ question.Problem, b *belief) (moves []question.Answer) {
	for _, child := range b.choices(tree.Root) {
		moves = append(moves, question.Whole(int(child)))
	}
	return moves
}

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
	Name: "best-move", Title: "Best move", Rank: 2, Default: true, Forms: []Form{NAT, MCQ}, OnRequest: []Form{MCQ},
	Answer: aMove{}, Words: "best|optimal|move|branch|edge|child|no|number|choose|take",
	Topic: AboutValues, Chance: true, MinMoves: 3,
	Mistakes: []solver.Mistake{solver.BoundAsValue, solver.PlayersSwapped},
	Needs:    NeedsNothing,
}

var errOneMove = errors.New("the root has only one move")

func (bestMove) Traits() *Traits { return &bestMoveTraits }

func (bestMove) Pose(p Problem, _ *rand.Rand) (Target, error) {
	if p.Tree.Moves() < 2 {
		return Target{}, errOneMove
	}
	if p.Tree.Nodes[tree.Root].Type == tree.Chance {
		return Target{}, errChanceAtRoot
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
	return "Which move is best for " + playerAt(p.Tree, tree.Root) + " at the root?"
}

func (bestMove) Solve(p Problem, m solver.Mistake) []Answer {
	var moves []Answer
	if !p.minimaxTerms() {
		for _, line := range (lineOfPlay{}).Solve(p, m) {
			if move := Whole(int(nodesOf(line)[1])); !Accepted(moves, move) {
				moves = append(moves, move)
			}
		}
		return moves
	}
	if m == solver.NoMistake {
		for _, move := range solver.BestMoves(p.Tree, solver.Minimax(p.Tree)) {
			moves = append(moves, Whole(move))
		}
		return moves
	}
	p = p.forValues()
	out, values := solver.Work(p.Tree, p.Rules, m), solver.ValuesAs(p.Tree, p.Rules, m)
	for i := range p.Tree.Moves() {
		if !out.Blocked && values[p.Tree.Nodes[tree.Root].Child(i)] == out.Value {
			moves = append(moves, Whole(i+1))
		}
	}
	return moves
}

// worth says what a move is worth, as far as that is known.
func worth(p Problem, move int) string {
	child := p.Tree.Nodes[tree.Root].Child(move - 1)
	if p.Tree.Symbols == nil {
		return toMover(p, evaluated(p).Trace, child)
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

func (bestMove) Explain(p Problem) Solution {
	moves := make([]string, p.Tree.Moves())
	for i := range moves {
		moves[i] = fmt.Sprintf("move %d is worth %s", i+1, worth(p, i+1))
	}
	return evaluated(p).because("From the leaves up, " + strings.Join(moves, ", ") + ".")
}

func (bestMove) Contrast(p Problem, given, right Answer) Feedback {
	move, best := int(given.Size()), int(right.Size())
	if !Whole(move).Accepts(given) || move < 1 || move > p.Tree.Moves() {
		return say("There is no move %s: the moves are 1 to %d.", given.Display(), p.Tree.Moves())
	}
	root := &p.Tree.Nodes[tree.Root]
	verdict := "is better for " + playerAt(p.Tree, tree.Root)
	if p.Tree.Payoffs != nil {
		worths := p.worths(solver.NoMistake)
		if !p.prefers(tree.Root, worths[best], worths[move]) {
			verdict = "is as good for player 1, and wins the tie"
		}
	}
	return say("Move %d is worth %s, and move %d is worth %s, which %s.",
		move, worth(p, move), best, worth(p, best), verdict).
		at(Extra, root.Child(move-1)).at(Missed, root.Child(best-1))
}

func (bestMove) Hints(p Problem) []string {
	if p.Rules.Negated() {
		return minimaxHints(p, "A child's value is for the opponent. The best move has the highest negated value.")
	}
	return minimaxHints(p, "Compare the values of the root's children, and choose for "+playerAt(p.Tree, tree.Root)+".")
}

func (bestMove) tells(given Answer, b *belief) {
	if move := int(given.Size()); Whole(move).Accepts(given) && move >= 1 && move <= b.Tree.Moves() {
		b.path = []tree.NodeID{tree.Root, tree.NodeID(move)}
	}
}

func (bestMove) follows(_ Problem, b *belief) (moves []Answer) {
	for _, child := range b.choices(tree.Root) {
		moves = append(moves, Whole(int(child)))
	}
	return moves
}

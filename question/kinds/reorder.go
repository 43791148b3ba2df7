package kinds

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Reorder asks for an order of the root's moves that evaluates the fewest leaves.
var Reorder = register(10, reorder{&traits{
	Name:     "reorder",
	Title:    "Best order of moves",
	Forms:    []question.Form{question.Written},
	Answer:   question.MoveOrderType,
	Words:    "best|order|search",
	Material: question.AllKnown,
	Pruning:  true,
	Mistakes: []solver.Mistake{
		solver.OrderUnchanged, solver.EqualityRule, solver.NoDeepCutoffs, solver.OnlyMinCuts, solver.OnlyMaxCuts,
		solver.PlayersSwapped, solver.WrongDirection,
	},
	Needs: question.NeedsAlphaBeta,
}})

type reorder struct{ *traits }

var (
	errAnyOrder     = errors.New("every order of its moves evaluates as many leaves")
	errTooManyMoves = fmt.Errorf("the root has more than the limit of %d moves to reorder", solver.MaxReorderMoves)
)

func (reorder) FixedByShape(s *tree.Shape, _ solver.Direction) bool { return s.Moves() < 3 }

// Pose rejects a tree with too many moves, or on which every order is right. It accepts one that is in a best order
// already: if the first move were never the best, starting with another would be right on half of three-move trees.
func (k reorder) Pose(p question.Problem, _ *rand.Rand) (question.Target, error) {
	if p.Tree.Moves() > solver.MaxReorderMoves {
		return question.Target{}, errTooManyMoves
	}
	if len(k.Solve(p, solver.NoMistake)) == factorial(p.Tree.Moves()) {
		return question.Target{}, errAnyOrder
	}
	return question.Target{}, nil
}

func (reorder) Prompt(p question.Problem, _ question.Form) string {
	return "The root's moves may be searched in any order; below them the search still runs " + p.Rules.Order.Display() +
		". In which order does alpha-beta search evaluate the fewest leaves?"
}

func (reorder) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	if p.Tree.Moves() > solver.MaxReorderMoves {
		return nil
	}
	if m == solver.OrderUnchanged {
		return []question.Answer{question.PresentOrder(p)}
	}
	orders := solver.CostMoves(p.Tree, p.Rules, m).Cheapest()
	if len(orders) == factorial(p.Tree.Moves()) && m != solver.NoMistake {
		return nil // a mistake under which order does not matter explains no particular order
	}
	answers := make([]question.Answer, len(orders))
	for i, order := range orders {
		answers[i] = question.MoveOrder(order)
	}
	return answers
}

func (reorder) Explain(p question.Problem) question.Solution {
	costs := solver.CostMoves(p.Tree, p.Rules, solver.NoMistake)
	orders := costs.Cheapest()
	best, root := solver.Unchanged(p.Tree.Shape), &p.Tree.Nodes[tree.Root]
	for i, move := range orders[0] {
		best[p.Rules.Order.Child(root, i)] = root.Child(move - 1)
	}
	s := reordered(p, best)
	s.Reasons = []string{fmt.Sprintf("The present order, %s, evaluates %s.",
		question.PresentOrder(p), question.Count(costs.Cost(question.PresentOrder(p)), "leaf", "leaves"))}
	parts := make([]int, len(orders[0]))
	for i := range parts {
		parts[i] = costs.Cost(orders[0][:i+1]) - costs.Cost(orders[0][:i])
	}
	s.Reasons = append(s.Reasons, fmt.Sprintf(
		"The order %s evaluates %d (move by move: %s), and no order evaluates fewer.",
		question.MoveOrder(orders[0]), costs.Cost(orders[0]), solver.ListMoves(parts)))
	if first := orders[0][0]; slices.Contains(solver.BestMoves(p.Tree, solver.Minimax(p.Tree)), first) {
		s.Reasons = append(s.Reasons,
			fmt.Sprintf("Move %d is a best move, so starting there sets the tightest bound for the rest.", first))
	}
	return s
}

// Guessable reports whether more than a third of all orders are right, unless there are only two moves.
func (k reorder) Guessable(p question.Problem) bool {
	return p.Tree.Moves() > 2 && 3*len(k.Solve(p, solver.NoMistake)) > factorial(p.Tree.Moves())
}

func factorial(n int) int {
	if n < 2 {
		return 1
	}
	return n * factorial(n-1)
}

func (reorder) Work(s *tree.Shape) int {
	return 10*(len(s.Leaves)+8)*s.Moves() + 20*factorial(min(s.Moves(), solver.MaxReorderMoves))
}

func (reorder) Contrast(p question.Problem, given, _ question.Answer) question.Feedback {
	order, _ := given.(question.MoveOrder)
	cost := solver.CostMoves(p.Tree, p.Rules, solver.NoMistake).Cost(order)
	return say("Your order evaluates %s.", question.Count(cost, "leaf", "leaves"))
}

func (reorder) Hints(question.Problem) []string {
	return []string{
		"The sooner the root has a good value, the more it can prune in the other moves.",
		"Find each move's true value first. Then count the leaves for the orders that start with the likeliest moves.",
	}
}

package question

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gametree/solver"
	"gametree/tree"
)

// Reorder asks for an order of the root's moves that evaluates the fewest leaves.
var Reorder = register(reorder{})

type reorder struct{}

var reorderTraits = Traits{
	Name: "reorder", Rank: 10, Forms: []Form{Written}, Answer: OrderType, Material: AllKnown,
	Pruning: true, Ties: TiesCanMatter, MinMoves: 3,
	Mistakes: []solver.Mistake{
		solver.EqualityRule, solver.NoDeepCutoffs, solver.OnlyMinCuts, solver.OnlyMaxCuts, solver.PlayersSwapped, solver.WrongDirection,
	},
}

var (
	errAlreadyBest  = errors.New("its moves are already in a best order")
	errTooManyMoves = fmt.Errorf("the root has more than the limit of %d moves to reorder", solver.MaxReorderMoves)
)

func (reorder) Traits() *Traits { return &reorderTraits }

func (reorder) Foregone(s *tree.Shape, _ solver.Order) bool { return s.Moves() < 3 }

// presentOrder returns the order in which the rules search the moves.
func presentOrder(p Problem) Order {
	order := make(Order, p.Tree.Moves())
	for i := range order {
		order[i] = int(p.Rules.Order.Child(&p.Tree.Nodes[tree.Root], i))
	}
	return order
}

func (k reorder) Pose(p Problem, _ *rand.Rand) (Target, error) {
	if p.Tree.Moves() > solver.MaxReorderMoves {
		return Target{}, errTooManyMoves
	}
	if Accepted(k.Solve(p, solver.NoMistake), presentOrder(p)) {
		return Target{}, errAlreadyBest
	}
	return Target{}, nil
}

func (reorder) Prompt(p Problem, _ Form) string {
	return "The root's moves may be searched in any order; below them the search still runs " + p.Rules.Order.Display() +
		". In which order does alpha-beta search evaluate the fewest leaves?"
}

func (reorder) Solve(p Problem, m solver.Mistake) []Answer {
	if p.Tree.Moves() > solver.MaxReorderMoves {
		return nil
	}
	orders := solver.CostMoves(p.Tree, p.Rules, m).Cheapest()
	all := 1
	for moves := range p.Tree.Moves() {
		all *= moves + 1
	}
	if len(orders) == all && m != solver.NoMistake {
		return nil // a mistake under which order does not matter explains no particular order
	}
	answers := make([]Answer, len(orders))
	for i, order := range orders {
		answers[i] = Order(order)
	}
	return answers
}

func (reorder) Explain(p Problem) Solution {
	costs := solver.CostMoves(p.Tree, p.Rules, solver.NoMistake)
	orders := costs.Cheapest()
	s := searched(p)
	s.Caption = "The worked search is in the present order."
	s.Reasons = []string{fmt.Sprintf("The present order, %s, evaluates %s.", presentOrder(p), Count(len(s.Trace.Evaluated), "leaf", "leaves"))}
	parts := make([]int, len(orders[0]))
	for i := range parts {
		parts[i] = costs.Cost(orders[0][:i+1]) - costs.Cost(orders[0][:i])
	}
	s.Reasons = append(s.Reasons, fmt.Sprintf("The order %s evaluates %d (move by move: %s), and no order evaluates fewer.",
		Order(orders[0]), costs.Cost(orders[0]), solver.ListMoves(parts)))
	if first := orders[0][0]; slices.Contains(s.Trace.BestMoves, first) {
		s.Reasons = append(s.Reasons, fmt.Sprintf("Move %d is a best move, so starting there sets the tightest bound for the rest.", first))
	}
	return s
}

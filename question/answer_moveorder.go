package question

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// MoveOrder is the root's moves, numbered from 1, in the order to search them.
type MoveOrder []int

func (o MoveOrder) String() string { return solver.ListMoves(o) }

// Display implements Answer.
func (o MoveOrder) Display() string { return o.String() }

// Accepts implements Answer.
func (o MoveOrder) Accepts(given Answer) bool {
	other, _ := given.(MoveOrder)
	return slices.Equal(o, other)
}

// SortKey implements Answer. It is the number of the first move.
func (o MoveOrder) SortKey() float64 { return float64(o[0]) }

// Distance implements Answer.
func (o MoveOrder) Distance(other Answer) float64 { return unlike(o.SortKey(), other.SortKey()) }

// PresentOrder returns the order in which the rules search the moves.
func PresentOrder(p Problem) MoveOrder {
	order := make(MoveOrder, p.Tree.Moves())
	for i := range order {
		order[i] = int(p.Rules.Order.Child(&p.Tree.Nodes[tree.Root], i))
	}
	return order
}

// MoveOrderType is the type of MoveOrder.
var MoveOrderType = &AnswerType{
	Control:     TextLine,
	instruction: always("List all the move numbers, first to last."),
	example:     func(p Problem) string { return PresentOrder(p).String() },
	read:        readMoveOrder,
}

func readMoveOrder(r *reader) (Answer, error) {
	const between = ",|;|and|then|-|>|->|=>|move|moves"
	r.unwrap()
	var numbers []string
	for r.takeAll(between); r.peek(0).sort == numberToken; r.takeAll(between) {
		numbers = append(numbers, r.next().text)
	}
	if len(numbers) == 1 {
		numbers = strings.Split(numbers[0], "") // "213" is 2, 1, 3
	}
	var order MoveOrder
	moves := r.Tree.Moves()
	for _, number := range numbers {
		move, err := strconv.Atoi(number)
		isMove := err == nil && number[0] != '0' && move <= moves
		if isMove && !slices.Contains(order, move) {
			order = append(order, move)
		}
	}
	if len(order) != moves || len(numbers) != moves {
		return nil, fmt.Errorf("it does not list each of the moves 1 to %d once", moves)
	}
	return order, nil
}

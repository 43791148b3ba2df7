package question

import (
	"fmt"
	"slices"

	"gametree/tree"
)

// Payoffs is what each player gets, starting with player 1.
type Payoffs []tree.Value

func (p Payoffs) String() string { return "(" + list(p, tree.Value.String) + ")" }

// Display implements Answer.
func (p Payoffs) Display() string { return tree.DisplayPayoffs(p) }

// Accepts implements Answer.
func (p Payoffs) Accepts(given Answer) bool {
	other, _ := given.(Payoffs)
	return slices.Equal(p, other)
}

// SortKey implements Answer. It is the first player's payoff, which is what a guesser would make large.
func (p Payoffs) SortKey() float64 { return p[0].Float() }

// Distance implements Answer. It counts the players whose payoffs differ.
func (p Payoffs) Distance(other Answer) (distance float64) {
	o, _ := other.(Payoffs)
	for i, payoff := range p {
		if i >= len(o) || o[i] != payoff {
			distance++
		}
	}
	return distance
}

// payoffsType is the type of Payoffs.
var payoffsType = &AnswerType{
	Control:     TextLine,
	instruction: always("Give each player's payoff, player 1 first."),
	example:     func(p Problem) string { return examplePayoffs(p).String() },
	read: func(r *reader) (Answer, error) {
		r.dropName(tree.Root)
		return r.payoffs()
	},
}

// examplePayoffs returns (1, 2, 3, …), with a number for each player.
func examplePayoffs(p Problem) (payoffs Payoffs) {
	for i := range p.Tree.Players() {
		payoffs = append(payoffs, tree.Int(i+1))
	}
	return payoffs
}

// payoffs takes a number for each player, with or without brackets and commas.
func (r *reader) payoffs() (payoffs Payoffs, err error) {
	opened := r.open()
	payoffs = make(Payoffs, r.Tree.Players())
	for i := 0; i < len(payoffs) && err == nil; i++ {
		if i > 0 {
			r.take(",|;")
		}
		payoffs[i], err = r.bound()
	}
	if err != nil || opened && !r.close() {
		return nil, dashOr(err, fmt.Errorf("it is not %d numbers, one for each player", len(payoffs)))
	}
	return payoffs, nil
}

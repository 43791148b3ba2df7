package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// Payoffs is what each player gets, starting with player 1.
type Payoffs []tree.Value

func (p Payoffs) String() string {
	parts := make([]string, len(p))
	for i, payoff := range p {
		parts[i] = payoff.String()
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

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
		r.rootsName()
		return r.payoffs()
	},
}

// examplePayoffs returns (1, 2, 3), or as many as there are players.
func examplePayoffs(p Problem) (payoffs Payoffs) {
	for i := range p.Tree.Players() {
		payoffs = append(payoffs, tree.Int(i+1))
	}
	return payoffs
}

// payoffs takes a number for each player, with or without brackets and commas.
func (r *reader) payoffs() (Payoffs, error) {
	errCount := fmt.Errorf("it is not %d numbers, one for each player", r.Tree.Players())
	opened := r.take("(|[|{|<")
	r.dashed = r.dashed && !opened
	payoffs := make(Payoffs, r.Tree.Players())
	for i := range payoffs {
		if i > 0 {
			r.take(",|;")
		}
		var err error
		payoffs[i], err = r.bound()
		if errors.Is(err, errNoNumber) {
			return nil, errCount
		} else if err != nil {
			return nil, err
		}
	}
	if opened && !r.take(")|]|}|>") {
		return nil, errCount
	}
	return payoffs, nil
}

// nodePayoffsType is the type of NodeValues that are Payoffs.
var nodePayoffsType = &AnswerType{
	Control: ValueBoxes,
	instruction: func(p Problem) string {
		blanks := strings.Repeat("…, ", p.Tree.Players()-1) + "…"
		return "Write them as " + p.Tree.Label(tree.Root) + "=(" + blanks + ") and so on."
	},
	example: func(p Problem) string { return firstNodesWith(p, examplePayoffs(p), examplePayoffs(p)) },
	read:    readNodePayoffs,
}

func readNodePayoffs(r *reader) (Answer, error) {
	return r.nodeValues(func() (NodeValue, error) {
		id, found := r.node()
		if !found || r.Tree.Nodes[id].Type == tree.Leaf {
			return NodeValue{}, errors.New("it does not give each tuple after its node's label")
		}
		r.separator()
		payoffs, err := r.payoffs()
		if err != nil {
			return NodeValue{}, fmt.Errorf("at %s, %w", r.Tree.Label(id), err)
		}
		return NodeValue{id, r.Tree.Label(id), payoffs}, nil
	})
}

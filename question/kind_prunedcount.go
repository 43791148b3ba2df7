package question

import (
	"fmt"

	"gametree/solver"
	"gametree/tree"
)

// PrunedCount asks how many leaves are never evaluated.
var PrunedCount = register(prunedCount{})

type prunedCount struct{}

var prunedCountTraits = Traits{
	Name: "pruned-count", Rank: 4, Default: true, Forms: []Form{NAT, MCQ}, Answer: CountType,
	Pruning: true, Ties: TiesCanMatter, Mistakes: searchMistakes,
}

func (prunedCount) Traits() *Traits { return &prunedCountTraits }

func (prunedCount) Foregone(s *tree.Shape, order solver.Order) bool {
	return prunedLeaves{}.Foregone(s, order)
}

func (prunedCount) Prompt(Problem, Form) string {
	return "How many leaves does alpha-beta search never evaluate?"
}

func (prunedCount) Solve(p Problem, m solver.Mistake) []Answer {
	return fromOutcome(p, m, func(out solver.Outcome) Answer { return whole(out.Pruned.Len()) })
}

func (prunedCount) Explain(p Problem) Solution {
	s := searched(p)
	return s.because(fmt.Sprintf("Never evaluated: %s. That is %d of the %d leaves.",
		tree.ListLeaves(s.Trace.Pruned), len(s.Trace.Pruned), len(p.Tree.Leaves)))
}

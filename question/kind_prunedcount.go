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
	Name: "pruned-count", Title: "Number of pruned leaves", Rank: 4, Default: true, Forms: []Form{NAT, MCQ},
	Answer: aCount{}, Words: prunedWords + "|leaf|node|number of|total|in all", Topic: AboutPruning,
	Pruning: true, SizeIsPruning: true, Ties: TiesCanMatter, Mistakes: searchMistakes,
	Star1: true,
}

func (prunedCount) Traits() *Traits { return &prunedCountTraits }

func (prunedCount) Foregone(s *tree.Shape, order solver.Direction) bool {
	return prunedLeaves{}.Foregone(s, order)
}

func (prunedCount) Prompt(p Problem, _ Form) string {
	return "How many leaves does " + p.Rules.Noun() + " never evaluate?"
}

func (prunedCount) Solve(p Problem, m solver.Mistake) []Answer {
	return fromOutcome(p, m, func(out solver.Outcome) Answer { return Whole(out.Pruned.Len()) })
}

func (prunedCount) Explain(p Problem) Solution {
	s := searched(p)
	return s.because(fmt.Sprintf("Never evaluated: %s. That is %d of the %d leaves.",
		p.Tree.ListLeaves(s.Trace.Pruned), len(s.Trace.Pruned), len(p.Tree.Leaves)))
}

func (prunedCount) Contrast(_ Problem, given, right Answer) Feedback {
	return contrastCounts(given, right)
}

func (prunedCount) Hints(p Problem) []string { return searchHints(p) }

func (prunedCount) follows(_ Problem, b *belief) []Answer {
	return b.ifPruned(func(set tree.LeafSet) Answer { return Whole(set.Len()) })
}

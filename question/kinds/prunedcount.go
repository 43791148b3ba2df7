package kinds

import (
	"fmt"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// PrunedCount asks how many leaves are never evaluated.
var PrunedCount = register(4, prunedCount{})

type prunedCount struct{}

var prunedCountTraits = question.Traits{
	Name:          "pruned-count",
	Title:         "Number of pruned leaves",
	Forms:         []question.Form{question.NAT, question.MCQ},
	Answer:        question.CountType,
	Words:         prunedWords + "|leaf|node|number of|total|in all",
	Topic:         question.AboutPruning,
	Pruning:       true,
	SizeIsPruning: true,
	Mistakes:      searchMistakes,
	Chance:        true,
}

func (prunedCount) Traits() *question.Traits { return &prunedCountTraits }

func (prunedCount) FixedByShape(s *tree.Shape, order solver.Direction) bool {
	return prunedLeaves{}.FixedByShape(s, order)
}

func (prunedCount) Prompt(p question.Problem, _ question.Form) string {
	return "How many leaves does " + p.Rules.Noun() + " never evaluate?"
}

func (prunedCount) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	return fromOutcome(p, m, func(out solver.Outcome) question.Answer { return question.Whole(out.Pruned.Len()) })
}

func (prunedCount) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because(fmt.Sprintf("Never evaluated: %s. That is %d of the %d leaves.",
		p.Tree.ListLeaves(s.Trace.Pruned), len(s.Trace.Pruned), len(p.Tree.Leaves)))
}

func (prunedCount) Contrast(_ question.Problem, given, right question.Answer) question.Feedback {
	return contrastCounts(given, right)
}

func (prunedCount) Hints(p question.Problem) []string { return searchHints(p) }

func (prunedCount) fromBelief(_ question.Problem, b *belief) []question.Answer {
	return b.ifPruned(func(set tree.LeafSet) question.Answer { return question.Whole(set.Len()) })
}

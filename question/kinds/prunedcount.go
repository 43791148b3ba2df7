package kinds

import (
	"fmt"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// PrunedCount asks how many leaves are never evaluated.
var PrunedCount = register(4, prunedCount{&traits{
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
}})

type prunedCount struct{ *traits }

func (prunedCount) Prompt(p question.Problem, _ question.Form) string {
	return "How many leaves does " + p.Rules.Noun() + " never evaluate?"
}

func (k prunedCount) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	return solveByPruning(k, p, m)
}

func (prunedCount) fromPruned(_ question.Problem, pruned tree.LeafSet) question.Answer {
	return question.Whole(pruned.Len())
}

func (prunedCount) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because(fmt.Sprintf("Never evaluated: %s. That is %d of the %d leaves.",
		p.Tree.ListLeaves(s.Trace.Pruned), len(s.Trace.Pruned), len(p.Tree.Leaves)))
}

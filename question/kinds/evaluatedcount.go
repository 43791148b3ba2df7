package kinds

import (
	"fmt"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// EvaluatedCount asks how many leaves are evaluated.
var EvaluatedCount = register(23, evaluatedCount{&traits{
	Name:     "evaluated-count",
	Title:    "Number of evaluated leaves",
	Forms:    []question.Form{question.NAT, question.MCQ},
	Answer:   question.CountType,
	Words:    readWords + "|leaf|node|evaluations|number of|total|in all",
	Topic:    question.AboutPruning,
	Pruning:  true,
	Mistakes: searchMistakes,
	Chance:   true,
}})

type evaluatedCount struct{ *traits }

func (evaluatedCount) Prompt(p question.Problem, _ question.Form) string {
	return "How many of the leaves does " + p.Rules.Noun() + " evaluate?"
}

func (k evaluatedCount) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	return solveByPruning(k, p, m)
}

func (evaluatedCount) fromPruned(p question.Problem, pruned tree.LeafSet) question.Answer {
	return question.Whole(len(p.Tree.Leaves) - pruned.Len())
}

func (evaluatedCount) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because(fmt.Sprintf("Never evaluated: %s. So it evaluates %d of the %d leaves.",
		p.Tree.ListLeaves(s.Trace.Pruned), len(p.Tree.Leaves)-len(s.Trace.Pruned), len(p.Tree.Leaves)))
}

package kinds

import (
	"fmt"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// EvaluatedCount asks how many leaves are evaluated.
var EvaluatedCount = register(23, evaluatedCount{})

// evaluatedCount has the shapes, feedback and hints of prunedCount.
type evaluatedCount struct{ prunedCount }

var evaluatedCountTraits = question.Traits{
	Name:     "evaluated-count",
	Title:    "Number of evaluated leaves",
	Forms:    []question.Form{question.NAT, question.MCQ},
	Answer:   question.CountType,
	Words:    readWords + "|leaf|node|evaluations|number of|total|in all",
	Topic:    question.AboutPruning,
	Pruning:  true,
	Mistakes: searchMistakes,
	Chance:   true,
}

func (evaluatedCount) Traits() *question.Traits { return &evaluatedCountTraits }

func (evaluatedCount) Prompt(p question.Problem, _ question.Form) string {
	return "How many of the leaves does " + p.Rules.Noun() + " evaluate?"
}

func (evaluatedCount) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	return fromOutcome(p, m, func(out solver.Outcome) question.Answer { return countRest(p, out.Pruned) })
}

func (evaluatedCount) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because(fmt.Sprintf("Never evaluated: %s. That leaves %s of the %d leaves.",
		p.Tree.ListLeaves(s.Trace.Pruned), countRest(p, tree.SetOf(s.Trace.Pruned...)), len(p.Tree.Leaves)))
}

func (evaluatedCount) fromBelief(p question.Problem, b *belief) []question.Answer {
	return b.ifPruned(func(set tree.LeafSet) question.Answer { return countRest(p, set) })
}

// countRest counts the leaves that are not pruned.
func countRest(p question.Problem, pruned tree.LeafSet) question.Answer {
	return question.Whole(len(p.Tree.Leaves) - pruned.Len())
}

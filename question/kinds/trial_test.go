package kinds

import (
	"gametree/question"
	"gametree/solver"
)

// lastLeaf is a trial kind, written by the steps in doc.go and with no thought for fairness. Its answer is one leaf,
// most often the rightmost. It is registered, so every test over the registry holds the defaults to it.
type lastLeaf struct{ *traits }

var _ = register(100, lastLeaf{&traits{
	Name:     "last-leaf",
	Title:    "Last leaf evaluated",
	Forms:    []question.Form{question.Written, question.MCQ},
	Answer:   question.LeavesType,
	Words:    readWords,
	Topic:    question.AboutPruning,
	Pruning:  true,
	Mistakes: searchMistakes,
	Needs:    question.NeedsClassic,
}})

func (lastLeaf) Prompt(question.Problem, question.Form) string {
	return "Which leaf does alpha-beta search evaluate last?"
}

func (lastLeaf) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	tr, out := solver.Follow(p.Tree, p.Rules, m)
	if out.Blocked {
		return nil
	}
	// LeavesType reads a typed set of leaves, and a key that is a sequence accepts only the set of its one leaf. A key
	// that was a set would give part marks for naming several.
	return []question.Answer{leafSequence(p.Tree.Shape, tr.Evaluated[len(tr.Evaluated)-1:])}
}

func (k lastLeaf) Explain(p question.Problem) question.Solution {
	return cutSolution(p).Because("The last leaf evaluated is " + k.Solve(p, solver.NoMistake)[0].Display() + ".")
}

package kinds

import (
	"math/rand/v2"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// PrunedLeaves asks which leaves are never evaluated.
var PrunedLeaves = register(3, prunedLeaves{&traits{
	Name:          "pruned-leaves",
	Title:         "Pruned leaves",
	Forms:         []question.Form{question.Written, question.MCQ, question.MSQ},
	Answer:        question.PrunedType,
	Words:         prunedWords,
	Topic:         question.AboutPruning,
	Pruning:       true,
	SizeIsPruning: true,
	Mistakes:      searchMistakes,
	Chance:        true,
}})

type prunedLeaves struct{ *traits }

func (prunedLeaves) Prompt(p question.Problem, form question.Form) string {
	switch form {
	case question.MSQ:
		return "Which of these leaves does " + p.Rules.Noun() + " never evaluate?"
	case question.MCQ:
		return "Which option lists exactly the leaves that " + p.Rules.Noun() + " never evaluates?"
	default:
		return "Which leaves does " + p.Rules.Noun() + " never evaluate?"
	}
}

func (k prunedLeaves) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	return solveByPruning(k, p, m)
}

func (prunedLeaves) fromPruned(p question.Problem, pruned tree.LeafSet) question.Answer {
	return &question.Leaves{Set: pruned, Shape: p.Tree.Shape}
}

func (prunedLeaves) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because("Never evaluated: " + p.Tree.ListLeaves(s.Trace.Pruned) + ".")
}

func (prunedLeaves) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	return contrastSets(p, question.SetOf(given), question.SetOf(right), "pruned", "evaluated")
}

func (prunedLeaves) Check(p question.Problem, given question.Answer) question.Working {
	return cutSlips(p, question.SetOf(given))
}

func (prunedLeaves) recordBelief(given question.Answer, b *belief) { b.prune(question.SetOf(given)) }

// Judges implements question.Judge, for an msq only: each option there is one leaf, which is pruned or not.
func (prunedLeaves) Judges(form question.Form) bool { return form == question.MSQ }

func (prunedLeaves) View(p question.Problem, m solver.Mistake) question.View {
	pruned := solver.Work(p.Tree, p.Rules, m).Pruned
	return &prunedView{Set: pruned, Shape: p.Tree.Shape}
}

func (prunedLeaves) Verdict(p question.Problem, option question.Answer) (f question.Feedback) {
	tr := searchSolution(p).Trace
	for leaf := range question.SetOf(option).All() {
		id, sort := p.Tree.Leaves[leaf], question.Missed
		if tr.Visits[id].Entered {
			sort = question.Extra
		}
		_, why := tr.Decides(leaf)
		f = f.And(say("%s", why).At(sort, id))
	}
	return f
}

// prunedView is a question.View that holds the leaves that one student, right or mistaken, would prune.
type prunedView question.Leaves

func (v *prunedView) Holds(option question.Answer) bool {
	return question.SetOf(option).Without(v.Set).Len() == 0
}

func (*prunedView) Offers(question.Answer) bool { return true }

var onlyPruning = []question.Topic{question.AboutPruning}

func (*prunedView) Families() []question.Topic { return onlyPruning }

func (v *prunedView) Propose(_ int, pruned bool, unlike question.View, rng *rand.Rand) (question.Answer, bool) {
	among := v.Set
	if !pruned {
		among = complement(v.Shape, v.Set)
	}
	if other, ok := unlike.(*prunedView); ok {
		among = among.Without(other.Set)
	}
	count := among.Len()
	if count == 0 {
		return nil, false
	}
	return &question.Leaves{Set: among.Nth(rng.IntN(count)), Shape: v.Shape}, true
}

package question

import (
	"math/rand/v2"

	"gametree/solver"
	"gametree/tree"
)

// PrunedLeaves asks which leaves are never evaluated.
var PrunedLeaves = register(prunedLeaves{})

type prunedLeaves struct{}

var prunedLeavesTraits = Traits{
	Name: "pruned-leaves", Title: "Pruned leaves", Rank: 3, Default: true, Forms: []Form{Written, MCQ, MSQ},
	Answer: someLeaves{pruned: true}, Words: prunedWords, Topic: AboutPruning,
	Pruning: true, SizeIsPruning: true, Ties: TiesCanMatter, Mistakes: searchMistakes,
	Star1: true,
}

func (prunedLeaves) Traits() *Traits { return &prunedLeavesTraits }

func (prunedLeaves) Foregone(s *tree.Shape, order solver.Direction) bool {
	return solver.CutSites(s, order).Places < 2
}

func (prunedLeaves) Prompt(p Problem, form Form) string {
	switch form {
	case MSQ:
		return p.Space.join("Which of these leaves does ", p.Rules.Noun(), " never evaluate?")
	case MCQ:
		return p.Space.join("Which option lists exactly the leaves that ", p.Rules.Noun(), " never evaluates?")
	default:
		return p.Space.join("Which leaves does ", p.Rules.Noun(), " never evaluate?")
	}
}

func (prunedLeaves) Solve(p Problem, m solver.Mistake) []Answer {
	pruned, ok := solver.Pruned(p.Tree, &p.Rules, m)
	if !ok {
		return nil
	}
	return p.Space.leaves(pruned, p.Tree.Shape).list[:]
}

func (prunedLeaves) Explain(p Problem) Solution {
	s := searched(p)
	return s.because("Never evaluated: " + p.Tree.ListLeaves(s.Trace.Pruned) + ".")
}

func (prunedLeaves) Contrast(p Problem, given, right Answer) Feedback {
	return contrastSets(p, setOf(given), setOf(right), "pruned", "evaluated").
		And(firstDifference(p, setOf(given).Differences(setOf(right))))
}

func (prunedLeaves) Hints(p Problem) []string { return searchHints(p) }

func (prunedLeaves) check(p Problem, given Answer) Working { return cutSlips(p, setOf(given)) }

func (prunedLeaves) tells(given Answer, b *belief) { b.prune(setOf(given)) }

func (prunedLeaves) follows(p Problem, b *belief) []Answer {
	return b.ifPruned(func(set tree.LeafSet) Answer { return &Leaves{set, p.Tree.Shape} })
}

// Judges an msq, each of whose options is one leaf.
func (prunedLeaves) Judges(form Form) bool { return form == MSQ }

func (prunedLeaves) View(p Problem, m solver.Mistake) View {
	pruned, _ := solver.Pruned(p.Tree, &p.Rules, m)
	return (*prunedView)(p.Space.leaves(pruned, p.Tree.Shape))
}

func (prunedLeaves) Verdict(p Problem, option Answer) (f Feedback) {
	tr := searched(p).Trace
	for leaf := range setOf(option).All() {
		id, sort := p.Tree.Leaves[leaf], Missed
		if tr.Visits[id].Entered {
			sort = Extra
		}
		_, why := tr.Decides(leaf)
		f = f.And(say("%s", why).at(sort, id))
	}
	return f
}

// prunedView is the leaves that one student prunes.
type prunedView listedLeaves

func (v *prunedView) Holds(option Answer) bool { return setOf(option).Without(v.Set).Len() == 0 }

func (*prunedView) Offers(Answer) bool { return true }

var onlyPruning = []Topic{AboutPruning}

func (*prunedView) Families() []Topic { return onlyPruning }

func (v *prunedView) Propose(_ int, pruned bool, unlike View, rng *rand.Rand) (Answer, bool) {
	among := v.Set
	if !pruned {
		among = complement(v.shape, v.Set)
	}
	if other, ok := unlike.(*prunedView); ok {
		among = among.Without(other.Set)
	}
	count := among.Len()
	if count == 0 {
		return nil, false
	}
	return &v.space.leaves(among.Nth(rng.IntN(count)), v.shape).Leaves, true
}

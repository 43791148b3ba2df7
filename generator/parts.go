package generator

import (
	"errors"
	"slices"

	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
)

var (
	errGivesAway    = errors.New("has parts of which none gives another's answer away")
	errSameReversed = errors.New("has another answer when it is searched from the other side")
)

// askInParts is ask for several parts on one tree. Each part must be fair by itself. On a random tree, the first part
// about pruning must have the recipe's difficulty. Other parts are rated as they turn out.
func (f *finder) askInParts(base question.Problem) (ok bool) {
	lead := slices.IndexFunc(f.parts, func(a partSpec) bool { return a.kind.Traits().Pruning })
	turnTo := func(i int) { f.partSpec, f.fixedDifficulty = f.parts[i], i == lead && f.invents() && !f.anyDifficulty }
	problems, parts := make([]question.Problem, len(f.parts)), make([]question.Part, len(f.parts))
	for i := range f.parts {
		turnTo(i)
		if problems[i], ok = f.posePart(base); !ok {
			return false
		}
	}
	for i := range f.parts {
		turnTo(i)
		if !f.finish(problems[i], &parts[i]) {
			return false
		}
		parts[i].After(base)
	}
	f.workspace.found = question.JoinOn(base, parts)
	return !givesAway(parts) || f.fail(atOptions, errGivesAway)
}

// posePart is pose for the current part, on a copy of the problem that all parts share. The copy may have the direction
// reversed, or unknowns in place of some leaves. It reports false if no fair problem was found.
func (f *finder) posePart(base question.Problem) (question.Problem, bool) {
	const tries = 8 // targets and unknowns are drawn at random
	for range tries {
		p := base
		if f.reversed {
			p.Rules.Order = p.Rules.Order.Reversed()
		}
		material := f.kind.Traits().Material
		if (material == question.OneUnknown || material == question.Unknowns) && len(p.Tree.Letters()) == 0 {
			p.Tree = p.Tree.Clone()
			f.placeUnknowns(p.Tree, material)
		}
		p, ok := f.pose(p)
		ok = ok && f.hidesPruning(p) && f.differsReversed(p)
		if ok && f.differsFromDrawn(p, base) {
			return p, true
		} else if f.kind.Traits().Target == question.NoTarget {
			break
		}
	}
	return base, false
}

// differsFromDrawn reports false if the part replaces some leaves of the printed tree, base, with unknowns and asks for
// their values, and the printed values are a right answer.
func (f *finder) differsFromDrawn(p, base question.Problem) bool {
	if f.kind.Traits().Material != question.Unknowns || p.Tree == base.Tree {
		return true
	}
	return !solver.Work(base.Tree, p.Rules, solver.NoMistake).Meets(p.Target.Leaf) || f.fail(atOptions, errGivesAway)
}

// otherPartsTopics returns the topics that the question's other parts ask about.
func (f *finder) otherPartsTopics() (topics question.Topic) {
	for _, other := range f.parts {
		if other.kind != f.kind {
			topics |= other.kind.Traits().Topic
		}
	}
	return topics
}

// hidesPruning checks that the target does not reveal what another part asks about pruning. To ask for a node's window
// is to say that the node is entered, so it must be a node that cannot be pruned.
func (f *finder) hidesPruning(p question.Problem) bool {
	if f.kind.Traits().Target != question.NodeTarget || f.otherPartsTopics()&question.AboutPruning == 0 {
		return true
	}
	n := &p.Tree.Nodes[p.Target.Node]
	first := n.FirstLeaf
	if p.Rules.Order == solver.RightToLeft {
		first = n.LastLeaf()
	}
	return !solver.Prunable(p.Tree.Shape, p.Rules.Order, first) || f.fail(atOptions, errGivesAway)
}

// differsReversed reports false if the part reverses the direction on a random tree and a right answer stays the same.
func (f *finder) differsReversed(p question.Problem) bool {
	if !f.reversed || !f.invents() {
		return true
	}
	right := f.kind.Solve(p, solver.NoMistake)
	return len(right) == 0 || question.Compare(right, f.kind.Solve(p, solver.WrongDirection)) == question.Disjoint ||
		f.fail(atOptions, errSameReversed)
}

// givesAway reports whether some part is an mcq each of whose options, taken as true, implies another part's key.
func givesAway(parts []question.Part) bool {
	for i := range parts {
		for j := range parts {
			mcq := &parts[i]
			if i != j && mcq.Form == question.MCQ && countRevealing(mcq, mcq.Options, &parts[j]) == len(mcq.Options) {
				return true
			}
		}
	}
	return false
}

// countRevealing counts the answers to part that, taken as true, imply other's key. A key may be implied in two ways,
// as the root's value is by the value given for the root and by the values given for its children. The two ways are
// counted apart, and the larger count is returned.
func countRevealing(part *question.Part, answers []question.Answer, other *question.Part) int {
	var first, last int
	for _, answer := range answers {
		told := kinds.Beliefs{AcceptsAll: true}
		told.Note(&part.Item, answer)
		leads := told.Implied(&other.Item)
		if len(leads) > 0 && question.Compare(other.Key, leads[:1]) != question.Disjoint {
			first++
		}
		if len(leads) > 0 && question.Compare(other.Key, leads[len(leads)-1:]) != question.Disjoint {
			last++
		}
	}
	return max(first, last)
}

package kinds

import (
	"fmt"
	"math/big"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// EvaluatedLeaves asks which leaves are read, in order.
var EvaluatedLeaves = register(14, evaluatedLeaves{&traits{
	Name:     "evaluated-leaves",
	Title:    "Leaves read, in order",
	Forms:    []question.Form{question.Written},
	Answer:   question.LeafOrderType,
	Words:    readWords,
	Topic:    question.AboutPruning,
	Pruning:  true,
	Mistakes: searchMistakes,
	Chance:   true,
}})

type evaluatedLeaves struct{ *traits }

func (evaluatedLeaves) Prompt(p question.Problem, _ question.Form) string {
	return "Which leaves does " + p.Rules.Noun() + " evaluate, and in what order?"
}

func (evaluatedLeaves) Solve(p question.Problem, m solver.Mistake) []question.Answer {
	tr, out := solver.Follow(p.Tree, p.Rules, m)
	// Under a narrow window every leaf that is read may cause a cutoff, which the mistake TriggerCounted counts as pruned,
	// and no student answers that none is read.
	if out.Blocked || out.Pruned.Len() == len(p.Tree.Leaves) {
		return nil
	}
	return []question.Answer{allBut(tr, out.Pruned)}
}

// readLeaves is an answer that lists the leaves that a search evaluates, in order. Its Share gives part marks.
type readLeaves struct{ question.Sequence }

// allBut returns the leaves that are not pruned, in the order in which the search meets them.
func allBut(tr *solver.Trace, pruned tree.LeafSet) readLeaves {
	leaves := tr.Order.Leaves(tr.Tree.Shape)
	if tr.Rules.Order == solver.RightToLeft {
		slices.Reverse(leaves)
	}
	if !tr.Rules.Windows() { // a best-first search has an order of its own
		leaves = slices.Concat(tr.Evaluated, tr.Pruned)
	}
	return readLeaves{leafSequence(tr.Tree.Shape, slices.DeleteFunc(leaves, pruned.Has))}
}

// Share returns the fraction of the marks that given would earn as a set, halved if its right leaves are out of order.
func (r readLeaves) Share(given question.Answer) *big.Rat {
	asSet := func(answer question.Answer) *question.Leaves {
		return &question.Leaves{Set: tree.SetOf(leavesOf(r.Shape, answer)...), Shape: r.Shape}
	}
	share := asSet(r).Share(asSet(given))
	if _, inOrder := r.firstOutOfOrder(given); !inOrder {
		share.Quo(share, big.NewRat(2, 1))
	}
	return share
}

// firstOutOfOrder returns the first leaf that given lists after one that is read later. With none, inOrder is true.
func (r readLeaves) firstOutOfOrder(given question.Answer) (id tree.NodeID, inOrder bool) {
	last := -1
	for _, id := range question.NodesOf(given) {
		at := slices.Index(r.Order, id)
		if at >= 0 && at < last {
			return id, false
		}
		last = max(last, at)
	}
	return tree.NoNode, true
}

func (evaluatedLeaves) Explain(p question.Problem) question.Solution {
	s := cutSolution(p)
	return s.Because("Evaluated, in order: " + leafSequence(p.Tree.Shape, s.Trace.Evaluated).Display() + ".")
}

func (evaluatedLeaves) Contrast(p question.Problem, given, right question.Answer) question.Feedback {
	theirs, read := tree.SetOf(leavesOf(p.Tree.Shape, given)...), tree.SetOf(leavesOf(p.Tree.Shape, right)...)
	f := contrastSets(p, theirs, read, "evaluated", "pruned")
	key, _ := right.(readLeaves)
	if late, inOrder := key.firstOutOfOrder(given); !inOrder {
		why := ": the search runs " + p.Rules.Order.Display()
		if !p.Rules.Textbook() {
			why = fmt.Sprintf(": it is number %d of the leaves read", slices.Index(key.Order, late)+1)
		}
		f = f.And(say("%s is read earlier than you list it%s.", p.Tree.Label(late), why).At(question.Faulty, late))
	}
	return f
}

func unread(p question.Problem, given question.Answer) tree.LeafSet {
	return complement(p.Tree.Shape, tree.SetOf(leavesOf(p.Tree.Shape, given)...))
}

func (k evaluatedLeaves) Check(p question.Problem, given question.Answer) question.Working {
	if !k.fromPruned(p, unread(p, given)).Accepts(given) {
		return question.Working{} // no search reads leaves in that order
	}
	return cutSlips(p, unread(p, given))
}

func (evaluatedLeaves) recordBelief(given question.Answer, b *belief) {
	b.prune(unread(b.Problem, given))
}

func (evaluatedLeaves) fromPruned(p question.Problem, pruned tree.LeafSet) question.Answer {
	return allBut(searchSolution(p).Trace, pruned)
}

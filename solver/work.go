package solver

// This file runs searches without their steps, rightly or with a mistake, fast enough for banks.

import (
	"errors"
	"fmt"
	"sync"

	"gametree/tree"
)

// Outcome is the result of a search, without its trace.
type Outcome struct {
	Value   tree.Value // what the root returns; zero in a tree with chance nodes or payoffs
	Pruned  tree.LeafSet
	Cutoffs Cutoffs
	Blocked bool // the search met a leaf with no value, or failed otherwise, so the other fields are void
}

var errBlocked = errors.New("the search reaches a leaf that has no value")

// Work searches as a student who makes the mistake would. With NoMistake it gives the same results as Solve,
// faster. The tree has at most tree.SetLeaves leaves.
func Work(t *tree.Tree, rules Rules, m Mistake) (out Outcome) {
	var fast fastSearch
	if value, ok := fast.run(t, &rules, m); ok {
		out.Value, out.Pruned = tree.Int(int(value)), tree.SetOfBits(fast.pruned)
		out.Cutoffs.Alpha, out.Cutoffs.Beta = fast.cuts[tree.Min], fast.cuts[tree.Max]
		return out
	}
	if !rules.Textbook() || t.HasChance {
		tr, out := Follow(t, rules, m)
		tr.Release()
		return out
	}
	s := mistakenSearch{tree: t, rules: rules.Applied(m), mistake: m}
	return s.run()
}

// Follow is Work that also returns a trace of the visits and the leaves read. The trace has no steps, bounds or
// best moves, and cannot be put into words.
func Follow(t *tree.Tree, rules Rules, m Mistake) (*Trace, Outcome) {
	tr := spareTraces.Get().(*Trace).reset(t, rules, m)
	if rules.Textbook() && !t.HasChance {
		return tr, tr.searchMistakenly()
	}
	if tr.run() != nil {
		return tr, Outcome{Blocked: true}
	}
	return tr, tr.outcome()
}

// Release lets Follow use the trace's memory again, so nothing of the trace may be read afterwards. Only code that
// makes many traces need call it.
func (tr *Trace) Release() { spareTraces.Put(tr) }

var spareTraces = sync.Pool{New: func() any { return new(Trace) }}

// outcome returns the result of a search that has run.
func (tr *Trace) outcome() Outcome {
	out := Outcome{Value: tr.Visits[tree.Root].Returned, Pruned: tree.SetOf(tr.Pruned...), Cutoffs: tr.Cutoffs}
	for leaf, id := range tr.Tree.Leaves {
		if tr.mistake == TriggerCounted && tr.Visits[id].Cuts {
			out.Pruned.Add(tree.LeafID(leaf))
		}
	}
	return out
}

// CrossCheck checks Solve's search against an independent calculation, and checks Work, which keys come from, against
// that search. It returns an error if they disagree, the rules do not suit the tree, or the search exceeds a limit. It
// returns nil, with nothing checked, if the search reaches a leaf that has no value.
func CrossCheck(t *tree.Tree, rules Rules) error {
	tr := spareTraces.Get().(*Trace).reset(t, rules, NoMistake)
	defer tr.Release()
	err := tr.run()
	if _, unknown := errors.AsType[*UnknownError](err); unknown {
		return nil
	} else if err != nil {
		return err
	}
	if !tr.method.confirm(tr) || Work(t, rules, NoMistake) != tr.outcome() {
		return fmt.Errorf("the solver's methods disagree on %s", t)
	}
	return nil
}

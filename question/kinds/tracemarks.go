package kinds

// This file turns the slips in a trace into a share of its marks.

import (
	"math/big"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// traceItem is a node's window, value or cut.
type traceItem struct {
	node tree.NodeID
	sort question.SlipSort
}

// earns reports whether an item of the true search carries marks. A window that nothing has narrowed does not, and nor
// does the cut of a node that skips no child, since a student who only knows minimax gets those right.
func (r *traceCheck) earns(item traceItem) bool {
	switch visit := &r.truth.Visits[item.node]; item.sort {
	case question.WindowSlip:
		return visit.Entered && visit.In != r.atDepthOf(item.node, r.Rules.Start())
	case question.CutSlip:
		return r.truth.CutAt(item.node)
	default:
		return visit.Entered
	}
}

// loseSubtree marks as lost every item that carries marks at and below top, a node that the student wrongly skipped.
func (r *traceCheck) loseSubtree(top tree.NodeID) {
	for _, child := range r.truth.Searched(top) {
		for _, sort := range [...]question.SlipSort{question.WindowSlip, question.ValueSlip, question.CutSlip} {
			if item := (traceItem{top, sort}); r.earns(item) {
				r.lost[item] = true
			}
		}
		r.loseSubtree(child)
	}
}

// shareOf returns the fraction that is right of one sort of item: windows, values or cuts. A window or value that
// carries no marks still counts if it is wrong. A wrong cut cancels a right one, so that guessing at cuts gains
// nothing. If the sort has no items and no slips, the result is ifNone.
func (r *traceCheck) shareOf(sort question.SlipSort, ifNone *big.Rat) *big.Rat {
	items, lost := 0, 0
	for _, id := range r.Tree.Inner {
		item := traceItem{id, sort}
		if r.earns(item) || r.lost[item] && sort != question.CutSlip {
			items++
		}
		if r.lost[item] {
			lost++
		}
	}
	if items+lost == 0 {
		return ifNone
	}
	return shareLeft(max(1, items), lost)
}

// share returns the fraction of the marks that the trace earns: the mean of shareOf its values, cuts and windows.
func (r *traceCheck) share() *big.Rat {
	values := r.shareOf(question.ValueSlip, nil) // the root always has one
	cuts := r.shareOf(question.CutSlip, values)
	sum := new(big.Rat).Add(values, cuts)
	return sum.Add(sum, r.shareOf(question.WindowSlip, cuts)).Quo(sum, big.NewRat(3, 1))
}

// rote reports whether the trace could have been filled in without searching: it starts from an empty window, stops at
// every first child, or has values that are guessed or follow a pattern.
func (r *traceCheck) rote() bool {
	emptyStart := r.start != r.Rules.Start() && !r.start.Alpha.Less(r.start.Beta)
	if len(r.slips) < 2 {
		// One slip in a number is carried wherever it leads, but not one that serves only to end the search.
		endsSearch := r.rootStopsAtOnce && (r.lost[traceItem{tree.Root, question.CutSlip}] || r.claimsInfinity())
		return emptyStart || endsSearch
	}
	wrongValues := 0
	for _, slip := range r.slips {
		if slip.What == question.ValueSlip {
			wrongValues++
		}
	}
	truthGoesOn := slices.ContainsFunc(r.Tree.Inner[1:], func(id tree.NodeID) bool {
		return len(r.truth.Searched(id)) > 1
	})
	cutsAtOnce := r.rootStopsAtOnce || truthGoesOn && !r.wentOn
	guessed := wrongValues > 1 && r.pattern.holds()
	windows := map[solver.Window]bool{}
	for _, line := range r.theirs.Lines {
		if line.HasWindow {
			windows[line.Window] = true
		}
	}
	if len(windows) < 2 { // with no window that differs from another, fewer wrong values show guessing
		nothingCut := r.theirs.Pruned.Set.Len() == 0
		effortless := nothingCut || r.pattern.holds()
		guessed = wrongValues > 1 || wrongValues == 1 && effortless
	}
	return emptyStart || cutsAtOnce || guessed
}

// claimsInfinity reports whether some node returns an infinite value that no leaf below it has.
func (r *traceCheck) claimsInfinity() bool {
	return slices.ContainsFunc(r.theirs.Lines, func(line question.TraceLine) bool {
		return line.HasValue && !line.Value.Finite() && !canReach(r.Problem, line.Node, line.Value)
	})
}

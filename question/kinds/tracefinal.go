package kinds

// This file judges the windows of a trace that is to give α and β as each node is left.

import (
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// withFinalWindow judges a node's children, and then its window, which should be the one that the node is left with.
func (r *traceCheck) withFinalWindow(id tree.NodeID, due solver.Window, from basis) nodeState {
	line := r.theirs.Line(id)
	judged := r.reading != cutsOnly && r.inSearch(id)
	if r.reading == cutsOnly {
		from = dueWindow
	}
	state := nodeState{id: id, entered: due, now: due, basis: from}
	if judged && line.HasWindow {
		r.carryInherited(&state, line.Window)
	}
	r.children(&state)
	left, entered := r.truth.WindowAt(id, solver.OnExit)
	if isTrue := entered && line.HasWindow && line.Window == left; isTrue || !judged {
		return state
	}
	if entered && (r.strict() || len(state.taken) == 0) {
		state.now, state.basis = left, trueSearch
	}
	switch {
	case !line.HasWindow:
		r.slip(id, question.WindowSlip, " has no window. It is left with %s %s.", state.now.Named(), state.basis)
	case line.Window == state.now:
	case line.Window == state.entered:
		r.slip(id, question.WindowSlip, " should be left with %s %s. %s",
			state.now.Named(), state.basis, otherMoment(r.Problem, id))
	default:
		r.slip(id, question.WindowSlip, " should be left with %s %s, but you wrote %s.",
			state.now.Named(), state.basis, line.Window.Named())
	}
	return state
}

// carryInherited checks the bound that a node never changes: β if it maximises, and α if it minimises. The final
// window shows that bound as the student passed it in, so a slip in it is noted once and carried to the children.
func (r *traceCheck) carryInherited(state *nodeState, written solver.Window) {
	inherited := func(w *solver.Window) *tree.Value { return &w.Alpha }
	name := "α"
	if chooser(r.Problem, state.id) == tree.Max {
		inherited, name = func(w *solver.Window) *tree.Value { return &w.Beta }, "β"
	}
	theirs, due, visit := *inherited(&written), *inherited(&state.entered), r.truth.Visits[state.id]
	// An infinite bound is not carried, since it would excuse every missed cut below it.
	if theirs == due || r.strict() || !theirs.Finite() {
		return
	}
	if !visit.Entered || theirs != *inherited(&visit.In) {
		r.slip(state.id, question.WindowSlip, " is entered with %s = %s %s, and never changes it, but you wrote %s.",
			name, due.Display(), state.basis, theirs.Display())
	}
	if !slices.Contains(r.read, theirs) {
		r.unexplained++
	}
	*inherited(&state.entered) = theirs
	state.now, state.basis = state.entered, ownWorking
}

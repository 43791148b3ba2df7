package kinds

// This file follows a student's own search and finds its slips. tracemarks.go turns them into marks.

import (
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// reading says how the check interprets the numbers in a student's trace.
type reading uint8

const (
	carried     reading = iota // the work goes on from each window and value as it is written
	exitWindows                // the windows are those that the nodes are left with, so only values are carried
	uncarried                  // the true search is the standard throughout
	cutsOnly                   // only the pruned leaves are given, and the windows and values are taken to follow
)

// basis is the phrase, in the sentence on a slip, that says which numbers the right answer was worked out from.
type basis string

const (
	ownWorking basis = "by your working"
	dueWindow  basis = "with its window put right"
	trueSearch basis = "in the true search"
)

// traceCheck follows a student's search, theirs, beside the true one. Each inner node has three items to mark: its
// window, its value and its cutoff. An item is right if it follows from what the student wrote before, or is the true
// search's. A window or value is "due" if it is what follows.
type traceCheck struct {
	question.Problem
	theirs  question.Trace
	reading reading
	truth   *solver.Trace
	values  []tree.Value // each node's true value

	start       solver.Window // the root's window, as the student has it
	read        []tree.Value  // the values of the leaves read so far, and their negatives under negamax
	unexplained int           // the slips so far whose numbers come from no leaf
	overrun     bool          // the work is in a subtree that should have been cut, where no window is due

	slips           []question.Slip
	lost            map[traceItem]bool
	exitWindows     int // how many written windows are right for their node's exit, and wrong for its entry
	otherWindows    int // how many written windows are wrong for their node's exit
	pattern         valuePattern
	rootStopsAtOnce bool // the root stops after its first child, and the true search goes on
	wentOn          bool // some node below the root took a second child
	gapped          bool // some node skipped a child and took a later one, as no search does
}

// nodeState is where the search stands at an inner node.
type nodeState struct {
	id           tree.NodeID
	entered, now solver.Window
	basis        basis        // where entered and now come from
	taken        []tree.Value // the values that the children have returned so far
}

// checkTrace follows a trace with its errors carried forward. A student who was asked for the windows on entry may have
// given those on exit: if the trace has several slips or is rote, and most windows fit that, it is read so.
func checkTrace(p question.Problem, theirs question.Trace) *traceCheck {
	r := follow(p, searchSolution(p).Trace, theirs, carried)
	if p.Rules.WindowsAt == solver.OnExit || len(r.slips) < 2 && !r.rote() {
		return r
	}
	if other := follow(p, r.truth, theirs, exitWindows); other.exitWindows > other.otherWindows {
		return other
	}
	return r
}

func follow(p question.Problem, truth *solver.Trace, theirs question.Trace, how reading) *traceCheck {
	r := &traceCheck{Problem: p, theirs: theirs, reading: how, truth: truth, lost: map[traceItem]bool{}}
	r.values, r.start = solver.ValuesAs(p.Tree, p.Rules, solver.NoMistake), p.Rules.Start()
	r.node(tree.Root, r.start, ownWorking)
	return r
}

// followCuts follows the search of a student who prunes these leaves.
func followCuts(p question.Problem, pruned tree.LeafSet) *traceCheck {
	theirs := question.Trace{Pruned: question.Leaves{Set: pruned, Shape: p.Tree.Shape}}
	return follow(p, searchSolution(p).Trace, theirs, cutsOnly)
}

// cutSlips returns a slip for each cutoff that is missed or wrongly made by a student who prunes these leaves. It finds
// none unless Rules.Windowed holds, or if no search could prune that set.
func cutSlips(p question.Problem, pruned tree.LeafSet) question.Working {
	if !p.Rules.Windowed(p.Tree) {
		return question.Working{}
	}
	r := followCuts(p, pruned)
	if r.gapped || len(r.read) == 0 {
		return question.Working{}
	}
	return question.Working{Slips: r.slips}
}

// strict reports whether errors are no longer carried forward, so that only the true search counts as right.
func (r *traceCheck) strict() bool { return r.reading == uncarried || r.unexplained >= maxUnexplained }

// inSearch reports whether a node's window and cutoff are judged: if the true search enters the node, or if the
// student's own numbers rightly lead there and are still carried forward.
func (r *traceCheck) inSearch(id tree.NodeID) bool {
	return r.truth.Visits[id].Entered || !r.overrun && !r.strict()
}

// slip records a slip in a node's window, value or cut, unless that has one already. The text follows the node's label.
func (r *traceCheck) slip(id tree.NodeID, what question.SlipSort, format string, args ...any) {
	if item := (traceItem{id, what}); !r.lost[item] {
		r.slips = append(r.slips, question.Slip{Node: id, What: what, Text: r.Tree.Label(id) + fmt.Sprintf(format, args...)})
		r.lost[item] = true
	}
}

// node judges the subtree at id, which should be entered with the window due; from says where due comes from. It
// returns the value for the parent to take: the student's own, if one is written.
func (r *traceCheck) node(id tree.NodeID, due solver.Window, from basis) tree.Value {
	if r.Tree.Nodes[id].Type == tree.Leaf {
		r.read = append(r.read, r.values[id], acrossPly(r.Problem, r.values[id]))
		return r.values[id]
	}
	work := r.withEntryWindow
	if r.Rules.WindowsAt == solver.OnExit {
		work = r.withFinalWindow
	}
	line, state := r.theirs.Line(id), work(id, due, from)
	blank := !line.HasWindow && !line.HasValue
	if blank && r.reading != cutsOnly && r.truth.CutAt(id) {
		r.lost[traceItem{id, question.CutSlip}] = true // a cut earns nothing without any working at its node
	}
	return r.value(state)
}

// withEntryWindow judges a node's window, which should be the one on entry, and then its children.
func (r *traceCheck) withEntryWindow(id tree.NodeID, due solver.Window, from basis) nodeState {
	line, before := r.theirs.Line(id), len(r.slips)
	state := r.window(id, due, from)
	windowSlipped := len(r.slips) > before
	r.children(&state)
	if line.HasWindow && !r.isLeftWith(state, line.Window) {
		r.otherWindows++
	} else if line.HasWindow && windowSlipped && r.reading == exitWindows {
		r.exitWindows++
		r.slips[before].Text += " " + otherMoment(r.Problem, id)
	}
	return state
}

// window judges the window that the student wrote for a node against due. The state that it returns has the written
// window if that is right or its error is carried forward, and otherwise has due.
func (r *traceCheck) window(id tree.NodeID, due solver.Window, from basis) nodeState {
	line, visit := r.theirs.Line(id), &r.truth.Visits[id]
	written, putRight := nodeState{id, line.Window, line.Window, ownWorking, nil}, nodeState{id, due, due, dueWindow, nil}
	if from == dueWindow {
		from = basis("with " + r.Tree.Label(r.Tree.Nodes[id].Parent) + "'s window put right")
	} else if id == tree.Root {
		from = "as the search starts"
	}
	switch {
	case r.reading == cutsOnly, !r.inSearch(id):
		return putRight
	case !line.HasWindow:
		r.slip(id, question.WindowSlip, " has no window. It is entered with %s %s.", due.Named(), from)
		return putRight
	case line.Window == due, visit.Entered && line.Window == visit.In:
		return written
	}
	r.slip(id, question.WindowSlip, " should be entered with %s %s, but you wrote %s.",
		due.Named(), from, line.Window.Named())
	// A window that the search has not narrowed would excuse every missed cut below it.
	if r.reading != carried || line.Window == solver.FullWindow || line.Window == r.atDepthOf(id, r.start) {
		return putRight
	}
	explained := func(end tree.Value) bool {
		isDue := end == due.Alpha || end == due.Beta
		return !end.Finite() || slices.Contains(r.read, end) || isDue
	}
	if !explained(line.Window.Alpha) || !explained(line.Window.Beta) {
		r.unexplained++
	}
	if id == tree.Root {
		r.start = line.Window
	}
	return written
}

// isLeftWith reports whether w is the node's window on exit, by either convention of solver.Trace.LeftWith.
func (r *traceCheck) isLeftWith(state nodeState, w solver.Window) bool {
	before, last := state.entered, state.entered
	for _, value := range state.taken {
		before, last = last, last.Narrowed(chooser(r.Problem, state.id), value)
	}
	return w == last || w == before && r.Rules.Cutoff.Stops(last)
}

// children follows the student through a node's children, and judges the cut.
func (r *traceCheck) children(state *nodeState) {
	id, n, overrun := state.id, &r.Tree.Nodes[state.id], r.overrun
	skipped, wrongly := tree.NoNode, false // the first child that is skipped, and whether that is a slip
	for i := range int(n.Children) {
		child := r.truth.Child(n, i)
		closed := r.advance(state, i)
		switch skips := r.skips(child, closed); {
		case skips && skipped == tree.NoNode:
			skipped, wrongly = child, !closed && !r.truthStopsBefore(n, i)
			if wrongly {
				r.cutTooSoon(state, i)
			}
			fallthrough
		case skips:
			if wrongly {
				r.loseSubtree(child)
			}
			continue
		case skipped != tree.NoNode:
			r.gapped = true
			r.cutSlip(id, " skips %s but goes on to %s. A node that stops skips all its later children.",
				r.Tree.Label(skipped), r.Tree.Label(child))
		case closed:
			r.cutSlip(id, " must stop before %s%s: %s it has %s then, so α %s β.",
				r.Tree.Label(child), whyStop(r.Problem), state.basis, state.now.Named(), r.Rules.Cutoff.Sign())
		}
		r.overrun = overrun || closed
		value := acrossPly(r.Problem, r.node(child, r.downwards(state.now), state.basis))
		state.taken, state.now = append(state.taken, value), state.now.Narrowed(chooser(r.Problem, id), value)
		r.wentOn = r.wentOn || id != tree.Root && len(state.taken) > 1
		r.overrun = overrun
	}
	if id == tree.Root {
		r.rootStopsAtOnce = len(state.taken) < 2 && len(r.truth.Searched(id)) > 1
	}
}

// whyStop returns a clause on why a cutoff is safe, or "" if the rules give a starting window or bounds on the leaves.
func whyStop(p question.Problem) string {
	if p.Rules.Window.Given() || p.Rules.Bounds.Given() {
		return ""
	}
	return ", since the other player has as good a choice elsewhere"
}

// advance reports whether a node must stop before its i-th child. First it may put the true search's window in state:
// if errors are no longer carried, or if the student goes on, as the true search does, where their own window cuts.
func (r *traceCheck) advance(state *nodeState, i int) (closed bool) {
	child := r.truth.Child(&r.Tree.Nodes[state.id], i)
	closed = i > 0 && r.Rules.Cutoff.Stops(state.now)
	withTruth := closed && r.truth.Visits[child].Entered && !r.skips(child, closed)
	usesTruth := withTruth || r.strict() || state.basis == trueSearch
	if r.truth.Visits[state.id].Entered && usesTruth {
		state.now, state.basis = r.truth.Holding(state.id, i), trueSearch
	}
	return i > 0 && r.Rules.Cutoff.Stops(state.now)
}

// truthStopsBefore reports whether the true search cuts just before a node's i-th child.
func (r *traceCheck) truthStopsBefore(n *tree.Node, i int) bool {
	return i > 0 && r.truth.Visits[r.truth.Child(n, i-1)].Cuts
}

// skips reports whether the student pruned a node. mustStop says that the parent should have stopped before the node.
// Notes on a subtree whose leaves are all pruned are ignored, unless they show that its first leaf was read and
// then counted as pruned.
func (r *traceCheck) skips(id tree.NodeID, mustStop bool) bool {
	return covers(r.theirs.Pruned.Set, &r.Tree.Nodes[id]) && (mustStop || !r.countsTrigger(id))
}

// covers reports whether a set has every leaf below a node.
func covers(set tree.LeafSet, n *tree.Node) bool {
	var below tree.LeafSet
	below.AddRun(n.FirstLeaf, n.LastLeaf())
	return below.Without(set).Len() == 0
}

// countsTrigger reports whether the student wrote a value at a node, and at each first child below it, down to a first
// leaf that causes a true cutoff. Such a student read that leaf, even if they list it as pruned.
func (r *traceCheck) countsTrigger(id tree.NodeID) bool {
	if !r.theirs.Line(id).HasValue {
		return false
	}
	first := r.truth.Child(&r.Tree.Nodes[id], 0)
	return r.Tree.Nodes[first].Type == tree.Leaf && r.truth.Visits[first].Cuts || r.countsTrigger(first)
}

func (r *traceCheck) cutSlip(id tree.NodeID, format string, args ...any) {
	if r.inSearch(id) {
		r.slip(id, question.CutSlip, format, args...)
	}
}

func (r *traceCheck) cutTooSoon(state *nodeState, i int) {
	child := r.Tree.Label(r.truth.Child(&r.Tree.Nodes[state.id], i))
	if i == 0 {
		r.cutSlip(state.id, " must go on to %s: a node always takes its first child before it can stop.", child)
		return
	}
	r.cutSlip(state.id, " must go on to %s: %s it has %s then, so α %s β does not hold.",
		child, state.basis, state.now.Named(), r.Rules.Cutoff.Sign())
}

// downwards returns the window that a node's child gets.
func (r *traceCheck) downwards(w solver.Window) solver.Window {
	if r.Rules.Negated() {
		return solver.Window{Alpha: w.Beta.Neg(), Beta: w.Alpha.Neg()}
	}
	return w
}

// atDepthOf returns the root's window w as node id gets it if nothing narrows it: negated at odd depths under negamax.
func (r *traceCheck) atDepthOf(id tree.NodeID, w solver.Window) solver.Window {
	if r.Tree.Nodes[id].Depth%2 == 1 {
		return r.downwards(w)
	}
	return w
}

// value judges what a node returns. It returns the student's value, even if wrong, or the due value if none is written.
func (r *traceCheck) value(state nodeState) tree.Value {
	id, from := state.id, ownWorking
	line, visit := r.theirs.Line(id), &r.truth.Visits[id]
	if line.HasValue && len(state.taken) > 0 {
		r.pattern.note(line.Value.String(), state.taken[0].String(), state.taken[len(state.taken)-1].String())
	}
	// A node that takes no child is one that the true search enters: see skips.
	if visit.Entered && (r.strict() || len(state.taken) == 0) {
		state.entered, state.taken, from = visit.In, nil, trueSearch
		for _, child := range r.truth.Searched(id) {
			state.taken = append(state.taken, acrossPly(r.Problem, r.truth.Visits[child].Returned))
		}
	}
	due, sum := r.result(state)
	// Where no window is due, no value is missed, and none can be held within a window.
	excused := !r.inSearch(id) && (!line.HasValue || r.Rules.Returns.UsesWindow())
	switch {
	case !line.HasValue && (excused || r.reading == cutsOnly):
		return due
	case !line.HasValue:
		r.slip(id, question.ValueSlip, " has no value. It returns %s = %s %s.", sum, due.Display(), from)
		return due
	case excused, line.Value == due, visit.Entered && line.Value == visit.Returned:
		return line.Value
	}
	r.slip(id, question.ValueSlip, " should return %s = %s %s, but you wrote %s.",
		sum, due.Display(), from, line.Value.Display())
	if !canReach(r.Problem, id, line.Value) {
		r.unexplained++
	}
	return line.Value
}

// result returns the value that a node should return given state.taken, and the formula for it, such as "max(3, 5)".
func (r *traceCheck) result(state nodeState) (value tree.Value, sum string) {
	best, player := slices.MinFunc(state.taken, tree.Value.Compare), chooser(r.Problem, state.id)
	if player == tree.Max {
		best = slices.MaxFunc(state.taken, tree.Value.Compare)
	}
	shown := make([]string, len(state.taken))
	for i, value := range state.taken {
		shown[i] = value.Display()
	}
	sum = fmt.Sprintf("%s(%s)", player, strings.Join(shown, ", "))
	return r.Rules.Returns.Result(player, best, state.entered), r.Rules.Returns.Formula(player, sum, state.entered)
}

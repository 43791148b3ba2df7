package question

import (
	"fmt"
	"slices"
	"strings"

	"gametree/solver"
	"gametree/tree"
)

// retracing follows a student's own search. Each inner node has three items: its window, its value and
// its cut. An item is right if it follows from what the student wrote before, or is the true search's.
// A plausible slip is carried on, and after any other the work goes on from what should have been written.
type retracing struct {
	Problem
	theirs Trace
	truth  *solver.Trace
	// cutsOnly says that the student gave only the pruned leaves, so windows and values are taken to follow.
	cutsOnly bool

	values      []tree.Value // each node's true one
	read        []tree.Value // the leaves so far
	slips       []Slip
	replaced    []Slip // those items, without words, after which the work goes on from what was due
	lost        int
	rightValues int
	habit       habit
	atOnce      bool // the root was wrongly stopped after its first child
	wentOn      bool // some node below the root took a second child
	gapped      bool // some node skipped a child and took a later one, as no search does
	differs     bool // some value or cut is not the true search's
}

const itemsPerNode = 3

func retrace(p Problem, theirs Trace, cutsOnly bool) *retracing {
	r := &retracing{Problem: p, theirs: theirs, truth: searched(p).Trace, cutsOnly: cutsOnly}
	r.values = solver.ValuesAs(p.Tree, p.Rules, solver.NoMistake)
	r.differs = theirs.Pruned.Set != tree.SetOf(r.truth.Pruned...)
	r.node(tree.Root, p.Rules.Start())
	return r
}

func (r *retracing) slip(id tree.NodeID, what SlipSort, format string, args ...any) {
	r.slips = append(r.slips, Slip{id, what, r.Tree.Label(id) + fmt.Sprintf(format, args...)})
	r.lost++
}

// basis says what the next slip is judged from.
func (r *retracing) basis() string {
	if len(r.replaced) > 0 {
		return "with " + r.Tree.Label(r.replaced[len(r.replaced)-1].Node) + "'s slip put right"
	}
	return "by your working"
}

// skips reports whether the student pruned a node: all its leaves, and wrote nothing at it.
func (r *retracing) skips(id tree.NodeID) bool {
	var below tree.LeafSet
	below.AddRun(r.Tree.Nodes[id].FirstLeaf, r.Tree.Nodes[id].LastLeaf())
	line := r.theirs.line(id)
	return below.Without(r.theirs.Pruned.Set).Len() == 0 && !line.HasWindow && !line.HasValue
}

// cutsAsTruth reports whether the student skips just those children of a node that the true search does.
func (r *retracing) cutsAsTruth(id tree.NodeID) bool {
	n := &r.Tree.Nodes[id]
	for i := range int(n.Children) {
		if r.skips(n.Child(i)) == r.truth.Visits[n.Child(i)].Entered {
			return false
		}
	}
	return r.truth.Visits[id].Entered
}

// items counts those of the true search at and below a node.
func (r *retracing) items(top tree.NodeID) (count int) {
	n := &r.Tree.Nodes[top]
	for i := range int(n.Children) {
		if r.truth.Visits[n.Child(i)].Entered {
			count += r.items(n.Child(i))
		}
	}
	if n.Type != tree.Leaf {
		count += itemsPerNode
	}
	return count
}

// node judges a node whose window should be due, and returns the value that the work goes on with.
func (r *retracing) node(id tree.NodeID, due solver.Window) tree.Value {
	if r.Tree.Nodes[id].Type == tree.Leaf {
		r.read = append(r.read, r.values[id], r.turn(r.values[id]))
		return r.values[id]
	}
	entered := r.window(id, due)
	before := len(r.slips)
	taken, passed := r.children(id, entered)
	line := r.theirs.line(id)
	cutSlipped := slices.ContainsFunc(r.slips[before:], func(s Slip) bool { return s.Node == id })
	if !r.cutsOnly && !line.HasWindow && !line.HasValue && !cutSlipped {
		r.lost++ // its cut was not written either
	}
	return r.value(id, entered, taken, passed)
}

func (r *retracing) window(id tree.NodeID, due solver.Window) solver.Window {
	line, visit := r.theirs.line(id), &r.truth.Visits[id]
	source := "the search starts"
	if id != tree.Root {
		source = r.Tree.Label(r.Tree.Nodes[id].Parent) + " stands at that moment"
	}
	if id != tree.Root && r.Rules.Negated() {
		source += ", negated and swapped"
	}
	switch {
	case r.cutsOnly:
		return due
	case !line.HasWindow:
		r.slip(id, WindowSlip, " has no window. It is entered with %s %s.", due.Named(), r.basis())
		return due
	case line.Window == due, visit.Entered && line.Window == visit.In:
		return line.Window
	}
	r.slip(id, WindowSlip, "'s window should be %s, as %s, but you wrote %s.", due.Named(), source, line.Window.Named())
	known := func(end tree.Value) bool {
		return !end.Finite() || slices.Contains(r.read, end) || end == due.Alpha || end == due.Beta
	}
	if w := line.Window; w.Alpha.Less(w.Beta) && known(w.Alpha) && known(w.Beta) {
		return w
	}
	r.replaced = append(r.replaced, Slip{Node: id, What: WindowSlip})
	return due
}

// children follows the student through a node's children, and judges the cut. It
// returns the values that the student took, and those that they wrongly passed over.
func (r *retracing) children(id tree.NodeID, w solver.Window) (taken, passed []tree.Value) {
	n := &r.Tree.Nodes[id]
	judged, stopped := r.cutsAsTruth(id), false
	for i := range int(n.Children) {
		child := r.truth.Child(n, i)
		skipped, test := r.skips(child), w.Named()
		switch {
		case skipped && (stopped || r.cutsAsTruth(id)):
			continue
		case skipped && !judged:
			r.slip(id, CutSlip, " must go on to %s: %s it has %s then, so α %s β does not hold.",
				r.Tree.Label(child), r.basis(), test, r.Rules.Cutoff.Sign())
			judged, r.atOnce = true, r.atOnce || id == tree.Root && i <= 1 && r.skips(r.truth.Child(n, int(n.Children)-1))
		case stopped && !judged:
			r.slip(id, CutSlip, " must stop before %s: %s it has %s then, so α %s β.",
				r.Tree.Label(child), r.basis(), test, r.Rules.Cutoff.Sign())
			judged = true
		}
		var value tree.Value
		if skipped {
			r.lost += r.items(child)
			value = r.turn(r.values[child])
			passed = append(passed, value)
		} else {
			value = r.turn(r.node(child, r.downwards(w)))
			taken = append(taken, value)
			r.wentOn, r.gapped = r.wentOn || id != tree.Root && len(taken) > 1, r.gapped || len(passed) > 0
		}
		if r.chooser(id) == tree.Max {
			w.Alpha = w.Alpha.Max(value)
		} else {
			w.Beta = w.Beta.Min(value)
		}
		stopped = stopped || r.Rules.Cutoff.Stops(w)
	}
	return taken, passed
}

// downwards returns the window that a node's child gets.
func (r *retracing) downwards(w solver.Window) solver.Window {
	if r.Rules.Negated() {
		return solver.Window{Alpha: w.Beta.Neg(), Beta: w.Alpha.Neg()}
	}
	return w
}

// result returns what a node makes of some of its children's values.
func (r *retracing) result(id tree.NodeID, entered solver.Window, values []tree.Value) tree.Value {
	best := slices.MinFunc(values, tree.Value.Compare)
	if r.chooser(id) == tree.Max {
		best = slices.MaxFunc(values, tree.Value.Compare)
	}
	return r.Rules.Returns.Result(best, entered)
}

func (r *retracing) value(id tree.NodeID, entered solver.Window, taken, passed []tree.Value) tree.Value {
	// One who counts the leaf that causes a cutoff as pruned has read it all the same.
	withPassed := r.result(id, entered, slices.Concat(taken, passed))
	if len(taken) == 0 {
		taken = passed
	}
	line, visit, due := r.theirs.line(id), &r.truth.Visits[id], r.result(id, entered, taken)
	if r.cutsOnly {
		return due
	}
	shown := make([]string, len(taken))
	for i, value := range taken {
		shown[i] = value.Display()
	}
	reason := fmt.Sprintf("%s(%s)", r.chooser(id), strings.Join(shown, ", "))
	if r.Rules.Returns == solver.FailHard {
		reason += ", held within " + entered.Display() + ","
	}
	if !line.HasValue {
		r.slip(id, ValueSlip, " has no value. With your pruning, it returns %s = %s.", reason, due.Display())
		return due
	}
	r.habit.note(line.Value.String(), taken[0].String(), taken[len(taken)-1].String())
	r.differs = r.differs || !visit.Entered || line.Value != visit.Returned
	if line.Value == due || line.Value == withPassed || visit.Entered && line.Value == visit.Returned {
		r.rightValues++
		return line.Value
	}
	r.slip(id, ValueSlip, " should return %s = %s %s, but you wrote %s.", reason, due.Display(), r.basis(),
		line.Value.Display())
	if r.holds(id, line.Value) {
		return line.Value
	}
	r.replaced = append(r.replaced, Slip{Node: id, What: ValueSlip})
	return due
}

// rote reports whether the trace shows no search: the root stops at once or, with more than one slip,
// every other node does, wrong values follow a pattern, most are wrong, or two are and the windows never change.
func (r *retracing) rote() bool {
	var windows []solver.Window
	for _, line := range r.theirs.Lines {
		if line.HasWindow && !slices.Contains(windows, line.Window) {
			windows = append(windows, line.Window)
		}
	}
	nodes := r.items(tree.Root) / itemsPerNode
	windowless := len(windows) < 2 && r.habit.values-r.rightValues > 1
	cuts := slices.DeleteFunc(slices.Clone(r.slips), func(s Slip) bool { return s.What != CutSlip })
	return r.atOnce || len(cuts) > 1 && !r.wentOn ||
		len(r.slips) > 1 && (windowless || r.differs && r.habit.rote() || 3*r.rightValues < nodes)
}

// lostPlainly counts the items of the true search that the student does not have, with nothing carried.
func (r *retracing) lostPlainly() (lost int) {
	for _, id := range r.Tree.Inner {
		line, visit := r.theirs.line(id), &r.truth.Visits[id]
		for _, right := range [itemsPerNode]bool{
			line.HasWindow && line.Window == visit.In, line.HasValue && line.Value == visit.Returned,
			(line.HasWindow || line.HasValue) && r.cutsAsTruth(id),
		} {
			if visit.Entered && !right {
				lost++
			}
		}
	}
	return lost
}

// cutSlips returns the cuts that are missed or made by one who prunes these leaves.
// A search without plain windows cannot be followed so, nor can a set that no search would prune.
func cutSlips(p Problem, pruned tree.LeafSet) Working {
	if !p.Rules.Windowed(p.Tree) {
		return Working{}
	}
	r := retrace(p, Trace{Pruned: Leaves{pruned, p.Tree.Shape}}, true)
	if r.gapped || len(r.read) == 0 {
		return Working{}
	}
	return Working{Slips: r.slips}
}

package grader

import (
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Shown returns the answer as it was read, or as it was typed if it could not be.
func (r *Result) Shown() string {
	switch r.Status {
	case Blank:
		return "(blank)"
	case Unreadable:
		return fmt.Sprintf("%.60q", r.Typed)
	default:
		return r.Question.Show(r.Answer)
	}
}

// Trouble says why an answer cannot be read, and shows one that can. It says
// nothing of an answer that is readable or blank, and needs no key.
func Trouble(it *question.Item, typed string) string {
	if _, err := Read(it, typed); err != nil && !IsBlank(typed) {
		return fmt.Sprintf("That could not be read: %v. An answer looks like this: %s", err, it.Example())
	}
	return ""
}

// Feedback explains the result in a few sentences: how the answer differs from
// the right one, the likeliest mistake if any gives this answer, and why the right one is right.
func (r *Result) Feedback() []string {
	var lines []string
	switch r.Ruling {
	case Awarded:
		lines = append(lines, "Everyone gets the marks for this question.")
	case Dropped:
		lines = append(lines, "This question was dropped, and counts for nothing.")
	case AsSet:
	}
	if r.Status == Correct {
		return lines
	}
	q := r.Question
	solution := q.Kind.Explain(q.Problem)
	if r.Status == Unreadable {
		lines = append(lines, Trouble(&q.Item, r.Typed))
	}
	if r.Status.Missed() {
		d := difference{q, solution.Trace}
		what, where := d.between(r.Answer, q.Key[0])
		if lines = append(lines, what...); len(r.Mistakes) == 0 {
			lines = append(lines, where...)
		} else {
			lines = append(lines, r.blame(solution)...)
		}
	}
	if q.Kind.Traits().Answer == question.LeavesType && r.Status.Missed() {
		return lines // the missed and extra leaves have said it
	}
	if !r.Status.Missed() && q.Kind.Traits().Answer == question.ClaimType {
		solution = q.Explain()
	}
	return append(lines, solution.Reasons...)
}

// blame names the likeliest mistake, and the step at which it first matters.
func (r *Result) blame(solution question.Solution) []string {
	m := r.Mistakes[0]
	lines := []string{fmt.Sprintf("This is what you get if %s (%s). %s", m.Doing(), m, m.Advice())}
	if step, ok := r.Departure(); ok {
		example := ""
		if letters := r.Question.Tree.Letters(); r.Question.Kind.Traits().Material == question.OneUnknown {
			example = fmt.Sprintf(", taking %c = %s", r.Question.Letter(), solution.Trace.Tree.LeafText(letters[0]))
		}
		lines = append(lines, fmt.Sprintf("It first leaves the right search at step %d%s: %s", step.Step, example, step.Text))
	}
	if len(r.Mistakes) > 1 {
		others := make([]string, len(r.Mistakes)-1)
		for i, other := range r.Mistakes[1:] {
			others[i] = other.String()
		}
		lines = append(lines, "The same answer also comes from: "+strings.Join(others, ", ")+".")
	}
	return lines
}

// Search returns the search that the feedback's step numbers count through, or nil if the question has none.
func Search(q *question.Question) *solver.Trace {
	tr := q.Kind.Explain(q.Problem).Trace
	if tr != nil && tr.Exact != nil {
		tr, _ = solver.Solve(tr.Tree, tr.Rules)
	}
	return tr
}

// Departure returns the first step at which the likeliest mistake leaves the right search.
func (r *Result) Departure() (solver.Departure, bool) {
	if len(r.Mistakes) == 0 {
		return solver.Departure{}, false
	}
	if tr := Search(r.Question); tr != nil {
		return solver.Depart(tr, r.Mistakes[0])
	}
	return solver.Departure{}, false
}

// difference compares answers without claiming a cause.
type difference struct {
	*question.Question
	trace *solver.Trace
}

// between says what differs, and where in the search the first difference lies.
func (d difference) between(given, right question.Answer) (what, where []string) {
	switch given := given.(type) {
	case question.Choice:
		right, _ := right.(question.Choice)
		return d.choices(given, right)
	case question.Leaves:
		right, _ := right.(question.Leaves)
		return d.leaves(given.LeafSet, right.LeafSet)
	case question.Range:
		right, _ := right.(question.Range)
		return nil, d.ranges(given.Interval, right.Interval)
	case question.Window:
		right, _ := right.(question.Window)
		return nil, []string{[...]string{"Both bounds differ.", "α is right, and β is not.", "β is right, and α is not."}[windowFault(given, right)]}
	case question.NodeValues:
		right, _ := right.(question.NodeValues)
		return d.nodeValues(given, right)
	case question.Order:
		costs := solver.CostMoves(d.Tree, d.Rules, solver.NoMistake)
		return []string{fmt.Sprintf("Your order evaluates %s.", question.Count(costs.Cost(given), "leaf", "leaves"))}, nil
	}
	return nil, d.numbers(given, right)
}

func windowFault(given, right question.Window) int {
	if given.Alpha == right.Alpha {
		return 1
	} else if given.Beta == right.Beta {
		return 2
	}
	return 0
}

func (d difference) choices(given, right question.Choice) (what, where []string) {
	if d.Kind.Traits().Answer == question.ClaimType {
		for _, i := range (given ^ right).Indexes() {
			if claim, _ := d.Options[i].(question.Claim); d.Checkable() {
				what = append(what, fmt.Sprintf("(%s) “%s” %s", question.Option(i), claim, claim.Verdict(d.Problem)))
			}
		}
		return what, nil
	}
	if d.Form == question.MCQ {
		return d.between(d.Options[given.Indexes()[0]], d.Options[right.Indexes()[0]])
	}
	return d.leaves(Named(&d.Item, given), Named(&d.Item, right))
}

// Named returns the leaves that an answer names, directly or through its options.
func Named(it *question.Item, answer question.Answer) tree.LeafSet {
	leaves, _ := answer.(question.Leaves)
	choice, _ := answer.(question.Choice)
	for _, i := range choice.Indexes() {
		// The options of an msq share no leaf, so this adds them up.
		leaves.LeafSet = leaves.Differences(Named(it, it.Options[i]))
	}
	return leaves.LeafSet
}

func (d difference) leaves(given, right tree.LeafSet) (what, where []string) {
	var parts []string
	if missed := right.Without(given); missed.Len() > 0 {
		parts = append(parts, "Missed: "+question.Leaves{LeafSet: missed}.Display()+" (pruned).")
	}
	if extra := given.Without(right); extra.Len() > 0 {
		parts = append(parts, "Extra: "+question.Leaves{LeafSet: extra}.Display()+" (evaluated).")
	}
	differing, number := given.Differences(right), 0
	for step := range d.trace.Steps() {
		number++
		var met []tree.LeafID
		if step.Action == solver.Cut {
			met = d.trace.Skipped(step.Child)
		} else if step.Action == solver.Take && d.Tree.Nodes[step.Child].Type == tree.Leaf {
			met = []tree.LeafID{d.Tree.Nodes[step.Child].FirstLeaf}
		}
		if slices.ContainsFunc(met, differing.Has) {
			where = []string{fmt.Sprintf("Your answer first differs at step %d: %s", number, d.trace.Narrate(step))}
			break
		}
	}
	return []string{strings.Join(parts, " ")}, where
}

func (d difference) ranges(given, right solver.Interval) []string {
	givenEnd, half := given.End()
	rightEnd, rightHalf := right.End()
	if !rightHalf {
		return nil
	} else if !half {
		return []string{"The right range has exactly one finite end."}
	}
	point, direction := "Your end point is right.", "The direction is right."
	if givenEnd != rightEnd {
		point = fmt.Sprintf("Your end point is %s, and the right one is %s.", givenEnd.Display(), rightEnd.Display())
	}
	if given.Low.Finite() != right.Low.Finite() {
		direction = "Your range runs the wrong way."
	}
	return []string{point + " " + direction}
}

func (d difference) nodeValues(given, right question.NodeValues) (what, where []string) {
	var wrong []string
	for _, value := range right {
		if !slices.Contains(given, value) {
			wrong = append(wrong, value.Label)
		}
	}
	// Labels run level by level, so the last one is the lowest.
	lowest := right[slices.IndexFunc(right, func(v question.NodeValue) bool { return v.Label == wrong[len(wrong)-1] })]
	return []string{"Wrong or missing: " + strings.Join(wrong, ", ") + "."},
		[]string{fmt.Sprintf("From the bottom up, your answer first differs at %s, whose value is %s.", lowest.Label, lowest.Value.Display())}
}

func (d difference) numbers(given, right question.Answer) []string {
	number, _ := given.(question.Number)
	move, whole := number.Int()
	switch expected := d.Kind.Traits().Answer; {
	case expected == question.MoveType && (!whole || move < 1 || move > d.Tree.Moves()):
		return []string{fmt.Sprintf("There is no move %s: the moves are 1 to %d.", given.Display(), d.Tree.Moves())}
	case expected == question.MoveType:
		return nil
	case expected == question.ValueType:
		if leaf := slices.Index(d.Tree.Values, number.Value); leaf >= 0 && d.Tree.Known(tree.LeafID(leaf)) {
			return []string{d.lostAt(tree.LeafID(leaf))}
		}
		return []string{"No leaf has that value, and the root's value is always a leaf's."}
	case question.Size(given) < question.Size(right):
		return []string{"Your answer is too low."}
	}
	return []string{"Your answer is too high."}
}

// lostAt says at which node a leaf's value stops on its way up.
func (d difference) lostAt(leaf tree.LeafID) string {
	t, spans := d.Tree, solver.Minimax(d.Tree)
	id := t.Leaves[leaf]
	for (spans[id].Low == t.Values[leaf] || spans[id].High == t.Values[leaf]) && id != tree.Root {
		id = t.Nodes[id].Parent
	}
	return fmt.Sprintf("%s is the value of %s, but it gets no further than %s (%s), which has a better choice.",
		t.LeafText(leaf), leaf, t.Label(id), t.Nodes[id].Type.Display())
}

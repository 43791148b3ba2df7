package solver

import (
	"fmt"

	"gametree/tree"
)

// star1 is Ballard's Star1: alpha-beta through chance nodes, for leaves that
// are known to lie within bounds. Its numbers are fractions.
type star1 struct {
	alphaBeta
	trace  *Trace
	bounds fractions
}

var star1Traits = traits{
	title: "Alpha-beta with chance nodes (Star1)", legend: Legend,
	stepLegend: stepLegend + " Until a chance node is done, it shows the least and the most that it could be worth.",
	method:     func() method { return &star1{} },
	hints: []string{
		"At MAX and MIN nodes, search as alpha-beta does, starting from the bounds.",
		"After each child of a chance node, add up what it would be worth with the unread children at the lower " +
			"bound, and at the upper. It stops if all of that lies outside its window, or under α ≥ β on its edge.",
		"For the window of a chance node's child, take the most that the others can add from α, and the least " +
			"from β. Divide by the child's probability, and keep within the bounds.",
	},
	mistakes: []Mistake{
		ChanceNeverCuts, WindowNotScaled, WindowIgnored, Unweighted, EqualityRule, TriggerCounted, PlayersSwapped,
		WrongDirection, ReturnsRule,
	},
}

func (s *star1) search(tr *Trace) error {
	low, high := tr.Rules.Bounds.Ends()
	s.trace, s.bounds = tr, Window{low, high}.fractions()
	tr.star1, tr.expected = zeroed(tr.star1, tr.Tree), zeroed(tr.expected, tr.Tree)
	_, err := s.value(tree.Root, tr.Rules.Start().fractions())
	return err
}

// value searches a node of any type from the window w, and returns the result that the node hands to its parent.
func (s *star1) value(id tree.NodeID, w fractions) (result rational, err error) {
	tr := s.trace
	tr.enter(id, Window{})
	tr.star1[id].in = w
	player := tr.mistake.playerSeen(tr.Tree.Nodes[id].Type)
	switch player {
	case tree.Leaf:
		value, err := tr.read(id)
		tr.expected[id] = rationalValue(value)
		return tr.expected[id], err
	case tree.Chance:
		result, err = s.chanceNode(&tr.Tree.Nodes[id], w)
	default:
		result, err = s.playerNode(&tr.Tree.Nodes[id], player, w)
	}
	if err != nil {
		return result, err
	}
	tr.star1[id].best = result
	byAlpha, byBeta := tr.Rules.Returns.limits(player)
	if byAlpha {
		result = higher(result, w.low)
	}
	if byBeta {
		result = lower(result, w.high)
	}
	tr.expected[id] = result
	return result, nil
}

// playerNode is alpha-beta at a MAX or a MIN node.
func (s *star1) playerNode(node *tree.Node, player tree.Type, w fractions) (rational, error) {
	best := rationalValue(worst(player))
	for i := range int(node.Children) {
		child := s.trace.Child(node, i)
		value, err := s.value(child, w)
		if err != nil {
			return value, err
		}
		if player == tree.Max {
			best, w.low = higher(best, value), higher(w.low, value)
		} else {
			best, w.high = lower(best, value), lower(w.high, value)
		}
		s.take(child, w)
		if s.trace.Rules.Cutoff.reaches(w.low, w.high) {
			s.trace.stop(child)
			break
		}
	}
	return best, nil
}

// chanceNode searches a chance node. After each child it updates the least and the most that the node can be worth, and
// stops once that whole range is on one side of w. It then returns the end of the range that is nearer to w.
func (s *star1) chanceNode(node *tree.Node, w fractions) (rational, error) {
	tr, worth, cutoff := s.trace, s.bounds, s.trace.Rules.Cutoff
	for i := range int(node.Children) {
		child := tr.Child(node, i)
		p, visit := tr.mistake.probability(tr.Tree, child), &tr.star1[child]
		visit.others = fractions{worth.low.minus(p.times(s.bounds.low)), worth.high.minus(p.times(s.bounds.high))}
		value, err := s.value(child, s.childWindow(w, visit.others, p))
		if err != nil {
			return value, err
		}
		share := p.times(value)
		worth = fractions{visit.others.low.plus(share), visit.others.high.plus(share)}
		if worth.low.tooLong() || visit.in.low.tooLong() {
			return value, errLongFraction
		}
		visit.worth = worth
		s.take(child, w)
		decided := cutoff.reaches(w.low, worth.high) || cutoff.reaches(worth.low, w.high)
		if decided && tr.mistake != ChanceNeverCuts {
			tr.stop(child)
			break
		}
	}
	if cutoff.reaches(w.low, worth.high) {
		return worth.high, nil
	}
	return worth.low, nil
}

// childWindow returns the window for a chance node's child: the values that could leave the chance node inside w. p is
// the child's probability, and others is the least and the most that its siblings add to the expected value.
func (s *star1) childWindow(w, others fractions, p rational) fractions {
	switch {
	case s.trace.mistake == WindowNotScaled:
		return w
	case s.trace.mistake == ChanceNeverCuts, p.compare(ratio(0, 1)) == 0:
		return s.bounds
	}
	alpha := w.low.minus(others.high).over(p)
	beta := w.high.minus(others.low).over(p)
	return fractions{s.bounds.clamp(alpha), s.bounds.clamp(beta)}
}

// take records that a child has returned its value, after which its parent's window is w.
func (s *star1) take(child tree.NodeID, w fractions) {
	s.trace.star1[child].after = w
	s.trace.take(child, Window{})
}

// confirm checks the root's value against plain expectimax, whatever the pruned leaves are.
func (*star1) confirm(tr *Trace) bool {
	proved, err := tr.extremes(tr.asRead())
	if err != nil {
		return false
	}
	start, root := tr.star1[tree.Root].in, proved[tree.Root]
	return fractions{start.clamp(root.low), start.clamp(root.high)}.equalTo(start.clamp(tr.expected[tree.Root]))
}

// underChance reports whether a node is the child of a chance node.
func (tr *Trace) underChance(id tree.NodeID) bool {
	return id > tree.Root && tr.Tree.Nodes[tr.Tree.Nodes[id].Parent].Type == tree.Chance
}

func (s *star1) brief(r Rules, top tree.Type) string {
	return s.alphaBeta.brief(r, top) + ", chance nodes stop too (Star1)"
}

func (s *star1) marks(tr *Trace, step Step) []Mark {
	marks := s.alphaBeta.marks(tr, step)
	if tr.underChance(step.Child) {
		worth, parent := tr.star1[step.Child].worth, &marks[len(marks)-1]
		parent.Value = worth.low.display()
		if !worth.equalTo(worth.low) {
			parent.Value += ".." + worth.high.display()
		}
	}
	return marks
}

func (*star1) working(tr *Trace) []Line {
	lines := tr.everyStep()
	for i, line := range lines { // the figure shows none of the sums
		lines[i].Shown = line.Shown && tr.Tree.Nodes[line.Node].Type != tree.Chance && !tr.underChance(line.Node)
	}
	return lines
}

func (s *star1) narrate(tr *Trace, step Step) string {
	switch {
	case step.Action == Enter && tr.derivation(step.Node) != "":
		return tr.entering(step.Node) + ": " + tr.derivation(step.Node)
	case !tr.underChance(step.Child):
		return s.alphaBeta.narrate(tr, step)
	case step.Action == Cut:
		return tr.chanceCutoff(step.Child) + tr.stops(step) + "."
	}
	name, visit := tr.Tree.Label(step.Node), tr.star1[step.Child]
	sum := func(others, total rational) string {
		return tr.share(step.Child) + " + " + others.operand() + " = " + total.display()
	}
	least, most := sum(visit.others.low, visit.worth.low), sum(visit.others.high, visit.worth.high)
	if visit.worth.equalTo(visit.worth.low) {
		return tr.taking(step) + "; " + name + " comes to " + least + "."
	}
	return fmt.Sprintf("%s. With its unread children at %s, %s would be %s; at %s, it would be %s.",
		tr.taking(step), s.bounds.low.display(), name, least, s.bounds.high.display(), most)
}

// derivation explains how a chance node's child gets its window. It is "" at probability 0, and for any other node.
func (tr *Trace) derivation(id tree.NodeID) string {
	if !tr.underChance(id) || tr.Tree.Probability(id).Sign() == 0 {
		return ""
	}
	parent, others := tr.Tree.Nodes[id].Parent, tr.star1[id].others
	w, p := tr.star1[parent].in, tr.Tree.Probability(id).RatString()
	adds := others.low.display()
	if !others.equalTo(others.low) {
		adds += " to " + others.high.display()
	}
	return fmt.Sprintf("%s's other children add %s. So the window is (%s − %s) ÷ %s to (%s − %s) ÷ %[5]s, "+
		"cut down to the bounds if it passes them.",
		tr.Tree.Label(parent), adds, w.low.display(), others.high.operand(), p, w.high.display(), others.low.operand())
}

// chanceCutoff says which test stopped a chance node after its child.
func (tr *Trace) chanceCutoff(child tree.NodeID) string {
	name, w, worth := tr.Tree.Label(tr.Tree.Nodes[child].Parent), tr.star1[child].after, tr.star1[child].worth
	if tr.Rules.Cutoff.reaches(w.low, worth.high) {
		return name + " is worth at most " + worth.high.display() + ", which cannot beat α = " + w.low.display()
	}
	return name + " is worth at least " + worth.low.display() + ", which cannot get under β = " + w.high.display()
}

// chanceTest says what a chance node could still be worth after one of its children, and so whether it stops.
func (tr *Trace) chanceTest(child tree.NodeID) string {
	name, visit := tr.Tree.Label(tr.Tree.Nodes[child].Parent), tr.star1[child]
	low, high := tr.Rules.Bounds.Ends()
	worth := fmt.Sprintf("After %s, %s would be worth %s if all its unread children were %s, and %s if they were %s. ",
		tr.Tree.Label(child), name, visit.worth.low.display(), low.Display(), visit.worth.high.display(), high.Display())
	if tr.Visits[child].Cuts {
		return worth + "So " + tr.chanceCutoff(child) + ", and it stops."
	}
	return worth + "With " + visit.after.named() + " that does not rule " + name + " out, so it goes on."
}

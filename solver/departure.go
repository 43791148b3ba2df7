package solver

import (
	"fmt"
	"slices"

	"gametree/tree"
)

// Departure is the first step at which a mistake leaves the right search.
type Departure struct {
	Step int // as Trace.Steps numbers them, from 1
	Node tree.NodeID
	Text string
}

// Depart finds where a mistake first matters. It reports false if the mistake
// leaves this search as it is.
func Depart(right *Trace, m Mistake) (Departure, bool) {
	if right.Exact != nil {
		return departInValues(right, m)
	}
	wrong, _ := Follow(right.Tree, right.Rules, m)
	theirs := slices.Collect(wrong.Steps())
	number := 0
	for step := range right.Steps() {
		if text := difference(right, m, step, theirs[number]); text != "" {
			return Departure{Step: number + 1, Node: step.Node, Text: text}, true
		}
		number++
	}
	return Departure{}, false
}

// difference says how the mistaken search's step differs from the right one.
func difference(right *Trace, m Mistake, step, theirs Step) string {
	t := right.Tree
	name := t.Label(step.Node)
	switch {
	case m == TriggerCounted && step.Action == Cut && t.Nodes[step.Child].Type == tree.Leaf:
		return fmt.Sprintf("%s has to read %s to know that it can stop, so %[2]s is evaluated.", name, t.Label(step.Child))
	case m == BoundAsValue && step.Action == Take && right.Visits[step.Child].Bound != Exactly:
		return fmt.Sprintf("%s returns %s, which only shows that its value is %s.",
			t.Label(step.Child), right.Visits[step.Child].Returned.Display(), right.Shown(step.Child))
	case step == theirs:
		return ""
	case step.Action == Cut:
		return fmt.Sprintf("%s has %s and must stop, but with this mistake it goes on.", name, right.closed(step.Window))
	case theirs.Action == Cut:
		return fmt.Sprintf("%s has %s and must go on, but with this mistake it stops.", t.Label(theirs.Node), theirs.Window.Named())
	case step.Node != theirs.Node || step.Child != theirs.Child:
		return fmt.Sprintf("%s comes next, but with this mistake %s does.", t.Label(step.subject()), t.Label(theirs.subject()))
	case step.Action == Enter:
		return fmt.Sprintf("%s is entered with %s, but with this mistake it gets %s.", name, step.Window.Named(), theirs.Window.Named())
	}
	return fmt.Sprintf("After %s, %s has %s, but with this mistake it has %s.",
		t.Label(step.subject()), right.titled(step.Node), step.Window.Named(), theirs.Window.Named())
}

// subject is the node that the step looks at.
func (s Step) subject() tree.NodeID {
	if s.Child != tree.NoNode {
		return s.Child
	}
	return s.Node
}

// departInValues finds the first node to which swapped players give another value.
func departInValues(right *Trace, m Mistake) (Departure, bool) {
	number := 0
	for step := range right.Steps() {
		number++
		id := step.subject()
		n := &right.Tree.Nodes[id]
		if step.Action == Enter || n.Type == tree.Leaf {
			continue
		}
		if theirs, err := combine(right.Tree, n, m.sees(n.Type), right.Exact); err == nil && theirs.Cmp(right.Exact[id]) != 0 {
			return Departure{number, id, right.equation(id) + ", but with this mistake it is " + DisplayExact(theirs) + "."}, true
		}
	}
	return Departure{}, false
}

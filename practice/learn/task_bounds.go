package learn

import (
	"fmt"

	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

// This file has the tasks on α and β, and on what a node returns.

// boundOf returns the bound that is named "α" or "β".
func boundOf(w solver.Window, name string) tree.Value {
	if name == "α" {
		return w.Alpha
	}
	return w.Beta
}

// boxesFrom takes α and β off a figure above a node's level, so that a deep tree fits a terminal of 24 lines.
func (s *scene) boxesFrom(label string, f layout.Figure) layout.Figure {
	for id := range f.Styles {
		if s.Nodes[id].Depth < s.Nodes[s.node(label)].Depth {
			f.Styles[id].Box = solver.Box{}
		}
	}
	return f
}

// boxesFrom shows a task with no α and β above a node's level.
func boxesFrom(label string, t task) task {
	return func(s *scene) blank {
		b := t(s)
		b.figure, b.filled = s.boxesFrom(label, b.figure), s.boxesFrom(label, b.filled)
		return b
	}
}

// boundAfter asks for a parent's α (at MAX) or β (at MIN), once it has the value of the child with that label.
func boundAfter(label string) task {
	return func(s *scene) blank {
		child := s.node(label)
		p, name, visit := s.player(s.parent(child)), s.Label(s.parent(child)), &s.trace.Visits[child]
		got, old, key := visit.Returned.Display(), boundOf(visit.In, p.bound), boundOf(visit.After, p.bound)
		open, event := s.taken(child, -1), fmt.Sprintf("%s reads %s, which is %s.", name, label, got)
		open.Styles[child].Pending = false
		if s.Nodes[child].Type != tree.Leaf {
			open.Styles[child].Value, event = got, fmt.Sprintf("%s returns %s to %s.", label, got, name)
		}
		return blank{
			figure: pointing(open, child), filled: s.taken(child, 0),
			prompt: fmt.Sprintf("%s What is %s at %s now?", event, p.bound, name), key: key.Display(),
			hint: fmt.Sprintf("%s is a %s node, so it keeps the %s of its old %s and the new number.",
				name, p.name, p.better, p.bound),
			why: fmt.Sprintf("%s A %s node keeps the %s of %s and %s, so %s at %s is %s.",
				event, p.name, p.better, old.Display(), got, p.bound, name, key.Display()),
		}
	}
}

// startsWith asks for one bound, "α" or "β", as it is passed into a node.
func startsWith(label, bound string) task {
	return func(s *scene) blank {
		id := s.node(label)
		window, parent := s.trace.Visits[id].In, s.Label(s.parent(id))
		return blank{
			figure: pointing(s.entered(id, -1), id), filled: s.entered(id, 0),
			prompt: fmt.Sprintf("We now go down into %s. What %s does it start with?", label, bound),
			key:    boundOf(window, bound).Display(),
			hint:   fmt.Sprintf("A node starts with a copy of what its parent has at that moment. Look at %s.", parent),
			why:    fmt.Sprintf("%s starts with a copy of what %s has: %s.", label, parent, window.Named()),
		}
	}
}

// stopsAfter asks whether a node stops after the child with that label, which is not its last.
func stopsAfter(label string) task {
	return func(s *scene) blank {
		child := s.node(label)
		name, visit := s.Label(s.parent(child)), &s.trace.Visits[child]
		b := blank{
			figure: pointing(s.taken(child, 0), s.parent(child)),
			prompt: fmt.Sprintf("Does %s stop straight after %s?", name, label),
			hint:   fmt.Sprintf("Look at α and β at %s. It stops if α is as high as β, or higher.", name),
			why: fmt.Sprintf("After %s, %s has %s. α is still below β, so %[2]s may still matter, and goes on.",
				label, name, visit.After.Named()),
		}
		if visit.Cuts {
			b.filled = s.taken(child, 1)
			b.why = fmt.Sprintf("%s In symbols, %s has %s, and α ≥ β: it stops.",
				s.trace.CutReason(child), name, visit.After.Named())
		}
		return b.yesOrNo(visit.Cuts)
	}
}

// returned asks what a node, whose children are leaves, hands back to its parent.
func returned(label string) task {
	return func(s *scene) blank {
		id := s.node(label)
		key := s.trace.Visits[id].Returned.Display()
		return blank{
			figure: pointing(s.taken(id, -1), id), filled: s.returning(id),
			prompt: fmt.Sprintf("%s is finished. What number does it return?", label), key: key,
			hint: fmt.Sprintf("It is the %s of the leaves that %s has read. It knows nothing of a pruned leaf.",
				s.player(id).best, label),
			why: fmt.Sprintf("%s has read %s, and returns the %s that it has seen: %s.",
				label, s.listValues(s.trace.Searched(id)), s.player(id).best, key),
		}
	}
}

// returning returns a figure of the search as node id finishes, with the number that it returns, without ≤ or ≥.
func (s *scene) returning(id tree.NodeID) layout.Figure {
	return pointing(writing(s.taken(id, -1), id, s.trace.Visits[id].Returned.Display()), id)
}

// trueValue asks for a node's minimax value, where the student might give what the node returns.
func trueValue(label string) task {
	return func(s *scene) blank {
		b := worth(label)(s)
		b.prompt = fmt.Sprintf("Now use all of %s's leaves, pruned or not. What is its true value?", label)
		return b
	}
}

// proved asks whether a node, whose children are leaves, is worth exactly, at most or at least what it returns.
func proved(label string) task {
	return func(s *scene) blank {
		id := s.node(label)
		visit, p := &s.trace.Visits[id], s.player(id)
		got := visit.Returned.Display()
		b := blank{
			figure: s.returning(id), filled: pointing(s.taken(id, 0), id),
			prompt: fmt.Sprintf("%s returns %s. From the leaves that it read, what is its true value?", label, got),
			options: []string{
				solver.Exactly: "Exactly " + got, solver.AtMost: "At most " + got, solver.AtLeast: "At least " + got,
			},
			key:  letter(int(visit.Bound)),
			hint: fmt.Sprintf("Did %s skip a leaf? If so, which way could that leaf have moved its value?", label),
			why:  fmt.Sprintf("%s read all of its leaves, so it is worth exactly %s.", label, got),
		}
		if visit.Bound != solver.Exactly {
			b.why = fmt.Sprintf("%s skipped a leaf, which %s would take if it were %s. So %[1]s is worth %[4]s %[5]s.",
				label, p.name, p.better, p.limit, got)
		}
		return b
	}
}

package solver

import (
	"gametree/tree"
)

// searchMistakenly is alpha-beta as a student with the trace's mistake does it.
func (tr *Trace) searchMistakenly() Outcome {
	s := mistakenSearch{tree: tr.Tree, rules: tr.Rules, mistake: tr.mistake, order: tr.Order, trace: tr}
	return s.run()
}

// mistakenSearch is alpha-beta with a test for the mistake at each place where a student can go wrong. The tree
// has at most tree.SetLeaves leaves. Many of a bank's wrong options come from this search, so its speed matters.
type mistakenSearch struct {
	tree      *tree.Tree
	rules     Rules // as the mistake changes them: see Rules.Applied
	mistake   Mistake
	order     Ordering
	rootValue tree.Value // the root's true result, on reaching which the mistake StopsEarly stops
	trace     *Trace     // nil if only the outcome is wanted
	out       Outcome
}

func (s *mistakenSearch) run() Outcome {
	if s.mistake == StopsEarly {
		right := Work(s.tree, s.rules, NoMistake)
		s.rootValue, s.out.Blocked = right.Value, right.Blocked
	}
	start := s.rules.Start()
	s.out.Value = s.search(tree.Root, start.Alpha, start.Beta)
	return s.out
}

// search returns what inner node id returns from the given window, and adds its pruned leaves and cutoffs to s.out.
func (s *mistakenSearch) search(id tree.NodeID, alpha, beta tree.Value) tree.Value {
	nodes, m, tr := s.tree.Nodes, s.mistake, s.trace
	n, entered := &nodes[id], Window{alpha, beta}
	if tr != nil {
		tr.enter(id, entered)
	}
	player := m.playerSeen(n.Type)
	raisesAlpha := (player == tree.Max) != (m == WrongBound)
	best := worst(player)
	for i := range int(n.Children) {
		child := s.child(n, i)
		value := s.tree.Values[nodes[child].FirstLeaf]
		switch {
		case nodes[child].Type != tree.Leaf:
			downAlpha, downBeta := m.childWindow(player, best, alpha, beta)
			value = s.search(child, downAlpha, downBeta)
		case tr != nil:
			tr.enter(child, Window{alpha, beta})
			_, err := tr.read(child)
			s.out.Blocked = s.out.Blocked || err != nil
		case !s.tree.Known(nodes[child].FirstLeaf):
			s.out.Blocked = true
		}
		if player == tree.Max {
			best = best.Max(value)
		} else {
			best = best.Min(value)
		}
		if raisesAlpha {
			alpha = alpha.Max(best)
		} else {
			beta = beta.Min(best)
		}
		if tr != nil {
			tr.take(child, Window{alpha, beta})
		}
		if s.rules.Cutoff.stopsAt(alpha, beta) && m.cutsAt(player) {
			if i+1 < int(n.Children) || m == LastChildCutoff {
				s.out.Cutoffs.add(player)
			}
			s.skip(n, i)
			break
		}
		if m == StopsEarly && id == tree.Root && best == s.rootValue {
			s.skip(n, i)
			break
		}
	}
	if tr != nil {
		return tr.leave(id, best)
	}
	return s.rules.Returns.Result(player, best, entered)
}

// childWindow returns the α and β that a student with the mistake hands to an inner child.
func (m Mistake) childWindow(player tree.Type, best, alpha, beta tree.Value) (_, _ tree.Value) {
	switch {
	case m == BoundsNotPassed:
		return tree.NegInf, tree.PosInf
	case m != NoDeepCutoffs:
		return alpha, beta
	case player == tree.Max:
		return best, tree.PosInf
	}
	return tree.NegInf, best
}

func (s *mistakenSearch) child(n *tree.Node, i int) tree.NodeID {
	return s.order.at(s.rules.Order.Child(n, i))
}

// skip prunes the children of n that are searched after its i-th, from 0. It does nothing after the last child.
func (s *mistakenSearch) skip(n *tree.Node, i int) {
	if i+1 == int(n.Children) {
		return
	}
	last := s.child(n, i)
	if trigger := &s.tree.Nodes[last]; s.mistake == TriggerCounted && trigger.Type == tree.Leaf {
		s.out.Pruned.Add(trigger.FirstLeaf)
	}
	for i++; i < int(n.Children); i++ {
		later := &s.tree.Nodes[s.child(n, i)]
		s.out.Pruned.AddRun(later.FirstLeaf, later.LastLeaf())
	}
	if s.trace != nil {
		s.trace.stop(last)
	}
}

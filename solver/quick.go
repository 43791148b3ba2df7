package solver

import (
	"math"
	"slices"

	"gametree/tree"
)

// Outcome is the result of a search, without its trace.
type Outcome struct {
	Value   tree.Value
	Pruned  tree.LeafSet
	Cutoffs Cutoffs
	Blocked bool // the search met an unknown leaf, so the rest means nothing
}

// Work searches as a student who makes the mistake would. With NoMistake it is
// the fast twin of Solve. The tree has no chance node and at most tree.SetLeaves leaves.
func Work(t *tree.Tree, rules Rules, m Mistake) Outcome {
	var s quick
	s.prepare(t, rules, m)
	return s.run()
}

// Follow is Work with the visits recorded. The trace has no other results.
func Follow(t *tree.Tree, rules Rules, m Mistake) (*Trace, Outcome) {
	var s quick
	s.prepare(t, rules, m)
	tr := newTrace(t, s.rules)
	s.visits, s.watching = tr.Visits, true
	out := s.run()
	tr.Visits[tree.Root] = Visit{Entered: true, In: FullWindow, Returned: out.Value}
	return tr, out
}

// key stands for a value in the fast search, where only order matters. Small
// whole numbers are their own keys, and in any other tree a key is a rank.
type key int32

const (
	highest key = math.MaxInt32
	lowest      = -highest
)

type quick struct {
	tree     *tree.Tree
	rules    Rules
	mistake  Mistake
	keys     [tree.SetLeaves]key
	ranked   []tree.Value // the value of each key, if keys are ranks
	visits   []Visit      // nil unless following
	watching bool         // there are visits to record, or unknowns to look out for
	out      Outcome
}

func (s *quick) prepare(t *tree.Tree, rules Rules, m Mistake) {
	s.tree, s.rules, s.mistake, s.watching = t, rules.Applied(m), m, t.Symbols != nil
	for leaf, value := range t.Values {
		n, whole := value.Int()
		if !whole || n <= int(lowest) || n >= int(highest) {
			s.ranked = slices.SortedFunc(slices.Values(t.Values), tree.Value.Compare)
			break
		}
		s.keys[leaf] = key(n)
	}
	for leaf := range s.ranked {
		rank, _ := slices.BinarySearchFunc(s.ranked, t.Values[leaf], tree.Value.Compare)
		s.keys[leaf] = key(rank)
	}
}

func (s *quick) value(k key) tree.Value {
	switch {
	case k == lowest:
		return tree.NegInf
	case k == highest:
		return tree.PosInf
	case s.ranked != nil:
		return s.ranked[k]
	}
	return tree.Int(int(k))
}

func (s *quick) run() Outcome {
	s.out.Value = s.value(s.search(&s.tree.Nodes[tree.Root], lowest, highest))
	return s.out
}

// search returns the key of a node's value. Every mistaken search is this one, set up differently.
func (s *quick) search(n *tree.Node, alpha, beta key) key {
	if n.Type == tree.Leaf {
		return s.keys[n.FirstLeaf]
	}
	nodes, player := s.tree.Nodes, s.mistake.sees(n.Type)
	at, last, step := n.First, n.Child(int(n.Children)-1), tree.NodeID(1)
	if s.rules.Order == RightToLeft {
		at, last, step = last, at, -1
	}
	// A node stops when α has reached β and gone this much further.
	beyond, raisesAlpha := int64(s.rules.Cutoff), (player == tree.Max) != (s.mistake == WrongBound)
	if !s.mistake.cutsAt(player) {
		beyond = math.MaxInt64
	}
	best := highest
	if player == tree.Max {
		best = lowest
	}
	for ; ; at += step {
		child, downAlpha, downBeta := &nodes[at], alpha, beta
		k := s.keys[child.FirstLeaf]
		if child.Type != tree.Leaf {
			if s.mistake == NoDeepCutoffs {
				downAlpha, downBeta = windowOf(player, best)
			}
			k = s.search(child, downAlpha, downBeta)
		}
		if player == tree.Max {
			best = max(best, k)
		} else {
			best = min(best, k)
		}
		if raisesAlpha {
			alpha = max(alpha, best)
		} else {
			beta = min(beta, best)
		}
		if s.watching {
			s.watch(at, k, [...]key{downAlpha, downBeta, alpha, beta})
		}
		if at == last {
			return best
		} else if int64(alpha)-int64(beta) >= beyond {
			s.cut(player, n, at)
			return best
		}
	}
}

// windowOf returns the window that a player's best value so far gives by itself.
func windowOf(player tree.Type, best key) (alpha, beta key) {
	if player == tree.Max {
		return best, highest
	}
	return lowest, best
}

// watch notes a child that is done: its value, the window that it got, and its parent's now.
func (s *quick) watch(id tree.NodeID, k key, bounds [4]key) {
	if n := &s.tree.Nodes[id]; n.Type == tree.Leaf && !s.tree.Known(n.FirstLeaf) {
		s.out.Blocked = true
	}
	if s.visits != nil {
		in, after := Window{s.value(bounds[0]), s.value(bounds[1])}, Window{s.value(bounds[2]), s.value(bounds[3])}
		s.visits[id] = Visit{Entered: true, In: in, After: after, Returned: s.value(k)}
	}
}

// cut notes that the player's node n stops after a child.
func (s *quick) cut(player tree.Type, n *tree.Node, after tree.NodeID) {
	child := &s.tree.Nodes[after]
	s.out.Cutoffs.add(player)
	s.out.Pruned.AddRun(s.rules.Order.after(n, child))
	if s.mistake == TriggerCounted && child.Type == tree.Leaf {
		s.out.Pruned.Add(child.FirstLeaf)
	}
	if s.visits != nil {
		s.visits[after].Cuts = true
	}
}

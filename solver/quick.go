package solver

import (
	"math/big"

	"gametree/tree"
)

// Outcome is the result of a search, without its trace.
type Outcome struct {
	Value   tree.Value
	Pruned  tree.LeafSet
	Cutoffs Cutoffs
	Blocked bool // the search met an unknown leaf, so the rest means nothing
}

// Work searches as a student who makes the mistake would, without allocating.
// With NoMistake it is the fast twin of Solve. The tree has no chance node and
// at most tree.SetLeaves leaves.
func Work(t *tree.Tree, rules Rules, m Mistake) Outcome {
	s := newQuick(t, rules, m)
	s.out.Value = s.search(tree.Root, FullWindow)
	return s.out
}

// Follow is Work with the visits recorded. The trace has no other results.
func Follow(t *tree.Tree, rules Rules, m Mistake) (*Trace, Outcome) {
	s := newQuick(t, rules, m)
	tr := newTrace(t, s.rules)
	s.visits = tr.Visits
	s.out.Value = s.search(tree.Root, FullWindow)
	tr.Visits[tree.Root] = Visit{Entered: true, In: FullWindow, Returned: s.out.Value}
	return tr, s.out
}

// Applied returns the rules that a student with the mistake searches by.
func (r Rules) Applied(m Mistake) Rules {
	if m == WrongDirection {
		r.Order = r.Order.Reversed()
	}
	if m == EqualityRule {
		r.Cutoff = r.Cutoff.Other()
	}
	return r
}

// sees returns the player that a student with the mistake takes a node for.
func (m Mistake) sees(player tree.Type) tree.Type {
	if m == PlayersSwapped && player != tree.Chance {
		return player.Opponent()
	}
	return player
}

// cutsAt reports whether a student with the mistake ever stops the player's nodes.
func (m Mistake) cutsAt(player tree.Type) bool {
	return m != NoPruning && (m != OnlyMinCuts || player == tree.Min) && (m != OnlyMaxCuts || player == tree.Max)
}

type quick struct {
	tree    *tree.Tree
	rules   Rules
	mistake Mistake
	visits  []Visit // nil unless following
	out     Outcome
}

func newQuick(t *tree.Tree, rules Rules, m Mistake) quick {
	return quick{tree: t, rules: rules.Applied(m), mistake: m}
}

// search returns the value of an inner node.
func (s *quick) search(id tree.NodeID, w Window) tree.Value {
	nodes := s.tree.Nodes
	n := &nodes[id]
	player := s.mistake.sees(n.Type)
	owner := player // whose bound this node moves
	if s.mistake == WrongBound {
		owner = player.Opponent()
	}
	best, cuts := worst(player), s.mistake.cutsAt(player)
	for i := range int(n.Children) {
		childID := s.rules.Order.Child(n, i)
		child, down := &nodes[childID], w
		if s.mistake == NoDeepCutoffs {
			down = FullWindow.narrowed(player, best)
		}
		var value tree.Value
		if child.Type == tree.Leaf {
			value = s.tree.Values[child.FirstLeaf]
			s.out.Blocked = s.out.Blocked || !s.tree.Known(child.FirstLeaf)
		} else {
			value = s.search(childID, down)
		}
		best = better(player, best, value)
		w = w.narrowed(owner, best)
		stop := cuts && i+1 < int(n.Children) && s.rules.Cutoff.Stops(w)
		if s.visits != nil {
			s.visits[childID] = Visit{Entered: true, Cuts: stop, In: down, After: w, Returned: value}
		}
		if stop {
			s.out.Cutoffs.add(player)
			s.out.Pruned.AddRun(s.rules.Order.after(n, child))
			if s.mistake == TriggerCounted && child.Type == tree.Leaf {
				s.out.Pruned.Add(child.FirstLeaf)
			}
			break
		}
	}
	return best
}

// ValuesAs returns the value that a student with the mistake gives each node of
// a tree whose leaves are all known. Only two mistakes change them.
func ValuesAs(t *tree.Tree, rules Rules, m Mistake) []tree.Value {
	values := make([]tree.Value, len(t.Nodes))
	for id, span := range backUp(t.Shape, m == PlayersSwapped, func(leaf tree.LeafID) Span {
		return Span{t.Values[leaf], t.Values[leaf]}
	}) {
		values[id] = span.Low
	}
	if m == BoundAsValue {
		tr, _ := Follow(t, rules, NoMistake)
		for id, visit := range tr.Visits {
			if visit.Entered {
				values[id] = visit.Returned
			}
		}
	}
	return values
}

// ExpectedAs returns the root's expected value as a student with the mistake
// finds it. The tree's leaves are all known.
func ExpectedAs(t *tree.Tree, m Mistake) (*big.Rat, error) {
	exact := make([]*big.Rat, len(t.Nodes))
	for id := len(t.Nodes) - 1; id >= 0; id-- {
		var err error
		if n := &t.Nodes[id]; n.Type == tree.Leaf {
			exact[id] = t.Values[n.FirstLeaf].Rat()
		} else if exact[id], err = combine(t, n, m.sees(n.Type), exact); err != nil {
			return nil, err
		}
	}
	return exact[tree.Root], nil
}

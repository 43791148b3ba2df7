package solver

import (
	"math"
	"math/bits"

	"gametree/tree"
)

// Outcome is the result of a search, without its trace.
type Outcome struct {
	Value   tree.Value // zero where values are fractions or tuples
	Pruned  tree.LeafSet
	Cutoffs Cutoffs
	Blocked bool // the search met an unknown leaf, so the rest means nothing
}

// Work searches as a student who makes the mistake would. With NoMistake it is
// the fast twin of Solve. The tree has at most tree.SetLeaves leaves.
func Work(t *tree.Tree, rules Rules, m Mistake) (out Outcome) {
	if rules.Search != AlphaBeta || t.HasChance {
		_, out = Follow(t, rules, m)
		return out
	}
	m.alter(&rules)
	// A clamped value never passes a bound, so fail-hard prunes less where only that stops a node.
	clamped := rules.Returns == FailHard && rules.Cutoff == Strictly
	if !clamped && rules.Classic() && m.keepsBounds() && t.Symbols == nil && len(t.Values) <= 64 {
		var s quick
		s.nodes, s.values, s.order, s.max = t.Nodes, t.Values, rules.Order, m.sees(tree.Max)
		for player := range s.open {
			if s.open[player] = int64(rules.Cutoff) - 1; !m.cutsAt(tree.Type(player)) {
				s.open[player] = 2 * beyond
			}
		}
		if value := s.search(&t.Nodes[tree.Root], -beyond, beyond); !s.unfit {
			if m == TriggerCounted {
				s.pruned |= triggers(t.Shape, s.order, s.pruned)
			}
			out.Value, out.Pruned = tree.Int(int(value)), tree.SetOfBits(s.pruned)
			out.Cutoffs.Alpha, out.Cutoffs.Beta = s.cuts[tree.Min], s.cuts[tree.Max]
			return out
		}
	}
	s := mistaken{tree: t, rules: rules, mistake: m}
	return s.run()
}

// outcome returns the result of a search that has run.
func (tr *Trace) outcome() Outcome {
	out := Outcome{Value: tr.Visits[tree.Root].Returned, Pruned: tree.SetOf(tr.Pruned...), Cutoffs: tr.Cutoffs}
	for leaf, id := range tr.Tree.Leaves {
		if tr.mistake == TriggerCounted && tr.Visits[id].Cuts {
			out.Pruned.Add(tree.LeafID(leaf))
		}
	}
	return out
}

// triggers returns the leaves after which their own parents stop, given those that are pruned.
func triggers(s *tree.Shape, order Direction, pruned uint64) (found uint64) {
	for last := [...]uint64{pruned >> 1, pruned << 1}[order] &^ pruned; last != 0; last &= last - 1 {
		if leaf := bits.TrailingZeros64(last); leaf < len(s.Leaves) {
			parent := &s.Nodes[s.Nodes[s.Leaves[leaf]].Parent]
			if s.Leaves[leaf] != order.Child(parent, int(parent.Children)-1) {
				found |= last & -last
			}
		}
	}
	return found
}

// quick is alpha-beta with nothing to tell, from the full window, over up to 64 whole numbers. Banks are made by it.
type quick struct {
	nodes  []tree.Node
	values []tree.Value
	order  Direction
	max    tree.Type // the nodes that are taken for MAX's
	open   [2]int64  // by player: the greatest α − β at which a node goes on
	cuts   [2]int    // by player
	pruned uint64
	unfit  bool // some leaf is not a whole number, so that the rest means nothing
}

// beyond is past every whole leaf, and far from overflowing.
const beyond = math.MaxInt64 / 4

// search returns a node's value or, where that lies outside the window, some value beyond the same end.
func (s *quick) search(n *tree.Node, alpha, beta int64) int64 {
	player, step := (n.Type^s.max)&1, 1-2*int(s.order)
	children, low, high := s.nodes[n.First:][:n.Children], int64(beyond), int64(-beyond)
	for at := (len(children) - 1) & (step >> 1); ; {
		var value int64
		child := &children[at]
		if child.Leaves == max(child.Children, 1) {
			value = s.read(child, alpha, beta)
		} else {
			value = s.search(child, alpha, beta)
		}
		if player == tree.Max {
			high, alpha = max(high, value), max(alpha, value)
		} else {
			low, beta = min(low, value), min(beta, value)
		}
		if at += step; uint(at) >= uint(len(children)) {
			break
		}
		if alpha-beta > s.open[player] {
			first, last := s.order.after(n, child)
			s.pruned |= 2<<(last&63) - 1<<(first&63)
			s.cuts[player]++
			break
		}
	}
	if player == tree.Max {
		return high
	}
	return low
}

// read is search for a leaf, or a node whose children each stand for one. It looks at them all and marks those that
// would stop it, since a processor loses more by guessing wrongly at a cutoff than the cutoff saves.
func (s *quick) read(n *tree.Node, alpha, beta int64) int64 {
	player := (n.Type ^ s.max) & 1
	// MIN's values are complemented, which reverses their order.
	turn, limit := -int64(player), beta+s.open[player]
	if player == tree.Min {
		limit = ^alpha + s.open[player]
	}
	if alpha-beta > s.open[player] {
		limit = -beyond
	}
	best, stops := int64(-beyond), uint64(0)
	for _, leaf := range s.values[n.FirstLeaf:][:n.Leaves] {
		value, whole := leaf.Int()
		if !whole {
			s.unfit = true
		}
		best, stops = max(best, int64(value)^turn), stops>>1|uint64(limit-(int64(value)^turn))&(1<<63)
	}
	// The last leaf has the highest bit. Those beyond the first stop go unread.
	unread := stops ^ -stops
	if s.order == RightToLeft {
		unread = (1<<bits.Len64(stops>>1) - 1) & (math.MaxUint64 << (-n.Leaves & 63))
	}
	s.cuts[player] += int((unread | -unread) >> 63)
	s.pruned |= unread >> (-(int32(n.FirstLeaf) + n.Leaves) & 63)
	return best ^ turn
}

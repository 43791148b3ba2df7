package solver

import (
	"math"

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
func Work(t *tree.Tree, rules Rules, m Mistake) Outcome {
	if rules.Search != AlphaBeta || t.HasChance {
		_, out := Follow(t, rules, m)
		return out
	}
	if m != NoMistake {
		rules = rules.Applied(m)
	}
	// A clamped value never passes a bound, so fail-hard prunes less where only that stops a node.
	clamped := rules.Returns == FailHard && rules.Cutoff == Strictly
	if !clamped && rules.Classic() && m.keepsBounds() && t.Symbols == nil && len(t.Values) <= 64 {
		s := quick{nodes: t.Nodes, values: t.Values, step: 1 - 2*int(rules.Order), max: m.sees(tree.Max)}
		for player := range s.open {
			if s.open[player] = int64(rules.Cutoff) - 1; !m.cutsAt(tree.Type(player)) {
				s.open[player] = 2 * beyond
			}
		}
		if value := s.search(&t.Nodes[tree.Root], -beyond, beyond); !s.unfit {
			cutoffs := Cutoffs{Alpha: s.cuts[tree.Min], Beta: s.cuts[tree.Max]}
			return Outcome{Value: tree.Int(int(value)), Pruned: tree.SetOfBits(s.pruned), Cutoffs: cutoffs}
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

// quick is alpha-beta with nothing to tell, from the full window, over up to 64 whole numbers. Banks are made by it.
type quick struct {
	nodes  []tree.Node
	values []tree.Value
	step   int       // from a child to the next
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
	player := (n.Type ^ s.max) & 1
	children, low, high := s.nodes[n.First:][:n.Children], int64(beyond), int64(-beyond)
	for at := (len(children) - 1) & (s.step >> 1); ; {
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
		if at += s.step; uint(at) >= uint(len(children)) {
			break
		}
		if alpha-beta > s.open[player] {
			first, last := Direction(s.step>>1&1).after(n, child)
			s.pruned |= 2<<uint(last) - 1<<uint(first)
			s.cuts[player]++
			break
		}
	}
	if player == tree.Max {
		return high
	}
	return low
}

// read is search for a leaf, or a node whose children each stand for one. It looks at them all and counts those that
// the search would read, since a processor loses more by guessing wrongly at a cutoff than the cutoff saves.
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
	values, step := s.values[n.FirstLeaf:][:n.Leaves], s.step
	best, unread := int64(-beyond), -1
	for at := (len(values) - 1) & (step >> 1); uint(at) < uint(len(values)); at += step {
		value, whole := values[at].Int()
		if !whole {
			s.unfit = true
		}
		best = max(best, int64(value)^turn)
		unread -= int((limit - best) >> 63)
	}
	unread = max(unread, 0)
	s.cuts[player] += min(unread, 1)
	s.pruned |= (1<<(unread&63) - 1) << ((int(n.FirstLeaf) + (len(values)-unread)&^(step>>1)) & 63)
	return best ^ turn
}

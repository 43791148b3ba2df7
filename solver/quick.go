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
		s := quick{tree: t, step: 1 - 2*int(rules.Order), max: m.sees(tree.Max)}
		for player := range s.open {
			if s.open[player] = int(rules.Cutoff) - 1; !m.cutsAt(tree.Type(player)) {
				s.open[player] = 2 * beyond
			}
		}
		if value := s.search(&t.Nodes[tree.Root], -beyond, beyond, 0); !s.unfit {
			cutoffs := Cutoffs{Alpha: s.cuts[tree.Min], Beta: s.cuts[tree.Max]}
			return Outcome{Value: tree.Int(value), Pruned: tree.SetOfBits(s.pruned), Cutoffs: cutoffs}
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

// quick is alpha-beta with nothing to tell, from the full window, over a small tree of whole numbers. Banks are made
// by it. As in negamax, each node's numbers are signed so that its player wants more.
//
// It walks through what is pruned too, and only notes it, since a processor loses more on a branch that depends on
// the values than the pruning saves. That changes nothing: where a node's true value is not what the search would
// have returned, both lie beyond the same end of the window.
type quick struct {
	tree   *tree.Tree
	step   int       // from a child to the next
	max    tree.Type // the nodes that are taken for MAX's
	open   [2]int    // by player: the greatest α − β at which a node goes on
	cuts   [2]int    // by player
	pruned uint64
	unfit  bool // some leaf is not a whole number, so the rest means nothing
}

// beyond is past every whole leaf, and far from overflowing.
const beyond = math.MaxInt / 4

// above returns 1 if a > b, and otherwise 0.
func above(a, b int) int { return int(uint(b-a) >> (bits.UintSize - 1)) }

// search returns a node's true value. skipped is 1 in a part of the tree that is pruned, and otherwise 0.
func (s *quick) search(n *tree.Node, alpha, beta, skipped int) int {
	player := int(n.Type^s.max) & 1
	sign, limit := 1, beta+s.open[player]
	if player == int(tree.Min) {
		sign, alpha, beta, limit = -1, -beta, -alpha, s.open[player]-alpha
	}
	s.cuts[player] -= skipped
	best, stopped, pruned := -beyond, skipped, uint64(0)
	if n.Leaves == max(n.Children, 1) { // each child stands for one leaf, or the node is one
		values := s.tree.Values[n.FirstLeaf:][:n.Leaves]
		for at := (len(values) - 1) & (s.step >> 1); uint(at) < uint(len(values)); at += s.step {
			value, whole := values[at].Int()
			if !whole {
				s.unfit = true
			}
			skipped, best = stopped, max(best, sign*value)
			pruned, stopped = pruned|uint64(skipped)<<(at&63), skipped|above(max(alpha, best), limit)
		}
		s.pruned |= pruned << (n.FirstLeaf & 63)
	} else {
		children := s.tree.Nodes[n.First:][:n.Children]
		for at := (len(children) - 1) & (s.step >> 1); uint(at) < uint(len(children)); at += s.step {
			if skipped = stopped; sign > 0 {
				best = max(best, s.search(&children[at], alpha, beta, skipped))
			} else {
				best = max(best, -s.search(&children[at], -beta, -alpha, skipped))
			}
			alpha = max(alpha, best)
			stopped |= above(alpha, limit)
		}
	}
	s.cuts[player] += skipped
	return sign * best
}

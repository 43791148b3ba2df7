package solver

import (
	"math"
	"math/bits"

	"gametree/tree"
)

// fastSearch is alpha-beta tuned for generating banks. It records no steps, starts from the full window, and takes up
// to 64 leaves that are whole numbers. Every node maximises, as in negamax, but with ^v in place of −v.
type fastSearch struct {
	nodes       []tree.Node
	values      []tree.Value
	order       Direction
	maxGap      [2]int64 // by player: the greatest α − β at which a node goes on to its next child
	cuts        [2]int   // by player: the number of cutoffs
	pruned      uint64   // bit i is set if leaf i is pruned
	unsupported bool     // some leaf is not a whole number, or a player moves twice, so the results are void
}

// infinity is greater than every whole leaf, and small enough that α − β cannot overflow.
const infinity = math.MaxInt64 / 4

// run returns the root's value, or false if fastSearch does not support the tree, the rules or the mistake.
func (s *fastSearch) run(t *tree.Tree, given *Rules, m Mistake) (int64, bool) {
	smallAndKnown := !t.HasChance && t.Symbols == nil && len(t.Values) <= 64
	if !smallAndKnown || !given.Classic() || !m.carriesWindow() {
		return 0, false
	}
	rules := Rules{Order: given.Order, Cutoff: given.Cutoff, Returns: given.Returns}
	m.changeRules(&rules)
	if !rules.PrunesByTrueValues() {
		return 0, false
	}
	s.nodes, s.values, s.order = t.Nodes, t.Values, rules.Order
	for player := range s.maxGap {
		if s.maxGap[player] = int64(rules.Cutoff) - 1; !m.cutsAt(tree.Type(player)) {
			s.maxGap[player] = 2 * infinity
		}
	}
	root := &t.Nodes[tree.Root]
	player := m.playerSeen(root.Type) & 1
	value := s.search(root, player, -infinity, infinity)
	return value ^ -int64(player), !s.unsupported
}

// search returns a node's value for the player. For a value outside the window, it may return a fail-soft bound.
func (s *fastSearch) search(n *tree.Node, player tree.Type, alpha, beta int64) int64 {
	step, best := 1-2*int(s.order), int64(-infinity)
	children := s.nodes[n.First:][:n.Children]
	for at := (len(children) - 1) & (step >> 1); ; {
		child := &children[at]
		if child.Type == n.Type {
			s.unsupported = true
		}
		if child.Leaves == max(child.Children, 1) {
			best = max(best, ^s.searchLeaves(child, player^1, ^beta, ^alpha))
		} else {
			best = max(best, ^s.search(child, player^1, ^beta, ^alpha))
		}
		if at += step; uint(at) >= uint(len(children)) {
			return best
		}
		if alpha = max(alpha, best); alpha-beta > s.maxGap[player&1] {
			first, last := s.order.leavesAfter(n, child)
			s.pruned |= 2<<(last&63) - 1<<(first&63)
			s.cuts[player&1]++
			return best
		}
	}
}

// searchLeaves is search for a leaf, or for a node with one leaf below each child. It looks at every leaf and then
// works out which would be pruned, since a mispredicted branch costs a processor more than the cutoff saves.
func (s *fastSearch) searchLeaves(n *tree.Node, player tree.Type, alpha, beta int64) int64 {
	turn, limit := -int64(player), beta+s.maxGap[player&1]
	if alpha-beta > s.maxGap[player&1] {
		limit = -infinity
	}
	best, stops := int64(-infinity), uint64(0)
	for _, leaf := range s.values[n.FirstLeaf:][:n.Leaves] {
		value, whole := leaf.Int()
		if !whole {
			s.unsupported = true
		}
		best, stops = max(best, int64(value)^turn), stops>>1|uint64(limit-(int64(value)^turn))&(1<<63)
	}
	// stops has a bit for each leaf that passes the cutoff test, with the rightmost leaf at bit 63. The leaves that are
	// searched after the first such leaf go unread.
	unread := stops ^ -stops
	if s.order == RightToLeft {
		unread = (1<<bits.Len64(stops>>1) - 1) & (math.MaxUint64 << (-n.Leaves & 63))
	}
	s.cuts[player&1] += int((unread | -unread) >> 63)
	s.pruned |= unread >> (-(int32(n.FirstLeaf) + n.Leaves) & 63)
	return best
}

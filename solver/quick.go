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
	s.visits = tr.Visits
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

// keyWindow is α and β, indexed by the player who owns each.
type keyWindow [2]key

var fullKeyWindow = keyWindow{tree.Max: lowest, tree.Min: highest}

func (w keyWindow) narrowed(player tree.Type, k key) keyWindow {
	if player == tree.Max {
		return keyWindow{max(w[tree.Max], k), w[tree.Min]}
	}
	return keyWindow{w[tree.Max], min(w[tree.Min], k)}
}

type quick struct {
	tree    *tree.Tree
	rules   Rules
	mistake Mistake
	keys    [tree.SetLeaves]key
	ranked  []tree.Value // the value of each key, if keys are ranks
	visits  []Visit      // nil unless following
	out     Outcome
}

func (s *quick) prepare(t *tree.Tree, rules Rules, m Mistake) {
	s.tree, s.rules, s.mistake = t, rules.Applied(m), m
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

func (s *quick) window(w keyWindow) Window { return Window{s.value(w[tree.Max]), s.value(w[tree.Min])} }

func (s *quick) run() Outcome {
	s.out.Value = s.value(s.search(tree.Root, fullKeyWindow))
	return s.out
}

// search returns the key of a node's value.
func (s *quick) search(id tree.NodeID, w keyWindow) key {
	if n := &s.tree.Nodes[id]; n.Type == tree.Leaf {
		return s.keys[n.FirstLeaf]
	}
	if s.mistake == NoMistake && s.visits == nil && s.tree.Symbols == nil {
		return s.plain(&s.tree.Nodes[id], w[tree.Max], w[tree.Min])
	}
	return s.general(&s.tree.Nodes[id], w)
}

// plain is the right search of a tree without unknowns, where a bank spends its time.
func (s *quick) plain(n *tree.Node, alpha, beta key) key {
	nodes, slack := s.tree.Nodes, int64(s.rules.Cutoff) // gt needs α to pass β by one
	at, last, step := n.First, n.Child(int(n.Children)-1), tree.NodeID(1)
	if s.rules.Order == RightToLeft {
		at, last, step = last, at, -1
	}
	for low, high := highest, lowest; ; at += step {
		child := &nodes[at]
		k := s.keys[child.FirstLeaf]
		if child.Type != tree.Leaf {
			k = s.plain(child, alpha, beta)
		}
		low, high = min(low, k), max(high, k)
		best := high
		if n.Type == tree.Max {
			alpha = max(alpha, k)
		} else {
			best, beta = low, min(beta, k)
		}
		if at == last {
			return best
		}
		if int64(alpha) >= int64(beta)+slack {
			s.out.Cutoffs.add(n.Type)
			s.out.Pruned.AddRun(s.rules.Order.after(n, child))
			return best
		}
	}
}

// general is the search with every mistake in it.
func (s *quick) general(n *tree.Node, w keyWindow) key {
	player := s.mistake.sees(n.Type)
	owner := player // whose bound this node moves
	if s.mistake == WrongBound {
		owner = player.Opponent()
	}
	// own is the window that the node's children alone would give it.
	own, cuts, slack := fullKeyWindow, s.mistake.cutsAt(player), int64(s.rules.Cutoff)
	for i := range int(n.Children) {
		id := s.rules.Order.Child(n, i)
		child, down := &s.tree.Nodes[id], w
		if s.mistake == NoDeepCutoffs {
			down = own
		}
		k := s.keys[child.FirstLeaf]
		if child.Type != tree.Leaf {
			k = s.general(child, down)
		} else if !s.tree.Known(child.FirstLeaf) {
			s.out.Blocked = true
		}
		own = own.narrowed(player, k)
		w = w.narrowed(owner, own[player])
		stop := cuts && i+1 < int(n.Children) && int64(w[tree.Max]) >= int64(w[tree.Min])+slack
		if s.visits != nil {
			s.visits[id] = Visit{Entered: true, Cuts: stop, In: s.window(down), After: s.window(w), Returned: s.value(k)}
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
	return own[player]
}

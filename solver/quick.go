package solver

import "gametree/tree"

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
	rules = rules.Applied(m)
	if !m.onlyMisreads() || t.Symbols != nil {
		s := mistaken{tree: t, rules: rules, mistake: m}
		return s.run()
	}
	s := quick{nodes: t.Nodes, values: t.Values, rules: rules}
	start := rules.Start()
	s.out.Value = s.search(&t.Nodes[tree.Root], start.Alpha, start.Beta)
	return s.out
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

// quick is alpha-beta with nothing to tell, over leaves that are all known. Banks are made by it.
type quick struct {
	nodes  []tree.Node
	values []tree.Value
	rules  Rules
	out    Outcome
}

// search returns an inner node's result.
func (s *quick) search(n *tree.Node, alpha, beta tree.Value) tree.Value {
	at, last, step := n.First, n.Child(int(n.Children)-1), tree.NodeID(1)
	if s.rules.Order == RightToLeft {
		at, last, step = last, at, -1
	}
	entered, best := Window{alpha, beta}, worst(n.Type)
	for ; ; at += step {
		child := &s.nodes[at]
		value := s.values[child.FirstLeaf]
		if child.Type != tree.Leaf {
			value = s.search(child, alpha, beta)
		}
		if n.Type == tree.Max {
			best, alpha = best.Max(value), alpha.Max(value)
		} else {
			best, beta = best.Min(value), beta.Min(value)
		}
		if at == last {
			break
		}
		if s.rules.Cutoff.passed(alpha, beta) {
			s.out.Cutoffs.add(n.Type)
			s.out.Pruned.AddRun(s.rules.Order.after(n, child))
			break
		}
	}
	if s.rules.Returns == FailHard {
		return FailHard.Result(best, entered)
	}
	return best
}

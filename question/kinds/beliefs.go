package kinds

import (
	"math/big"
	"slices"

	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

// Beliefs are what a student's answers so far say of a tree. A later part is right if it follows from
// them, which carries an error forward. The zero value has no beliefs.
type Beliefs struct {
	// AcceptsAll records an answer even if it is implausible, such as a value that no leaf has.
	AcceptsAll bool
	earlier    []belief
}

// belief is what one of a student's answers says of the tree: nodes' values, pruned leaves, a line of play or a trace.
type belief struct {
	question.Problem
	acceptsAll bool
	values     map[tree.NodeID]question.Answer // each a Number, an Estimate or Payoffs
	pruned     *tree.LeafSet
	path       []tree.NodeID // from the root, as far as it is known
	trace      question.Trace
	truth      []question.Answer // every node's true value, once it is needed
}

// plausible reports whether a node could have a value: one that a leaf below has or, with
// chance nodes, any value between the lowest and the highest of those leaves.
func (b *belief) plausible(id tree.NodeID, value question.Answer) bool {
	n := &b.Tree.Nodes[id]
	switch value := value.(type) {
	case question.Number:
		return canReach(b.Problem, id, value.Value)
	case question.Payoffs:
		return slices.ContainsFunc(b.Tree.Payoffs[n.FirstLeaf:n.LastLeaf()+1], func(leaf []tree.Value) bool {
			return slices.Equal(leaf, value)
		})
	}
	below := b.Tree.Values[n.FirstLeaf : n.LastLeaf()+1]
	return slices.MinFunc(below, tree.Value.Compare).Float() <= question.FloatOf(value) &&
		question.FloatOf(value) <= slices.MaxFunc(below, tree.Value.Compare).Float()
}

// believe notes a node's value, if it is plausible.
func (b *belief) believe(id tree.NodeID, value question.Answer) {
	if !b.acceptsAll && !b.plausible(id, value) {
		return
	}
	if b.values == nil {
		b.values = map[tree.NodeID]question.Answer{}
	}
	b.values[id] = value
}

// value returns the value that the student gave a node, or else its true one.
func (b *belief) value(id tree.NodeID) question.Answer {
	if b.values[id] != nil {
		return b.values[id]
	}
	if b.truth == nil {
		b.truth = valuesUnder(b.Problem, solver.NoMistake) // not nil, since the question has a key
	}
	return b.truth[id]
}

// valueForParent returns b.value(child) as the child's parent takes it: negated under negamax.
func (b *belief) valueForParent(child tree.NodeID) question.Answer {
	return forParent(b.Problem, b.value(child))
}

// backedUp returns the value that follows for an inner node from those of its children.
func (b *belief) backedUp(id tree.NodeID) question.Answer {
	n := &b.Tree.Nodes[id]
	best, mean := b.valueForParent(b.Rules.Order.Child(n, 0)), new(big.Rat)
	for i := range int(n.Children) {
		child := b.Rules.Order.Child(n, i)
		value := b.valueForParent(child)
		if estimate, ok := value.(question.Estimate); ok && n.Type == tree.Chance {
			mean.Add(mean, new(big.Rat).Mul(b.Tree.Probability(child), estimate.Exact))
			best = question.Estimate{Exact: mean}
		} else if prefers(b.Problem, id, value, best) {
			best = value
		}
	}
	return best
}

// choices returns the children that the student would move to from a node: the next node on b.path, or else each child
// that is worth the node's stated or backed-up value. A leaf or a chance node has none.
func (b *belief) choices(id tree.NodeID) (children []tree.NodeID) {
	n := &b.Tree.Nodes[id]
	if at := slices.Index(b.path, id); at >= 0 && at+1 < len(b.path) {
		return b.path[at+1:][:1]
	} else if n.Type == tree.Leaf || n.Type == tree.Chance {
		return nil
	}
	for _, wanted := range [...]question.Answer{b.values[id], b.backedUp(id)} {
		for i := 0; i < int(n.Children) && wanted != nil; i++ {
			if child := n.Child(i); b.valueForParent(child).Accepts(wanted) && !slices.Contains(children, child) {
				children = append(children, child)
			}
		}
	}
	return children
}

// rootValues returns the values that the student could give the root: the value at the end of b.path if there is a
// path, and otherwise both b.value and b.backedUp of the root.
func (b *belief) rootValues() []question.Answer {
	if len(b.path) > 0 {
		value := b.value(b.path[len(b.path)-1])
		for range b.path[1:] {
			value = forParent(b.Problem, value)
		}
		return []question.Answer{value}
	}
	return []question.Answer{b.value(tree.Root), b.backedUp(tree.Root)}
}

// prune notes a set of pruned leaves, if it is plausible: not empty, and partly right or one slip from right.
// A set that stops the root after its first child is not plausible, unless the mistake TriggerCounted gives it.
func (b *belief) prune(set tree.LeafSet) {
	under := func(m solver.Mistake) tree.LeafSet { return solver.Work(b.Tree, b.Rules, m).Pruned }
	given := &question.Leaves{Set: set, Shape: b.Tree.Shape}
	partly := (&question.Leaves{Set: under(solver.NoMistake), Shape: b.Tree.Shape}).Share(given).Sign() > 0
	stopsAtOnce := b.Rules.Windowed(b.Tree) && followCuts(b.Problem, set).rootStopsAtOnce &&
		set != under(solver.TriggerCounted)
	nearlyRight := partly || len(cutSlips(b.Problem, set).Slips) == 1
	plausible := set.Len() > 0 && !stopsAtOnce && nearlyRight
	if b.acceptsAll || plausible {
		b.pruned = &set
	}
}

// beliefSource is a Kind whose answer says something that a later part can build on.
type beliefSource interface {
	// recordBelief fills in what is plausible in an answer: what a student could really have come to.
	recordBelief(given question.Answer, b *belief)
}

// beliefUser is a Kind whose answer can follow from an earlier one: fromBelief returns the answers that b implies, if
// any. A pruningKind gets this from fromPruned, and need not be a beliefUser.
type beliefUser interface {
	fromBelief(p question.Problem, b *belief) []question.Answer
}

// Note records what a student's answer to an item says of the tree. It records nothing for an msq, or for a kind that
// is no beliefSource.
func (b *Beliefs) Note(it *question.Item, given question.Answer) {
	if choice, ok := given.(question.Choice); ok && it.Form == question.MCQ {
		if given, ok = it.Meaning(choice.Indexes()[0]); !ok {
			return
		}
	} else if ok {
		return
	}
	if kind, ok := it.Kind.(beliefSource); ok {
		earlier := belief{Problem: it.Problem, acceptsAll: b.AcceptsAll}
		kind.recordBelief(given, &earlier)
		b.earlier = append(b.earlier, earlier)
	}
}

// Implied returns the answers to an item that follow from any one earlier answer on the same tree. There may be none.
func (b *Beliefs) Implied(it *question.Item) []question.Answer {
	var answers []question.Answer
	for i := range b.earlier {
		earlier := &b.earlier[i]
		// A tree's values are the same in either direction of search.
		relevant := earlier.Rules == it.Rules
		if it.Kind.Traits().Topic == question.AboutValues {
			relevant = len(earlier.values)+len(earlier.path) > 0
		}
		if earlier.Tree != it.Tree || !relevant {
			continue
		}
		if kind, ok := it.Kind.(beliefUser); ok {
			answers = append(answers, kind.fromBelief(it.Problem, earlier)...)
		} else if kind, ok := it.Kind.(pruningKind); ok && earlier.pruned != nil {
			answers = append(answers, kind.fromPruned(it.Problem, *earlier.pruned))
		}
	}
	if !it.Form.HasOptions() {
		return answers
	}
	return it.Choose(answers...)
}

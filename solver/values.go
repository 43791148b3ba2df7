package solver

import (
	"errors"
	"math/big"
	"slices"

	"gametree/tree"
)

// ValuesAs returns, by node, the values that a student with the mistake finds. Every leaf must be a number, and no node
// a chance node. Under negamax, each value is for the player to move at its node.
func ValuesAs(t *tree.Tree, rules Rules, m Mistake) []tree.Value {
	values := minimaxValues(rules.scoredForSearch(t), rules.Negated(), m)
	if m == BoundAsValue && rules.Windowed(t) {
		tr, _ := Follow(t, rules, NoMistake)
		defer tr.Release()
		for id := range tr.Visits {
			if visit := &tr.Visits[id]; visit.Entered {
				values[id] = visit.Returned
			}
		}
	}
	return values
}

// minimaxValues is minimax or, if negated, negamax, in one sweep from the last node to the first.
func minimaxValues(t *tree.Tree, negated bool, m Mistake) []tree.Value {
	values := make([]tree.Value, len(t.Nodes))
	for leaf, id := range t.Leaves {
		values[id] = t.Values[leaf]
	}
	for _, id := range slices.Backward(t.Inner) {
		n := &t.Nodes[id]
		player := m.playerSeen(n.Type)
		if negated && m == NegatedAfter { // the highest child, negated, is the lowest of the negated children
			player = tree.Min
		} else if negated {
			player = tree.Max
		}
		best := worst(player)
		for i, value := range values[n.First:][:n.Children] {
			if negated {
				value = m.forParent(t, n.Child(i), value)
			}
			best = better(player, best, value)
		}
		values[id] = best
	}
	return values
}

// RootWith returns the root's value if the leaf is changed to value. values is ValuesAs of the unchanged tree.
func RootWith(
	t *tree.Tree, rules Rules, m Mistake, values []tree.Value, leaf tree.LeafID, value tree.Value,
) tree.Value {
	if rules.Negated() || m == BoundAsValue {
		return ValuesAs(t.With(leaf, value), rules, m)[tree.Root]
	}
	for id := t.Leaves[leaf]; id != tree.Root; id = t.Nodes[id].Parent {
		parent := &t.Nodes[t.Nodes[id].Parent]
		for i := range int(parent.Children) {
			if sibling := parent.Child(i); sibling != id {
				value = better(m.playerSeen(parent.Type), value, values[sibling])
			}
		}
	}
	return value
}

// PayoffsAs is ValuesAs for a tree whose leaves are tuples.
func PayoffsAs(t *tree.Tree, rules Rules, m Mistake) [][]tree.Value {
	payoffs := make([][]tree.Value, len(t.Nodes))
	for leaf, id := range t.Leaves {
		payoffs[id] = t.Payoffs[leaf]
	}
	for _, id := range slices.Backward(t.Inner) {
		_, payoffs[id] = m.chooseTuple(t, rules.Order, id, payoffs)
	}
	return payoffs
}

// ExpectedAs returns the root's expected value as a student with the mistake
// finds it. The tree's leaves are all known.
func ExpectedAs(t *tree.Tree, m Mistake) (*big.Rat, error) {
	values, err := expectedValues(t, m, tree.Value{})
	if err != nil {
		return nil, err
	}
	return values[tree.Root].rat(), nil
}

// ExactAs returns, by node, the expectimax values that a student with the mistake finds. Every leaf must be finite.
func ExactAs(t *tree.Tree, m Mistake) ([]*big.Rat, error) {
	values, err := expectedValues(t, m, tree.Value{})
	exact := make([]*big.Rat, len(values))
	for id, value := range values {
		exact[id] = value.rat()
	}
	return exact, err
}

// expectedValues returns each node's expectimax value. A leaf with a symbol is given the value of the argument unknown.
func expectedValues(t *tree.Tree, m Mistake, unknown tree.Value) ([]rational, error) {
	values := make([]rational, len(t.Nodes))
	for id := len(t.Nodes) - 1; id >= 0; id-- {
		n := &t.Nodes[id]
		switch m.playerSeen(n.Type) {
		case tree.Leaf:
			values[id] = rationalValue(unknown)
			if t.Known(n.FirstLeaf) {
				values[id] = rationalValue(t.Values[n.FirstLeaf])
			}
		case tree.Max:
			values[id] = slices.MaxFunc(values[n.First:][:n.Children], rational.compare)
		case tree.Min:
			values[id] = slices.MinFunc(values[n.First:][:n.Children], rational.compare)
		default:
			values[id] = ratio(0, 1)
			for i, value := range values[n.First:][:n.Children] {
				values[id] = values[id].plus(m.probability(t, n.Child(i)).times(value))
				if values[id].tooLong() {
					return nil, errLongFraction
				}
			}
		}
	}
	return values, nil
}

var errLongFraction = errors.New("the expected values need fractions beyond the limit of 4,096 bits")

// probability returns how likely a student with the mistake takes a chance node's child to be.
func (m Mistake) probability(t *tree.Tree, child tree.NodeID) rational {
	if m == Unweighted || t.Weights == nil || t.Weights[child] == nil {
		return ratio(1, int64(t.Nodes[t.Nodes[child].Parent].Children))
	}
	return rationalOf(t.Weights[child])
}

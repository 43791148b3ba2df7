package solver

import (
	"math/big"

	"gametree/tree"
)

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

package solver

import (
	"errors"
	"math/big"
	"slices"

	"gametree/tree"
)

// Span is what is known of a node's minimax value: it lies from Low to High.
type Span struct{ Low, High tree.Value }

// Exact reports whether the span is a single value.
func (s Span) Exact() bool { return s.Low == s.High }

var anything = Span{tree.NegInf, tree.PosInf}

// Minimax returns every node's true value, by plain minimax over all leaves.
// A span is exact unless an unknown leaf has a say in it. The tree has no
// chance node.
func Minimax(t *tree.Tree) []Span {
	return backUp(t.Shape, false, func(leaf tree.LeafID) Span {
		if !t.Known(leaf) {
			return anything
		}
		return Span{t.Values[leaf], t.Values[leaf]}
	})
}

// backUp carries what is known of the leaves up to the root.
func backUp(s *tree.Shape, swapPlayers bool, atLeaf func(tree.LeafID) Span) []Span {
	spans := make([]Span, len(s.Nodes))
	for id := len(s.Nodes) - 1; id >= 0; id-- {
		n := &s.Nodes[id]
		if n.Type == tree.Leaf {
			spans[id] = atLeaf(n.FirstLeaf)
			continue
		}
		player := n.Type
		if swapPlayers {
			player = player.Opponent()
		}
		span := spans[n.First]
		for _, child := range spans[n.First+1 : n.Child(int(n.Children))] {
			span = Span{better(player, span.Low, child.Low), better(player, span.High, child.High)}
		}
		spans[id] = span
	}
	return spans
}

// BestMoves returns the moves, numbered from 1, whose true value is proved to
// equal the root's. A move that merely returns that value as a bound is not one.
func BestMoves(t *tree.Tree, spans []Span) []int {
	var moves []int
	for i := range t.Moves() {
		if span := spans[t.Nodes[tree.Root].Child(i)]; span.Exact() && span == spans[tree.Root] {
			moves = append(moves, i+1)
		}
	}
	return moves
}

// Evaluate reads every leaf and gives every node its exact value: the highest
// of its children, the lowest, or at a chance node their weighted mean.
func Evaluate(t *tree.Tree, rules Rules) (*Trace, error) {
	tr := newTrace(t, rules)
	tr.Exact = make([]*big.Rat, len(t.Nodes))
	if err := tr.evaluate(tree.Root); err != nil {
		return nil, err
	}
	if root := &t.Nodes[tree.Root]; root.Type != tree.Chance {
		for i := range t.Moves() {
			if tr.Exact[root.Child(i)].Cmp(tr.Exact[tree.Root]) == 0 {
				tr.BestMoves = append(tr.BestMoves, i+1)
			}
		}
	}
	return tr, nil
}

func (tr *Trace) evaluate(id tree.NodeID) error {
	n := &tr.Tree.Nodes[id]
	tr.Visits[id].Entered = true
	if n.Type == tree.Leaf {
		value, err := tr.read(id)
		tr.Exact[id] = value.Rat()
		return err
	}
	for i := range int(n.Children) {
		if err := tr.evaluate(tr.Rules.Order.Child(n, i)); err != nil {
			return err
		}
	}
	var err error
	tr.Exact[id], err = combine(tr.Tree, n, n.Type, tr.Exact)
	return err
}

// combine returns the value that a node of the given type makes of n's children.
func combine(t *tree.Tree, n *tree.Node, as tree.Type, exact []*big.Rat) (*big.Rat, error) {
	children := exact[n.First:n.Child(int(n.Children))]
	if as == tree.Max {
		return slices.MaxFunc(children, (*big.Rat).Cmp), nil
	}
	if as == tree.Min {
		return slices.MinFunc(children, (*big.Rat).Cmp), nil
	}
	mean := new(big.Rat)
	for i, value := range children {
		if mean.Add(mean, new(big.Rat).Mul(t.Probability(n.Child(i)), value)).Denom().BitLen() > tree.MaxFractionBits {
			return nil, errors.New("the expected values need fractions beyond the limit of 4,096 bits")
		}
	}
	return mean, nil
}

// DisplayExact spells a fraction for reading: as a decimal if a short one is
// exact, else as 13/3.
func DisplayExact(r *big.Rat) string {
	text := r.RatString()
	if digits, exact := r.FloatPrec(); exact && digits <= 18 {
		text = r.FloatString(digits)
	}
	return tree.Minus(text)
}

package solver

import (
	"slices"

	"gametree/tree"
)

// Span is what is known of a node's minimax value: it lies from Low to High.
type Span struct{ Low, High tree.Value }

// Exact reports whether the span is a single value.
func (s Span) Exact() bool { return s.Low == s.High }

// better returns the span of the maximum (for MAX) or the minimum (for MIN) of a value in s and a value in other.
func (s Span) better(player tree.Type, other Span) Span {
	if player == tree.Max {
		return Span{s.Low.Max(other.Low), s.High.Max(other.High)}
	}
	return Span{s.Low.Min(other.Low), s.High.Min(other.High)}
}

// Minimax returns every node's true value, by plain minimax over all leaves. A span is exact unless the value depends
// on an unknown leaf. The tree must have no chance node.
func Minimax(t *tree.Tree) []Span {
	spans := make([]Span, len(t.Nodes))
	for leaf, id := range t.Leaves {
		spans[id] = leafSpan(t, tree.LeafID(leaf))
	}
	for _, id := range slices.Backward(t.Inner) {
		n := &t.Nodes[id]
		spans[id] = spans[n.First]
		for _, child := range spans[n.First+1:][:n.Children-1] {
			spans[id] = spans[id].better(n.Type, child)
		}
	}
	return spans
}

// spanOf is Minimax for one node.
func spanOf(t *tree.Tree, id tree.NodeID) Span {
	n := &t.Nodes[id]
	if n.Type == tree.Leaf {
		return leafSpan(t, n.FirstLeaf)
	}
	span := spanOf(t, n.First)
	for i := 1; i < int(n.Children); i++ {
		span = span.better(n.Type, spanOf(t, n.Child(i)))
	}
	return span
}

func leafSpan(t *tree.Tree, leaf tree.LeafID) Span {
	if !t.Known(leaf) {
		return Span{tree.NegInf, tree.PosInf}
	}
	return Span{t.Values[leaf], t.Values[leaf]}
}

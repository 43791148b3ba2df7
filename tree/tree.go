package tree

import (
	"math/big"
	"slices"
	"unicode/utf8"
)

// Hidden is the symbol of a subtree that is not shown.
const Hidden = '?'

// Tree is a shape with something at each leaf.
type Tree struct {
	*Shape
	Values  []Value    // by leaf; zero where the leaf has a symbol
	Symbols []rune     // by leaf: a letter, Hidden or 0; nil if every leaf is a number
	Weights []*big.Rat // by node: the probability of reaching it from its parent; nil where none was given
}

// Known reports whether the leaf is a number.
func (t *Tree) Known(leaf LeafID) bool { return t.Symbols == nil || t.Symbols[leaf] == 0 }

// LeafText returns what the leaf shows: its value, its letter or "?".
func (t *Tree) LeafText(leaf LeafID) string {
	if t.Known(leaf) {
		return t.Values[leaf].Display()
	}
	return string(t.Symbols[leaf])
}

// Letters returns the leaves that are unknown numbers.
func (t *Tree) Letters() []LeafID {
	var leaves []LeafID
	for leaf, symbol := range t.Symbols {
		if symbol != 0 && symbol != Hidden {
			leaves = append(leaves, LeafID(leaf))
		}
	}
	return leaves
}

// Probability returns how likely a chance node is to lead to its child.
func (t *Tree) Probability(child NodeID) *big.Rat {
	if t.Weights != nil && t.Weights[child] != nil {
		return t.Weights[child]
	}
	return big.NewRat(1, int64(t.Nodes[t.Nodes[child].Parent].Children))
}

// Clone returns a tree whose values and symbols can change without changing t's.
func (t *Tree) Clone() *Tree {
	return &Tree{Shape: t.Shape, Values: slices.Clone(t.Values), Symbols: slices.Clone(t.Symbols), Weights: t.Weights}
}

// With returns a copy of t that has the value at the leaf.
func (t *Tree) With(leaf LeafID, value Value) *Tree {
	filled := t.Clone()
	filled.Values[leaf] = value
	if filled.Symbols != nil {
		filled.Symbols[leaf] = 0
	}
	return filled
}

// String returns the tree in its one canonical spelling. Parse reads it back,
// given the same Top.
func (t *Tree) String() string { return string(t.Append(nil)) }

// Append appends what String returns.
func (t *Tree) Append(dst []byte) []byte { return t.appendNode(dst, Root, t.Top) }

func (t *Tree) appendNode(dst []byte, id NodeID, implied Type) []byte {
	n := &t.Nodes[id]
	if t.Weights != nil && t.Weights[id] != nil {
		dst = append(append(dst, t.Weights[id].RatString()...), ':')
	}
	if n.Type == Leaf {
		if t.Known(n.FirstLeaf) {
			return t.Values[n.FirstLeaf].Append(dst)
		}
		return utf8.AppendRune(dst, t.Symbols[n.FirstLeaf])
	}
	if n.Type != implied {
		dst = append(dst, n.Type.String()...)
	}
	if n.Type != Chance {
		implied = n.Type.Opponent()
	}
	dst = append(dst, '[')
	for i := range int(n.Children) {
		if child := &t.Nodes[n.Child(i)]; child.Type == Leaf && t.Symbols == nil && t.Weights == nil {
			dst = append(t.Values[child.FirstLeaf].Append(dst), ',')
		} else {
			dst = append(t.appendNode(dst, n.Child(i), implied), ',')
		}
	}
	dst[len(dst)-1] = ']'
	return dst
}

package tree

import (
	"maps"
	"math/big"
	"slices"
	"strings"
)

// Hidden is the symbol of a subtree that is not shown.
const Hidden = '?'

// Tree is a shape with a value, a symbol or payoffs at each leaf.
type Tree struct {
	*Shape
	Values  []Value    // by leaf; zero where the leaf has a symbol
	Symbols []rune     // by leaf: a letter, Hidden or 0; nil if every leaf is a number
	Weights []*big.Rat // by node: the probability of reaching it from its parent; nil where none was given
	// Payoffs holds, by leaf, what each of several players gets. It is nil in a
	// game of MAX and MIN. A tree with Payoffs does not use Values.
	Payoffs   [][]Value
	Estimates map[NodeID]Value // the heuristic values of inner nodes, as the 5 of B=5[3,4]; nil if there are none
}

// Estimate returns an inner node's heuristic value, or false if the node was given none.
func (t *Tree) Estimate(id NodeID) (Value, bool) {
	estimate, given := t.Estimates[id]
	return estimate, given
}

// Players returns the number of players.
func (t *Tree) Players() int {
	if t.Payoffs == nil {
		return 2
	}
	return len(t.Payoffs[0])
}

// Mover returns the player who moves at a node of a tree with Payoffs, as an index into a leaf's payoffs.
func (t *Tree) Mover(id NodeID) int { return int(t.Nodes[id].Depth) % t.Players() }

// Infinite reports whether any leaf is +∞ or −∞.
func (t *Tree) Infinite() bool {
	return slices.ContainsFunc(t.Values, func(v Value) bool { return !v.Finite() })
}

// Known reports whether the leaf has a value, and not a letter or "?".
func (t *Tree) Known(leaf LeafID) bool { return t.Symbols == nil || t.Symbols[leaf] == 0 }

// LeafText returns what the leaf shows: its value, its payoffs, its letter or "?".
func (t *Tree) LeafText(leaf LeafID) string {
	if t.Payoffs != nil {
		return DisplayPayoffs(t.Payoffs[leaf])
	}
	if t.Known(leaf) {
		return t.Values[leaf].Display()
	}
	return string(t.Symbols[leaf])
}

// DisplayPayoffs spells a tuple for reading: (1, −6, 6).
func DisplayPayoffs(payoffs []Value) string {
	shown := make([]string, len(payoffs))
	for i, payoff := range payoffs {
		shown[i] = payoff.Display()
	}
	return "(" + strings.Join(shown, ", ") + ")"
}

// Letters returns, from the left, the leaves that hold a letter such as x. Hidden leaves are left out.
func (t *Tree) Letters() []LeafID {
	leaves := make([]LeafID, 0, 1) // on the caller's stack, once this is inlined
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

// Clone returns a tree whose leaves and estimates can be replaced without changing t's.
func (t *Tree) Clone() *Tree { return t.CopyTo(&Tree{}) }

// CopyTo is Clone that overwrites old, a tree that is no longer needed, to reuse its memory.
func (t *Tree) CopyTo(old *Tree) *Tree {
	old.Shape, old.Values, old.Weights = t.Shape, append(old.Values[:0], t.Values...), t.Weights
	old.Symbols, old.Payoffs, old.Estimates = slices.Clone(t.Symbols), slices.Clone(t.Payoffs), maps.Clone(t.Estimates)
	return old
}

// With returns a copy of t in which the leaf has the given value, in place of its old value or symbol.
func (t *Tree) With(leaf LeafID, value Value) *Tree {
	filled := t.Clone()
	filled.Values[leaf] = value
	if filled.Symbols != nil {
		filled.Symbols[leaf] = 0
	}
	return filled
}

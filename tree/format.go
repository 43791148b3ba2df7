package tree

import "unicode/utf8"

// String returns the tree in its one canonical spelling, which is what records
// hold. Parse reads it back, given the same Top.
//
// It is the bracket notation with nothing that could be left out: a type is
// spelled only where the levels do not imply it, and a name only where it is
// not the default label or has an estimate after it. A game's tree has the game
// in front, from which its positions and moves follow.
func (t *Tree) String() string { return string(t.Append(nil)) }

// Append appends the text of String to dst.
func (t *Tree) Append(dst []byte) []byte {
	if t.Game != nil {
		dst = append(append(dst, t.Game.String()...), ' ')
	}
	return t.appendNode(dst, Root, t.Top)
}

func (t *Tree) appendNode(dst []byte, id NodeID, implied Type) []byte {
	n := &t.Nodes[id]
	if t.Weights != nil && t.Weights[id] != nil {
		dst = append(append(dst, t.Weights[id].RatString()...), ':')
	}
	if n.Type == Leaf {
		return t.appendLeaf(dst, id)
	}
	if n.Type != implied {
		dst = append(dst, n.Type.String()...)
	}
	if t.names != nil || t.Estimates != nil {
		dst = t.appendName(dst, id, n.Type != implied)
	}
	if n.Type != Chance {
		implied = n.Type.Opponent()
	}
	dst = append(dst, '[')
	if int(n.Depth) == t.Depth-1 && t.leavesAreBareNumbers() {
		dst = appendValues(dst, t.Values[n.FirstLeaf:][:n.Leaves])
	} else {
		for i := range int(n.Children) {
			dst = append(t.appendNode(dst, n.Child(i), implied), ',')
		}
	}
	dst[len(dst)-1] = ']'
	return dst
}

func (t *Tree) leavesAreBareNumbers() bool {
	annotated := t.Weights != nil || t.names != nil
	return t.Symbols == nil && t.Payoffs == nil && !annotated
}

// appendName appends an inner node's name and estimate, if it has either.
func (t *Tree) appendName(dst []byte, id NodeID, afterType bool) []byte {
	estimate, estimated := t.Estimates[id]
	if !estimated && t.name(id) == "" {
		return dst
	}
	if afterType {
		dst = append(dst, ' ')
	}
	dst = append(dst, t.Label(id)...)
	if estimated {
		dst = estimate.Append(append(dst, '='))
	}
	return dst
}

func (t *Tree) appendLeaf(dst []byte, id NodeID) []byte {
	if name := t.name(id); name != "" {
		dst = append(append(dst, name...), '=')
	}
	leaf := t.Nodes[id].FirstLeaf
	switch {
	case t.Payoffs != nil:
		dst = append(dst, '(')
		for _, payoff := range t.Payoffs[leaf] {
			dst = append(payoff.Append(dst), ',')
		}
		dst[len(dst)-1] = ')'
		return dst
	case t.Known(leaf):
		return t.Values[leaf].Append(dst)
	}
	return utf8.AppendRune(dst, t.Symbols[leaf])
}

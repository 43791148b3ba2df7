package tree

import (
	"cmp"
	"errors"
	"slices"
)

var errNoChild = errors.New("a tree needs a root with a child")

// Grow returns the tree with a new leaf, worth 0, as the last child of node id. If id is a leaf, it becomes the parent
// of its old value and the new leaf. A chance node's children become equally likely.
func (t *Tree) Grow(id NodeID) (*Tree, error) {
	return t.edited(id, func(d Draft) Draft {
		if t.Nodes[id].Type == Leaf {
			d.Name = ""
			d = Draft{Children: []Draft{d}}
		}
		d.Children = unweighted(append(d.Children, t.zeroLeaf()))
		return d
	})
}

// Remove returns the tree without a subtree. A node that loses its only child
// becomes a leaf, and a chance node's other children become equally likely.
func (t *Tree) Remove(id NodeID) (*Tree, error) {
	parent := t.Nodes[id].Parent
	if parent == NoNode || parent == Root && t.Moves() == 1 {
		return nil, errNoChild
	}
	return t.edited(parent, func(d Draft) Draft {
		if len(d.Children) == 1 {
			return t.zeroLeaf()
		}
		at := int(id - t.Nodes[parent].First)
		d.Children = unweighted(slices.Delete(d.Children, at, at+1))
		return d
	})
}

// Replace returns the tree with node id replaced by text, which is a leaf or a subtree in bracket notation. The new
// node takes over the old node's name, unless text names it.
func (t *Tree) Replace(id NodeID, text string) (*Tree, error) {
	replacement, err := parseNode(Scanner{Text: text})
	if err != nil {
		return nil, Locate(err, text)
	}
	if id == Root && replacement.Children == nil {
		return nil, errNoChild
	}
	return t.edited(id, func(Draft) Draft { return replacement })
}

func unweighted(children []Draft) []Draft {
	for i := range children {
		children[i].Weight = nil
	}
	return children
}

func (t *Tree) zeroLeaf() Draft {
	if t.Payoffs == nil {
		return Draft{}
	}
	return Draft{Round: true, Children: make([]Draft, t.Players())}
}

// edited returns a copy of the tree in which change has rewritten the subtree at target. The new subtree keeps the old
// one's probability, and its name unless change gives another. The copy has no Game.
func (t *Tree) edited(target NodeID, change func(Draft) Draft) (*Tree, error) {
	root := t.draft(Root, func(id NodeID, d *Draft) {
		d.Name = t.name(id)
		if id == target {
			changed := change(*d)
			changed.Name, changed.Weight = cmp.Or(changed.Name, d.Name), d.Weight
			*d = changed
		}
	})
	if t.Payoffs != nil && root.TupleLength() != t.Players() {
		return nil, errors.New("every leaf of this tree needs a payoff for each player")
	}
	edited, err := root.Build(t.Top)
	if syntax, ok := errors.AsType[*SyntaxError](err); ok { // no text holds the whole of this tree
		return nil, errors.New(syntax.Cause)
	}
	return edited, err
}

// Reordered returns the tree with each inner node's children in the order that children gives. Every node keeps its
// label and all else that it carries. origin maps each NodeID of the result to that node's NodeID in t.
func (t *Tree) Reordered(children func(NodeID) []NodeID) (reordered *Tree, origin []NodeID) {
	root := t.draft(Root, func(id NodeID, d *Draft) {
		d.Name = t.Label(id)
		if t.edges != nil {
			d.edge = t.edges[id]
		}
		if n, before := &t.Nodes[id], slices.Clone(d.Children); n.Type != Leaf {
			for i, child := range children(id) {
				d.Children[i] = before[child-n.First]
			}
		}
	})
	reordered, err := root.Build(t.Top)
	if err != nil {
		panic(err) // t has the same nodes, and was built
	}
	origin = []NodeID{Root}
	for _, id := range reordered.Inner {
		origin = append(origin, children(origin[id])...)
	}
	return reordered, origin
}

// draft turns a subtree back into a Draft, without names or game moves. It calls finish on each node, children first.
func (t *Tree) draft(id NodeID, finish func(NodeID, *Draft)) Draft {
	n := &t.Nodes[id]
	var d Draft
	if t.Weights != nil {
		d.Weight = t.Weights[id]
	}
	switch {
	case n.Type != Leaf:
		d.typ, d.Typed, d.Children = n.Type, true, make([]Draft, n.Children)
		d.Value, d.Estimated = t.Estimate(id)
		for i := range d.Children {
			d.Children[i] = t.draft(n.Child(i), finish)
		}
	case t.Payoffs != nil:
		d.Round = true
		for _, payoff := range t.Payoffs[n.FirstLeaf] {
			d.Children = append(d.Children, Draft{Value: payoff})
		}
	case t.Known(n.FirstLeaf):
		d.Value = t.Values[n.FirstLeaf]
	default:
		d.symbol = t.Symbols[n.FirstLeaf]
	}
	finish(id, &d)
	return d
}

package tree

import "errors"

// Grow returns the tree with one more leaf below an inner node, or with two
// below a leaf. A chance node's children become equally likely.
func (t *Tree) Grow(id NodeID) (*Tree, error) {
	return t.edited(id, func(d draft) draft {
		if t.Nodes[id].Type == Leaf {
			first := append(draft{}, d...)
			first[0].name, first[0].weight = "", nil
			d = append(draft{{name: d[0].name, weight: d[0].weight, children: 1}}, first...)
		}
		d[0].children++
		return append(d, t.zeroLeaf()...)
	}, id)
}

// Remove returns the tree without a subtree. A node that loses its only child
// becomes a leaf, and a chance node's other children become equally likely.
func (t *Tree) Remove(id NodeID) (*Tree, error) {
	parent := t.Nodes[id].Parent
	if parent == NoNode || parent == Root && t.Moves() == 1 {
		return nil, errors.New("a tree needs a root with a child")
	}
	if t.Nodes[parent].Children > 1 {
		return t.edited(id, func(draft) draft { return nil }, parent)
	}
	return t.edited(parent, func(d draft) draft {
		leaf := t.zeroLeaf()
		leaf[0].name, leaf[0].weight = d[0].name, d[0].weight
		return leaf
	}, NoNode)
}

// Replace returns the tree with a leaf or a subtree in bracket notation in a
// node's place. It takes over the node's name, unless it has its own.
func (t *Tree) Replace(id NodeID, text string) (*Tree, error) {
	p := parser{scanner: scanner{text: text}}
	p.skipSpace()
	err := p.node(nil, 0)
	if err == nil {
		err = p.finish()
	}
	if err != nil {
		return nil, locate(err, text)
	}
	if id == Root && p.draft[0].children == 0 {
		return nil, errors.New("a tree needs a root with a child")
	}
	return t.edited(id, func(d draft) draft {
		if p.draft[0].name == "" {
			p.draft[0].name = d[0].name
		}
		p.draft[0].weight = d[0].weight
		return p.draft
	}, NoNode)
}

func (t *Tree) zeroLeaf() draft {
	if t.Payoffs == nil {
		return draft{{}}
	}
	d := make(draft, 1+t.Players())
	d[0] = entry{round: true, children: int32(t.Players())}
	return d
}

// edited builds the tree with one subtree changed. The children of the node
// unweighted lose their probabilities. The result is no longer a game's tree.
func (t *Tree) edited(target NodeID, change func(draft) draft, unweighted NodeID) (*Tree, error) {
	var add func(d draft, id NodeID) draft
	add = func(d draft, id NodeID) draft {
		n, start := &t.Nodes[id], len(d)
		d = t.appendEntry(d, id)
		d[start].name = t.name(id)
		if n.Parent == unweighted {
			d[start].weight = nil
		}
		for i := range int(n.Children) {
			before := len(d)
			d = add(d, n.Child(i))
			if len(d) == before {
				d[start].children--
			}
		}
		if id == target {
			d = append(d[:start], change(d[start:])...)
		}
		return d
	}
	d := add(nil, Root)
	if len(d) > MaxNodes {
		return nil, ErrTooManyNodes
	}
	if t.Payoffs != nil && d.tupleLength() != t.Players() {
		return nil, errors.New("every leaf of this tree needs a payoff for each player")
	}
	edited, err := d.build(t.Top)
	if syntax, ok := errors.AsType[*SyntaxError](err); ok { // no text holds the whole of this tree
		return nil, errors.New(syntax.Cause)
	}
	return edited, err
}

// Reordered returns the tree with each inner node's children in the order that
// children gives. Every node keeps its label and all else that it carries.
// origin holds, by node of the result, the same node of t.
func (t *Tree) Reordered(children func(NodeID) []NodeID) (reordered *Tree, origin []NodeID) {
	origin = append(make([]NodeID, 0, len(t.Nodes)), Root)
	first := make([]int, len(t.Nodes)) // by node of the result: its leftmost child
	for id := range first {
		first[id] = len(origin)
		if t.Nodes[origin[id]].Type != Leaf {
			origin = append(origin, children(origin[id])...)
		}
	}
	d := make(draft, 0, len(t.Nodes))
	var add func(id int)
	add = func(id int) {
		start := len(d)
		d = t.appendEntry(d, origin[id])
		if t.plays != nil {
			d[start].play = t.plays[origin[id]]
		}
		for i := range int(t.Nodes[origin[id]].Children) {
			add(first[id] + i)
		}
	}
	add(0)
	reordered, err := d.build(t.Top)
	if err != nil {
		panic(err) // t has the same nodes, and was built
	}
	names := make([]string, len(origin))
	for id, old := range origin {
		names[id] = t.Label(old)
	}
	reordered.setNames(names)
	return reordered, origin
}

// appendEntry appends a node without its name, its position or the nodes below it.
func (t *Tree) appendEntry(d draft, id NodeID) draft {
	n := &t.Nodes[id]
	var e entry
	if t.Weights != nil {
		e.weight = t.Weights[id]
	}
	switch {
	case n.Type != Leaf:
		e.typ, e.typed, e.children = n.Type, true, n.Children
		e.value, e.estimated = t.Estimate(id)
	case t.Payoffs != nil:
		e.round, e.children = true, int32(t.Players())
		d = append(d, e)
		for _, payoff := range t.Payoffs[n.FirstLeaf] {
			d = append(d, entry{value: payoff})
		}
		return d
	case t.Known(n.FirstLeaf):
		e.value = t.Values[n.FirstLeaf]
	default:
		e.symbol = t.Symbols[n.FirstLeaf]
	}
	return append(d, e)
}

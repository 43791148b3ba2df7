package tree

import "slices"

// builder turns a draft into a tree.
type builder struct {
	*Tree
	drafts []*Draft // by node
	names  []string // by node; nil if none has a name
	named  map[string]bool
}

// Build makes the tree whose root is d. top moves first, unless the root was given the type Max or Min.
func (d *Draft) Build(top Type) (*Tree, error) {
	if d.Typed && d.typ != Chance {
		top = d.typ
	}
	b := builder{Tree: &Tree{Shape: &Shape{Top: top}}}
	if err := b.number(d); err != nil {
		return nil, err
	}
	leaves := len(b.Nodes) - len(b.Inner)
	b.Values, b.Leaves = make([]Value, leaves), make([]NodeID, 0, leaves)
	if err := b.fill(Root, top); err != nil {
		return nil, err
	}
	if b.names != nil {
		b.setNames(b.names)
	}
	if b.HasChance && b.Infinite() {
		leaf := b.Leaves[slices.IndexFunc(b.Values, func(v Value) bool { return !v.Finite() })]
		return nil, b.drafts[leaf].Errorf("a tree with a chance node cannot have an infinite leaf; use a large number")
	}
	return b.Tree, nil
}

// number lists the nodes level by level, and links each to its parent and its children.
func (b *builder) number(root *Draft) error {
	size, tuples := 0, root.TupleLength() > 0
	root.Walk(func(*Draft) { size++ })
	if size > MaxNodes {
		return ErrTooManyNodes
	}
	b.drafts, b.Nodes = append(make([]*Draft, 0, size), root), append(make([]Node, 0, size), Node{Parent: NoNode})
	b.Inner = make([]NodeID, 0, size/2)
	for id := Root; int(id) < len(b.Nodes); id++ {
		d, n := b.drafts[id], &b.Nodes[id]
		b.Depth = int(n.Depth)
		switch {
		case len(d.Children) == 0, tuples && d.Round:
			continue
		case n.Depth == MaxLevels:
			return ErrTooDeep
		case d.pairsProbabilities():
			return d.Errorf("these look like probabilities with values; write each as in 0.9:3")
		}
		n.First, n.Children, n.ordinal = NodeID(len(b.Nodes)), int32(len(d.Children)), int32(len(b.Inner))
		b.Inner = append(b.Inner, id)
		for i := range d.Children {
			b.drafts, b.Nodes = append(b.drafts, &d.Children[i]), append(b.Nodes, Node{Depth: n.Depth + 1, Parent: id})
		}
	}
	return nil
}

// fill sets a subtree's node types and appends its leaves. implied is node id's type if the draft gives none.
func (b *builder) fill(id NodeID, implied Type) error {
	d, n := b.drafts[id], &b.Nodes[id]
	if err := b.annotate(id, d); err != nil {
		return err
	}
	n.Type, n.FirstLeaf = implied, LeafID(len(b.Leaves))
	if n.Children == 0 {
		n.Type = Leaf
		b.addLeaf(id, d)
	} else if d.Typed {
		n.Type = d.typ
	}
	if n.Type == Chance {
		b.HasChance = true
	} else {
		implied = n.Type.Opponent()
	}
	for i := range int(n.Children) {
		if err := b.fill(n.Child(i), implied); err != nil {
			return err
		}
	}
	n.Leaves = int32(len(b.Leaves)) - int32(n.FirstLeaf)
	return nil
}

// setInColumn sets one element of an optional slice, such as Tree.Weights, and makes the slice if it is still nil.
func setInColumn[T any](column *[]T, size, i int, value T) {
	if *column == nil {
		*column = make([]T, size)
	}
	(*column)[i] = value
}

// annotate stores a node's probability, move, estimate and name. It refuses a name that is already in use.
func (b *builder) annotate(id NodeID, d *Draft) error {
	if d.Weight != nil {
		setInColumn(&b.Weights, len(b.Nodes), int(id), d.Weight)
	}
	if d.edge != nil {
		setInColumn(&b.edges, len(b.Nodes), int(id), d.edge)
	}
	if d.Estimated {
		if b.Estimates == nil {
			b.Estimates = map[NodeID]Value{}
		}
		b.Estimates[id] = d.Value
	}
	if d.Name == "" {
		return nil
	} else if b.named[d.Name] {
		return d.Errorf("two nodes are named %s; an answer could not tell them apart", d.Name)
	}
	if b.named == nil {
		b.named = map[string]bool{}
	}
	b.named[d.Name] = true
	setInColumn(&b.names, len(b.Nodes), int(id), d.Name)
	return nil
}

func (b *builder) addLeaf(id NodeID, d *Draft) {
	leaf := len(b.Leaves)
	b.Leaves, b.Values[leaf] = append(b.Leaves, id), d.Value
	if d.symbol != 0 {
		setInColumn(&b.Symbols, len(b.Values), leaf, d.symbol)
	}
	if len(d.Children) > 0 {
		payoffs := make([]Value, len(d.Children))
		for i := range payoffs {
			payoffs[i] = d.Children[i].Value
		}
		setInColumn(&b.Payoffs, len(b.Values), leaf, payoffs)
	}
}

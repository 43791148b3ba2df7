package notation

import (
	"errors"
	"slices"
	"strings"

	"gametree/tree"
)

// The JSON keys that are accepted for each property of a node, in lower case.
var (
	childrenKeys    = []string{"children", "child", "childs", "kids", "successors", "branches"}
	valueKeys       = []string{"value", "val", "score", "utility", "payoffs"}
	nameKeys        = []string{"name", "id", "label"}
	typeKeys        = []string{"type", "player", "node_type", "nodetype", "kind"}
	maxKeys         = []string{"ismax", "is_max", "maximizing", "ismaximizing", "is_maximizing"}
	probabilityKeys = []string{"probability", "prob", "p"}
	estimateKeys    = []string{"estimate", "heuristic"}
	knownKeys       = slices.Concat(childrenKeys, valueKeys, nameKeys, typeKeys, maxKeys, probabilityKeys, estimateKeys)
)

// field returns an object's value under the first of the keys that has one other than null. Otherwise it is nil.
func (l *literal) field(keys ...string) *literal {
	if !l.isObject() {
		return nil
	}
	for _, key := range keys {
		for i := range l.items {
			if item := &l.items[i]; strings.EqualFold(item.key.text, key) && !item.isNull() {
				return item
			}
		}
	}
	return nil
}

// literalReader makes a draft from literals, and records what it leaves out, for fromLiteral's notes.
type literalReader struct {
	*reader
	ignored     []string // the first few keys that were not read
	innerValues bool
	tuples      bool  // a leaf's value was a list
	nameError   error // why a name that an object gave cannot be used
}

// fromLiteral reads nested lists with names, or a JSON object.
func (r *reader) fromLiteral(l *literal) (tree.Draft, error) {
	o := literalReader{reader: r}
	read := o.namedLists
	if l.isObject() {
		read = o.object
	}
	d, err := read(l)
	switch {
	case err != nil:
		return d, err
	case d.Children == nil:
		return d, d.Errorf("this is a leaf alone; a tree needs a node with children")
	case o.tuples && d.TupleLength() == 0:
		return d, errors.New("if one leaf's value is a list, every leaf's must be a list of as many numbers")
	}
	if o.ignored != nil {
		o.note("these keys are not read: %.30q", o.ignored)
	}
	if o.innerValues {
		o.note(`the values of nodes that have children are not read; for estimates, use the key "estimate"`)
	}
	if o.nameError != nil {
		o.note("the nodes get the usual labels, since %v", o.nameError)
		d.Walk(func(node *tree.Draft) { node.Name = "" })
	}
	return d, nil
}

func (o *literalReader) ignore(key string) {
	const most = 5
	if len(o.ignored) < most && !slices.Contains(o.ignored, key) {
		o.ignored = append(o.ignored, key)
	}
}

// leaf returns the leaf that a word or a string spells. name is the leaf's name, or nil.
func (l *literal) leaf(name *literal) (tree.Draft, error) {
	d := tree.Draft{At: l.at}
	if l.opener != 0 {
		return d, l.errorf("expected a number here")
	}
	err := d.SetLeaf(l.text, l.at)
	if err == nil && name != nil {
		err = d.SetName(name.text, name.at)
	}
	return d, err
}

// withChildren returns an inner node with the children that read makes of the items.
func withChildren(d tree.Draft, items []literal, read func(*literal) (tree.Draft, error)) (_ tree.Draft, err error) {
	d.Children = make([]tree.Draft, len(items))
	for i := range items {
		if d.Children[i], err = read(&items[i]); err != nil {
			return d, err
		}
	}
	return d, d.CheckChildren(d.At)
}

// object reads a JSON object: a node as in {"children": […]}, names as in {"A": ["B", 4], …}, or a wrapper of either,
// as in {"tree": {…}}.
func (o *literalReader) object(l *literal) (tree.Draft, error) {
	inside := l.field("tree", "game_tree", "gametree", "root")
	switch {
	case l.field(childrenKeys...) != nil:
		return o.node(l)
	case inside == nil, !inside.isObject():
		return o.names(l)
	case l.field("root") != inside, inside.field(childrenKeys...) != nil:
		for i := range l.items {
			if &l.items[i] != inside {
				o.ignore(l.items[i].key.text)
			}
		}
		return o.object(inside)
	case len(inside.items) == 1:
		return tree.Draft{}, inside.errorf(
			`"root" could be a node with one child, or only hold the tree; rename it or take it out`)
	}
	return o.names(l)
}

// node reads an object that has children or a value, a plain list, or a number.
func (o *literalReader) node(l *literal) (tree.Draft, error) {
	d := tree.Draft{At: l.at, Round: l.opener == '('}
	weighted := func(item *literal) (tree.Draft, error) {
		child, err := o.node(item)
		if probability := item.field(probabilityKeys...); err == nil && probability != nil {
			err = child.SetWeight(&d, probability.text, probability.at)
		}
		return child, err
	}
	if l.isList() {
		return withChildren(d, l.items, weighted)
	} else if !l.isObject() {
		return l.leaf(nil)
	}
	children, value := l.field(childrenKeys...), l.field(valueKeys...)
	if children != nil && !children.isList() {
		return d, children.errorf("the children must be in a list")
	}
	inner := children != nil && len(children.items) > 0
	switch err := o.describe(l, &d, inner); {
	case err != nil:
		return d, err
	case inner:
		o.innerValues = o.innerValues || value != nil
		return withChildren(d, children.items, weighted)
	case value == nil:
		return d, l.errorf("this node is given neither children nor a value")
	case value.isList(): // payoffs
		d.Round, o.tuples = true, true
		return withChildren(d, value.items, weighted)
	}
	leaf, err := value.leaf(nil)
	leaf.Name = d.Name
	return leaf, err
}

// describe copies an object's name into d and, if inner is set, its type and estimate. It records unknown keys.
func (o *literalReader) describe(l *literal, d *tree.Draft, inner bool) error {
	for _, item := range l.items {
		if !slices.Contains(knownKeys, strings.ToLower(item.key.text)) {
			o.ignore(item.key.text)
		}
	}
	if name := l.field(nameKeys...); name != nil {
		isType := inner && d.SetType(name.text)
		if !isType && o.nameError == nil {
			d.Name, o.nameError = name.text, tree.CheckName(name.text)
		}
	}
	if !inner {
		return nil
	}
	if typ := l.field(typeKeys...); typ != nil && !d.SetType(typ.text) {
		return typ.errorf("%.20q is not a type of node: use max, min or chance", typ.text)
	}
	if isMax := l.field(maxKeys...); isMax != nil {
		if !d.SetType(map[string]string{"true": "max", "false": "min"}[strings.ToLower(isMax.text)]) {
			return isMax.errorf("expected true or false")
		}
	}
	if estimate := l.field(estimateKeys...); estimate != nil {
		d.Value, d.Estimated = tree.ParseBound(estimate.text)
		if !d.Estimated {
			return estimate.errorf("an estimate must be a number")
		}
	}
	return nil
}

// names reads an object whose keys are nodes: {"A": ["B", 4], "B": [9, 2]}.
func (o *literalReader) names(l *literal) (tree.Draft, error) {
	var g graph
	for i := range l.items {
		value := &l.items[i]
		if value.isName() && isRootWord(value.key.text) {
			g.root = &tree.Draft{Name: value.text, At: value.at}
			continue
		}
		if value.isName() && !tree.IsSymbol(value.text) {
			return tree.Draft{}, value.errorf("give %.30s a number, or a list of its children", value.key.text)
		}
		d, err := definition(value)
		if err == nil {
			err = g.define(d)
		}
		if err != nil {
			return d, err
		}
	}
	return g.unfold(o.reader)
}

// definition reads one value of an object of names, such as the ["B", 4] of {"A": ["B", 4]}, or a part of that value.
func definition(l *literal) (tree.Draft, error) {
	d, name := tree.Draft{At: l.at, Round: l.opener == '('}, l.key
	switch {
	case name != nil && !name.isName():
		return d, namedByNumber(name.text, name.at)
	case l.opener == 0:
		return l.leaf(name)
	case l.field(childrenKeys...) != nil, l.field(valueKeys...) != nil:
		return d, l.errorf(`use either names as keys or "children" and "value", not both`)
	case name != nil:
		d.At = name.at
		if err := d.SetName(name.text, name.at); err != nil {
			return d, err
		}
	}
	return withChildren(d, l.items, func(child *literal) (tree.Draft, error) {
		if child.isName() { // in {"a1": "B"} the key names a move, and the node is B
			return tree.Draft{Name: child.text, Link: true, At: child.at}, nil
		}
		return definition(child)
	})
}

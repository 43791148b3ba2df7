package notation

import (
	"slices"

	"gametree/tree"
)

// headedList parses a text, and reports whether it is nested lists that start with names, as (A (B 3 5) (C 2 8)) is.
// That needs several lists, each starting with a type or with a word that starts no other list. Such words are taken
// for names, since no search could get past an unknown leaf at the start of every list.
func headedList(s tree.Scanner) (literal, bool) {
	ahead := s
	ahead.At++
	ahead.SkipSpace()
	if !tree.IsWord(ahead.Word()) {
		return literal{}, false
	}
	l, err := parseLiteral(s)
	if err != nil {
		return l, false
	}
	heads := map[string]bool{}
	for _, list := range l.lists(nil) {
		if len(list.items) < 2 || !list.named() {
			return l, false
		}
		head := list.items[0].text
		if heads[head] && !isType(head) {
			return l, false
		}
		heads[head] = true
	}
	// In [B[3,5], C[2,8]] a name touches its own bracket.
	touching := l.items[1].isList() && l.items[1].at == ahead.At
	spacedNames := slices.ContainsFunc(l.items[1:], func(item literal) bool { return item.isName() })
	return l, len(heads) > 1 && !touching && !spacedNames
}

// lists appends every list in the literal, the literal itself included.
func (l *literal) lists(all []*literal) []*literal {
	if l.isList() {
		all = append(all, l)
	}
	for i := range l.items {
		all = l.items[i].lists(all)
	}
	return all
}

// named reports whether the literal is a list that starts with a name.
func (l *literal) named() bool { return l.isList() && len(l.items) > 0 && l.items[0].isName() }

// rest returns the items after a named list's name. It skips a None that stands for the value, as in ('A', None, b).
func (l *literal) rest() []literal {
	if len(l.items) > 2 && l.items[1].isNull() {
		return l.items[2:]
	}
	return l.items[1:]
}

// pair reports whether a named list is just a name and an item without brackets, as ('d', 3) is.
func (l *literal) pair() bool { return len(l.items) == 2 && l.items[1].opener == 0 }

func isOneUnnamedList(items []literal) bool {
	return len(items) == 1 && items[0].isList() && !items[0].named()
}

// listReader reads nested lists. namedLists sets its two flags from the whole tree, to settle ambiguous lists.
type listReader struct {
	*literalReader
	squarePairs bool // ['d', 3] is a leaf, as ('d', 3) always is
	wrapped     bool // children are in a list of their own: ('A', [b, c])
}

// namedLists reads nested lists, in which a name may come first.
func (o *literalReader) namedLists(root *literal) (tree.Draft, error) {
	lr, named := listReader{o, true, true}, root.lists(nil)
	named = slices.DeleteFunc(named, func(l *literal) bool { return !l.named() })
	valued := root.named() && !root.pair() // every node has a value after its name
	loose := func(item literal) bool { return item.opener == 0 }
	for _, l := range named {
		lr.squarePairs = lr.squarePairs && (l.pair() || !slices.ContainsFunc(l.rest(), loose))
		lr.wrapped = lr.wrapped && (l.pair() || isOneUnnamedList(l.rest()))
		valueSecond := len(l.items) > 1 && loose(l.items[1]) && !l.items[1].isNull()
		valued = valued && valueSecond && !slices.ContainsFunc(l.items[2:], loose)
	}
	if valued {
		return tree.Draft{}, root.items[1].errorf("this could be the node's own value or its first child; " +
			"take it out, or give the child a name, as in ('d', 3)")
	}
	if len(named) == 1 && named[0] != root && tree.IsSymbol(named[0].items[0].text) {
		return tree.Draft{}, named[0].items[0].errorf(
			"this could be a name or an unknown leaf; for an unknown, take its quotes off")
	}
	return lr.read(root)
}

func (lr listReader) read(l *literal) (tree.Draft, error) {
	d := tree.Draft{At: l.at}
	if !l.isList() {
		return lr.node(l)
	} else if !l.named() {
		d.Round = l.opener == '('
		return withChildren(d, l.items, lr.read)
	}
	head, children := &l.items[0], l.rest()
	if !d.SetType(head.text) {
		if l.pair() && (l.opener == '(' || lr.squarePairs) {
			return l.items[1].leaf(head)
		}
		if err := d.SetName(head.text, head.at); err != nil {
			return d, err
		}
	}
	if !lr.wrapped && isOneUnnamedList(children) {
		return d, children[0].errorf("this could be the node's children or its only child; " +
			"write every node's children the same way")
	}
	if lr.wrapped && !l.pair() {
		d.Round, children = children[0].opener == '(' && !d.Typed, children[0].items
	}
	return withChildren(d, children, lr.read)
}

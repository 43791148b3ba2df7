package notation

import (
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// This file recognises a saved list of trees, which would otherwise be read as one tree with an extra root.

// ListError refuses a list of trees where one tree was wanted.
type ListError struct{ Trees int }

func (e *ListError) Error() string {
	const asRoot = `write {"children": […]}, with the list in place of […]`
	if e.Trees == 1 {
		return "this list could only hold a tree, or be a root with one child. For the tree, take its brackets off; " +
			"for the root, " + asRoot
	}
	return fmt.Sprintf("this list could be %d trees, or the children of one root. For one tree, %s; "+
		"for %[1]d trees, give them one at a time", e.Trees, asRoot)
}

// listOfTrees parses a text, and reports whether it is a list of whole trees. Each item must satisfy spellsTree, or may
// be any list if the outer list's key or variable is named "trees".
func listOfTrees(code string) (*literal, bool) {
	s := tree.Scanner{Text: code}
	s.SkipSpace()
	skipAssignment(&s)
	variable, rest := strings.TrimRight(strings.ToLower(code[:s.At]), "= \t\r\n"), code[s.At:]
	called := strings.HasSuffix(variable, "trees")
	if !called && !strings.ContainsAny(rest, "{"+quotes) {
		return nil, false // and a tree in plain brackets is not parsed twice
	}
	whole, err := parseLiteral(s)
	if err != nil {
		return nil, false
	}
	list := &whole
	if inside := whole.field("trees"); inside != nil {
		list, called = inside, true
	}
	if !list.isList() || len(list.items) == 0 {
		return nil, false
	}
	return list, !slices.ContainsFunc(list.items, func(item literal) bool {
		calledTree := called && item.isList()
		return !calledTree && !item.spellsTree()
	})
}

// spellsTree reports whether the literal looks like a whole tree: an object that is not a leaf, or a string with "[".
func (l *literal) spellsTree() bool {
	if !l.isObject() {
		return l.quoted && strings.Contains(l.text, "[")
	}
	children := l.field(childrenKeys...)
	return children != nil && len(children.items) > 0 || l.field(valueKeys...) == nil
}

// splitList returns each tree of a source that is a list of trees, or else the source itself.
func (s Source) splitList() []Source {
	list, ok := listOfTrees(blankComments(s.Text))
	if !ok {
		return []Source{s}
	}
	sources := make([]Source, len(list.items))
	line, column, counted := s.Line, 0, 0
	for i, item := range list.items {
		for _, r := range s.Text[counted:item.at] {
			column++
			if r == '\n' {
				line, column = line+1, 0
			}
		}
		counted = item.at
		sources[i] = Source{Line: line, Indent: column, Text: s.Text[item.at:item.end]}
		if item.quoted {
			sources[i].Indent, sources[i].Text = column+1, item.text
		}
	}
	return sources
}

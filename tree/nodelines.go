package tree

import (
	"fmt"
	"slices"
	"strings"
)

// heading is the start of a line that defines a node: "b:", "min b ->", "b =", or the "b" of "b 4".
type heading struct {
	entry
	mark string
}

// readHeading reports whether the line that comes next defines a node, and moves past its heading.
func readHeading(s *scanner) (heading, bool) {
	var h heading
	s.skipSpace()
	h.at = int32(s.at)
	h.name = s.word()
	s.skipSpace()
	if ahead := *s; isWord(ahead.word()) && h.setType(h.name) {
		h.at = int32(s.at)
		h.name = s.word()
	}
	for _, arrow := range [...]string{"->", "→"} {
		if name, _, found := strings.Cut(h.name, arrow); found {
			h.name, s.at = name, int(h.at)+len(name)
		}
	}
	s.skipSpace()
	for _, mark := range [...]string{":", "->", "→", "=>", "="} {
		if s.skip(mark) {
			h.mark = mark
			return h, h.name != ""
		}
	}
	ahead := *s
	_, isBound := ParseBound(ahead.word())
	return h, isBound && isWord(h.name) && s.at > int(h.at)+len(h.name)
}

// definesNode reports whether a text opens with a line that defines a node.
func definesNode(text string) bool {
	s := scanner{text: text}
	h, defines := readHeading(&s)
	if !defines || h.mark != "=" {
		return defines
	}
	// "a = 4" and "a = [b, c]" are such lines, but "A=5[3,4]" and "A=[[3,5],[2]]" are whole trees.
	word := s.word()
	s.skipSpace()
	if word != "" {
		return s.peek() != '[' && s.peek() != '('
	}
	line := s.text[s.at:statements(s.text)[0].end]
	return strings.Count(line, "[")+strings.Count(line, "(") == 1 && !strings.Contains(line, "=")
}

// opensWithLetters reports whether a text's first line is one word, and its second defines a node.
func opensWithLetters(text string) bool {
	s := scanner{text: text}
	word := s.word()
	space := s.take(func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) })
	return isWord(word) && strings.Contains(space, "\n") && definesNode(s.text[s.at:])
}

// nodeLines reads a tree that is written a node a line, in any order.
func (r *reader) nodeLines() (draft, error) {
	var g graph
	var root *entry // as in "root: A", which points at the top node and is none itself
	lines := statements(r.text)
	first := strings.TrimSpace(r.text[lines[0].start:lines[0].end])
	if !definesNode(first) {
		lines = lines[1:]
	}
	for _, line := range lines {
		d, err := nodeLineDraft(scanner{r.text[:line.end], line.start})
		if err != nil {
			return nil, err
		}
		if len(d) == 2 && d[1].link && slices.Contains(rootWords, fold(d[0].name)) {
			root = &d[1]
		} else if err := g.define(d); err != nil {
			return nil, err
		}
	}
	// Some courses list the nodes' letters on a first line.
	if !definesNode(first) && !spelledOut(first, g.defines) {
		return nil, errForm
	}
	if root != nil && len(g.order) == 0 {
		return nil, undefined(*root)
	}
	d, err := g.unfold(r)
	if err == nil && root != nil && d[0].name != root.name {
		return nil, fault(int(root.at), fmt.Sprintf("the top node is %s, and not %s", d[0].name, root.name))
	}
	return d, err
}

func nodeLineDraft(s scanner) (draft, error) {
	h, defines := readHeading(&s)
	if !defines {
		return nil, fault(int(h.at), "a line gives a node's children, as in a: b c, or its value, as in b = 4")
	}
	if _, isBound := ParseBound(h.name); isBound {
		return nil, fault(int(h.at), "a node cannot be named by a number, which could as well be a leaf; write n"+h.name)
	}
	if err := h.setName(h.name, int(h.at)); err != nil {
		return nil, err
	}
	p := parser{scanner: s, links: true}
	word := s.word()
	s.skipSpace()
	assigns := h.mark == "=" || h.mark == ""
	switch {
	case word != "" && s.peek() == end && (assigns || !isWord(word)) && !h.typed:
		err := h.setLeaf(word, p.at)
		return draft{h.entry}, err
	case (s.peek() == '[' || s.peek() == '(') && isWholeList(s) && (word == "" || !h.typed && h.setType(word)):
		p.at, h.round = s.at, s.peek() == '(' && !h.typed
		err := p.children(h.entry, true, 0)
		return p.draft, err
	case assigns:
		return nil, fault(p.at, fmt.Sprintf("give %s one value, or list its children after a colon", h.name))
	}
	err := p.children(h.entry, false, 0)
	return p.draft, err
}

// isWholeList reports whether nothing follows the bracket that comes next and what it holds.
func isWholeList(s scanner) bool {
	open := 0
	for i, r := range s.text[s.at:] {
		if closerOf(r) != 0 {
			open++
		} else if closes(r) {
			open--
		}
		if open == 0 {
			return strings.TrimSpace(s.text[s.at+i+1:]) == ""
		}
	}
	return true
}

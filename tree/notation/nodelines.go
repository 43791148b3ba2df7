package notation

import (
	"strings"

	"gametree/tree"
)

// heading is the start of a line that defines a node: "b:", "min b ->", "b =", or the "b" of "b 4".
type heading struct {
	tree.Draft
	mark string
}

// readHeading reads and moves past the heading of the next line. It reports false if the line defines no node.
func readHeading(s *tree.Scanner) (heading, bool) {
	var h heading
	s.SkipSpace()
	h.At = s.At
	h.Name = s.Word()
	s.SkipSpace()
	if ahead := *s; tree.IsWord(ahead.Word()) && h.SetType(h.Name) {
		h.At = s.At
		h.Name = s.Word()
	}
	for _, arrow := range [...]string{"->", "→"} {
		if name, _, found := strings.Cut(h.Name, arrow); found {
			h.Name, s.At = name, h.At+len(name)
		}
	}
	s.SkipSpace()
	for _, mark := range [...]string{":", "->", "→", "=>", "="} {
		if s.Skip(mark) {
			h.mark = mark
			return h, h.Name != ""
		}
	}
	ahead := *s
	_, isBound := tree.ParseBound(ahead.Word())
	return h, isBound && tree.IsWord(h.Name) && s.At > h.At+len(h.Name)
}

// definesNode reports whether a text opens with a line that defines a node.
func definesNode(text string) bool {
	s := tree.Scanner{Text: text}
	h, defines := readHeading(&s)
	if !defines || h.mark != "=" {
		return defines
	}
	// "a = 4" and "a = [b, c]" are such lines, but "A=5[3,4]" and "A=[[3,5],[2]]" are whole trees.
	word := s.Word()
	s.SkipSpace()
	if word != "" {
		return !s.AtBracket()
	}
	line := s.Text[s.At:statements(s.Text)[0].end]
	return strings.Count(line, "[")+strings.Count(line, "(") == 1 && !strings.Contains(line, "=")
}

// opensWithLetterRow reports whether a text's first line is one word, such as ABCD, and its second defines a node.
func opensWithLetterRow(text string) bool {
	s := tree.Scanner{Text: text}
	word := s.Word()
	s.SkipSpace()
	space := text[len(word):s.At]
	return tree.IsWord(word) && strings.Contains(space, "\n") && definesNode(s.Text[s.At:])
}

// nodeLines reads a tree that is written a node a line, in any order.
func (r *reader) nodeLines() (tree.Draft, error) {
	var g graph
	lines := statements(r.text)
	first := strings.TrimSpace(r.text[lines[0].start:lines[0].end])
	if !definesNode(first) {
		lines = lines[1:]
	}
	for _, line := range lines {
		d, err := nodeLineDraft(tree.Scanner{Text: r.text[:line.end], At: line.start})
		if err != nil {
			return d, err
		}
		if len(d.Children) == 1 && d.Children[0].Link && isRootWord(d.Name) {
			g.root = &d.Children[0]
		} else if err := g.define(d); err != nil {
			return d, err
		}
	}
	// Some courses list the nodes' letters on a first line.
	if !definesNode(first) && !isLetterRow(first, g.defines) {
		return tree.Draft{}, errForm
	}
	return g.unfold(r)
}

func nodeLineDraft(s tree.Scanner) (tree.Draft, error) {
	h, defines := readHeading(&s)
	if !defines {
		return h.Draft, h.Errorf("a line gives a node's children, as in a: b c, or its value, as in b = 4")
	}
	if _, isBound := tree.ParseBound(h.Name); isBound {
		return h.Draft, namedByNumber(h.Name, h.At)
	}
	if err := h.SetName(h.Name, h.At); err != nil {
		return h.Draft, err
	}
	afterHeading := s
	word := s.Word()
	s.SkipSpace()
	assigns := h.mark == "=" || h.mark == ""
	oneWord := word != "" && s.Peek() == tree.EndOfText
	isValue := assigns || !tree.IsWord(word)
	bracketed := s.AtBracket() && isWholeList(s)
	switch {
	case oneWord && isValue && !h.Typed:
		err := h.SetLeaf(word, afterHeading.At)
		return h.Draft, err
	case bracketed && word == "", bracketed && !h.Typed && h.SetType(word):
		h.Round = s.Peek() == '(' && !h.Typed
		return tree.DraftChildren(s, h.Draft, true, true)
	case assigns:
		return h.Draft, tree.ErrorAt(afterHeading.At, "give %s one value, or list its children after a colon", h.Name)
	}
	return tree.DraftChildren(afterHeading, h.Draft, false, true)
}

// isWholeList reports whether the bracket that comes next closes only at the end of the text, or never.
func isWholeList(s tree.Scanner) bool {
	open := 0
	for i, r := range s.Text[s.At:] {
		if tree.CloserOf(r) != 0 {
			open++
		} else if tree.IsCloser(r) {
			open--
		}
		if open == 0 {
			return strings.TrimSpace(s.Text[s.At+i+1:]) == ""
		}
	}
	return true
}

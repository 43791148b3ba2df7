package tree

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxName is the most characters that a node's name can have.
const MaxName = 24

// reserved holds the words that mean something else in a tree or in a typed answer.
var reserved = []string{"max", "min", "chance", "inf", "infinity", "nan", "none", "null", "and", "is", "pruned"}

// OutsideName reports whether r is a character that no name can have.
func OutsideName(r rune) bool {
	return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// CheckName says why a word cannot name a node, or returns nil. No valid name can be mistaken for a number, or for the
// punctuation of a typed answer.
func CheckName(name string) error {
	first, _ := utf8.DecodeRuneInString(name)
	switch {
	case !unicode.IsLetter(first) || strings.ContainsFunc(name, OutsideName):
		return fmt.Errorf("%.30q cannot be a name: start with a letter, and go on with letters, digits or _", name)
	case utf8.RuneCountInString(name) > MaxName:
		return errors.New("this name is longer than the limit of 24 characters")
	case slices.Contains(reserved, fold(name)):
		return fmt.Errorf("%q cannot be a name, since it has a meaning of its own in trees or answers", name)
	}
	return nil
}

func fold(name string) string { return strings.ToLower(name) }

// CopyName returns the name of a node's n-th copy, such as e_2.
func CopyName(name string, n int) string {
	suffix := "_" + strconv.Itoa(n)
	return fmt.Sprintf("%.*s%s", MaxName-len(suffix), name, suffix)
}

// setNames labels the nodes. names is by node, with "" where none was given. An unnamed node keeps its default label,
// unless that is another node's name: then a leaf gets a label such as L1_2, and an inner node unused letters.
func (s *Shape) setNames(names []string) {
	taken := map[string]int{}
	for _, name := range names {
		taken[fold(name)]++
	}
	spare := int32(len(s.Inner))
	s.byName = map[string][]NodeID{}
	for i, name := range names {
		id := NodeID(i)
		usual := s.defaultLabel(id)
		switch uses := taken[fold(usual)]; {
		case name == usual && uses == 1, name == "" && uses == 0:
			names[id] = ""
			continue
		case name == "":
			for n := 2; name == "" || taken[fold(name)] > 0 || CheckName(name) != nil; n++ {
				name = CopyName(usual, n)
				if s.Nodes[id].Type != Leaf {
					name = letters(spare)
					spare++
				}
			}
		}
		names[id] = name
		s.byName[fold(name)] = append(s.byName[fold(name)], id)
	}
	if len(s.byName) > 0 {
		s.names = names
	}
}

// Named reports whether any node has a name in place of its default label.
func (s *Shape) Named() bool { return s.names != nil }

// name returns a node's own name, or "" if it has its default label.
func (s *Shape) name(id NodeID) string {
	if s.names == nil {
		return ""
	}
	return s.names[id]
}

// Label returns a node's name. By default that is A, B … Z, AA … for an inner
// node and L1, L2 … for a leaf. No two nodes have the same label.
func (s *Shape) Label(id NodeID) string {
	if name := s.name(id); name != "" {
		return name
	}
	return s.defaultLabel(id)
}

// LeafLabel returns the label of a leaf.
func (s *Shape) LeafLabel(leaf LeafID) string { return s.Label(s.Leaves[leaf]) }

func (s *Shape) defaultLabel(id NodeID) string {
	n := &s.Nodes[id]
	if n.Type == Leaf {
		return "L" + strconv.Itoa(int(n.FirstLeaf)+1)
	}
	return letters(n.ordinal)
}

// letters returns an inner node's default label: A for 0, B for 1, Z for 25, AA for 26.
func letters(ordinal int32) string {
	label := ""
	for rest := ordinal + 1; rest > 0; rest = (rest - 1) / 26 {
		label = string('A'+(rest-1)%26) + label
	}
	return label
}

// Find returns the node, inner or leaf, that has the label, or false if there is none. Letter case matters only between
// names that differ in nothing else.
func (s *Shape) Find(label string) (NodeID, bool) {
	return s.find(label, func(Type) bool { return true })
}

// FindInner is Find among the inner nodes.
func (s *Shape) FindInner(label string) (NodeID, bool) {
	return s.find(label, func(t Type) bool { return t != Leaf })
}

// FindLeaf is Find among the leaves.
func (s *Shape) FindLeaf(label string) (LeafID, error) {
	if id, found := s.find(label, func(t Type) bool { return t == Leaf }); found {
		return s.Nodes[id].FirstLeaf, nil
	}
	first, last := s.LeafLabel(0), s.LeafLabel(LeafID(len(s.Leaves)-1))
	if s.Named() {
		return 0, fmt.Errorf("there is no leaf %.30q: from the left, the leaves run from %s to %s", label, first, last)
	}
	return 0, fmt.Errorf("there is no leaf %.30q: the leaves are %s to %s", label, first, last)
}

func (s *Shape) find(label string, wanted func(Type) bool) (NodeID, bool) {
	if id := s.findDefault(label); id != NoNode && s.name(id) == "" && wanted(s.Nodes[id].Type) {
		return id, true
	}
	found, matches := NoNode, 0
	for _, id := range s.byName[fold(label)] {
		if !wanted(s.Nodes[id].Type) {
			continue
		}
		if s.names[id] == label {
			return id, true
		}
		found = id
		matches++
	}
	if matches != 1 {
		return NoNode, false
	}
	return found, true
}

// findDefault returns the node whose default label this is, or NoNode.
func (s *Shape) findDefault(label string) NodeID {
	label = fold(label)
	if digits, ok := strings.CutPrefix(label, "l"); ok && digits != "" && allDigits(digits) {
		number, err := strconv.Atoi(digits)
		isLeaf := err == nil && 1 <= number && number <= len(s.Leaves)
		if !isLeaf || s.byName[label] != nil {
			return NoNode
		}
		return s.Leaves[number-1]
	}
	ordinal := 0
	for _, letter := range label {
		ordinal = ordinal*26 + int(letter-'a') + 1
		if letter < 'a' || letter > 'z' || ordinal > len(s.Inner) {
			return NoNode
		}
	}
	if ordinal == 0 {
		return NoNode
	}
	return s.Inner[ordinal-1]
}

// AppendLeaves appends a set of leaves as records spell it: "L4, L5" or "none".
func (s *Shape) AppendLeaves(dst []byte, set LeafSet) []byte {
	if set == (LeafSet{}) {
		return append(dst, "none"...)
	}
	for leaf := range set.All() {
		if s.names == nil {
			dst = leafLabels[leaf].appendTo(dst)
		} else {
			dst = append(append(dst, s.LeafLabel(leaf)...), ", "...)
		}
	}
	return dst[:len(dst)-2]
}

// ListLeaves lists leaves' labels for a reader, or returns "none". A run of four or more neighbouring leaves with
// default labels is shortened: "L2, L5–L9".
func (s *Shape) ListLeaves(leaves []LeafID) string {
	if len(leaves) == 0 {
		return "none"
	}
	plain := func(i int) bool { return s.name(s.Leaves[leaves[i]]) == "" }
	runsOn := func(i int) bool { return leaves[i+1] == leaves[i]+1 && plain(i) && plain(i+1) }
	var parts []string
	for start := 0; start < len(leaves); {
		end := start
		for end+1 < len(leaves) && runsOn(end) {
			end++
		}
		if end-start < 3 {
			end = start
			parts = append(parts, s.LeafLabel(leaves[start]))
		} else {
			parts = append(parts, s.LeafLabel(leaves[start])+"–"+s.LeafLabel(leaves[end]))
		}
		start = end + 1
	}
	return strings.Join(parts, ", ")
}

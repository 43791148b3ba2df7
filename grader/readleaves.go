package grader

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gametree/question"
	"gametree/tree"
)

var (
	noLeaves  = pattern(`^(?:|none|nil|nothing|empty|∅|ø|no (?:leaf|leaves|pruning))(?: (?:is |are )?pruned)?$`)
	leafWord  = pattern(`\b(?:leaf|l)[ _]?(\d)`)
	leafLabel = pattern(`(\d)l(\d)`)
	leafRun   = pattern(`(l\d+)(?: ?(?:-|\.\.+|…|to) ?l|(?:-|\.\.+|…| to ))(\d+)`)
)

// readLeaves reads a set of leaves. Labels are certain. Bare numbers may be
// values or positions, and are taken only if one reading is possible or both agree.
func readLeaves(t *tree.Tree, text string) (question.Answer, error) {
	if text = unwrap(text); noLeaves().MatchString(text) {
		return question.Leaves{}, nil
	}
	text = leafWord().ReplaceAllString(strings.TrimLeft(strings.TrimPrefix(text, "leaves"), " :"), "l$1")
	for range 2 { // matches cannot overlap, and in l1l2l3 they would
		text = leafLabel().ReplaceAllString(text, "$1 l$2")
	}
	var labelled tree.LeafSet
	var bare []tree.Value
	parts := items(leafRun().ReplaceAllString(text, "$1:l$2"))
	for _, item := range parts {
		if value, err := tree.ParseValue(item); err == nil {
			bare = append(bare, value)
			continue
		}
		first, last, err := readRun(t.Shape, item)
		if err != nil {
			return nil, err
		}
		labelled.AddRun(first, last)
	}
	if len(parts) == 0 {
		return nil, errors.New("it names no leaves")
	}
	if len(bare) == 0 {
		return question.Leaves{LeafSet: labelled}, nil
	}
	return resolve(t, labelled, bare)
}

// readRun reads "l4" or "l4:l6".
func readRun(s *tree.Shape, item string) (first, last tree.LeafID, err error) {
	from, to, run := strings.Cut(strings.ToUpper(item), ":")
	if !strings.HasPrefix(from, "L") {
		return 0, 0, fmt.Errorf("%.20q is not a leaf's label", item)
	}
	if first, err = s.FindLeaf(from); err != nil || !run {
		return first, first, err
	}
	last, err = s.FindLeaf(to)
	return min(first, last), max(first, last), err
}

func resolve(t *tree.Tree, labelled tree.LeafSet, bare []tree.Value) (question.Answer, error) {
	byValue, byPosition := labelled, labelled
	values, positions := true, true
	var repeated *tree.Value
	for i, number := range bare {
		holders := 0
		for leaf := range tree.LeafID(len(t.Leaves)) {
			if t.Known(leaf) && t.Values[leaf] == number {
				byValue.Add(leaf)
				holders++
			}
		}
		again := slices.Contains(bare[:i], number)
		if values = values && (holders > 1 || holders == 1 && !again); holders > 1 {
			repeated = &bare[i]
		}
		position, whole := number.Int()
		if positions = positions && whole && !again && position >= 1 && position <= len(t.Leaves); positions {
			byPosition.Add(tree.LeafID(position - 1))
		}
	}
	switch {
	case values && repeated != nil:
		return nil, fmt.Errorf("more than one leaf has the value %s; use labels", repeated.Display())
	case values && positions && byValue != byPosition:
		return nil, fmt.Errorf("as values it means %s, and as positions %s; use labels", byValue, byPosition)
	case values && len(bare) == 1 && bare[0] == tree.Int(0) && labelled.Len() == 0:
		return nil, fmt.Errorf("0 could mean none or the leaf %s; use labels or none", byValue)
	case values:
		return question.Leaves{LeafSet: byValue}, nil
	case positions:
		return question.Leaves{LeafSet: byPosition}, nil
	}
	return nil, errors.New("the numbers are neither all values of leaves nor all positions; use labels")
}

package solver

import (
	"slices"

	"gametree/tree"
)

// AtChance says what a line of play does at a chance node, where nobody chooses.
type AtChance uint8

// The two conventions.
const (
	StopAtChance  AtChance = iota // the line ends there
	ThroughChance                 // a line goes on through each outcome
)

// BestLines returns, from the left, every line of best play as a student with
// the mistake finds them. Each starts at the root. The leaves are all known.
func BestLines(t *tree.Tree, rules Rules, m Mistake, atChance AtChance) ([][]tree.NodeID, error) {
	gives, err := givers(t, rules, m)
	if err != nil {
		return nil, err
	}
	var lines [][]tree.NodeID
	var extend func(line []tree.NodeID)
	extend = func(line []tree.NodeID) {
		id := line[len(line)-1]
		n := &t.Nodes[id]
		if n.Type == tree.Leaf || n.Type == tree.Chance && atChance == StopAtChance {
			lines = append(lines, slices.Clone(line))
			return
		}
		for i := range int(n.Children) {
			if n.Type == tree.Chance || gives(id, n.Child(i)) {
				extend(append(line, n.Child(i)))
			}
		}
	}
	extend([]tree.NodeID{tree.Root})
	return lines, nil
}

// givers returns a test of whether a move is one that best play can take.
func givers(t *tree.Tree, rules Rules, m Mistake) (func(parent, child tree.NodeID) bool, error) {
	if m == BoundAsValue && rules.Search == AlphaBeta && !t.HasChance {
		values := ValuesAs(t, rules, m)
		return func(parent, child tree.NodeID) bool { return values[child] == values[parent] }, nil
	}
	tr := newTrace(t, rules, m)
	plain := tr.method.plain()
	tr.method, tr.quiet = plain, true
	return func(parent, child tree.NodeID) bool { return plain.gives(tr, parent, child) }, tr.run()
}

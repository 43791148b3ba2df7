package notation

import (
	"fmt"
	"slices"
	"strings"

	"gametree/tree"
)

// BranchingError refuses a plain list of leaves when Options.Branching is empty, or gives another number of leaves.
type BranchingError struct {
	Leaves int
	Given  []int
	Fits   [][]int // some branchings that give this number of leaves
}

func (e *BranchingError) Error() string {
	if len(e.Given) == 0 {
		return fmt.Sprintf("these %d leaves need a branching to make a tree, or brackets", e.Leaves)
	}
	given := strings.ReplaceAll(strings.Trim(fmt.Sprint(e.Given), "[]"), " ", ",")
	return fmt.Sprintf("a branching of %s does not give %d leaves", given, e.Leaves)
}

// startsWithLeaf reports whether a text opens with a number, an infinity or a ?, and has no brackets.
func startsWithLeaf(text string) bool {
	word := (&tree.Scanner{Text: text}).Word()
	_, isBound := tree.ParseBound(word)
	return (isBound || word == string(tree.Hidden)) && !strings.ContainsAny(text, "[](){}:=")
}

// bareLeaves reads leaves with no brackets at all, such as a row or column of a spreadsheet.
func (r *reader) bareLeaves(s tree.Scanner) (tree.Draft, error) {
	s.Text = strings.ReplaceAll(s.Text, ";", " ")
	d, err := tree.DraftChildren(s, tree.Draft{}, false, false)
	if err != nil {
		return d, err
	}
	if len(d.Children) == 1 {
		return d, tree.ErrorAt(s.At, "a tree starts with a bracket, as in [[3,5],[2,8,1]]")
	}
	return r.group(d)
}

// onePly handles a root that has only leaves. It groups the leaves if a branching was given, and otherwise adds a note
// if some branching would make a deeper tree. A root with a name is returned as it is.
func (r *reader) onePly(d tree.Draft) (tree.Draft, error) {
	if d.Name != "" {
		return d, nil
	}
	if len(r.Branching) > 0 {
		return r.group(d)
	}
	if deeper := branchings(len(d.Children)); deeper != nil {
		text := fmt.Sprintf("this is read as one ply, a root with %d leaves", len(d.Children))
		r.notes = append(r.notes, Note{text, deeper})
	}
	return d, nil
}

// group puts the leaves of a one-ply draft under the levels that the branching gives.
func (r *reader) group(d tree.Draft) (tree.Draft, error) {
	nodes := d.Children
	levels := levelsFor(len(nodes), r.Branching)
	if levels == nil {
		return d, &BranchingError{len(nodes), r.Branching, append(branchings(len(nodes)), []int{len(nodes)})}
	}
	size := len(nodes)
	for _, branching := range slices.Backward(levels) {
		var parents []tree.Draft
		for children := range slices.Chunk(nodes, branching) {
			parents = append(parents, tree.Draft{Children: children})
		}
		nodes, size = parents, size+len(parents)
		if size > tree.MaxNodes {
			return d, tree.ErrTooManyNodes
		}
	}
	r.grouped = true
	return nodes[0], nil
}

// levelsFor returns the children per node at each level, or nil if the branching does not give that many leaves. A
// single number is repeated as needed: 8 leaves and [2] give [2 2 2].
func levelsFor(leaves int, branching []int) []int {
	if len(branching) == 0 || slices.Min(branching) < 1 {
		return nil
	}
	levels := slices.Clone(branching)
	for i := 0; i < len(levels); i++ {
		if leaves%levels[i] != 0 {
			return nil
		}
		leaves /= levels[i]
		if len(branching) == 1 && branching[0] > 1 && leaves > 1 {
			levels = append(levels, branching[0])
		}
	}
	if leaves != 1 {
		return nil
	}
	return levels
}

// branchings suggests values of Options.Branching that make two plies or more of so many leaves: [2] and [4] for 16. If
// no single number fits, it returns up to four pairs, as [2 3] and [3 2] for 6, or nil.
func branchings(leaves int) [][]int {
	var uniform, mixed [][]int
	for b := 2; b*b <= leaves; b++ {
		if levelsFor(leaves, []int{b}) != nil {
			uniform = append(uniform, []int{b})
		}
		if leaves%b == 0 && len(mixed) < 4 && leaves <= tree.SetLeaves {
			mixed = append(mixed, []int{b, leaves / b}, []int{leaves / b, b})
		}
	}
	if uniform != nil {
		return uniform
	}
	return mixed
}

package tree_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gametree/internal/treetest"
	"gametree/tree"
)

func TestLabels(t *testing.T) {
	ragged := treetest.Parse(t, "[[[1,2],3],4,[5]]")
	var got []string
	for id := range ragged.Nodes {
		got = append(got, ragged.Label(tree.NodeID(id)))
	}
	if diff := cmp.Diff([]string{"A", "B", "L4", "C", "D", "L3", "L5", "L1", "L2"}, got); diff != "" {
		t.Error(diff)
	}
	wide := tree.Build(tree.Levels(tree.Max, 800, 1), tree.Max)
	for ordinal, label := range map[int]string{25: "Z", 26: "AA", 52: "BA", 701: "ZZ", 702: "AAA"} {
		found, _ := wide.FindInner(strings.ToLower(label))
		if wide.Label(wide.Inner[ordinal]) != label || found != wide.Inner[ordinal] {
			t.Errorf("inner node %d is not %s", ordinal, label)
		}
	}
}

func TestFindMindsCaseOnlyWhereItMust(t *testing.T) {
	named := treetest.Parse(t, "Top[pq[Pq=1,2],[Leaf=3,4]]")
	for typed, want := range map[string]string{
		"top": "Top", "LEAF": "Leaf", "pq": "pq", "Pq": "Pq", "c": "C", "l2": "L2",
		"PQ": "", "A": "", "L3": "", "L5": "", "": "",
	} {
		got := ""
		if id, found := named.Find(typed); found {
			got = named.Label(id)
		}
		if got != want {
			t.Errorf("%q finds %q, want %q", typed, got, want)
		}
	}
	if leaf, err := named.FindLeaf("PQ"); leaf != 0 || err != nil {
		t.Errorf("among the leaves, PQ finds %d, %v", leaf, err)
	}
}

func TestLeavesAreListedByLabel(t *testing.T) {
	leaves := []tree.LeafID{0, 2, 3, 4, 6, 7, 8, 9}
	for typed, want := range map[string][2]string{
		"[0,1,2,3,4,5,6,7,8,9]":   {"L1, L3, L4, L5, L7–L10", "L1, L3, L4, L5, L7, L8, L9, L10"},
		"[0,1,2,3,4,5,6,7,z=8,9]": {"L1, L3, L4, L5, L7, L8, z, L10", "L1, L3, L4, L5, L7, L8, z, L10"},
	} {
		shape := treetest.Parse(t, typed).Shape
		got := [2]string{shape.ListLeaves(leaves), string(shape.AppendLeaves(nil, tree.SetOf(leaves...)))}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

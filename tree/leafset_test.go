package tree_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gametree/tree"
)

func TestALeafSetAgreesWithAList(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var set tree.LeafSet
		var list []tree.LeafID
		span := 1 + rng.IntN(tree.SetLeaves)
		for range rng.IntN(4) {
			first := rng.IntN(span)
			last := first + rng.IntN(span-first)
			set.AddRun(tree.LeafID(first), tree.LeafID(last))
			for leaf := first; leaf <= last; leaf++ {
				list = append(list, tree.LeafID(leaf))
			}
		}
		slices.Sort(list)
		list = slices.Compact(list)
		if got := slices.Collect(set.All()); !slices.Equal(got, list) || set.Len() != len(list) {
			t.Fatalf("the set of %v holds %v, and counts %d", list, got, set.Len())
		}
		for leaf := range tree.LeafID(tree.SetLeaves) {
			if set.Has(leaf) != slices.Contains(list, leaf) {
				t.Fatalf("the set of %v is wrong about %d", list, leaf)
			}
		}
		for i, leaf := range list {
			if set.Nth(i) != tree.SetOf(leaf) {
				t.Fatalf("leaf %d of %v is given as %v", i, list, slices.Collect(set.Nth(i).All()))
			}
		}
		if set.Nth(len(list)).Len() > 0 {
			t.Fatalf("the set of %v has a leaf past its last", list)
		}
	}
}

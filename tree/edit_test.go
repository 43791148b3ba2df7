package tree_test

import (
	"fmt"
	"slices"
	"testing"

	"gametree/internal/treetest"
	"gametree/tree"
)

func TestEdits(t *testing.T) {
	for _, c := range []struct{ before, edit, label, want string }{
		{"[[3,5],2]", "grow", "B", "[[3,5,0],2]"},
		{"[[3,5],z=2]", "grow", "z", "[[3,5],z[2,0]]"},
		{"chance[1/4:1,3/4:2]", "grow", "A", "chance[1,2,0]"},
		{"chance[1/4:1,3/4:2]", "grow", "L1", "chance[1/4:[1,0],3/4:2]"},
		{"[(1,2),(3,4)]", "grow", "L2", "[(1,2),[(3,4),(0,0)]]"},
		{"[[3,5],max[2]]", "remove", "B", "[max[2]]"},
		{"[P[3],2]", "remove", "L1", "[P=0,2]"},
		{"chance[1/4:1,3/4:2]", "remove", "L1", "chance[2]"},
		{"[1]", "remove", "L1", "a tree needs a root with a child"},
		{"chance[1/4:p=1,3/4:2]", "x", "p", "chance[1/4:p=x,3/4:2]"},
		{"[1,2]", "Q[3,[4]]", "L2", "[1,Q[3,[4]]]"},
		{"[p=1,2]", "p=3", "L2", "two nodes are named p; an answer could not tell them apart"},
		{"[(1,2),(3,4)]", "5", "L1", "every leaf of this tree needs a payoff for each player"},
		{"nim:2", "7", "L1", "[[7],1]"},
	} {
		before := treetest.Parse(t, c.before)
		spelled := before.String()
		id, _ := before.Find(c.label)
		edit := map[string]func(tree.NodeID) (*tree.Tree, error){"grow": before.Grow, "remove": before.Remove}[c.edit]
		if edit == nil {
			edit = func(id tree.NodeID) (*tree.Tree, error) { return before.Replace(id, c.edit) }
		}
		after, err := edit(id)
		got := fmt.Sprint(err)
		if err == nil {
			got = after.String()
		}
		if got != c.want || before.String() != spelled {
			t.Errorf("%s, %s at %s: got %s, want %s", c.before, c.edit, c.label, got, c.want)
		}
	}
}

func TestReorderedKeepsWhatNodesCarry(t *testing.T) {
	for before, want := range map[string]string{
		"[B=5[3,x],chance[1/4:z=1,3/4:2]]": "[chance C[3/4:L4=2,1/4:z=1],B=5[L2=x,L1=3]]",
		"[(1,2),(3,4),(5,6)]":              "[L3=(5,6),(3,4),L1=(1,2)]",
		"nim:2":                            "[L2=1,[L1=-1]]",
	} {
		original := treetest.Parse(t, before)
		mirrored, origin := original.Reordered(func(id tree.NodeID) []tree.NodeID {
			var children []tree.NodeID
			for i := range int(original.Nodes[id].Children) {
				children = append(children, original.Nodes[id].Child(i))
			}
			slices.Reverse(children)
			return children
		})
		if mirrored.String() != want {
			t.Errorf("%s: got %s, want %s", before, mirrored, want)
		}
		for id, old := range origin {
			found, _ := mirrored.Find(original.Label(old))
			if int(found) != id || original.HasPositions() && mirrored.Move(found) != original.Move(old) {
				t.Errorf("%s: %s is lost", before, original.Label(old))
			}
		}
	}
}

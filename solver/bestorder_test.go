package solver_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/solver"
	"gametree/tree"
)

// arrangements spells a subtree with its children in every order, at every level.
func arrangements(game *tree.Tree, id tree.NodeID) []string {
	n := &game.Nodes[id]
	if n.Type == tree.Leaf {
		return []string{game.Values[n.FirstLeaf].String()}
	}
	var all []string
	var extend func(texts []string, used int)
	extend = func(texts []string, used int) {
		if len(texts) == int(n.Children) {
			all = append(all, n.Type.String()+"["+strings.Join(texts, ",")+"]")
		}
		for i := range int(n.Children) {
			if used&(1<<i) == 0 {
				for _, text := range arrangements(game, n.Child(i)) {
					extend(append(texts, text), used|1<<i)
				}
			}
		}
	}
	extend(nil, 0)
	return all
}

// drawSmall returns a tree of up to eight leaves, which is often deep.
func drawSmall(t *rapid.T) *tree.Tree {
	values := rapid.SampledFrom(strings.Fields("0 1 2 3 4 5 6 7 8 9 inf -inf"))
	var node func(leaves int) string
	node = func(leaves int) string {
		if leaves == 1 {
			return values.Draw(t, "value")
		}
		var children []string
		for left := leaves; left > 0; {
			share := left
			if len(children) < 2 {
				share = rapid.IntRange(1, min(left, leaves-1)).Draw(t, "share")
			}
			children, left = append(children, node(share)), left-share
		}
		return "[" + strings.Join(children, ",") + "]"
	}
	root := rapid.SampledFrom([]string{"", "min"}).Draw(t, "root")
	return treetest.Parse(t, root+node(rapid.IntRange(4, 8).Draw(t, "n")))
}

func TestBestOrderAgreesWithSearchingEveryOrder(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := drawSmall(t), drawRules(t)
		rules.Window = drawWindow(t)
		least := len(game.Leaves)
		for _, text := range arrangements(game, tree.Root) {
			moved := treetest.Parse(t, text)
			least = min(least, len(moved.Leaves)-solver.Work(moved, rules, solver.NoMistake).Pruned.Len())
		}
		_, fewest, err := solver.BestOrder(game, rules)
		if err != nil || fewest != least {
			t.Fatalf("%s: got %d (%v), want %d", game, fewest, err, least)
		}
	})
}

func TestBestOrderReachesItsCount(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := drawTree(t), drawRules(t)
		order, fewest, _ := solver.BestOrder(game, rules)
		moved, _ := order.Apply(game)
		want := solve(t, moved, rules)
		if len(want.Evaluated) != fewest || order.Cost(game, rules) != fewest {
			t.Fatalf("%s reads %d and costs %d, want %d", moved, len(want.Evaluated), order.Cost(game, rules), fewest)
		}
		got, err := solver.SolveOrdered(game, rules, order)
		if err != nil || !slices.Equal(labels(got, got.Evaluated), labels(want, want.Evaluated)) {
			t.Fatalf("%s is searched otherwise through its ordering (%v)", moved, err)
		}
		again, err := solver.OrderingOf(game.Shape, order.Leaves(game.Shape))
		if err != nil || !slices.Equal(again, order) {
			t.Fatalf("%s: its leaves give the ordering %v (%v), want %v", moved, again, err, order)
		}
	})
}

func TestBestOrderWorkedByHand(t *testing.T) {
	// The first move needs its 3 leaves and the third 1. The second is refuted by all of [2,1,1].
	game := treetest.Parse(t, "[[8,7,3],[[9,1,6],[2,1,1],[6,5,2]],[2,1,3]]")
	if _, fewest, err := solver.BestOrder(game, solver.Rules{}); err != nil || fewest != 7 {
		t.Errorf("got %d, %v", fewest, err)
	}
	// MIN's best reply has three leaves, but the single 4 refutes the move as well.
	game = treetest.Parse(t, "[5,[[1,2,3],4]]")
	order, fewest, _ := solver.BestOrder(game, solver.Rules{})
	if got := order.Leaves(game.Shape); fewest != 2 || !slices.Equal(got, []tree.LeafID{0, 4, 1, 2, 3}) {
		t.Errorf("got %d by %v", fewest, got)
	}
	if _, _, err := solver.BestOrder(treetest.Parse(t, "[1,2,3,4,5,6,7,8,9]"), solver.Rules{}); err == nil {
		t.Error("nine children were not refused")
	}
}

func TestAListOfLeavesThatIsNoOrdering(t *testing.T) {
	shape := treetest.Parse(t, "[[3,5],[2,8]]").Shape
	for want, leaves := range map[string][]tree.LeafID{
		"under C must stay together": {0, 2, 1, 3},
		"L2 is listed twice":         {0, 1, 1, 3},
		"L4 is missing":              {0, 1, 2},
	} {
		if _, err := solver.OrderingOf(shape, leaves); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %s", leaves, err, want)
		}
	}
}

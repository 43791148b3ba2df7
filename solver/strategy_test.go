package solver_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/solver"
	"gametree/tree"
)

func TestStrategiesWorkedByHand(t *testing.T) {
	game := treetest.Parse(t, "[[[3,1],[5,4]],[[2,0],[9,8]]]")
	spell := func(sets ...tree.LeafSet) (texts []string) {
		for _, set := range sets {
			texts = append(texts, string(game.AppendLeaves(nil, set)))
		}
		return texts
	}
	// After 3, either of 5 and 4 is good enough.
	if got := spell(bestStrategies(game)...); !slices.Equal(got, []string{"L1, L3", "L1, L4"}) {
		t.Errorf("the best are %q", got)
	}
	if !solver.SeveralBestStrategies(game) {
		t.Error("only one best strategy is found")
	}
	if got := spell(solver.BestStrategy(game, solver.NoMistake)); got[0] != "L1, L3" {
		t.Errorf("the first is %q", got)
	}
	if got := len(allStrategies(game, tree.Root)); got != 8 {
		t.Errorf("%d strategies", got)
	}
	for want, set := range map[string]tree.LeafSet{
		"MIN can move from B to E, and the set does not cover that move.": tree.SetOf(0),
		"MAX chooses one move at D, but the set takes both L1 and L2.":    tree.SetOf(0, 1, 2),
		"A strategy has at least one leaf.":                               {},
	} {
		if fault, ok := solver.CheckStrategy(game.Shape, set); ok || fault.Explain(game.Shape) != want {
			t.Errorf("%s: got %s", spell(set), fault.Explain(game.Shape))
		}
	}
}

func TestStrategiesAgreeWithTestingEverySet(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	treetest.Check(t, func(t *rapid.T) {
		game := drawSmall(t)
		all, best := allStrategies(game, tree.Root), bestStrategies(game)
		if solver.SeveralBestStrategies(game) != (len(best) > 1) {
			t.Fatalf("%s has %d best strategies", game, len(best))
		}
		for bits := range uint64(1) << len(game.Leaves) {
			set := tree.SetOfBits(bits)
			_, ok := solver.CheckStrategy(game.Shape, set)
			isBest := ok && game.Values[solver.Guarantee(game, set)] == plainMinimax(game, tree.Root)
			if ok != slices.Contains(all, set) || isBest != slices.Contains(best, set) {
				t.Fatalf("%s: the set %b is a strategy: %t, a best one: %t", game, bits, ok, isBest)
			}
		}
		if !slices.Contains(best, solver.BestStrategy(game, solver.NoMistake)) ||
			!slices.Contains(all, solver.RandomStrategy(game.Shape, game.Top, rng)) {
			t.Fatalf("%s: a strategy is not among those listed", game)
		}
	})
}

func TestBestLines(t *testing.T) {
	for _, c := range []struct {
		tree    string
		mistake solver.Mistake
		want    string
	}{
		{"[[3,5],[2,8,1]]", solver.NoMistake, "[[A B L1]]"},
		{"[[3,5],[2,8,1]]", solver.PlayersSwapped, "[[A B L2]]"},
		{"[[3,3],[9,3],[3,1]]", solver.NoMistake, "[[A B L1] [A B L2] [A C L4]]"},
		{"[chance[min[4,6],8],5]", solver.NoMistake, "[[A B]]"},
		{"[chance[1,2],5]", solver.NoMistake, "[[A L3]]"},
	} {
		game := treetest.Parse(t, c.tree)
		lines, err := solver.BestLines(game, solver.Rules{}, c.mistake)
		got := make([][]string, len(lines))
		for i, line := range lines {
			for _, id := range line {
				got[i] = append(got[i], game.Label(id))
			}
		}
		if err != nil || fmt.Sprint(got) != c.want {
			t.Errorf("%s: got %v (%v), want %s", c.tree, got, err, c.want)
		}
	}
}

// allStrategies returns every strategy of the root's player in a subtree.
func allStrategies(game *tree.Tree, id tree.NodeID) (all []tree.LeafSet) {
	n := &game.Nodes[id]
	if n.Type == tree.Leaf {
		return []tree.LeafSet{tree.SetOf(n.FirstLeaf)}
	}
	for i := range int(n.Children) {
		below := allStrategies(game, n.Child(i))
		if n.Type == game.Top || i == 0 {
			all = append(all, below...)
			continue
		}
		var joined []tree.LeafSet
		for _, earlier := range all {
			for _, later := range below {
				joined = append(joined, earlier.Differences(later))
			}
		}
		all = joined
	}
	return all
}

// bestStrategies returns the strategies that have no leaf worse than the value of the tree.
func bestStrategies(game *tree.Tree) []tree.LeafSet {
	value := plainMinimax(game, tree.Root)
	worse := func(leaf tree.LeafID) bool {
		return game.Values[leaf] != value && game.Values[leaf].Less(value) == (game.Top == tree.Max)
	}
	return slices.DeleteFunc(allStrategies(game, tree.Root), func(set tree.LeafSet) bool {
		return slices.ContainsFunc(slices.Collect(set.All()), worse)
	})
}

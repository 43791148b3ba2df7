package solver_test

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/solver"
	"gametree/tree"
)

// The sweep works in machine words until a term outgrows them, and expected always in big fractions.
func TestExpectedValuesAgreeWithBigFractions(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game := treetest.Parse(t, "[chance[[0,0],[0,chance[0,0,0]]],chance[0,[0,0]]]")
		reach := rapid.SampledFrom([]int{3, 50_000, 1 << 31, 1 << 50}).Draw(t, "reach")
		for leaf := range game.Values {
			game.Values[leaf] = tree.Int(rapid.IntRange(-reach, reach).Draw(t, "leaf"))
		}
		game.Weights = make([]*big.Rat, len(game.Nodes))
		for _, id := range game.Inner {
			if n := game.Nodes[id]; n.Type == tree.Chance && n.Children == 2 {
				whole := rapid.Int64Range(2, int64(reach)).Draw(t, "denominator")
				game.Weights[n.First], game.Weights[n.First+1] = big.NewRat(1, whole), big.NewRat(whole-1, whole)
			}
		}
		want, unweighted := expected(game, tree.Root), game.Clone()
		unweighted.Weights = nil
		swapped, _ := tree.Parse(game.String(), tree.Min)
		for m, same := range map[solver.Mistake]*tree.Tree{
			solver.NoMistake: game, solver.PlayersSwapped: swapped, solver.Unweighted: unweighted,
		} {
			if got, err := solver.ExpectedAs(game, m); err != nil || got.Cmp(expected(same, tree.Root)) != 0 {
				t.Fatalf("%s with %q is worth %v, not %v (%v)", game, m, expected(same, tree.Root), got, err)
			}
		}
		tied := expected(game, game.Inner[1]).Cmp(expected(game, game.Inner[2])) == 0
		if solver.OneBestMove(game, solver.Rules{}) == tied {
			t.Fatalf("%s: OneBestMove says %v", game, tied)
		}
		if err := solver.CrossCheck(game, solver.Rules{}); err != nil {
			t.Fatal(err)
		}
		bounded := solver.Rules{Bounds: solver.LimitsOf(tree.Int(-reach), tree.Int(reach))}
		if got := solve(t, game, bounded).Value(); got.Cmp(want) != 0 {
			t.Fatalf("Star1 gives %s the value %v, not %v", game, got, want)
		}
	})
}

package solver_test

import (
	"math/rand/v2"
	"testing"

	"gametree/solver"
	"gametree/tree"
)

// BenchmarkWork searches trees of the sizes that fill a bank.
func BenchmarkWork(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	var games []*tree.Tree
	for _, levels := range [][]int{{3, 3}, {2, 3, 2}, {2, 2, 2, 2}, {3, 3, 3}} {
		shape := tree.Build(tree.Levels(tree.Max, levels...), tree.Max)
		for range 2000 { // too many for a processor to learn their branches
			game := &tree.Tree{Shape: shape}
			for range game.Leaves {
				game.Values = append(game.Values, tree.Int(rng.IntN(41)-20))
			}
			games = append(games, game)
		}
	}
	for name, m := range map[string]solver.Mistake{"right": solver.NoMistake, "mistaken": solver.NoDeepCutoffs} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				solver.Work(games[i%len(games)], solver.Rules{}, m)
			}
		})
	}
}

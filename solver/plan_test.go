package solver_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/solver"
	"gametree/tree"
)

func TestPlannerKnowsEveryCountAndBuildsEach(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	treetest.Check(t, func(t *rapid.T) {
		game, rules := treetest.Draw(t), drawRules(t)
		if rules.Cutoff == solver.Strictly {
			rules.Returns = solver.FailSoft // the planner does not cover fail-hard under α > β
		}
		planner := solver.NewPlanner(game.Shape, rules.Order)
		counts := planner.Counts()
		if seen := len(solve(t, game, rules).Pruned); !slices.Contains(counts, seen) {
			t.Fatalf("%s loses %d, which is not among %v", game, seen, counts)
		}
		want := rapid.SampledFrom(counts).Draw(t, "count")
		for rank, leaf := range planner.Rank(want, rng) {
			game.Values[leaf] = tree.Int(rank)
		}
		if got := len(solve(t, game, rules).Pruned); got != want {
			t.Fatalf("%s loses %d, want %d", game, got, want)
		}
	})
}

func TestPlannerStopsAtTheBestCase(t *testing.T) {
	// 4³ leaves, of which the best case reads 4² + 4 − 1.
	counts := solver.NewPlanner(tree.Build(tree.Levels(tree.Max, 4, 4, 4), tree.Max), solver.LeftToRight).Counts()
	if most := slices.Max(counts); most != 45 {
		t.Errorf("at most %d pruned, want 45", most)
	}
}

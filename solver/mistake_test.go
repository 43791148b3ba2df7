package solver_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/solver"
	"gametree/tree"
)

func TestMistakenSearches(t *testing.T) {
	for _, c := range []struct {
		mistake      solver.Mistake
		tree, pruned string
		step         int
		departure    string
	}{
		{solver.PlayersSwapped, "[[3,5],[2,8,1]]", "L5", 3, "After L1, B (MIN) has α = −∞, β = 3, but with this mistake it has α = 3, β = +∞."},
		{solver.WrongDirection, "[[3,5],[2,8,1]]", "none", 2, "B comes next, but with this mistake C does."},
		{solver.NoPruning, "[[3,5],[2,8,1]]", "none", 8, "C has α = 3 ≥ β = 2 and must stop, but with this mistake it goes on."},
		{solver.EqualityRule, "[[3,5],[3,9]]", "none", 8, "C has α = 3 ≥ β = 3 and must stop, but with this mistake it goes on."},
		{solver.NoDeepCutoffs, "[5,[[[4,9],6],7]]", "none", 4, "C is entered with α = 5, β = +∞, but with this mistake it gets α = −∞, β = +∞."},
		{solver.OnlyMinCuts, "[[[5,6],[7,900]],[1,2]]", "L6", 9, "E has α = 7 ≥ β = 6 and must stop, but with this mistake it goes on."},
		{solver.OnlyMaxCuts, "[[[5,6],[7,900]],[1,2]]", "L4", 14, "C has α = 6 ≥ β = 1 and must stop, but with this mistake it goes on."},
		{solver.TriggerCounted, "[[3,5],[2,8,1]]", "L3, L4, L5", 8, "C has to read L3 to know that it can stop, so L3 is evaluated."},
		{solver.WrongBound, "[[3,5],[4,8,1]]", "L4, L5", 3, "After L1, B (MIN) has α = −∞, β = 3, but with this mistake it has α = 3, β = +∞."},
		{solver.BoundAsValue, "[[3,5],[3,1]]", "L4", 9, "C returns 3, which only shows that its value is ≤ 3."},
	} {
		game := treetest.Parse(t, c.tree)
		if got := solver.Work(game, solver.Rules{}, c.mistake).Pruned.String(); got != c.pruned {
			t.Errorf("%s prunes %s, want %s", c.mistake, got, c.pruned)
		}
		if got, _ := solver.Depart(solve(t, game, solver.Rules{}), c.mistake); got.Step != c.step || got.Text != c.departure {
			t.Errorf("%s departs at %+v", c.mistake, got)
		}
	}
}

func TestAMistakeThatChangesTheOutcomeDeparts(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := treetest.Draw(t), drawRules(t)
		right := solve(t, game, rules)
		for _, m := range solver.Mistakes() {
			_, departs := solver.Depart(right, m)
			if !departs && solver.Work(game, rules, m) != solver.Work(game, rules, solver.NoMistake) {
				t.Fatalf("%s on %s has no first step", m, game)
			}
		}
	})
}

func TestRangesWorkedByHand(t *testing.T) {
	for _, c := range []struct {
		tree string
		leaf tree.LeafID
		rule solver.Cutoff
		want string
	}{
		{"[2,[x,1]]", 2, solver.OnEqual, "(-inf, 2]"},
		{"[2,[x,1]]", 2, solver.Strictly, "(-inf, 2)"},
		{"[[5,y],[2,?]]", 3, solver.OnEqual, "[2, inf)"},
		{"[[1,y],[2,7]]", 3, solver.OnEqual, "none"},
		{"[5,[2,7],x]", 2, solver.OnEqual, "(-inf, inf)"},
		{"[x,[2,7]]", 0, solver.OnEqual, "none"},
		{"[[5,x],[2,?],[3,9]]", 5, solver.OnEqual, "[3, inf)"},
		{"[?,[x,1]]", 2, solver.OnEqual, "depends on L1"},
		{"[2,[x,y]]", 2, solver.OnEqual, "unknowns at L2 and L3"},
		{"[2,[3,4]]", 2, solver.OnEqual, "no unknown"},
	} {
		condition, err := solver.Prunes(treetest.Parse(t, c.tree), solver.Rules{Cutoff: c.rule}, c.leaf)
		if err == nil && condition.Range.String() != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %s, %v; want %s", c.tree, condition.Range, err, c.want)
		}
	}
}

func TestDerivedRangeAgreesWithTryingValues(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := treetest.Draw(t), drawRules(t)
		leaves := rapid.IntRange(0, len(game.Leaves)-1)
		game.Symbols = make([]rune, len(game.Leaves))
		x, target := leaves.Draw(t, "x"), tree.LeafID(leaves.Draw(t, "target"))
		game.Symbols[x], game.Values[x] = 'x', tree.Value{}
		derived, err := solver.Prunes(game, rules, target)
		if tried, ok := solver.PrunesAs(game, rules, target, solver.NoMistake); err != nil || !ok || tried != derived.Range {
			t.Fatalf("%s, %s: derived %s (%v), tried %s", game, target, derived.Range, err, tried)
		}
	})
}

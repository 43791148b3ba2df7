package solver_test

import (
	"cmp"
	"fmt"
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
	}{
		{solver.PlayersSwapped, "[[3,5],[2,8,1]]", "L5"},
		{solver.WrongDirection, "[[3,5],[2,8,1]]", "none"},
		{solver.NoPruning, "[[3,5],[2,8,1]]", "none"},
		{solver.EqualityRule, "[[3,5],[3,9]]", "none"},
		{solver.NoDeepCutoffs, "[5,[[[4,9],6],7]]", "none"},
		{solver.OnlyMinCuts, "[[[5,6],[7,900]],[1,2]]", "L6"},
		{solver.OnlyMaxCuts, "[[[5,6],[7,900]],[1,2]]", "L4"},
		{solver.TriggerCounted, "[[3,5],[2,8,1]]", "L3, L4, L5"},
		{solver.WrongBound, "[[3,5],[4,8,1]]", "L4, L5"},
		{solver.BoundsNotPassed, "[[3,5],[2,8,1]]", "none"},
		{solver.StopsEarly, "[[1,5],[3,4],[2,8]]", "L5, L6"},
		{solver.LastChildCutoff, "[[3,5],[4,2]]", "none"},
		{solver.ReturnsRule, "[[3,5],[2,8,1]]", "L4, L5"},
		{solver.BoundAsValue, "[[3,5],[3,1]]", "L4"},
	} {
		game := treetest.Parse(t, c.tree)
		if got := string(game.AppendLeaves(nil, solver.Work(game, solver.Rules{}, c.mistake).Pruned)); got != c.pruned {
			t.Errorf("%s prunes %s, want %s", c.mistake, got, c.pruned)
		}
	}
}

func TestMistakesThatShowInAWindowOrAValue(t *testing.T) {
	for m, want := range map[solver.Mistake]string{
		solver.NoMistake:       "C: 3, inf -> 2; D: 3, inf -> 2;",
		solver.NoDeepCutoffs:   "C: 3, inf -> 2; D: -inf, inf -> 2;",
		solver.BoundsNotPassed: "C: -inf, inf -> 2; D: -inf, inf -> 2;",
		solver.ReturnsRule:     "C: 3, inf -> 3; D: 3, inf -> 3;",
	} {
		tr, _ := solver.Follow(treetest.Parse(t, "[[3,5],[[2,1],8]]"), solver.Rules{}, m)
		c, d := tr.Visits[tr.Tree.Inner[2]], tr.Visits[tr.Tree.Inner[3]]
		got := fmt.Sprintf("C: %s, %s -> %s; D: %s, %s -> %s;",
			c.In.Alpha, c.In.Beta, c.Returned, d.In.Alpha, d.In.Beta, d.Returned)
		if got != want {
			t.Errorf("%s: got %s, want %s", m, got, want)
		}
	}
}

func TestALastChildCutoffIsCounted(t *testing.T) {
	game := treetest.Parse(t, "[[3,5],[4,2],[1,9]]")
	if got := solver.Work(game, solver.Rules{}, solver.LastChildCutoff).Cutoffs; got != (solver.Cutoffs{Alpha: 2}) {
		t.Errorf("got %+v", got)
	}
}

func TestEveryMistakeHasItsOwnWords(t *testing.T) {
	seen := map[string]bool{"": true}
	for _, m := range solver.AllMistakes() {
		for _, text := range []string{m.String(), m.Title(), m.Doing(), m.Advice()} {
			if seen[text] {
				t.Errorf("mistake %d has %q", m, text)
			}
			seen[text] = true
		}
	}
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
		{"[?,1,[x,2]]", 1, solver.OnEqual, "none"}, // a hidden subtree is finite, so it cannot stop the root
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
		game, rules := drawTree(t), drawRules(t)
		if rules.Cutoff == solver.Strictly {
			rules.Returns = solver.FailSoft // or the range is not derived, but tried
		}
		rules.Window = drawWindow(t)
		leaves := rapid.IntRange(0, len(game.Leaves)-1)
		game.Symbols = make([]rune, len(game.Leaves))
		x, target := leaves.Draw(t, "x"), tree.LeafID(leaves.Draw(t, "target"))
		game.Symbols[x], game.Values[x] = 'x', tree.Value{}
		derived, err := solver.Prunes(game, rules, target)
		if tried, ok := solver.PrunesAs(game, rules, target, solver.NoMistake); err != nil || !ok || tried != derived.Range {
			t.Fatalf("%s, leaf %d: derived %s (%v), tried %s", game, target+1, derived.Range, err, tried)
		}
		_, half := derived.Range.End()
		if (half && solver.Prunable(game.Shape, rules.Order, target)) != solver.RangeHasEnd(game, rules)(target) {
			t.Fatalf("%s, leaf %d: RangeHasEnd is wrong about %s", game, target+1, derived.Range)
		}
		// A hidden subtree at the target changes nothing, except that the values are tried.
		shallow, _ := solver.PrunesAs(game, rules, target, solver.NoDeepCutoffs)
		game.Symbols[target] = cmp.Or(game.Symbols[target], tree.Hidden)
		if tried, _ := solver.PrunesAs(game, rules, target, solver.NoDeepCutoffs); tried != shallow {
			t.Fatalf("%s, leaf %d, with no deep cutoffs: derived %s, tried %s", game, target+1, shallow, tried)
		}
	})
}

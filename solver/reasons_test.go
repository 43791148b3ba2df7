package solver_test

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/solver"
	"gametree/tree"
)

func TestWhyALeafIsReadOrPruned(t *testing.T) {
	tr := solve(t, treetest.Parse(t, "[[5,6],[[[4,9],6],7]]"), solver.Rules{})
	for leaf, want := range map[tree.LeafID]string{
		0: "L1 is read: it is the first leaf that the search comes to.",
		2: "L3 is read. After B, A has α = 5, β = +∞; α ≥ β does not hold, so it goes on. " +
			"α = 5 was set at A by B (from L1). β is still +∞, as at the start. " +
			"No test comes after that: a node always takes its first child before it can stop.",
		3: "L4 is pruned. MAX already has 5 from B, and E can give at most 4, so the rest of E cannot matter. " +
			"After L3, E has α = 5 ≥ β = 4, so it stops. α = 5 was set at A by B (from L1) and passed down. " +
			"β = 4 was set at E by L3. A bound from above the parent counts too: this is a deep cutoff.",
	} {
		if _, got := tr.Decides(leaf); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestOriginOfAWindow(t *testing.T) {
	game := treetest.Parse(t, "[[5,6],[8,[4,9]]]")
	want := "α = 5 was set at A by B (from L1) and passed down. β = 8 was set at C by L3 and passed down."
	if got := solve(t, game, solver.Rules{}).Origin(game.Inner[3]); got != want {
		t.Error(got)
	}
}

func TestADecisionHoldsForEveryLeaf(t *testing.T) {
	tested := regexp.MustCompile(`After \S+, (\S+) has α = ([^ ,]+)\D*? β = ([^ ,;]+)`)
	origin := regexp.MustCompile(`(α|β) = (\S+) was set at (\w+) by (\w+)(?: \(from (\w+)\))?`)
	owners := map[string]tree.Type{"α": tree.Max, "β": tree.Min}
	number := func(text string) tree.Value {
		value, _ := tree.ParseBound(text)
		return value
	}
	treetest.Check(t, func(t *rapid.T) {
		game, rules := drawTree(t), drawRules(t)
		tr := solve(t, game, rules)
		for leaf := range tree.LeafID(len(game.Leaves)) {
			node, why := tr.Decides(leaf)
			read, test := strings.Contains(why, " is read"), tested.FindStringSubmatch(why)
			if read == slices.Contains(tr.Pruned, leaf) || (test == nil) != (leaf == tr.Evaluated[0]) {
				t.Fatalf("%s: %s", game, why)
			}
			if test == nil {
				continue
			}
			stops := rules.Cutoff.Stops(solver.Window{Alpha: number(test[2]), Beta: number(test[3])})
			if stops == read || test[1] != game.Label(node) {
				t.Fatalf("%s: %s", game, why)
			}
			for _, said := range origin.FindAllStringSubmatch(why, -1) {
				setter, _ := game.Find(said[3])
				from, _ := game.Find(cmp.Or(said[5], said[4]))
				wrongLeaf := game.Nodes[from].Type == tree.Leaf && plainMinimax(game, from) != number(said[2])
				if wrongLeaf || game.Nodes[setter].Type != owners[said[1]] {
					t.Fatalf("%s: %s", game, why)
				}
			}
		}
	})
}

func TestSummary(t *testing.T) {
	for text, want := range map[string]string{
		"[[3,5],[2,8,1]]": `"A: -inf, inf -> 3; B: -inf, inf -> 3; C: 3, inf -> 2; pruned L4, L5"`,
		"[[[1],2],[4]]":   `"A: -inf, inf -> 4; B: -inf, inf -> 1; D: -inf, inf -> 1; C: 1, inf -> 4; pruned none"`,
		"[-inf]":          `{"value":"-inf","exact":"-inf"`,
		"chance[3,4,6]":   `{"value":4.333333333333333,"exact":"13/3","best_moves":[]`,
	} {
		var got strings.Builder
		encoder := json.NewEncoder(&got)
		encoder.SetEscapeHTML(false)
		err := encoder.Encode(solve(t, treetest.Parse(t, text), solver.Rules{}).Summary(false))
		if err != nil || !strings.Contains(got.String(), want) {
			t.Errorf("%s: got %s (%v), want %s", text, &got, err, want)
		}
	}
}

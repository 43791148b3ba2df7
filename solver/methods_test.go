package solver_test

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"gametree/internal/treetest"
	"gametree/solver"
	"gametree/tree"
)

const (
	sssTree       = "[[[7,2],[4,3]],[[9,8],[6,5]]]"
	deepeningTree = "[[D=6[6,1],E=2[3,2]],[F=9[9,8],G=5[7,4]]]"
	maxNTree      = "[[(3,1),(2,4)],[(5,2),(1,2)]]"
	star1Tree     = "[4,chance[1/4:min[3,9],3/4:min[2,8]],chance[1/2:min[9,8],1/2:5]]"
)

func brief(tr *solver.Trace) string {
	return fmt.Sprint(tr.Shown(tree.Root), " ", tr.BestMoves, labels(tr, tr.Evaluated))
}

func TestEachSearchAndItsMistakesWorkedByHand(t *testing.T) {
	for _, c := range []struct {
		tree, rules string
		mistake     solver.Mistake
		want        string
	}{
		{"[[3,5],[2,8,1]]", "window=4,9", solver.NoMistake, "≤ 3 [] [L1 L3]"},
		{"[[3,5],[2,8,1]]", "window=4,9 returns=bound", solver.NoMistake, "≤ 4 [] [L1 L3]"},
		{"[[3,5],[2,8,1]]", "window=0,2", solver.NoMistake, "≥ 3 [] [L1 L2]"},
		{"[[3,5],[2,8,1]]", "window=0,2", solver.WindowIgnored, "3 [] [L1 L2 L3]"},
		{"[[0,5],[9,9],[2,8]]", "bounds=0..9", solver.NoMistake, "9 [2] [L1 L3 L4]"},

		// B's first child must beat (4 − 7.5) × 4, which any does. Its second must beat (4 − 0.75) ÷ 0.75.
		{star1Tree, "bounds=0..10", solver.NoMistake, "6.5 [3] [L1 L2 L3 L4 L6 L7 L8]"},
		{star1Tree, "bounds=0..10", solver.WindowNotScaled, "6.5 [] [L1 L2 L4 L6 L7 L8]"},
		{star1Tree, "bounds=0..10", solver.ChanceNeverCuts, "6.5 [] [L1 L2 L3 L4 L5 L6 L7 L8]"},
		{"[5,chance[0,9]]", "bounds=0..10", solver.NoMistake, "5 [1] [L1 L2]"},
		{"[5,chance[0,9]]", "bounds=0..10 cutoff=gt", solver.NoMistake, "5 [1] [L1 L2 L3]"},
		{"min[4,chance[9,x]]", "bounds=0..10", solver.NoMistake, "4 [1] [L1 L2]"},
		{"chance[1/4:8,3/4:4]", "", solver.Unweighted, "6 [] [L1 L2]"},

		// Leaves at an odd depth are the opponent's scores.
		{"[-3,[5,4],[2,8]]", "search=negamax", solver.NoMistake, "4 [2] [L1 L2 L3 L4]"},
		{"[-7,[5,4]]", "search=negamax", solver.NoMistake, "7 [1] [L1 L2]"},
		{"[-7,[5,4]]", "search=negamax", solver.LeavesForRoot, "4 [] [L1 L2 L3]"},
		{"[-7,[5,4]]", "search=negamax", solver.SignNotFlipped, "5 [] [L1 L2 L3]"},
		{"[-7,[5,4]]", "search=negamax", solver.WindowNotFlipped, "7 [] [L1 L2 L3]"},
		{"min[-7,[5,4]]", "search=negamax", solver.NoMistake, "7 [1] [L1 L2]"},

		{sssTree, "search=sss", solver.NoMistake, "6 [2] [L1 L2 L5 L6 L7 L8 L3 L4]"},
		{"[[3,1],[5,4]]", "search=sss", solver.NoMistake, "4 [2] [L1 L3 L4]"},
		{"[[3,1],[5,4]]", "search=sss", solver.DepthFirst, "4 [] [L1 L2 L3 L4]"},
		{"[[3,1],[5,4]]", "search=sss", solver.TiesReversed, "4 [] [L3 L1 L4]"},
		{"[[3,1],[5,9]]", "search=sss", solver.MeritNotCapped, "9 [] [L1 L3 L4]"},
		{"min[[[3,1],[5,4]],2]", "search=sss", solver.NoMistake, "2 [2] [L1 L3 L4 L5]"},
		{"min[[[3,1],[5,4]],2]", "search=sss", solver.NoPurge, "2 [] [L1 L3 L4 L5 L2]"},

		// The estimates give B = 2 and C = 5, so the order is G, F, E, D.
		{deepeningTree, "search=deepening", solver.NoMistake, "7 [2] [L7 L8 L5 L3 L4]"},
		{deepeningTree, "search=deepening", solver.OrderUnchanged, "7 [] [L1 L2 L3 L4 L5 L6 L7 L8]"},
		{deepeningTree, "search=deepening", solver.OnlyRootSorted, "7 [] [L5 L6 L7 L8 L1 L2]"},
		{deepeningTree, "search=deepening", solver.SortedForMax, "7 [] [L5 L6 L7 L8 L1 L2]"},
		{"[B=1[2,3],C=1[5,4],6]", "search=deepening", solver.NoMistake, "6 [3] [L5 L1 L3]"},

		{maxNTree, "search=maxn", solver.NoMistake, "(5, 2) [2] [L1 L2 L3 L4]"},
		{maxNTree, "search=maxn", solver.TiesReversed, "(2, 4) [] [L1 L2 L3 L4]"},
		{maxNTree, "search=maxn", solver.AgainstFirstPlayer, "(2, 4) [] [L1 L2 L3 L4]"},
		{maxNTree, "search=maxn", solver.BestOfEach, "(5, 4) [] [L1 L2 L3 L4]"},
		{"[[(3,1),(2,4)]]", "search=maxn", solver.AllForFirstPlayer, "(3, 1) [] [L1 L2]"},
	} {
		game, rules := treetest.Parse(t, c.tree), rulesOf(t, c.rules)
		tr, _ := solver.Follow(game, rules, c.mistake)
		if c.mistake == solver.NoMistake {
			tr = solve(t, game, rules)
		}
		if got := brief(tr); got != c.want {
			t.Errorf("%s %s %s: got %s, want %s", c.tree, c.rules, c.mistake, got, c.want)
		}
	}
}

func TestAFailedWindowIsSaidEvenWhereTheValueIsProved(t *testing.T) {
	tr := solve(t, treetest.Parse(t, "[[-5,1],[2,3,-4]]"), rulesOf(t, "window=-3,6"))
	if got := fmt.Sprint(tr.Results()[:2]); got != "[[Value −4] [Window the search fails low]]" {
		t.Error(got)
	}
}

func TestWhatMakesNoSenseIsRefused(t *testing.T) {
	for _, c := range []struct{ tree, rules, reason, rule string }{
		{maxNTree, "", "square brackets", "search"},
		{maxNTree, "search=sss", "square brackets", "search"},
		{"[1,2]", "search=maxn", "a tuple at each leaf", "search"},
		{maxNTree, "search=maxn cutoff=gt", "no cutoff test", "cutoff"},
		{"[1,2]", "search=sss returns=bound", "no window to clamp", "returns"},
		{"[1,2]", "search=sss window=1,2", "starts with no window", "window"},
		{"[1,2]", "search=sss bounds=1..2", "no use of bounds", "bounds"},
		{"[1,chance[2,3]]", "search=negamax", "no rule for a chance node", "search"},
		{"[1,max[2,3]]", "search=negamax", "twice in a row at B", "search"},
		{"[1,2]", "search=negamax bounds=0..5", "must be opposites", "bounds"},
		{"[B=1[1,2],[3,4]]", "search=deepening", "C has none", "search"},
		{"[1,2]", "search=deepening", "two plies", "search"},
		{"[1,7]", "bounds=0..5", "L2 is 7, outside the bounds 0 to 5", "bounds"},
		{"[1,2]", "bounds=0..5 window=5,9", "no value within the bounds", "window"},
		{"[1,chance[2,3]]", "window=0,5", "unless the leaves have bounds", "window"},
		{"[" + strings.Repeat("1,", 3000) + "1]", "search=sss", "limit of 2,000", "search"},
	} {
		_, err := solver.Solve(treetest.Parse(t, c.tree), rulesOf(t, c.rules))
		refusal, ok := errors.AsType[*solver.RulesError](err)
		if !ok || !strings.Contains(refusal.Reason, c.reason) || !slices.Contains(refusal.Rules, c.rule) {
			t.Errorf("%.40s %s: got %v, want %s", c.tree, c.rules, err, c.reason)
		}
	}
}

// drawProblem returns a tree and rules that suit the search.
func drawProblem(t *rapid.T, search solver.Search) (*tree.Tree, solver.Rules) {
	game, rules := drawTree(t), drawRules(t)
	rules.Window, rules.Search = drawWindow(t), search
	small := rapid.IntRange(-3, 3)
	switch search {
	case solver.Negamax:
		text := strings.NewReplacer("max", "", "min", "").Replace(game.String())
		game = treetest.Parse(t, game.Top.String()+text)
	case solver.Deepening:
		game = treetest.Parse(t, "["+game.String()+",1]")
		game.Estimates = map[tree.NodeID]tree.Value{}
		for _, id := range game.Inner {
			game.Estimates[id] = tree.Int(small.Draw(t, "estimate"))
		}
	case solver.MaxN:
		game = treetest.Parse(t, "["+game.String()+"]")
		for range game.Leaves {
			tuple := rapid.SliceOfN(rapid.Map(small, tree.Int), 3, 3).Draw(t, "payoffs")
			game.Payoffs = append(game.Payoffs, tuple)
		}
		fallthrough
	case solver.SSS:
		rules = solver.Rules{Search: search, Order: rules.Order}
	default:
	}
	return game, rules
}

// drawChance returns a tree with chance nodes, and rules with bounds on its leaves.
func drawChance(t *rapid.T) (*tree.Tree, solver.Rules) {
	var node func(depth int) string
	node = func(depth int) string {
		if depth == 4 || depth > 0 && rapid.IntRange(0, 6).Draw(t, "leaf") < depth {
			return fmt.Sprint(rapid.IntRange(-5, 5).Draw(t, "value"))
		}
		forms := []string{"max[_,_]", "min[_,_]", "max[_,_,_]", "min[_,_,_]", "chance[_,_]", "chance[1/6:_,1/2:_,1/3:_]"}
		text := rapid.SampledFrom(forms).Draw(t, "form")
		for range strings.Count(text, "_") {
			text = strings.Replace(text, "_", node(depth+1), 1)
		}
		return text
	}
	rules := drawRules(t)
	rules.Window, rules.Bounds = drawWindow(t), solver.LimitsOf(tree.Int(-5), tree.Int(5))
	form := rapid.SampledFrom([]string{"[%s,chance[%s,%s]]", "chance[%s,%s,%s]"}).Draw(t, "top")
	return treetest.Parse(t, fmt.Sprintf(form, node(1), node(1), node(2))), rules
}

// expected is expectimax that shares nothing with the package under test.
func expected(game *tree.Tree, id tree.NodeID) *big.Rat {
	n := &game.Nodes[id]
	if n.Type == tree.Leaf {
		return game.Values[n.FirstLeaf].Rat()
	}
	result := new(big.Rat)
	for i := range int(n.Children) {
		value := expected(game, n.Child(i))
		if n.Type == tree.Chance {
			result.Add(result, value.Mul(value, game.Probability(n.Child(i))))
		} else if i == 0 || (value.Cmp(result) > 0) == (n.Type == tree.Max) {
			result = value
		}
	}
	return result
}

func TestStar1AgreesWithPlainEvaluation(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := drawChance(t)
		tr, changed := solve(t, game, rules), game.Clone()
		if !rules.Window.Given() && tr.Shown(tree.Root) != solver.DisplayExact(expected(game, tree.Root)) {
			t.Fatalf("%s: got %s", game, tr.Shown(tree.Root))
		}
		for _, leaf := range tr.Pruned {
			changed.Values[leaf] = tree.Int(rapid.SampledFrom([]int{-5, 5}).Draw(t, "other"))
		}
		for _, id := range game.Inner {
			if !tr.Visits[id].Entered {
				continue
			}
			shown, _ := new(big.Rat).SetString(strings.NewReplacer("≤ ", "", "≥ ", "", "−", "-").Replace(tr.Shown(id)))
			sign := expected(changed, id).Cmp(shown)
			if !holds(tr.Visits[id].Bound, sign) {
				t.Fatalf("%s: %s is not %s", changed, game.Label(id), tr.Shown(id))
			}
		}
	})
}

// Star1 is to prune all that it can: under α ≥ β a leaf is read only if the
// leaves before it leave the root's value open. In a tree of chance nodes alone, that is easy to state.
func TestStar1StopsAsSoonAsItCan(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := drawChance(t)
		game = treetest.Parse(t, regexp.MustCompile(`[a-z]*\[`).ReplaceAllString(game.String(), "chance["))
		rules.Order, rules.Cutoff = solver.LeftToRight, solver.OnEqual
		start, want := rules.Start(), 0
		for open := true; open; {
			want++
			low, high := game.Clone(), game.Clone()
			for leaf := want; leaf < len(game.Leaves); leaf++ {
				low.Values[leaf], high.Values[leaf] = rules.Bounds.Ends()
			}
			open = want < len(game.Leaves) &&
				expected(high, tree.Root).Cmp(start.Alpha.Rat()) > 0 && expected(low, tree.Root).Cmp(start.Beta.Rat()) < 0
		}
		if got := len(solve(t, game, rules).Evaluated); rules.Window.Given() && got > want {
			t.Fatalf("%s in %s reads %d, but %d decide it", game, start.Display(), got, want)
		}
	})
}

// nullWindows is Plaat's MT-SSS*: null-window searches with a memory, down from
// +∞. It returns the value, and the leaves in the order first read.
func nullWindows(game *tree.Tree, order solver.Direction) (int, []tree.LeafID) {
	const far = 1000
	lower, upper := slices.Repeat([]int{-far}, len(game.Nodes)), slices.Repeat([]int{far}, len(game.Nodes))
	var read []tree.LeafID
	var test func(id tree.NodeID, gamma int) int
	test = func(id tree.NodeID, gamma int) int {
		n, g := &game.Nodes[id], far
		switch {
		case lower[id] >= gamma:
			return lower[id]
		case upper[id] < gamma:
			return upper[id]
		case n.Type == tree.Leaf:
			g, _ = game.Values[n.FirstLeaf].Int()
			lower[id], upper[id], read = g, g, append(read, n.FirstLeaf)
		case n.Type == tree.Max:
			g = -far
			for i := 0; i < int(n.Children) && g < gamma; i++ {
				g = max(g, test(order.Child(n, i), gamma))
			}
		default:
			for i := 0; i < int(n.Children) && g >= gamma; i++ {
				g = min(g, test(order.Child(n, i), gamma))
			}
		}
		if g < gamma {
			upper[id] = g
		} else {
			lower[id] = g
		}
		return g
	}
	for gamma := far; ; {
		g := test(tree.Root, gamma)
		if g >= gamma {
			return g, read
		}
		gamma = g
	}
}

func TestSSSAgreesWithNullWindowSearches(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := treetest.Draw(t), solver.Rules{Search: solver.SSS, Order: drawRules(t).Order}
		tr := solve(t, game, rules)
		value, read := nullWindows(game, rules.Order)
		if tr.Shown(tree.Root) != tree.Int(value).Display() || !slices.Equal(tr.Evaluated, read) {
			t.Fatalf("%s: got %s, want %d by %v", game, brief(tr), value, labels(tr, read))
		}
	})
}

// payoffs is max-n that shares nothing with the package under test.
func payoffs(game *tree.Tree, id tree.NodeID, player int) []tree.Value {
	n := &game.Nodes[id]
	if n.Type == tree.Leaf {
		return game.Payoffs[n.FirstLeaf]
	}
	var options [][]tree.Value
	for i := range int(n.Children) {
		options = append(options, payoffs(game, n.Child(i), (player+1)%3))
	}
	return slices.MaxFunc(options, func(a, b []tree.Value) int { return a[player].Compare(b[player]) })
}

func TestMaxNAgreesWithPlainEvaluation(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, _ := drawProblem(t, solver.MaxN)
		tr := solve(t, game, solver.Rules{Search: solver.MaxN})
		if want := payoffs(game, tree.Root, 0); !slices.Equal(tr.Payoffs[tree.Root], want) {
			t.Fatalf("%s: got %s, want %v", game, tr.Shown(tree.Root), want)
		}
	})
}

func TestNegamaxValuesAreMinimaxValuesForTheMover(t *testing.T) {
	treetest.Check(t, func(t *rapid.T) {
		game, rules := drawProblem(t, solver.Negamax)
		plain, err := solver.Evaluate(game, rules)
		values, tr := solver.ValuesAs(game, rules, solver.NoMistake), solve(t, game, rules)
		for _, id := range game.Inner {
			want := plainMinimax(solver.ForMax(game), id)
			if game.Nodes[id].Type == tree.Min {
				want = want.Neg()
			}
			sign, visit := want.Compare(tr.Visits[id].Returned), tr.Visits[id]
			untrue := visit.Entered && !holds(visit.Bound, sign)
			if err != nil || values[id] != want || plain.Shown(id) != want.Display() || untrue {
				t.Fatalf("%s: %s is worth %s (%v)", game, game.Label(id), want, err)
			}
		}
	})
}

func TestEverySearchWinsNimByTheXorRule(t *testing.T) {
	for _, heaps := range [][3]int{{1, 1, 1}, {1, 2, 3}, {1, 2, 2}, {2, 2, 3}, {1, 1, 4}} {
		nim, _ := tree.ParseGame(fmt.Sprintf("nim:%d,%d,%d", heaps[0], heaps[1], heaps[2]))
		game, err := nim.Tree(tree.Max)
		if err != nil {
			t.Fatal(err)
		}
		want := "1"
		if heaps[0]^heaps[1]^heaps[2] == 0 {
			want = "−1"
		}
		for _, search := range []solver.Search{solver.AlphaBeta, solver.Negamax, solver.SSS} {
			rules := solver.Rules{Search: search}
			got, plain := solve(t, game, rules).Shown(tree.Root), solver.ValuesAs(game, rules, solver.NoMistake)[tree.Root]
			if got != want || plain.Display() != want {
				t.Errorf("%v by %s is worth %s and %s, want %s", heaps, search, got, plain, want)
			}
		}
	}
}

// Every search keeps one contract: its steps add up to its results and can all be worded, and its mistakes are listed.
func TestEverySearchTellsItsWork(t *testing.T) {
	draws := map[string]func(*rapid.T) (*tree.Tree, solver.Rules){"star1": drawChance}
	for _, search := range solver.Searches() {
		draws[search.String()] = func(t *rapid.T) (*tree.Tree, solver.Rules) { return drawProblem(t, search) }
	}
	names := slices.Sorted(maps.Keys(draws))
	treetest.Check(t, func(t *rapid.T) {
		game, rules := draws[rapid.SampledFrom(names).Draw(t, "search")](t)
		if err := solver.CrossCheck(game, rules); err != nil {
			t.Fatal(err)
		}
		right := solve(t, game, rules)
		if path := right.BestPath(); len(right.BestMoves) > 0 && !slices.Contains(right.BestMoves, int(path[0])) {
			t.Fatalf("%s: the best path starts with %d, not one of %v", game, path[0], right.BestMoves)
		}
		leaf := tree.LeafID(rapid.IntRange(0, len(game.Leaves)-1).Draw(t, "leaf"))
		_, why := right.Decides(leaf)
		if strings.HasPrefix(why, game.LeafLabel(leaf)+" is pruned") != slices.Contains(right.Pruned, leaf) {
			t.Fatalf("%s: %s", game, why)
		}
		m := rapid.SampledFrom(solver.AllMistakes()).Draw(t, "mistake")
		wrong, out := solver.Follow(game, rules, m)
		if out.Blocked {
			t.Fatalf("%s with %s is blocked", game, m)
		}
		if !slices.Contains(rules.Mistakes(game), m) && !slices.Equal(wrong.Evaluated, right.Evaluated) {
			t.Fatalf("%s: %s changes the search, but is not listed", game, m)
		}
		tellsItsWork(t, right)
	})
}

func tellsItsWork(t *rapid.T, tr *solver.Trace) {
	var read []tree.LeafID
	steps := slices.Collect(tr.Steps())
	texts := append(working(tr), fmt.Sprint(tr.Results()), tr.Rules.Describe(tr.Tree.Top), tr.Title(), tr.Legend())
	for _, step := range steps {
		if tr.Reads(step) {
			read = append(read, tr.Tree.Nodes[step.Child].FirstLeaf)
		}
		texts = append(texts, tr.Narrate(step), fmt.Sprint(tr.Marks(step)))
	}
	if slices.ContainsFunc(texts, func(text string) bool { return text == "" || strings.Contains(text, "%!") }) {
		t.Fatalf("%s: %q", tr.Tree, texts)
	}
	last := steps[len(steps)-1]
	covered := len(read)+len(tr.Pruned) == len(tr.Tree.Leaves)
	if !slices.Equal(read, tr.Evaluated) || !covered || last.Action != solver.Finish {
		t.Fatalf("%s: the steps read %v, the trace %v", tr.Tree, read, tr.Evaluated)
	}
}

// B is −max(1, 2) and C is −max(3, 9), so the root is −max(−2, −9). Rightly it is 3.
func TestNegatingAfterChoosing(t *testing.T) {
	game, rules := treetest.Parse(t, "[[1,2],[3,9]]"), solver.Rules{Search: solver.Negamax}
	tr, err := solver.Evaluate(game, rules)
	if err != nil || tr.Equation(tree.Root) != "A = max(−(−1), −(−3)) = 3" {
		t.Errorf("%v, %v", tr.Equation(tree.Root), err)
	}
	if got := solver.ValuesAs(game, rules, solver.NegatedAfter)[tree.Root]; got != tree.Int(2) {
		t.Errorf("the root is %v", got)
	}
}

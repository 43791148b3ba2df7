package generator_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
	"gametree/tree/notation"
)

func spelled(answers []question.Answer) []string {
	var texts []string
	for _, answer := range answers {
		texts = append(texts, answer.String())
	}
	return texts
}

func checkKey(t *testing.T, q *question.Part) {
	t.Helper()
	o := newOracle(q)
	switch q.Kind {
	case kinds.Expectimax:
		for i, answer := range append(slices.Clone(q.Options), q.Key...) {
			right := i >= len(q.Options) || question.Accepted(q.Key, question.Option(i))
			if _, letter := answer.(question.Choice); !letter &&
				right != (math.Abs(question.FloatOf(answer)-o.value(tree.Root)) < 0.00501) {
				t.Errorf("wrong key: %s", q.AppendJSON(nil))
			}
		}
	default:
		if diff := cmp.Diff(o.key(), spelled(q.Key), cmpopts.SortSlices(strings.Compare)); diff != "" {
			t.Errorf("wrong key, or a kind that oracle.answers has no case for: %s\n%s", q.AppendJSON(nil), diff)
		}
	}
	distinct := slices.Compact(slices.Sorted(slices.Values(spelled(q.Options))))
	if q.Form.HasOptions() != (len(distinct) == 4) || q.Form == question.MCQ && len(q.Key) != 1 {
		t.Errorf("bad options: %s", q.AppendJSON(nil))
	}
}

func searchable(q *question.Part) bool {
	return q.Kind != kinds.Expectimax && q.Kind != kinds.BestCase
}

func checkFair(t *testing.T, q *question.Part) {
	t.Helper()
	if q.Tree == nil {
		return
	}
	o := newOracle(q)
	complain := func(what string) { t.Errorf("%s: %s", what, q.AppendJSON(nil)) }
	if q.Tree.Symbols == nil && len(o.bestMoves()) != 1 {
		complain("the best move is tied")
	}
	if q.Kind.Traits().Pruning && q.Kind != kinds.UnknownRange && len(o.search()) == 0 {
		complain("nothing is pruned")
	}
	if !searchable(q) {
		return
	}
	other, shallow := o, o
	other.strict, shallow.shallow = !o.strict, true
	if q.Kind != kinds.UnknownRange && q.Kind != kinds.BestOrder && !slices.Equal(o.key(), other.key()) {
		complain("the answer depends on the cutoff test")
	}
	want := question.Medium
	if q.Tree.Depth <= 2 {
		want = question.Easy
	} else if q.Tree.Depth >= 4 && (!q.Kind.Traits().Pruning || !slices.Equal(o.key(), shallow.key())) {
		want = question.Hard
	}
	if q.Difficulty != want || (q.Marks == question.OneMark) != (want == question.Easy) {
		complain("it should be " + want.String())
	}
	if q.Kind == kinds.UnknownRange && strings.Count(o.answers()[0], "inf") != 1 {
		complain("the range has no finite end")
	}
}

func TestEveryKindIsRightAndFairUnderEveryRule(t *testing.T) {
	forms := -1 // best-move is an mcq only if the flags ask for that
	for _, kind := range kinds.All() {
		if kind.Traits().Material != question.FromRules { // which needs a game
			forms += len(kind.Traits().Forms)
		}
	}
	for i := range 8 {
		rules := ruleSet(i)
		for j, more := range []string{"", "ragged=true", "values=0..5", "depth=4..5"} {
			if *sweep < 1000 && (bits.OnesCount(uint(i))+j)%2 > 0 {
				continue
			}
			t.Run(rules+" "+more, func(t *testing.T) {
				t.Parallel()
				seen, sorts := map[question.Fingerprint]bool{}, map[string]bool{}
				for _, q := range examtest.Questions(t, "kind=all "+rules+" "+more, 72) {
					checkKey(t, &q)
					checkFair(t, &q)
					seen[q.Fingerprint], sorts[q.Kind.Traits().Name+q.Form.String()] = true, true
				}
				if len(seen) != 72 || more == "" && len(sorts) != forms {
					t.Errorf("%d distinct questions, in %d of the %d kinds and forms", len(seen), len(sorts), forms)
				}
			})
		}
	}
}

func TestTiesPolicies(t *testing.T) {
	for _, q := range examtest.Questions(t, "kind=all ties=allow values=0..2", 120) {
		checkKey(t, &q)
	}
	set := map[question.Kind]bool{}
	for _, q := range examtest.Questions(t, "kind=all ties=require", 90) {
		checkKey(t, &q)
		set[q.Kind] = true
		o, other := newOracle(&q), newOracle(&q)
		if other.strict = true; searchable(&q) && slices.Equal(o.key(), other.key()) {
			t.Errorf("the cutoff test does not matter: %s", q.AppendJSON(nil))
		}
	}
	if set[kinds.RootValue] || !set[kinds.PrunedLeaves] {
		t.Error("--ties require must set pruned-leaves, and not root-value")
	}
	for _, kind := range kinds.All() {
		if matters := kind.Traits().Ties() != question.TiesNeverMatter; set[kind] != matters {
			t.Errorf("--ties require sets %s: %t, though ties matter to it: %t", kind.Traits().Name, set[kind], matters)
		}
	}
}

func TestTreesMeetTheSpec(t *testing.T) {
	for settings, holds := range map[string]func(*question.Part, oracle) bool{
		"": func(q *question.Part, _ oracle) bool {
			values := slices.SortedFunc(slices.Values(q.Tree.Values), tree.Value.Compare)
			return slices.Contains(kinds.Default(), q.Kind) && values[0].Float() >= -20 && values[len(values)-1].Float() <= 20 &&
				(q.Tree.Symbols != nil || len(slices.Compact(values)) == len(q.Tree.Values))
		},
		"form=msq": func(q *question.Part, _ oracle) bool {
			return q.Form == question.MSQ
		},
		"depth=3 branching=4 pruned=45": func(q *question.Part, o oracle) bool {
			return len(q.Tree.Leaves) == 64 && len(o.search()) == 45
		},
		"depth=6 branching=2 pruned=49": func(_ *question.Part, o oracle) bool {
			return len(o.search()) == 49
		},
		"depth=3 branching=4 pruned=0": func(q *question.Part, o oracle) bool {
			return !q.Kind.Traits().Pruning && len(o.search()) == 0
		},
		"ragged=true depth=3 branching=2..4 pruned=44": func(_ *question.Part, o oracle) bool {
			return len(o.search()) == 44
		},
		"ragged=true order=rtl depth=4 branching=3 pruned=64": func(q *question.Part, o oracle) bool {
			return len(q.Tree.Leaves) < 81 && len(o.search()) == 64
		},
		"pruned=30..31": func(_ *question.Part, o oracle) bool {
			return len(o.search())/2 == 15
		},
		"depth=3 branching=3 pruned=16 values=0..3": func(_ *question.Part, o oracle) bool {
			return len(o.search()) == 16
		},
		"depth=3 branching=3 pruned=16 ties=require": func(_ *question.Part, o oracle) bool {
			return len(o.search()) == 16
		},
		"depth=2 branching=2 kind=pruned-leaves,cutoff-count": func(q *question.Part, _ oracle) bool {
			return len(q.Tree.Leaves) == 4
		},
		"branching=2 kind=pruned-leaves": func(q *question.Part, _ oracle) bool {
			return len(q.Tree.Leaves) > 4
		},
		"kind=reorder": func(q *question.Part, _ oracle) bool {
			return q.Tree.Moves() == 3 && len(q.Key) <= 6/3 || q.Tree.Moves() == 4 && len(q.Key) <= 24/3
		},
		"ragged=true depth=4 branching=2..3": func(q *question.Part, _ oracle) bool {
			return q.Tree.Depth == 4 && slices.ContainsFunc(q.Tree.Nodes,
				func(n tree.Node) bool { return n.Type == tree.Leaf && n.Depth < 4 }) &&
				!slices.ContainsFunc(q.Tree.Nodes, func(n tree.Node) bool { return n.Children == 1 || n.Children > 3 })
		},
	} {
		for _, q := range examtest.Questions(t, settings, 24) {
			if checkKey(t, &q); !holds(&q, newOracle(&q)) {
				t.Errorf("%s: %s", settings, q.AppendJSON(nil))
			}
		}
	}
}

func TestImpossibleRequestsNameTheConstraint(t *testing.T) {
	for settings, want := range map[string]string{
		"depth=3 branching=4 pruned=46":                   "at most 45 of 64",
		"depth=2..3 branching=4 pruned=46":                "at most 45 of 64",
		"depth=2 difficulty=hard":                         "depth 2 contradicts the difficulty hard",
		"kind=best-move form=msq":                         "only the forms nat, mcq",
		"kind=best-move form=mcq branching=3":             "too few moves",
		"kind=root-value ties=require":                    "never depends on the cutoff test",
		"kind=pruned-count pruned=0":                      "prunes something",
		"kind=root-value,pruned-count depth=1":            "nothing can be pruned",
		"kind=expectimax pruned=3":                        "no fixed number",
		"kind=best-case ragged=true":                      "uniform",
		"depth=9 branching=3":                             "81 leaves and 8 plies",
		"kind=best-move difficulty=easy values=4":         "unique best move",
		"kind=reorder depth=2 branching=9 ragged=true":    "limit of 8 moves",
		"kind=root-value depth=2 branching=2 values=0..3": "only 24 distinct", // 4! arrangements
	} {
		if _, err := generator.Papers(t.Context(), examtest.Request(t, settings, 1, 25)); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", settings, err, want)
		}
	}
}

func TestAnMCQHasAMistakeAmongItsDistractors(t *testing.T) {
	for _, q := range examtest.Questions(t, "kind=all form=mcq", 450) {
		possible, planted := false, false
		for _, m := range q.PossibleMistakes() {
			theirs := q.Kind.Solve(q.Problem, m)
			possible = possible || len(theirs) > 0 && !question.Accepted(q.Kind.Solve(q.Problem, 0), theirs[0])
		}
		for i := range q.Options {
			planted = planted || !question.Accepted(q.Key, question.Option(i)) && len(q.Mistakes(question.Option(i))) > 0
		}
		if (possible || q.Kind == kinds.Statements) && !planted {
			t.Errorf("no distractor comes from a mistake: %s", q.AppendJSON(nil))
		}
	}
}

func TestPapersDifferButMatch(t *testing.T) {
	exam := examtest.Exam(t, "kind=all", 60, 12)
	for n, first := range exam.Papers[0].Parts() {
		fewest, most, trees := math.MaxInt, 0, map[string]bool{}
		for _, paper := range exam.Papers {
			q := paper.Parts()[n]
			checkKey(t, q)
			checkFair(t, q)
			if q.Kind == kinds.Theory && first.Kind == kinds.Theory {
				trees[string(q.ID)] = true
				continue
			}
			if q.Kind != first.Kind || q.Form != first.Form || q.Marks != first.Marks || q.Difficulty != first.Difficulty ||
				!slices.Equal(q.Tree.Nodes, first.Tree.Nodes) && q.Kind != kinds.BestCase {
				t.Errorf("question %d differs in kind, form, marks or shape", n+1)
			}
			if o := newOracle(q); q.Tree.Symbols == nil && !q.Tree.HasChance {
				read := len(q.Tree.Leaves) - len(o.search())
				fewest, most = min(fewest, read), max(most, read)
			}
			trees[q.Tree.String()] = true
		}
		if most > fewest+1 && most > 0 && float64(most) > 1.15*float64(fewest) ||
			len(trees) < 60 && first.Kind != kinds.BestCase {
			t.Errorf("question %d: %d to %d leaves evaluated, on %d trees", n+1, fewest, most, len(trees))
		}
	}
	if len(exam.Index()) != 60 {
		t.Error("paper ids repeat")
	}
}

func TestANeighboursAnswerIsNoSureThing(t *testing.T) {
	exam := examtest.Exam(t, "kind=best-move,pruned-count,cutoff-count form=nat", 90, 18)
	for n, first := range exam.Papers[0].Parts() {
		papers := map[string]int{}
		for _, paper := range exam.Papers {
			papers[paper.Parts()[n].Key[0].String()]++
		}
		// A band of effort can be as narrow as two counts.
		if slices.Max(slices.Collect(maps.Values(papers))) > 54 {
			t.Errorf("the answers to %s on %s are %v", first.Kind.Traits().Name, first.Tree, papers)
		}
	}
}

func TestOwnTrees(t *testing.T) {
	paperOn := func(text, settings string, count int) ([]*question.Part, []string, error) {
		sources, err := notation.Split(text)
		if err != nil {
			t.Fatal(err)
		}
		var notes []string
		request := examtest.Request(t, settings, 1, count)
		request.Sections[0].Trees = &generator.OwnTrees{Sources: sources}
		request.Note = func(more ...string) { notes = append(notes, more...) }
		papers, err := generator.Papers(t.Context(), request)
		if err != nil {
			return nil, nil, err
		}
		return papers[0].Parts(), notes, nil
	}
	questions, notes, err := paperOn("# mine\n[[3,5],[3,9]]\r\n\n[[1,2],[3,4]] # no cut\n", "kind=best-move,pruned-count",
		3)
	if err != nil || !cmp.Equal(notes, []string{"line 4 does not suit pruned-count: nothing in it is pruned"}) {
		t.Fatal(err, notes)
	}
	for _, q := range questions {
		if checkKey(t, q); q.Kind == kinds.BestMove && q.Tree.String() == "[[3,5],[3,9]]" && len(q.Key) != 2 {
			t.Error("a tied best move is not accepted")
		}
	}
	if questions, _, err = paperOn("[2,[x,1]]\n[chance[1,2],1]", "", 2); err != nil ||
		questions[0].Kind != kinds.UnknownRange || questions[1].Kind != kinds.Expectimax {
		t.Error(err, questions)
	}
	for _, c := range [][3]string{
		{"[1,2]\n[[1,2]", "", "line 2, column 1: this bracket is never closed"},
		{"[[3,5],[2,8]]", "kind=unknown-range",
			"line 1 does not suit unknown-range: it needs exactly one leaf that is a letter"},
		{"[[3,5],[2,8,1]]", "kind=best-case", "line 1 does not suit best-case: it is not uniform"},
		{"[1,2,3]", "kind=reorder", "every order of its moves"},
		{"[[3,5],[2,8]]", "kind=root-value", "only 1 distinct"},
		{"[[3,5],[2,8]]", "depth=3", "cannot be set too"},
	} {
		if _, _, err := paperOn(c[0], c[1], 2); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %s", c[0], err, c[2])
		}
	}
}

func TestShortageSaysHowManyItFound(t *testing.T) {
	_, err := bank(t, "kind=root-value depth=2 branching=2 values=0..3", 1000, 2, nil)
	if shortage, ok := errors.AsType[*generator.ShortageError](err); !ok || shortage.Found != 24 {
		t.Error(err)
	}
	if _, err := bank(t, "kind=root-value depth=2 branching=2 values=1..25", 1_000_000, 2, nil); err == nil ||
		!strings.Contains(err.Error(), "at most 303600") {
		t.Errorf("25 × 24 × 23 × 22 trees: %v", err)
	}
	if _, err := bank(t, "kind=root-value depth=2 branching=2 values=0..6", 7*6*5*4, 2, nil); err != nil {
		t.Errorf("the whole supply: %v", err)
	}
}

var sweep = flag.Int("sweep", 160, "from 1,000 on, how many questions of each kind the second solver checks")

func TestEveryKindAgainstTheSecondSolver(t *testing.T) {
	for _, kind := range kinds.Names(kinds.All()) {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			for i := range 16 {
				// A mix is slow to set up, so a short sweep takes four of them, which differ in every rule.
				if *sweep < 1000 && i%5 > 0 {
					continue
				}
				settings := fmt.Sprint("kind=", kind, " ", ruleSet(i), []string{"", " ties=allow values=-5..5"}[i/8])
				if strings.HasPrefix(kind, "game-") {
					settings = strings.TrimSuffix(settings, " values=-5..5")
				}
				mix, err := generator.NewMix(examtest.Spec(t, settings), generator.ForBank)
				rng := generator.Seed(settings).Rand("sweep")
				for n := 0; n < *sweep/16 && err == nil; n++ {
					var q question.Question
					q, err = mix.Draw(rng)
					if err == nil {
						checkKey(t, &q.Parts[0])
					}
				}
				if err != nil {
					t.Fatal(settings, err)
				}
			}
		})
	}
}

// ruleSet returns one of the eight ways to set the root, the direction and the cutoff test.
func ruleSet(i int) string {
	return fmt.Sprint("root=", []string{"max", "min"}[i&1], " order=", []string{"ltr", "rtl"}[i>>1&1],
		" cutoff=", []string{"ge", "gt"}[i>>2&1])
}

// raggedShapes spells every tree of at most so many plies in which each inner node has so many children.
func raggedShapes(plies, branching int) []string {
	if plies == 0 {
		return []string{"0"}
	}
	lists := []string{""}
	for range branching {
		var longer []string
		for _, child := range raggedShapes(plies-1, branching) {
			for _, list := range lists {
				longer = append(longer, list+","+child)
			}
		}
		lists = longer
	}
	for i, list := range lists {
		lists[i] = "[" + list[1:] + "]"
	}
	return append(lists, "0")
}

func TestEveryCountThatARaggedTreeCanPruneIsMet(t *testing.T) {
	for _, size := range [][2]int{{2, 5}, {3, 3}, {4, 2}} {
		reachable := map[int]bool{}
		for _, text := range raggedShapes(size[0], size[1]) {
			game, err := tree.Parse(text, tree.Max)
			shallow := func(id tree.NodeID) bool { return int(game.Nodes[id].Depth) < game.Depth }
			if err != nil || game.Depth < size[0] || !slices.ContainsFunc(game.Leaves, shallow) {
				continue
			}
			for _, count := range solver.NewPlanner(game.Shape, solver.LeftToRight).Counts() {
				reachable[count] = true
			}
		}
		for count := 1; count <= len(reachable); count++ {
			settings := fmt.Sprint("kind=root-value ragged=true depth=", size[0], " branching=", size[1], " pruned=", count)
			if _, err := generator.NewMix(examtest.Spec(t, settings), generator.ForPaper); (err == nil) != reachable[count] {
				t.Errorf("%s: reachable is %t, but got %v", settings, reachable[count], err)
			}
		}
	}
}

func TestChoicesForOnePartLeaveAnotherOpen(t *testing.T) {
	for _, q := range examtest.Exam(t, "parts=node-values,root-value", 1, 30).Papers[0].Questions {
		choices, told := generator.Choices(&q.Parts[0], q.Parts[1]), 0
		root, _, _ := strings.Cut(q.Parts[0].Key[0].String(), ",")
		for _, choice := range choices {
			if strings.HasPrefix(choice.String(), root+",") {
				told++
			}
		}
		if 2*told > len(choices) {
			t.Errorf("%d of %v start with %s", told, choices, root)
		}
	}
}

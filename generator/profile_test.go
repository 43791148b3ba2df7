package generator_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gametree/generator"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

func TestEverySearchAgainstTheSecondSolver(t *testing.T) {
	for _, method := range []string{
		"search=negamax", "search=negamax ragged=true window=-4,9 returns=bound", "search=sss", "search=sss ragged=true",
		"search=deepening", "search=deepening ragged=true", "search=maxn", "bounds=-8..8", "window=-5,8", "returns=bound",
		"windows=final", "windows=final search=negamax",
		"returns=alpha-beta", "returns=alpha-beta search=negamax window=-4,9", "returns=alpha-beta bounds=-8..8",
		"game=nim", "game=grundy search=negamax", "game=tictactoe search=sss", "game=tictactoe depth=2",
	} {
		t.Run(method, func(t *testing.T) {
			t.Parallel()
			for i, more := range []string{"", "order=rtl root=min cutoff=gt ties=allow"} {
				if *sweep < 1000 && i == len(method)%2 { // a mix is slow to set up, so a short sweep takes one
					continue
				}
				spec := examtest.Spec(t, "kind=all "+method+" "+more)
				if !spec.Rules.Windows() {
					spec.Rules.Cutoff = solver.OnEqual
				}
				if spec.Rules.Tuples() {
					spec.Top = tree.Max
				}
				mix, err := generator.NewMix(spec, generator.ForPaper)
				rng := generator.Seed(fmt.Sprint(method, i)).Rand("sweep")
				for n := 0; n < *sweep/4 && err == nil; n++ {
					var q question.Question
					q, err = mix.Draw(rng)
					if err == nil {
						checkKey(t, &q.Parts[0])
					}
					if err == nil && q.Tree != nil {
						err = solver.CrossCheck(q.Tree, q.Rules)
					}
				}
				if err != nil {
					t.Fatal(more, err)
				}
			}
		})
	}
}

func TestTheMethodMatters(t *testing.T) {
	readWith := func(q question.Part, change func(*solver.Rules)) int {
		change(&q.Rules)
		o := newOracle(&q)
		return len(q.Tree.Leaves) - len(o.search())
	}
	same, plain := func(*solver.Rules) {}, func(r *solver.Rules) { *r = solver.Rules{} }
	for _, settings := range []string{"search=sss", "search=deepening", "window=-3,6 kind=pruned-leaves"} {
		for _, q := range examtest.Questions(t, settings, 30) {
			if readWith(q, same) >= readWith(q, plain) {
				t.Errorf("%s saves nothing: %s", settings, q.AppendJSON(nil))
			}
		}
	}
	for _, q := range examtest.Questions(t, "bounds=-10..10", 30) {
		if o := newOracle(&q); len(o.search()) == 0 || o.cuts[tree.Chance] == 0 {
			t.Errorf("no chance node stops: %s", q.AppendJSON(nil))
		}
	}
	for _, q := range examtest.Questions(t, "search=maxn kind=root-value form=nat", 30) {
		if !q.Exposes(solver.AgainstFirstPlayer) || q.Exposes(solver.TiesReversed) {
			t.Errorf("minimax would do, or a tie decides: %s", q.AppendJSON(nil))
		}
	}
}

func TestWhatMakesNoSenseIsRefusedWithTheReason(t *testing.T) {
	for settings, want := range map[string]string{
		"search=maxn kind=pruned-leaves":           "nothing is pruned",
		"search=maxn root=min":                     "cannot be MIN",
		"search=maxn game=nim":                     "not enough for Max-n",
		"search=sss kind=trace":                    "α and β, which SSS* does not have",
		"search=sss cutoff=gt":                     "no cutoff test",
		"search=sss ties=require":                  "no cutoff test",
		"search=negamax kind=reorder":              "alpha-beta only",
		"search=deepening game=nim":                "not enough for Progressive deepening",
		"search=deepening depth=1 kind=root-value": "two plies",
		"bounds=0..9 kind=unknown-range":           "any number",
		"bounds=0..9 values=-5..5":                 "not all within the bounds",
		"window=1,5 kind=expectimax":               "unless the leaves have bounds",
		"game=nim kind=expectimax":                 "no game gives",
		"game=nim bounds=0..10":                    "scores outside the bounds",
		"game=nim window=2,5":                      "outside the window",
		"game=nim branching=3":                     "fix its branching",
		"game=nim:9,9":                             "too large",
		"game=tictactoe:.../.../...":               "a question can have 81",
		"parts=game-move,node-values":              "asks the student to build",
		"syllabus=mit search=sss":                  "has no such questions",
		"syllabus=iitm kind=unknown-range":         "has no such questions",
		"search=sss depth=2 branching=2 pruned=3":  "leaves enough",
	} {
		_, err := generator.NewMix(examtest.Spec(t, settings), generator.ForPaper)
		if _, typed := errors.AsType[*generator.SpecError](err); !typed || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", settings, err, want)
		}
	}
}

func TestPracticeRefusesTheRulesThatAGameDoesNotSuit(t *testing.T) {
	for settings, want := range map[string]string{
		"game=nim search=deepening": "not enough for Progressive deepening",
		"game=nim bounds=0..5":      "scores outside the bounds",
		"game=nim window=5,10":      "outside the window",
	} {
		_, err := generator.NewMix(examtest.Spec(t, settings), generator.ForScreen)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", settings, err, want)
		}
	}
}

// methodName names how a question's tree is searched.
func methodName(q *question.Part) string {
	switch {
	case q.Tree != nil && q.Tree.Game != nil:
		return q.Tree.Game.Name
	case q.Rules.Bounds.Given():
		return "star1"
	case q.Rules.Returns == solver.FailHard:
		return "fail-hard"
	}
	return q.Rules.Search.String()
}

func TestASyllabusMixesItsSearches(t *testing.T) {
	want := map[string]string{
		"gate": "alphabeta", "alphabeta": "alphabeta", "iitm": "alphabeta sss", "berkeley": "alphabeta maxn star1",
		"mit": "alphabeta deepening", "textbook": "alphabeta fail-hard negamax", "games": "grundy nim tictactoe",
		"all":                         "alphabeta deepening fail-hard maxn negamax nim sss star1 tictactoe",
		"berkeley kind=pruned-leaves": "alphabeta star1", "all search=sss": "sss",
		"all cutoff=gt kind=best-strategy": "alphabeta",
	}
	for _, syllabus := range generator.Syllabuses() {
		if want[syllabus.Name] == "" {
			t.Errorf("%s is not tested", syllabus)
		}
	}
	for name, methods := range want {
		spec := examtest.Spec(t, "syllabus="+name)
		var got []string
		for _, q := range examtest.Exam(t, "syllabus="+name, 1, 10).Papers[0].Questions {
			got = append(got, methodName(&q.Parts[0]))
			if !spec.Matches(&q) {
				t.Errorf("%s does not match its own %s", name, q.AppendJSON(nil))
			}
		}
		slices.Sort(got)
		if strings.Join(slices.Compact(got), " ") != methods {
			t.Errorf("%s has %v, want %s", name, got, methods)
		}
	}
}

func TestAGamesQuestionHasTheDepthOfItsWholeTree(t *testing.T) {
	three, one := examtest.Spec(t, "depth=3"), examtest.Spec(t, "depth=1")
	for _, q := range examtest.Exam(t, "kind=game-move,game-size depth=3", 1, 4).Papers[0].Questions {
		if !three.Matches(&q) || one.Matches(&q) {
			t.Errorf("%s is not taken to have 3 plies", q.Tree)
		}
	}
}

func TestOnlyTheGateSyllabusHasTheoryAndNoWriting(t *testing.T) {
	for settings, isGate := range map[string]bool{"": false, "syllabus=gate": true} {
		parts := examtest.Questions(t, settings, 14)
		written := slices.ContainsFunc(parts, func(q question.Part) bool { return q.Form == question.Written })
		theory := slices.ContainsFunc(parts, func(q question.Part) bool { return q.Kind == kinds.Theory })
		if written == isGate || theory != isGate {
			t.Errorf("%q: written %t, theory %t", settings, written, theory)
		}
	}
}

func TestEverySearchHasItsLikesAndVariants(t *testing.T) {
	exam := examtest.Exam(t, "syllabus=all", 4, 10)
	rng := generator.Seed("another").Rand("test")
	for i, model := range exam.Papers[0].Questions {
		another, err := generator.Another(&model, rng)
		if err != nil {
			t.Fatalf("%s: %v", model.AppendJSON(nil), err)
		}
		for _, q := range []question.Question{another, exam.Papers[3].Questions[i]} {
			checkKey(t, &q.Parts[0])
			if methodName(&q.Parts[0]) != methodName(&model.Parts[0]) || q.KindName() != model.KindName() {
				t.Errorf("%s is not like %s", q.AppendJSON(nil), model.AppendJSON(nil))
			}
		}
	}
}

// Grundy's game has one position of three plies.
func TestAGamesOnlyPositionOfADifficultyHasALike(t *testing.T) {
	model := question.Join(examtest.Questions(t, "game=grundy kind=best-move form=nat difficulty=medium", 1)[0])
	another, err := generator.Another(&model, generator.Seed("another").Rand("test"))
	if err != nil || another.Fingerprint == model.Fingerprint || another.Marks() != model.Marks() {
		t.Errorf("%s for %s: %v", another.AppendJSON(nil), model.AppendJSON(nil), err)
	}
}

func TestAGameIsNotAlwaysWon(t *testing.T) {
	values, positions := map[string]int{}, map[string]bool{}
	for _, q := range examtest.Questions(t, "game=nim kind=root-value,game-value", 16) {
		values[q.Key[0].String()]++
		positions[q.Tree.Game.Start] = true
	}
	if values["1"] < 4 || values["-1"] < 4 || len(positions) < 10 {
		t.Errorf("%d positions have the values %v", len(positions), values)
	}
	for _, settings := range []string{"game=nim kind=pruned-leaves", "game=nim:2,2"} {
		for _, q := range examtest.Questions(t, settings, 10) {
			checkKey(t, &q)
		}
	}
}

func TestLatePapersJoinAnExamOnGames(t *testing.T) {
	first := &examtest.Exam(t, "syllabus=games", 1, 8).Papers[0]
	request := generator.Request{Sections: generator.Like(first), Papers: 2, Seed: "late", Matching: true}
	papers, err := generator.Papers(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	for i, part := range papers[1].Parts() {
		checkKey(t, part)
		if model := first.Parts()[i]; part.Kind != model.Kind || part.Marks != model.Marks {
			t.Errorf("%s is not like %s", part.AppendJSON(nil), model.AppendJSON(nil))
		}
	}
}

func TestMCQsThatFavourAGuesserAreSetOnlyOnRequest(t *testing.T) {
	for _, settings := range []string{"search=sss", "search=deepening", "game=tictactoe"} {
		for form, want := range map[string]bool{"": false, "form=mcq,written": true} {
			mix, err := generator.NewMix(examtest.Spec(t, settings+" kind=pruned-leaves "+form), generator.ForBank)
			if err != nil {
				t.Fatal(err)
			}
			rng, got := generator.Seed("1").Rand("forms"), false
			for range 40 {
				q, err := mix.Draw(rng)
				got = got || err == nil && q.Parts[0].Form == question.MCQ
			}
			if got != want {
				t.Errorf("%s %s: mcqs are set: %v", settings, form, got)
			}
		}
	}
}

package kinds_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/solver"
	"gametree/tree"
)

// writtenPart reads a written question that has no stored key. more holds further fields of its record.
func writtenPart(t *testing.T, kind, notation, more string) *question.Part {
	t.Helper()
	line := fmt.Sprintf(`{"format":2,"kind":%q,"form":"written","difficulty":"easy","marks":6,"tree":%q,`+
		`"root":"max","order":"ltr","cutoff":"ge"%s}`, kind, notation, more)
	q, err := question.ParsePosed([]byte(line), kinds.Parse)
	if err != nil {
		t.Fatal(line, err)
	}
	return &q.Parts[0]
}

// wantStatuses marks answers, which are separated by | under the status that each should get.
func wantStatuses(t *testing.T, q *question.Part, answers map[grader.Status]string) {
	t.Helper()
	for want, list := range answers {
		for typed := range strings.SplitSeq(list, "|") {
			if r := grader.Mark(q, typed, question.GATE); r.Status != want {
				t.Errorf("%q is %s (%v), want %s", typed, r.Status, r.Problem, want)
			}
		}
	}
}

func TestChosenValuesAreJudgedByTheSearch(t *testing.T) {
	// Nothing is pruned exactly if b > min(6, a), and min(b, 9) is above that too, which follows.
	wantStatuses(t, writtenPart(t, "choose-values", "[[6,a],[b,9,2]]", `,"target":"none"`), map[grader.Status]string{
		grader.Correct:    "a=8, b=7|b=2, a=1|A = -3; B = -2.5|a: 8 and b: 6.1|(a=0,b=1)|a=1 b=2|a=1/2, b=1|let a=8, b=100",
		grader.Wrong:      "a=8, b=6|a=8, b=2|a=b=3",
		grader.Unreadable: "a=8|8, 7|a=8, b=inf|a=8, b>6|a=1, a=2, b=3|a=1, b=2, c=3|a-1, b-2|a, b = 1, 2",
	})
	wantStatuses(t, writtenPart(t, "choose-values", "[2,[x,1]]", `,"target":"L3"`), map[grader.Status]string{
		grader.Correct: "x=2|-7|x = 1.5", grader.Wrong: "x=2.01|3", grader.Unreadable: "x <= 2",
	})
}

func TestRangeThatPrunesNothing(t *testing.T) {
	for notation, want := range map[string]string{
		"[2,[x,1]]":           "(2, inf)",
		"[[6,x],[4,9,2]]":     "(-inf, 4)",
		"[2,[x,9],[7,8]]":     "(2, 7)", // C goes on only if x > 2, and D only if 7 > x
		"[[5,x],[1,2],[0,9]]": "none",
		"[5,[1,2],x]":         "none",
		"[[1,x],[2,3]]":       "(-inf, inf)",
	} {
		q := writtenPart(t, "unknown-range", notation, `,"target":"none"`)
		if got := q.Key[0].String(); got != want {
			t.Errorf("%s prunes nothing for %s, want %s", notation, got, want)
		}
		for _, wrong := range wrongAnswers(q) {
			if r := grader.Mark(q, wrong.String(), question.Method); !r.Status.Missed() || len(r.Feedback().Lines) == 0 {
				t.Errorf("%s: %s is %s and is told %q", notation, wrong, r.Status, r.Feedback().Lines)
			}
		}
	}
}

// TestUnknownsAgainstEveryValue tries a grid that has room for every order of the unknowns among the other leaves.
func TestUnknownsAgainstEveryValue(t *testing.T) {
	rng := rand.New(rand.NewPCG(25, 1))
	shapes := []string{"[[_,_],[_,_,_]]", "[_,[_,[_,_]],[_,_]]", "[[[_,_],[_,_]],[[_,_],_]]", "[_,[[[_,_],_],_]]"}
	for range 400 {
		letters := []string{"x", "xy", "xx", "xy"}[rng.IntN(4)]
		notation := shapes[rng.IntN(len(shapes))]
		for _, i := range rng.Perm(strings.Count(notation, "_")) {
			leaf := fmt.Sprint(3 * rng.IntN(4))
			if i < len(letters) {
				leaf = letters[i : i+1]
			}
			notation = strings.Replace(notation, "_", leaf, 1)
		}
		whole, _ := tree.Parse(notation, tree.Type(rng.IntN(2)))
		rules := solver.Rules{Order: solver.Direction(rng.IntN(2)), Cutoff: solver.Cutoff(rng.IntN(2))}
		for target := solver.NothingPruned; int(target) < len(whole.Leaves); target++ {
			checkUnknowns(t, whole, rules, target)
		}
	}
}

func checkUnknowns(t *testing.T, whole *tree.Tree, rules solver.Rules, target tree.LeafID) {
	t.Helper()
	meets := func(values solver.Assignment) bool {
		return solver.Work(values.Fill(whole), rules, solver.NoMistake).Meets(target)
	}
	condition, noRange := solver.Prunes(whole, rules, target)
	possible, r := false, condition.Range
	for x := -2; x <= 11; x++ {
		at := tree.Int(x)
		for y := -2; y <= 11 && !possible; y++ {
			possible = meets(solver.Assignment{'x': at, 'y': tree.Int(y)})
		}
		aboveLow, belowHigh := r.Low.Less(at) || r.Low == at && r.LowClosed, at.Less(r.High) || r.High == at && r.HighClosed
		if noRange == nil && (aboveLow && belowHigh) != meets(solver.Assignment{'x': at}) {
			t.Errorf("%s %+v, target %d: the range %s is wrong at %d", whole, rules, target, r, x)
		}
	}
	if values, found := solver.ChooseValues(whole, rules, target); found != possible || found && !meets(values) {
		t.Errorf("%s %+v, target %d: chose %v (%t), and some values work: %t", whole, rules, target, values, found, possible)
	}
}

func TestSixUnknownsFitBetweenTwoLeaves(t *testing.T) {
	// Nothing is pruned only if 0 < a < b < … < f < 1.
	q := writtenPart(t, "choose-values", "[0,[a,9],[b,9],[c,9],[d,9],[e,9],[f,9],[1,9]]", `,"target":"none"`)
	wantStatuses(t, q, map[grader.Status]string{
		grader.Correct: "a=.1, b=.2, c=.3, d=.4, e=.5, f=.6|" + q.Key[0].String(),
		grader.Wrong:   "a=.1, b=.2, c=.3, d=.4, e=.5, f=.5",
	})
}

func TestFeedbackDrawsTheSearchOnTheStudentsValues(t *testing.T) {
	q := writtenPart(t, "choose-values", "[[3,5],[x,8]]", `,"target":"L4"`)
	for typed, want := range map[string]string{"x=77": "[[3,5],[77,8]]", "x=-66": "[[3,5],[-66,8]]"} {
		r := grader.Mark(q, typed, question.GATE)
		if s := r.Solution(); s.Trace.Tree.String() != want || !strings.Contains(s.Caption, "your values") {
			t.Errorf("%s is shown as %s: %s", typed, s.Trace.Tree, s.Caption)
		}
	}
	wrong := grader.Mark(q, "x=77", question.GATE)
	if line := wrong.Feedback().Lines[0]; !strings.HasPrefix(line, "With your values, L4 is read. ") {
		t.Error(line)
	}
	if blank := grader.Mark(q, "", question.GATE); blank.Solution().Caption != q.Explain().Caption {
		t.Errorf("a blank is shown as %s", blank.Solution().Caption)
	}
}

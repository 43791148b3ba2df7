package kinds_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/question"
	"gametree/solver"
	"gametree/templates/layout"
	"gametree/tree"
)

func TestFinalWindowsAreMarkedByTheMethod(t *testing.T) {
	q := writtenPart(t, "trace", "[[[3,5],[6,9]],[[1,2],[0,-1]]]", `,"windows":"final"`)
	const right = "A: 5, inf -> 5; B: -inf, 5 -> 5; D: 5, inf -> 5; E: 6, 5 -> 6; C: 5, 2 -> 2; F: 5, inf -> 2; " +
		"pruned L4, L7, L8"
	if got := q.Key[0].String(); got != right {
		t.Fatalf("the key is %s", got)
	}
	if rules := q.DescribeRules(); !strings.Contains(rules, "as it is left") {
		t.Errorf("the rules are %q", rules)
	}
	tr := q.Explain().Trace
	table := fmt.Sprint(layout.TableOf(tr))
	if box := tr.Box(tree.Root); box != (solver.Box{"α=5", "β=+∞"}) || !strings.Contains(tr.Legend(), "as it is left") {
		t.Errorf("the key's figure has %v at the root, and says %q", box, tr.Legend())
	} else if !strings.Contains(table, "5, +∞") || strings.Contains(table, "−∞, +∞") {
		t.Errorf("the key's table is %s", table)
	}
	// Six values, two cuts, and the narrowed windows of E, C and F each make up 2 of the 6 marks.
	for _, row := range []struct {
		why, score, told string
		changes          []string
	}{
		{"D's value is carried into every later window", "5.67", "D should return", []string{
			"A: 5, inf -> 5", "A: 3, inf -> 3", "-inf, 5 -> 5", "-inf, 3 -> 3", "D: 5, inf -> 5", "D: 5, inf -> 3",
			"6, 5", "6, 3", "C: 5", "C: 3", "F: 5", "F: 3",
		}},
		{"C's α is carried into F", "5.33", "C is entered with α = 5", []string{"C: 5", "C: 3", "F: 5", "F: 3"}},
		{"C is not updated by its cutoff", "5.33", "C should be left with", []string{"5, 2", "5, inf"}},
		{"windows on entry keep the values and cuts", "4.33", "as D is entered, not as it is left", []string{
			"A: 5", "A: -inf", "B: -inf, 5", "B: -inf, inf", "D: 5", "D: -inf", "E: 6", "E: -inf", "5, 2", "5, inf",
		}},
	} {
		r := grader.Mark(q, strings.NewReplacer(row.changes...).Replace(right), question.Method)
		told := strings.Join(r.Feedback().Lines, " ")
		if r.Score.String() != row.score || !strings.Contains(told, row.told) {
			t.Errorf("%s: %s scores %s, and is told %q", row.why, r.Typed, r.Score, told)
		}
		if named := slices.Contains(r.Mistakes, solver.EntryWindows); named != (row.score == "4.33") {
			t.Errorf("%s: the mistakes are %v", row.why, r.Mistakes)
		}
	}
}

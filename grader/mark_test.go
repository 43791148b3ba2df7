package grader_test

import (
	"fmt"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/question"
	"gametree/question/paper"
)

func TestMarksWorkedByHand(t *testing.T) {
	nothing := record{Kind: "pruned-leaves", Form: "written", Tree: "[[1,2],[3,4]]", Key: "none"}
	edge := record{Kind: "expectimax", Form: "nat", Tree: "[chance[4.33,4.34]]", Key: "4.34"}
	for _, c := range []struct {
		record
		typed, gate, partial string
	}{
		{leavesMCQ, "B", "correct 1", "correct 1"},
		{leavesMCQ, "A", "wrong -0.33", "wrong 0"},
		{leavesMCQ, "2", "unreadable 0", "unreadable 0"},
		{leavesMCQ, " - ", "blank 0", "blank 0"},
		{leavesMSQ, "A", "wrong 0", "partial 0.5"},     // 1/2 − 0/2
		{leavesMSQ, "A;B;C", "wrong 0", "partial 0.5"}, // 2/2 − 1/2
		{leavesMSQ, "A;B;C;D", "wrong 0", "wrong 0"},   // ticking everything earns nothing
		{leaves, "L3-L5", "wrong 0", "partial 0.67"},   // 2/2 − 1/3
		{leaves, "L3, L4", "wrong 0", "partial 0.17"},  // 1/2 − 1/3
		{leaves, "L1, L2, L4", "wrong 0", "wrong 0"},   // never negative
		{nothing, "none", "correct 1", "correct 1"},
		{nothing, "L4", "wrong 0", "wrong 0"}, // 0/0 − 1/4
		{nodeValues, "A=3 B=3 C=2", "wrong 0", "partial 0.67"},
		{nodeValues, "C=1", "wrong 0", "partial 0.33"},
		{reorder, "2 3 1", "correct 1", "correct 1"},
		{reorder, "1 2 3", "wrong 0", "wrong 0"},
		{expected, "13/3", "correct 1", "correct 1"},
		{expected, "4.338", "correct 1", "correct 1"},
		{expected, "4.34", "wrong 0", "wrong 0"},
		{edge, "4.33", "correct 1", "correct 1"}, // the ends are included
		{edge, "4.3299", "wrong 0", "wrong 0"},
	} {
		for scheme, want := range []string{question.GATE: c.gate, question.Partial: c.partial} {
			if r := grader.Mark(c.Question(t), c.typed, question.Scheme(scheme)); fmt.Sprint(r.Status, " ", r.Score) != want {
				t.Errorf("%s %s, %q: got %s %s, want %s", c.Kind, c.Form, c.typed, r.Status, r.Score, want)
			}
		}
	}
}

func TestMarksAddUpExactly(t *testing.T) {
	q := *leavesMCQ.Question(t)
	paper := &paper.Paper{Questions: examtest.Singly(q, q, q)}
	report := grader.Marking{}.Grade(paper, []string{"A", "C", "D"})
	if report.Score.String() != "-1" || report.Max.String() != "3" {
		t.Errorf("%s out of %s", report.Score, report.Max)
	}
	ruled := grader.Marking{Ruled: map[question.Label]grader.Ruling{
		{Number: 1}: grader.Awarded, {Number: 2}: grader.Dropped,
	}}
	report = ruled.Grade(paper, []string{"", "B", "D"})
	if report.Score.String() != "0.67" || report.Max.String() != "2" {
		t.Errorf("%s out of %s", report.Score, report.Max)
	}
}

func TestFeedbackIsAboutWhatWentWrong(t *testing.T) {
	on := func(tree, key string) record {
		return record{Kind: "pruned-leaves", Form: "written", Tree: tree, Key: key}
	}
	const both = "[[[5,6],[7,900]],[1,2]]"
	for _, c := range []struct {
		record
		typed, mistakes, says string
	}{
		{value, "5", "[players-swapped]", "no further than B (MIN)"},
		{leaves, "none", "[no-pruning only-max-cuts wrong-direction wrong-bound bounds-not-passed",
			"so the rest of C cannot matter. After L3, C has α = 3 ≥ β = 2, so it stops"},
		{leaves, "L3, L4, L5", "[trigger-counted stops-early", "Extra: L3 (evaluated)"},
		{leavesMCQ, "C", "[trigger-counted stops-early", "Extra: L3 (evaluated)"},
		{leavesMSQ, "A;B;C", "[trigger-counted stops-early", "(B) L3 is read"},
		{on("[[3,5],[3,9]]", "L4"), "none", "[equality-rule", "C has α = 3 ≥ β = 3"},
		{on("[5,[[[4,9],6],7]]", "L3"), "none", "[no-deep-cutoffs", "After L2, D has α = 5 ≥ β = 4"},
		{on(both, "L4, L6"), "L6", "[only-min-cuts single-slip]", "Missed: L4"},
		{on(both, "L4, L6"), "L4", "[only-max-cuts", "Missed: L6"},
		{move, "2", "[bound-as-value", "Move 2 is worth 1"},
		{ranged, "x >= 2", "[inequality-flipped", "runs the wrong way"},
		{ranged, "x < 2", "[open-end equality-rule]", "leaves out 2 itself"},
		{leaves, "L2, L4, L5", "[single-slip]", "first differs at L2. L2 is read"},
		{value, "2", "[]", "2 is the value of L3, but it gets no further than C (MIN)"},
		{record{Kind: "root-value", Form: "nat", Tree: "[[3,5],[2,?],[0,1]]", Key: "3"}, "0", "[]", "0 is the value of L5"},
		{count, "4", "[]", "too high"},
		{move, "8", "[]", "There is no move 8"},
		{window, "3, 9", "[]", "α is right, and β is not"},
		{ranged, "x <= 7", "[]", "Your end point is 7, and the right one is 2. The direction is right"},
		{nodeValues, "A=4, B=4, C=1", "[single-slip]", "Put B (MIN) right first: B = min(3, 5) = 3"},
		{reorder, "3, 1, 2", "[]", "Your order evaluates 5 leaves"},
		{claims, "A;B;C", "[]", "(C) False. Of 5 leaves, the search evaluates 3 and prunes 2"},
		{leaves, "3, 5", "[]", "An answer looks like this: L1, L5"},
	} {
		r := grader.Mark(c.Question(t), c.typed, question.GATE)
		says := strings.Join(r.Feedback().Lines, "\n")
		if !strings.HasPrefix(fmt.Sprintf("%v", r.Mistakes), c.mistakes) || !strings.Contains(says, c.says) ||
			strings.Contains(says, "Your answers show") {
			t.Errorf("%s on %s, %q: %v\n%s", c.Kind, c.Tree, c.typed, r.Mistakes, says)
		}
	}
}

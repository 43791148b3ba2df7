package practice_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/practice"
	"gametree/question"
	"gametree/question/paper"
	"gametree/tree"
)

// The nodes of [[3,5],[2,8,1]], where L4 and L5 are pruned.
const nodeA, nodeB, nodeC, leaf1, leaf2, leaf3, leaf4, leaf5 = 0, 1, 2, 3, 4, 5, 6, 7

const rightTrace = "A: -inf, inf -> 3; B: -inf, inf -> 3; C: 3, inf -> 2; pruned L4, L5"

func tap(id tree.NodeID) practice.Edit { return practice.Edit{Toggle: &id} }

func write(id tree.NodeID, field practice.Field, text string) practice.Edit {
	return practice.Edit{Write: &practice.Write{Node: id, Field: field, Text: text}}
}

func begin(t *testing.T, record examtest.Record) *practice.Exercise {
	t.Helper()
	record.Tree = "[[3,5],[2,8,1]]"
	return newShelf().open().Begin("", question.Join(*record.Question(t)))
}

func TestTheTreeAndTheAnswerAreOneState(t *testing.T) {
	type edits = []practice.Edit
	typed := practice.Type
	written := examtest.Record{Kind: "pruned-leaves", Form: "written", Key: "L4, L5"}
	mcq := examtest.Record{Kind: "pruned-leaves", Form: "mcq", Key: "B", Options: []string{"L5", "L4, L5", "L2", "none"}}
	msq := examtest.Record{Kind: "pruned-leaves", Form: "msq", Key: "C;D", Options: []string{"L2", "L3", "L4", "L5"}}
	value := examtest.Record{Kind: "root-value", Form: "nat", Key: "3"}
	path := examtest.Record{Kind: "line-of-play", Form: "written", Key: "A, B, L1"}
	read := examtest.Record{Kind: "evaluated-leaves", Form: "written", Key: "L1, L2, L3"}
	window := examtest.Record{Kind: "node-window", Form: "written", Target: "C", Key: "3, inf"}
	bound := func(field practice.Field, text string) practice.Edit {
		return write(nodeC, field, text)
	}
	note := func(id tree.NodeID, text string) practice.Edit {
		return write(id, practice.Value, text)
	}
	for _, c := range []struct {
		why    string
		record examtest.Record
		edits  edits
		want   string // the answer, the crossed leaves, and the root's note
	}{
		{"taps count after none", written, edits{typed("none"), tap(leaf4), tap(leaf5)}, "L4, L5 [L4 L5] "},
		{"a run marks all of it", written, edits{typed("L3-L5")}, "L3-L5 [L3 L4 L5] "},
		{"half a word leaves the marks", written, edits{typed("L4"), typed("L4, L")}, "L4, L [L4] "},
		{"a branch takes all below", written, edits{tap(leaf4), tap(nodeC), tap(leaf3)}, "L4, L5 [L4 L5] "},
		{"clear takes all", written, edits{tap(leaf4), note(nodeA, "3"), {Clear: true}}, " [] "},
		{"working leaves the answer", written, edits{typed("none"), note(nodeA, "3")}, "none [] 3"},
		{"taps count after an option", mcq, edits{typed("A"), tap(leaf4)}, "B [L4 L5] "},
		{"marks that no option has", mcq, edits{typed("A"), tap(leaf3)}, " [L3 L5] "},
		{"an msq keeps other leaves", msq, edits{tap(leaf1), tap(leaf4), typed("D")}, "D [L1 L5] "},
		{"the root's box is the answer", value, edits{note(nodeB, "5"), note(nodeA, "3")}, "3 [] 3"},
		{"and the other way", value, edits{note(nodeA, "3"), typed("8")}, "8 [] 8"},
		{"a question on values prunes nothing", value, edits{tap(nodeB), tap(leaf5)}, " [] "},
		{"others take crosses as working", window, edits{tap(leaf5)}, " [L5] "},
		{"a window's box is the answer", window, edits{bound(practice.Alpha, "3"), bound(practice.Beta, "inf")},
			"(3, inf) [] "},
		{"and changes a typed one", window, edits{typed("2, inf"), bound(practice.Alpha, "3")}, "(3, inf) [] "},
		{"one tap picks a path", path, edits{tap(leaf3), tap(leaf1)}, "A, B, L1 [] "},
		{"leaves keep their order", read, edits{tap(leaf3), tap(nodeB), tap(leaf1)}, "L3, L2 [] "},
	} {
		ex := begin(t, c.record)
		for _, edit := range c.edits {
			must(t, ex.Edit(0, edit))
		}
		w := ex.Works[0]
		var crossed []string
		for _, leaf := range w.Crossed {
			crossed = append(crossed, ex.Part(0).Tree.LeafLabel(leaf))
		}
		if got := fmt.Sprint(w.Typed, " ", crossed, " ", w.Notes[nodeA][practice.Value]); got != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got, c.want)
		}
	}
}

func TestWorkingInAMockNeverChoosesOrClearsAnOption(t *testing.T) {
	for _, part := range examtest.Questions(t, "kind=all form=mcq,msq", 40) {
		ex := newShelf().open().BeginMock(&paper.Paper{Questions: examtest.Singly(part)}, 0)
		board, key := ex.Works[0].Board, part.Markup(part.Key[0])
		var working []practice.Edit
		for leaf := range key.Crossed.All() {
			working = append(working, tap(part.Tree.Leaves[leaf]))
		}
		for _, id := range key.Picked {
			working = append(working, tap(id))
		}
		for _, field := range board.Fields {
			working = append(working, write(tree.Root, field, key.Notes[tree.Root].Value))
		}
		for _, chosen := range []string{"A", ""} {
			before := ex.Works[0]
			must(t, ex.Edit(0, practice.Type(chosen)))
			if w := ex.Works[0]; !slices.Equal(w.Crossed, before.Crossed) || !slices.Equal(w.Picked, before.Picked) {
				t.Errorf("choosing %q changed the working on %s", chosen, part.AppendJSON(nil))
			}
			for _, edit := range working {
				must(t, ex.Edit(0, edit))
				if ex.Works[0].Typed != chosen {
					t.Fatalf("%v made %q of %q on %s", edit, ex.Works[0].Typed, chosen, part.AppendJSON(nil))
				}
			}
		}
		if err := ex.HandIn(); err != nil || ex.Report().Score.String() != "0" {
			t.Errorf("working alone scores %v (%v)", ex.Report().Score, err)
		}
	}
}

func TestPracticeMarksTheMethodAndAMockDoesNot(t *testing.T) {
	const traceSlip = "A: -inf, inf -> 4; B: -inf, inf -> 4; C: 4, inf -> 2; pruned L4, L5"
	for _, c := range []struct{ kind, key, typed, want string }{
		{"node-values", "A=3, B=3, C=1", "A=4, B=4, C=1", "0.67"}, // 2 nodes of 3
		{"trace", rightTrace, traceSlip, "0.89"},                  // (2/3 + 1 + 1) ÷ 3
	} {
		ex := begin(t, examtest.Record{Kind: c.kind, Form: "written", Key: c.key})
		mock := newShelf().open().BeginMock(ex.Paper, 0)
		handIn(t, ex, c.typed)
		handIn(t, mock, c.typed)
		if string(ex.Score) != c.want || mock.Score != "0" {
			t.Errorf("%s scores %s in practice and %s in a mock", c.kind, ex.Score, mock.Score)
		}
	}
}

func TestABoxThatHoldsNoSingleNumberIsNotReadAsOthers(t *testing.T) {
	for _, text := range []string{"−∞3", "+∞3", "3,5", "3 5", "3/5", "3-5", "1.2.3", "-"} {
		for _, fields := range [][]practice.Field{
			{practice.Alpha, practice.Beta}, {practice.Beta, practice.Alpha}, {practice.Value},
			{practice.Value, practice.Alpha, practice.Beta},
		} {
			ex := begin(t, examtest.Record{Kind: "trace", Form: "written", Key: rightTrace})
			must(t, ex.Edit(0, write(nodeC, fields[0], text)))
			for _, field := range fields[1:] {
				must(t, ex.Edit(0, write(nodeC, field, "7")))
			}
			if ex.Works[0].Trouble() == "" {
				t.Errorf("%q in the %s box is read, as %q", text, fields[0], ex.Works[0].Typed)
			}
		}
	}
	for _, typed := range []string{"C: −∞3, 7", "C: 3, ∞2", "C -> −∞3"} {
		ex := begin(t, examtest.Record{Kind: "trace", Form: "written", Key: rightTrace})
		if must(t, ex.Edit(0, practice.Type(typed))); ex.Works[0].Trouble() == "" {
			t.Errorf("%q is read", typed)
		}
	}
}

// follow fills in each stop as the key has it, and checks that a student who asks to be stopped never is.
func follow(t *testing.T, ex *practice.Exercise) {
	t.Helper()
	part := ex.Part(0)
	key := part.Markup(part.Key[0])
	for i := 0; ; i++ {
		stops := ex.Works[0].Steps() // a cut changes them
		if i == len(stops) {
			return
		}
		stop := stops[i]
		note := key.Notes[stop.Node]
		texts := map[practice.Field]string{practice.Alpha: note.Alpha, practice.Beta: note.Beta, practice.Value: note.Value}
		edit := write(stop.Node, stop.Asks, texts[stop.Asks])
		if stop.Asks == practice.Onward {
			truth := practice.Work{Board: ex.Works[0].Board, Crossed: slices.Collect(key.Crossed.All())}
			edit = practice.Edit{Cut: &practice.Cut{Node: stop.Child, On: truth.IsCrossed(stop.Child)}}
		}
		must(t, ex.Edit(0, edit))
		if slip, err := ex.FirstSlip(0, i); slip != nil || err != nil {
			t.Fatalf("%+v, %v at %+v in %s", slip, err, stop, part.AppendJSON(nil))
		}
	}
}

func TestEveryKindCanBeAnsweredOnItsTree(t *testing.T) {
	for settings, count := range map[string]int{
		"kind=all": 42, "kind=all order=rtl root=min": 21, "kind=trace,node-values ragged=true": 12,
		"syllabus=all difficulty=easy,medium": 24, "search=negamax kind=trace,node-values": 6,
		"search=deepening kind=trace": 6, "bounds=-10..10 kind=trace difficulty=easy": 3, "game=nim kind=trace": 3,
	} {
		for _, part := range examtest.Questions(t, settings, count) {
			ex, board := newShelf().open().Begin("", question.Join(part)), practice.BoardOf(&part.Item, false)
			key := part.Markup(part.Key[0])
			switch {
			case board.Guided():
				follow(t, ex)
			case board.Control == question.PathPicks:
				must(t, ex.Edit(0, tap(key.Picked[len(key.Picked)-1])))
			case board.Control == question.LeafMarks && key.Crossed.Len() > 0:
				for leaf := range key.Crossed.All() {
					must(t, ex.Edit(0, tap(part.Tree.Leaves[leaf])))
				}
			case board.Picks() && board.MarksAreAnswer:
				for _, id := range key.Picked {
					must(t, ex.Edit(0, tap(id)))
				}
			default:
				must(t, ex.Edit(0, practice.Type(part.Key[0].String())))
			}
			if err := ex.HandIn(); err != nil || ex.Report().Results[0].Status != grader.Correct {
				t.Errorf("%q, %v for %s", ex.Works[0].Typed, err, part.AppendJSON(nil))
			}
		}
	}
}

func TestAStudentWhoAsksIsStoppedAtTheFirstSlipAndNoSooner(t *testing.T) {
	// The stops: A's α, β; B's α, β, on to L2, value; on to C; C's α, β, on to L4, …
	const upToC = "A: -inf, inf; B: -inf, inf -> 3; "
	for _, c := range []struct {
		typed      string
		upTo, stop int
		says       string
	}{
		{"A: -inf, inf", 1, -1, ""},
		{"A: -inf, inf; B: -inf, inf -> 5", 4, -1, ""},
		{"A: -inf, inf; B: -inf, inf -> 5", 5, 5, "min(3, 5) = 3"},
		{"A: -inf, inf; B: -inf, inf; pruned L2", 4, 4, "must go on to L2"},
		{upToC + "C: -inf, inf", 8, 7, "α = 3"},
		{upToC + "C: 3, inf", 8, -1, ""}, // the cut has not come up yet
		{upToC + "C: 3, inf", 9, 9, "must stop before L4"},
		{rightTrace, 99, -1, ""},
	} {
		ex := begin(t, examtest.Record{Kind: "trace", Form: "written", Key: rightTrace})
		must(t, ex.Edit(0, practice.Type(c.typed)))
		slip, err := ex.FirstSlip(0, c.upTo)
		must(t, err)
		if ex.Works[0].Helped != (slip != nil) {
			t.Errorf("%s: being stopped and being helped differ", c.typed)
		}
		slip = cmp.Or(slip, &practice.Slip{Step: -1})
		if slip.Step != c.stop || !strings.Contains(slip.Words, c.says) {
			t.Errorf("%s, up to %d: %+v", c.typed, c.upTo, slip)
		}
	}
}

func TestATraceThatWasPutRightIsNotCountedAsRight(t *testing.T) {
	ex := begin(t, examtest.Record{Kind: "trace", Form: "written", Key: rightTrace})
	must(t, ex.Edit(0, practice.Type("A: -inf, inf; B: -inf, inf -> 5")))
	_, err := ex.FirstSlip(0, 5)
	must(t, err)
	handIn(t, ex, rightTrace)
	marked, counted := ex.Report().Results[0].Status, ex.Attempts()[0].Status
	if marked != grader.Correct || counted != grader.PartlyRight {
		t.Errorf("it is marked %s and counted %s", marked, counted)
	}
}

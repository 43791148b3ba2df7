package pdf_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"

	"gametree/grader"
	"gametree/internal/examtest"
	"gametree/internal/treetest"
	"gametree/question"
	"gametree/question/kinds"
	"gametree/question/paper"
	"gametree/solver"
	"gametree/templates/pdf"
)

func TestKeyHasTheTableAndThenTheWorking(t *testing.T) {
	table, working, _ := strings.Cut(textOf(t, key(t, handMade(t), true)), "Worked solutions")
	wantAll(t, table, "Q. No. Session Question Type Section Key/Range Marks", "1 1 MCQ Pruned leaves", "B 1", "−3 to −3")
	wantAll(t, working, "α=3", "β=+∞", "≤ 2", "Answer (B) L4, L5", "(C) This option is what you get if")
	wantInOrder(t, working, "Node α, β in Leaves read Result Cut",
		"A (MAX) −∞, +∞ 3", "B (MIN) −∞, +∞ L1, L2 3", "C (MIN) 3, +∞ L3 ≤ 2 3 ≥ 2: L4, L5",
		"Node Children's values Result", "B (MIN) −3, 5 −3", "C (MIN) −8, 1 −8", "A (MAX) −3, −8 −3")
	wantNone(t, table+working, "pruned-leaves", "trigger-counted")
}

func TestPartsOfAKeyShareAFigureWhereTheyCan(t *testing.T) {
	table, working, _ := strings.Cut(textOf(t, key(t, withParts(t), true)), "Worked solutions")
	wantAll(t, table, "1a", "1b", "1c")
	// The first two parts are plain minimax, and the third needs the search's windows.
	minimax, search, _ := strings.Cut(working, "Answer 1")
	wantNone(t, minimax, "α=")
	wantAll(t, search, "α=3", "≤ 2")
	if figures := strings.Count(minimax, "L1 L2 L3 L4 L5"); figures != 1 {
		t.Errorf("%d figures in: %s", figures, minimax)
	}
}

func feedback(exam *paper.Exam, typed ...string) pdf.Feedback {
	report := grader.Marking{}.Grade(&exam.Papers[0], typed)
	return pdf.Feedback{Heading: exam.Heading, Student: paper.Student{ID: "007", Name: "Zoë"}, Report: report}
}

func TestFeedbackShowsWhatItSpeaksOf(t *testing.T) {
	f := feedback(handMade(t), "C", "-3")
	f.Remarks = []string{"One mark was added: late start."}
	text := textOf(t, written(f))
	wantAll(t, text, "007 · Zoë", "Score: 0.67 out of 2", "late start", "Your answer (C) L3, L4, L5",
		"Right answer (B) L4, L5", "White on black (L3)")
	wantNone(t, text, "step ")
	wantAll(t, text, "Alpha-beta: The box at each node", "Minimax: The bold number")
}

func TestFeedbackDrawsTheStudentsOwnValues(t *testing.T) {
	text := textOf(t, written(feedback(withParts(t), "A=3, B=3, C=-77", "1", "")))
	own, right, _ := strings.Cut(text, "your own working")
	wantAll(t, own, "−77")
	wantAll(t, right, "white on black", "Right answer", "(b)", "correct · 1 of 1", "(c)", "(blank)")
}

func TestFeedbackDrawsTheStudentsOwnSearch(t *testing.T) {
	const right = "A: -inf, inf -> 3; B: -inf, inf -> 3; C: 3, inf -> 2; pruned L4, L5"
	exam := examOf(question.Join(*examtest.Record{Kind: "trace", Form: "written", Tree: small, Key: right}.Question(t)))
	text := textOf(t, written(feedback(exam, strings.Replace(right, "C: 3,", "C: 41,", 1))))
	own, rest, _ := strings.Cut(text, "Right answer")
	wantAll(t, own, "α=41", "Each slip is white on black")
	wantAll(t, rest, "α=3")
	wantNone(t, rest, "α=41")
}

func TestKeyDrawsAReorderedTree(t *testing.T) {
	part := examtest.Record{Kind: "reorder", Form: "written", Tree: "[[1,2],[5,6],[3,4]]", Key: "2, 1, 3"}.Question(t)
	wantAll(t, textOf(t, key(t, examOf(question.Join(*part)), true)), "L3 L4 L1 L2 L5 L6")
}

func TestFeedbackEndsWithTheScannedSheet(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 70, 99))); err != nil {
		t.Fatal(err)
	}
	f := feedback(handMade(t), "B", "-3")
	f.Scans = [][]byte{picture.Bytes()}
	pages, _ := readBack(t, written(f))
	last := pages[len(pages)-1]
	wantAll(t, last.text, "Your answer sheet")
	if last.ink.Dy() < 700 {
		t.Errorf("the ink is at %v", last.ink)
	}
}

func TestSlidesShowOneStepAPage(t *testing.T) {
	tr := must(solver.Solve(treetest.Parse(t, small), solver.Rules{}))
	pages, _ := readBack(t, func(w io.Writer) error { return pdf.Slides(w, tr) })
	if len(pages) != 10 || strings.Contains(pages[6].text, "≤ 2") {
		t.Fatalf("%d pages, or one that shows a later step", len(pages))
	}
	wantAll(t, pages[7].text, "L4, L5 are pruned", "Leaves read: 3 of 5", "Step 8 of 10")
}

func TestFigures(t *testing.T) {
	tr := must(solver.Solve(treetest.Parse(t, "Top[Left[3,5],Right[2,8,last=1]]"), solver.Rules{}))
	solved := textOf(t, func(w io.Writer) error { return pdf.Figure(w, tr, paper.A4, []string{"Value: 3"}) })
	wantAll(t, solved, "≤ 2", "Value: 3", "Top", "Right", "last")
	plain := textOf(t, func(w io.Writer) error { return pdf.Tree(w, tr.Tree, paper.A4) })
	wantAll(t, plain, "Top", "last")
	wantNone(t, plain, "≤ 2", "α")
}

// written returns a function that writes some students' feedback as one file.
func written(all ...pdf.Feedback) func(io.Writer) error {
	return func(w io.Writer) error {
		var pages []*pdf.Pages
		for _, f := range all {
			drawn, err := f.Draw()
			if err != nil {
				return err
			}
			pages = append(pages, drawn)
		}
		return pdf.WritePages(w, pages...)
	}
}

func TestKeyGivesFinalWindowsWhereTheyAreAsked(t *testing.T) {
	record := `{"format":2,"kind":"node-window","form":"written","difficulty":"easy","marks":1,"root":"max","order":"ltr",
		"cutoff":"ge","windows":"final","tree":"` + small + `","target":"B","prompt":"?","key":"-inf, 3"}`
	text := textOf(t, key(t, examOf(must(question.ParseRecord([]byte(record), kinds.Parse))), true))
	wantInOrder(t, text, "Node α, β out", "A (MAX) 3, +∞ 3", "−∞, 3 L1, L2 3", "3, 2 L3 ≤ 2")
}

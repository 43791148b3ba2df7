package pdf_test

import (
	"strings"
	"testing"

	"gametree/internal/examtest"
	"gametree/question"
	"gametree/solver"
	"gametree/tree"
)

func TestATeachersOwnPaperPrintsInOrder(t *testing.T) {
	text := textOf(t, worksheet(t, examtest.OwnPaper(t)))
	wantInOrder(t, text, "4 May · 30 minutes", "Where no other marking is stated: There are no negative marks",
		"Part A: short questions", "Marking for Q1 to Q2: A wrong MCQ", "Q1", "reads about how many", "(C)",
		"Q2", "Look at both trees.", "MAX moves first in each.", "<b>the other</b>", "Tree 1", "Tree 2", "(F) x = 7",
		"Q3", "Answer", "Part B: long questions", "Q4", "Two shops", "unless it shows a tree of its own", "L5",
		"(a)", "(B) L4, L5", "(b)", "Say why C stops.", "(c)", "Rules for this part:", "α > β", "49", "Q5")
	wantNone(t, text, "*", "^", "A already has", "names the bound", "0.62")
}

func TestTheKeyHasTheTeachersSolutionAndRubric(t *testing.T) {
	exam := examtest.OwnPaper(t)
	wantInOrder(t, textOf(t, key(t, exam, true)), "A;C", "0.62 to 0.63", "marked by hand", "Worked solutions",
		"Part A", "Tree 2", "Part B", "Say why C stops.", "A already has 3", "names the bound at A (1 mark)",
		"compares it with 2 (2 marks)", "(c)", "49", "Q5")
	wantAll(t, textOf(t, key(t, exam, false)), "4b Written marked by hand 3")
}

func TestFeedbackSaysWhatIsNotMarkedYet(t *testing.T) {
	text := textOf(t, written(feedback(examtest.OwnPaper(t), "B", "A;C", "0.625", "B", "a *b* c", "0", "")))
	wantInOrder(t, text, "Q1", "wrong", "Q4", "6 of 9 so far", "(b)", "not marked yet · 3 marks", "a *b* c", "(c)", "Q5",
		"not marked yet · 2 marks")
}

func TestLongOwnTextAndManyLinesRunOverPages(t *testing.T) {
	exam := examtest.OwnPaper(t)
	long := &exam.Papers[0].Questions[3]
	long.Text = strings.Repeat("A *long* story of b^d words, in Ελληνικά too. ", 200)
	long.Parts[1].Lines = question.MaxLines
	// Reading a page back checks that its ink stays within the margins.
	wantAll(t, textOf(t, worksheet(t, exam)), "Q5")
	wantAll(t, textOf(t, key(t, exam, true)), "Q5")
}

func TestAFurtherFigureMayFillAPage(t *testing.T) {
	exam := examtest.OwnPaper(t)
	large := examtest.Questions(t, "kind=root-value depth=6 branching=2", 1)[0].Tree
	exam.Papers[0].Questions[1].Figures[1] = large
	wantInOrder(t, textOf(t, worksheet(t, exam)), "turned sideways", "Tree 1", "L64", "Tree 2", "(F)")
}

func TestAQuestionWithOnlyFiguresStatesItsRules(t *testing.T) {
	q := examtest.OwnPaper(t).Papers[0].Questions[1]
	q.Rules.Order, q.Figures[1] = solver.RightToLeft, q.Figures[0]
	wantAll(t, textOf(t, worksheet(t, examOf(q))), "Search MAX moves first. Children are searched right to left")
	q.Figures[1] = must(tree.Parse("[[7,2],[3,4]]", tree.Min))
	wantInOrder(t, textOf(t, worksheet(t, examOf(q))), "Tree 1: MAX moves first", "Tree 2: MIN moves first")
}

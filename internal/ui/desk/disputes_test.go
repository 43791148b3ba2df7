//go:build browser

package desk_test

import (
	"path/filepath"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gametree/exam"
)

// settlingDisputes marks a quiz that was edited after it was sat. Its keys were 3, 4 and B, for a mark each.
func settlingDisputes(t *tab) {
	dir := filepath.Join(t.dir, "quiz")
	quiz(t, dir)
	must(exam.Amend(t.Context(), dir, exam.Edit{Replace: []int{2}}, exam.Observer{}))
	t.do(chromedp.Reload())
	t.click(".next a")
	t.click(".tabs a", "Add answers")
	t.give(t.written("a.csv", "Roll No,Q1,Q2,Q3\n101,3,4,B\n102,3,4,C\n103,9,4,C\n"))
	t.sees("main", "which edition was sat", "6 of 9 answers would be right")
	t.screen("60-edition")
	t.click("#edition-1")
	t.sees("main", "3 new rows")

	t.giveTo("#class-list", t.written("class.csv", classList))
	t.sees("dialog", "4 students found")
	t.click("#confirm")
	t.sees("main", "a class list of 4 students", "3 marked, 1 absent")
	t.screen("61-class-list")

	t.click(".tabs a", "Results")
	t.sees(".downloads", "first add a grade item")
	want(t, "the feedback", t.download("All feedback, to print"), "%PDF")
	t.click("#open-3")
	t.sees("main", "L3, L4, L5", "Ben Ng; Cy Das")
	t.screen("62-question")
	t.click("#accept-answer")
	t.press("C" + kb.Tab + "the figure was unclear" + kb.Enter)
	t.sees("main", `"C" is right too`)
	t.click("#accept-rule")
	t.screen("63-rule")
	t.click("#confirm")
	t.sees("main", "cut when α > β")
	t.screen("64-accepted")

	t.click(".tabs a", "Students")
	t.click("#sort-Score")
	t.until(`$('#students tbody a').innerText === 'Cy Das'`)
	t.screen("65-sorted")
	t.click("#students a", "Cy Das")
	t.click("summary", "Where the answers came from")
	t.click("#move-3")
	t.choose("dialog [name=student]", "101")
	t.screen("66-move")
	t.click("#confirm")
	t.sees("#toast", "Asha Rao (101) has other answers too")
	t.click(".tabs a", "Review")
	t.sees("#case", "Which of these counts?")
	t.key("1")
	t.sees("main", "Nothing is left to review")
	want(
		t,
		"the marks",
		t.read("quiz/results/grades.csv"),
		"101,Asha Rao,graded,3,",
		"102,Ben Ng,graded,3,",
		"103,Cy Das,absent",
	)
}

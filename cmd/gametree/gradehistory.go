package main

import (
	"gametree/exam"
	"gametree/grader"
	"gametree/question"
)

// keepWorksheet adds a graded self-check worksheet to the student's history. Any other exam may be a teacher's marking
// of someone else's answers, and is kept out.
func (a *app) keepWorksheet(edition *exam.Edition, report *grader.Report, history string) {
	if !edition.Printing.SelfCheck {
		if history != "" {
			a.note("only a self-check worksheet goes into the history")
		}
		return
	}
	_ = a.flush()
	student := a.openSession(history)
	defer student.close()
	added := student.KeepWorksheet(report)
	student.reportStoreError()
	if added > 0 && student.StoreError() == nil {
		a.note(question.Count(added, "question", "questions") + " went into your history: see gametree progress")
	}
}

package exam

import (
	"bytes"
	"encoding/json"
	"slices"

	"gametree/question"
	"gametree/question/paper"
)

// Change names something whose change outdates every paper, such as "heading" or "marking".
type Change string

// Reprint says what must be printed of an edition, by someone who has printed the edition before it.
type Reprint struct {
	All          bool            // every paper
	Changes      []Change        // why every paper must be printed
	NewIDs       bool            // the papers have other ids
	Corrected    []paper.Student // the students whose name or id has changed, if All is false
	Added        int             // how many papers are new, if All is false
	AnswerSheets bool            // every answer sheet
}

// ReprintBetween returns what must be printed of the edition after, by someone who has printed the edition before.
func ReprintBetween(before, after *paper.Exam) Reprint {
	r := Reprint{NewIDs: before.Papers[0].ID != after.Papers[0].ID, Changes: changesBetween(before, after)}
	r.All = r.NewIDs || len(r.Changes) > 0 || len(after.Papers) < len(before.Papers)
	sameBytes := func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }
	earlierSheets := after.AnswerSheets[:min(len(before.AnswerSheets), len(after.AnswerSheets))]
	sheetsStand := before.Printing.Bubbles && slices.EqualFunc(before.AnswerSheets, earlierSheets, sameBytes)
	r.AnswerSheets = after.Printing.Bubbles && (r.NewIDs || !sheetsStand)
	if r.All {
		return r
	}
	r.Added = len(after.Papers) - len(before.Papers)
	for i := range before.Papers {
		was, now := before.Papers[i].Student, after.Papers[i].Student
		if named := was != nil && now != nil; named && (was.ID != now.ID || was.Name != now.Name) {
			r.Corrected = append(r.Corrected, *now)
		}
	}
	return r
}

func changesBetween(before, after *paper.Exam) []Change {
	var changes []Change
	note := func(change Change, differs bool) {
		if differs {
			changes = append(changes, change)
		}
	}
	titles := func(e *paper.Exam) [4]string { return [...]string{e.Title, e.Course, e.Date, e.Duration} }
	sameMarks := func(a, b *question.Part) bool { return a.Marks == b.Marks }
	was, now := &before.Papers[0], &after.Papers[0]
	note("questions", !was.SameQuestions(now) || !slices.EqualFunc(was.Parts(), now.Parts(), sameMarks))
	note("heading", titles(before) != titles(after))
	note("instructions", before.Instructions != after.Instructions)
	note("marking", before.Scheme != after.Scheme)
	note("layout", before.Page != after.Page || before.Room != after.Room)
	return changes
}

// Reprint says what saving the draft would leave to be printed. It is zero for a new exam.
func (d *Draft) Reprint() Reprint {
	if len(d.base.Editions) == 0 {
		return Reprint{}
	}
	return ReprintBetween(d.base.Latest().Exam, d.Exam)
}

package exam

import (
	"bytes"
	"encoding/json"
	"slices"

	"gametree/question"
	"gametree/question/paper"
)

// Change is a difference between two editions that outdates every paper of the earlier edition.
type Change string

// The changes, each named for what is different.
const (
	ChangedHeading      Change = "heading"
	ChangedInstructions Change = "instructions"
	ChangedScheme       Change = "marking"
	ChangedLayout       Change = "layout"
	ChangedQuestions    Change = "questions"
)

// Reprint says what must be printed of an edition, by someone who has printed the edition before it.
type Reprint struct {
	All          bool            // every paper
	Changes      []Change        // why every paper must be printed
	NewIDs       bool            // the papers have other ids
	Corrected    []paper.Student // the students whose name or id has changed, if All is false
	Added        int             // how many papers are new, if All is false
	AnswerSheets bool            // every answer sheet
}

// ReprintBetween compares an edition with the edition before it.
func ReprintBetween(before, after *paper.Exam) Reprint {
	r := Reprint{NewIDs: before.Papers[0].ID != after.Papers[0].ID, Changes: changesBetween(before, after)}
	r.All = r.NewIDs || len(r.Changes) > 0 || len(after.Papers) < len(before.Papers)
	sameSheets := slices.EqualFunc(before.AnswerSheets, after.AnswerSheets[:min(len(before.AnswerSheets),
		len(after.AnswerSheets))], func(a, b json.RawMessage) bool { return bytes.Equal(a, b) })
	r.AnswerSheets = after.Printing.Bubbles && (r.NewIDs || !before.Printing.Bubbles || !sameSheets)
	if r.All {
		return r
	}
	r.Added = len(after.Papers) - len(before.Papers)
	for i := range before.Papers {
		was, now := before.Papers[i].Student, after.Papers[i].Student
		if was == nil || now == nil {
			continue
		}
		if was.ID != now.ID || was.Name != now.Name {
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
	titles := func(h paper.Heading) paper.Heading {
		h.Instructions, h.Scheme, h.Page, h.Room = "", before.Scheme, before.Page, false
		return h
	}
	was, now := &before.Papers[0], &after.Papers[0]
	sameMarks := func() bool {
		return slices.EqualFunc(was.Parts(), now.Parts(), func(a, b *question.Part) bool { return a.Marks == b.Marks })
	}
	note(ChangedQuestions, !was.SameQuestions(now) || !sameMarks())
	note(ChangedHeading, titles(before.Heading) != titles(after.Heading))
	note(ChangedInstructions, before.Instructions != after.Instructions)
	note(ChangedScheme, before.Scheme != after.Scheme)
	note(ChangedLayout, before.Page != after.Page || before.Room != after.Room)
	return changes
}

// Reprint says what saving the draft would leave to be printed. It is zero for a new exam.
func (d *Draft) Reprint() Reprint {
	if len(d.base.Editions) == 0 {
		return Reprint{}
	}
	return ReprintBetween(d.base.Latest().Exam, d.Exam)
}

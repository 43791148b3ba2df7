// Package match decides whose a row of answers is, and which paper it answers.
//
// [Matcher.Students] and [Matcher.Paper] are pure functions of the rows, the [Roster] and what the caller says
// it knows. Where that does not settle a row, its [Decision] has a [Doubt]. Package gradebook stores each
// decision, and words the doubts.
package match

import (
	"slices"

	"gametree/question"
	"gametree/question/paper"
)

// Row is what a spreadsheet's row or a scanned page says.
type Row struct {
	Student paper.Student `json:"student"` // as the row gives it
	Clues   []Clue        `json:"clues,omitempty"`
	Paper   paper.ID      `json:"paper,omitempty"` // a paper's id or a set's letter
	// Questions says which question a learning platform asked at each number.
	Questions []question.ID             `json:"questions,omitempty"`
	Answers   map[question.Label]string `json:"answers"`
}

// MixedPaper is the id of a paper that a learning platform put together from the questions of several.
const MixedPaper paper.ID = "mixed"

// Clue is a cell that could say whose a row is.
type Clue struct {
	Column string   `json:"column"`
	Sort   ClueSort `json:"sort"`
	Text   string   `json:"text"`
	Chosen bool     `json:"chosen,omitempty"` // the teacher named this column as the id
}

// ClueSort says whether a Clue is an id, an address, a name or a number that was filled in as bubbles.
type ClueSort string

// The sorts of clue.
const (
	ByID      ClueSort = "id"
	ByAddress ClueSort = "address" // an email address or a user name
	ByName    ClueSort = "name"
	ByBubbles ClueSort = "bubbles" // an id or a short number, with any zeros before it
)

// Name returns the name that is written in the row, if any.
func (r *Row) Name() string {
	if i := slices.IndexFunc(r.Clues, func(c Clue) bool { return c.Sort == ByName }); i >= 0 {
		return r.Clues[i].Text
	}
	return ""
}

// Decision is a row's student and paper. If it has doubts, the student and the paper are provisional, or missing.
type Decision struct {
	Student string   `json:"student,omitempty"` // an id
	Edition string   `json:"edition,omitempty"` // the digest of the paper's edition
	Paper   paper.ID `json:"paper,omitempty"`
	Doubts  []Doubt  `json:"doubts,omitempty"`
	// Others has the ids of other students to whom the row may belong, if its student is in doubt.
	Others []string `json:"others,omitempty"`
}

// Doubt is why a row is not settled, or what was assumed to settle it. Each Cause says which fields it sets.
type Doubt struct {
	Cause   Cause      `json:"cause"`
	Column  string     `json:"column,omitempty"`
	Text    string     `json:"text,omitempty"`
	Other   string     `json:"other,omitempty"` // the id of another student
	Papers  []paper.ID `json:"papers,omitempty"`
	Count   int        `json:"count,omitempty"`
	Against int        `json:"against,omitempty"` // what Count is compared with
}

// Cause names why a row's student or paper is in doubt.
type Cause string

// The doubts about a row's student.
const (
	NoID           Cause = "no-id"
	NotOnRoster    Cause = "not-on-roster"    // Text, in Column
	SeveralFit     Cause = "several-fit"      // Text, in Column, fits Count students
	CellsDisagree  Cause = "cells-disagree"   // Text, in Column, is the student Other
	NotPapersOwner Cause = "not-papers-owner" // Text, in Column, is not the student whose paper the row names
	OthersPaper    Cause = "others-paper"     // Papers[0] belongs to Other
	NameFitsOther  Cause = "name-fits-other"  // the name Text fits Other better
	NameDiffers    Cause = "name-differs"     // the name Text shares no word with the student's
)

// The doubts about a row's paper.
const (
	NoPaper          Cause = "no-paper"
	UnknownPaper     Cause = "unknown-paper"     // Text is the id of no paper of the exam
	UnknownQuestions Cause = "unknown-questions" // a learning platform asked what the exam does not have
	WhichEdition     Cause = "which-edition"     // the student has Papers, which differ
	SatOtherPaper    Cause = "sat-other-paper"   // the student's answers so far are to Papers[0], not their own
	// FitsOtherPaper says that Count answers are right for Papers[0], and Against for the row's paper.
	// Other is set if that paper is another student's alone, which puts the row's student in doubt too.
	FitsOtherPaper Cause = "fits-other-paper"
	FitsOtherOrder Cause = "fits-other-order" // Count answers are right in another order, and Against as they stand
)

// The causes of notes, which say what was assumed and leave a row settled.
const (
	ZerosRestored  Cause = "zeros-restored"   // Text, in Column, had lost its leading zeros
	MatchedByName  Cause = "matched-by-name"  // no id or address in the file is on the roster
	MatchedByPaper Cause = "matched-by-paper" // Text, in Column, fits Count students, and the paper id says which
	OtherSet       Cause = "other-set"        // the row names a set, and the student was dealt the set Text
	KeptPaper      Cause = "kept-paper"       // the row names no paper, and keeps the one that its student sat
)

// IsNote reports whether the doubt only says what was assumed.
func (d Doubt) IsNote() bool {
	return slices.Contains([]Cause{ZerosRestored, MatchedByName, MatchedByPaper, OtherSet, KeptPaper}, d.Cause)
}

// AboutStudent reports whether the doubt is about whose the row is.
func (d Doubt) AboutStudent() bool {
	switch d.Cause {
	case NoID, NotOnRoster, SeveralFit, CellsDisagree, NotPapersOwner, OthersPaper, NameFitsOther, NameDiffers:
		return true
	default:
		return d.Cause == FitsOtherPaper && d.Other != ""
	}
}

// StudentInDoubt reports whether it is unsure whose the row is.
func (d *Decision) StudentInDoubt() bool { return slices.ContainsFunc(d.Doubts, Doubt.AboutStudent) }

// Has reports whether the decision has a doubt with one of the causes.
func (d *Decision) Has(causes ...Cause) bool {
	return slices.ContainsFunc(d.Doubts, func(doubt Doubt) bool { return slices.Contains(causes, doubt.Cause) })
}

func (d *Decision) add(doubt Doubt) { d.Doubts = append(d.Doubts, doubt) }

// mayBe adds students to Others.
func (d *Decision) mayBe(students ...*Student) {
	for _, s := range students {
		if !slices.Contains(d.Others, s.ID) {
			d.Others = append(d.Others, s.ID)
		}
	}
}

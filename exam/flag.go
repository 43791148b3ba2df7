package exam

import (
	"fmt"
	"slices"

	"gametree/question"
)

// Reason is the sort of thing that a flag says.
type Reason string

// The reasons for review.
const (
	NoStudent      Reason = "no-student"       // the entry names nobody, or nobody on the roster
	WhichStudent   Reason = "which-student"    // its cells point to more than one student
	MayBeTheirs    Reason = "may-be-theirs"    // the student has no answers, and an entry in doubt may be theirs
	WhichPaper     Reason = "which-paper"      // it names no paper, a mistyped one, or another student's
	WhichEdition   Reason = "which-edition"    // it names no paper, and may be for an edition that others sat
	SpareTwice     Reason = "spare-twice"      // two students have one spare
	FitsOtherPaper Reason = "fits-other"       // its answers fit another paper or edition
	FitsOtherOrder Reason = "fits-other-order" // or the questions in another order
	Rival          Reason = "rival"            // the student has another entry, which differs
	Unfinished     Reason = "unfinished"       // the attempt was not handed in
	Slipped        Reason = "slipped"          // its cells may not be under their headers
	Unreadable     Reason = "unreadable"       // one answer cannot be read
	UnsureMark     Reason = "unsure-mark"      // one answer's bubbles are in doubt
	Handwritten    Reason = "handwritten"      // one answer is written in a box
	MissingPage    Reason = "missing-page"     // one answer is on a page that has not been scanned
	Retyped        Reason = "retyped"          // a spreadsheet may have changed one answer from the right one
)

// Assumed is the reason of a note: what was taken for granted, or set aside.
const Assumed Reason = "assumed"

// Flag is a line of the review list.
type Flag struct {
	Student question.Student
	Entry   *Entry
	Reason  Reason
	Text    string // says it all, but for whose it is and where
	// Question and Typed are set if the flag is about one answer.
	Question question.Label
	Typed    string
	Picture  string // the name, in the book's folder, of a picture of what is in doubt
	// Choices are rulings of which any one would settle it, likeliest first.
	// One that lacks its student, paper, text or marks needs the teacher to supply that.
	Choices []Ruling
}

// IsNote reports whether the flag is for information only, and puts nobody under review.
func (f *Flag) IsNote() bool { return f.Reason == Assumed }

// flag adds a reason for review, or a note, and returns it for its choices to be added.
func (s *sitting) flag(reason Reason, format string, args ...any) *Flag {
	f := &Flag{Entry: s.Entry, Reason: reason, Text: fmt.Sprintf(format, args...)}
	if s.Scan != nil {
		f.Picture = s.Scan.Picture
		if s.Scan.Name != "" && (reason == NoStudent || reason == WhichStudent || reason == MayBeTheirs) {
			f.Picture = s.Scan.Name
		}
	}
	s.flags = append(s.flags, f)
	return f
}

// assigning returns the ruling that gives the entry to a student, who may be unknown.
func (s *sitting) assigning(to *seat) Ruling {
	r := Ruling{Act: Assign, Entry: s.Number}
	if to != nil {
		r.Student = to.student.ID
	}
	if to != nil && slices.Contains(to.papers, s.fits) {
		r.Paper = s.fits.ID
	}
	unnamed := s.Paper == "" && s.Questions == nil
	undealt := !s.edition.rostered || to != nil && to.papers == nil
	r.NeedsPaper = s.misnamed || unnamed && undealt && len(s.edition.Papers) > 1
	return r
}

// choices returns the usual ways to settle a doubt about a whole entry.
func (s *sitting) choices() []Ruling {
	var all []Ruling
	for i, suspect := range s.suspects[:min(len(s.suspects), 4)] {
		if suspect != s.seat && !slices.Contains(s.suspects[:i], suspect) {
			all = append(all, s.assigning(suspect))
		}
	}
	if s.seat.listed && !s.seat.nameless {
		all = append(all, s.assigning(s.seat))
	} else if len(all) == 0 {
		all = append(all, s.assigning(nil))
	}
	return append(all, Ruling{Act: Ignore, Entry: s.Number})
}
